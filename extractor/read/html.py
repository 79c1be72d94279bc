"""HTML to text laid out as a browser would, with marks for what the markup said."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from extractor.document import Document
from extractor.read.characters import mend_characters, mended
from extractor.read.draft import Draft, MarkKind
from extractor.read.html_depth import check_depth, tag_names
from extractor.read.limits import check_chars
from extractor.read.typesetter import Typesetter

_HEADINGS = tag_names("h1 h2 h3 h4 h5 h6")
_PARAGRAPHS = tag_names("p h1 h2 h3 h4")
_LISTS = tag_names("ul ol menu")
_PREFORMATTED = tag_names("pre xmp listing plaintext")
_BLOCKS = (_HEADINGS | _LISTS | _PREFORMATTED | _PARAGRAPHS) | tag_names(
    "address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure footer "
    "form header hgroup hr legend li main nav section summary table tr"
)
_UNSEEN = tag_names(
    "-comment audio canvas datalist embed head iframe input label map mat-icon noscript object rp rt annotation script "
    "select style svg template textarea title video"
)
_MARKS: dict[str, MarkKind] = {
    **dict.fromkeys(_HEADINGS, "heading"),
    **{"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "cite": "italic"},
    **{"li": "item", "nav": "menu", "footer": "footer"},
}
_ICON = re.compile(r"material-(?:icons|symbols)")
_MENU = re.compile(r"(?:^| )(?:(?:main|site|top|layout)[-_]?)?(?:nav|navbar|navigation|menu|breadcrumbs?)(?: |$)")
_FOOTER = re.compile(r"(?:^| )(?:(?:site|page|main)[-_]{0,2})?(?:footer|contentinfo)(?: |$)")
_BOLD_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)")
_ITALIC_STYLE = re.compile(r"font-style: ?italic")
_PROTECTED_LINK = "/cdn-cgi/l/email-protection#"


def read_html(markup: str, max_chars: int) -> Document:
    check_depth(markup)
    tree = LexborHTMLParser(markup.removeprefix("\ufeff").encode("utf-8", "replace").decode())
    page = Typesetter(max_chars)
    if tree.body is not None:
        _walk(tree.body, page)
    text = page.text()
    check_chars(len(text), max_chars)
    draft = Draft(text, page.marks)
    mend_characters(draft)
    title = tree.css_first("title:not(svg title)")
    return draft.finish("html", (title and mended(title.text()[:1000])) or None)


def _walk(body: LexborNode, page: Typesetter) -> None:
    """Depth first, without recursion."""
    parents: list[tuple[LexborNode, str, int]] = []
    node = body.child
    while node is not None or parents:
        if node is None:
            node, tag, marks = parents.pop()
            _leave(tag, marks, page)
        elif (tag := node.tag or "-comment") == "-text":
            page.write(node.text_content or "")
        elif tag == "br":
            page.line_break()
        elif tag not in _UNSEEN and (opened := _enter(node, tag, page)) is not None:
            parents.append((node, tag, opened))
            node = node.child
            continue
        node = node.next


def _enter(node: LexborNode, tag: str, page: Typesetter) -> int | None:
    """How many marks the element opened, or None if what it holds is not to be read."""
    attributes = node.attributes
    names = ""
    if attributes:
        names = f"{attributes.get('class') or ''} {attributes.get('id') or ''} {attributes.get('role') or ''}".lower()
        if "material-" in names and _ICON.search(names):
            return None
        if address := _unprotected(attributes.get("data-cfemail")):
            page.write(address)
            return None
    if tag == "button" and not _titles_a_panel(node, names):
        return None
    if tag in _BLOCKS:
        page.block(blank_line=tag in _PARAGRAPHS)
        if tag in _LISTS:
            page.open_list(_first_number(node) if tag == "ol" else None, -1 if "reversed" in attributes else 1)
        elif tag == "li":
            page.open_item(_integer(attributes.get("value")))
        elif tag == "tr":
            page.open_row()
        page.preformatted += tag in _PREFORMATTED
    elif tag in ("td", "th"):
        page.open_cell()
    depth = len(page.open_marks)
    if kind := _MARKS.get(tag):
        page.open_mark(kind, int(tag[1]) if kind == "heading" else page.list_depth if kind == "item" else 0)
    if tag == "a" and (url := (attributes.get("href") or "").strip()) and not url.startswith("javascript:"):
        address = _unprotected(url.partition(_PROTECTED_LINK)[2])
        page.open_mark("link", url=f"mailto:{address}" if address else url)
    if names and tag in _BLOCKS and kind is None:
        if _MENU.search(names):
            page.open_mark("menu")
        elif _FOOTER.search(names):
            page.open_mark("footer")
    if style := attributes.get("style"):
        if _BOLD_STYLE.search(style):
            page.open_mark("bold")
        if _ITALIC_STYLE.search(style):
            page.open_mark("italic")
    return len(page.open_marks) - depth


def _leave(tag: str, marks: int, page: Typesetter) -> None:
    for _ in range(marks):
        page.close_mark()
    if tag in _BLOCKS:
        page.block(blank_line=tag in _PARAGRAPHS)
        if tag in _LISTS:
            page.close_list()
        elif tag == "li":
            page.close_item()
        elif tag == "tr":
            page.close_row()
        page.preformatted -= tag in _PREFORMATTED


def _titles_a_panel(button: LexborNode, names: str) -> bool:
    """Most buttons are controls, but an accordion keeps its headings in them."""
    return (button.parent is not None and button.parent.tag in _HEADINGS) or "accordion" in names


def _first_number(numbered_list: LexborNode) -> int:
    attributes = numbered_list.attributes
    if (start := _integer(attributes.get("start"))) is not None:
        return start
    return sum(child.tag == "li" for child in numbered_list.iter()) if "reversed" in attributes else 1


def _integer(value: str | None) -> int | None:
    return int(value) if value and value.isdecimal() and len(value) < 8 else None


def _unprotected(code: str | None) -> str | None:
    """Cloudflare writes an address in hexadecimal, each byte masked with the first."""
    try:
        mask, *masked = bytes.fromhex(code or "")
        address = bytes(byte ^ mask for byte in masked).decode()
    except ValueError:
        return None
    return address if "@" in address else None
