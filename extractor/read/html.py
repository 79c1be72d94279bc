"""HTML to text laid out as a browser would, with marks for what the markup said."""

import re
from collections.abc import Callable
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from extractor.document import Document, Metadata
from extractor.read.characters import mend_characters, mended
from extractor.read.draft import Draft, MarkKind
from extractor.read.html_depth import check_depth, tag_names
from extractor.read.limits import check_chars
from extractor.read.metadata import read_metadata
from extractor.read.typesetter import Typesetter

_Apart = Callable[[Typesetter], None]

_HEADINGS = tag_names("h1 h2 h3 h4 h5 h6")
_PARAGRAPHS = tag_names("p h1 h2 h3 h4")
_LISTS = tag_names("ul ol menu")
_PREFORMATTED = tag_names("pre xmp listing plaintext")
_BLOCKS = (_HEADINGS | _LISTS | _PREFORMATTED | _PARAGRAPHS) | tag_names(
    "address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure footer "
    "form header hgroup hr legend li main nav section summary table tr"
)
_UNSEEN = tag_names(
    "-comment audio canvas datalist embed head iframe input map mat-icon noembed noframes object rp rt annotation "
    "script select style svg template textarea title video"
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
_FLOAT_STYLE = re.compile(r"float: ?(?:right|left)")
_FLOAT_CLASS = re.compile(r"(?:^| )(?:(?:pull|float)-?(?:[a-z]{2}-)?(?:right|left|end|start)|(?:align)?right)(?: |$)")
# Style sheets, which we do not read, usually set these apart from their neighbours.
_SET_APART = re.compile(r"(?<![a-z])(?:dates?|year|period|duration|location|badge|right|block)(?![a-z])")
_INLINE_BLOCK = re.compile(r"display: ?(?:inline-)?(?:block|flex)")
_PICTURED_SIGN = re.compile(r"[\[( ]*+(?:(?P<at>@|at(?:[ -]?(?:sign|symbol|mark))?)|dot)[\]) ]*+", re.IGNORECASE)
_PICTURED_ADDRESS = re.compile(r"[\w.+-]{0,64}+@[\w-]++(?:\.[\w-]++)++")
# In XHTML these are whole elements. An HTML parser would take the rest of the page for their content.
_SELF_CLOSED = re.compile(
    r"<(?<![\"']<)(script|style|title|textarea|iframe|select|button|object|video|audio|canvas)(?:\s[^<>]*+(?<=/)|/)>",
    re.IGNORECASE,
)
_SAVED_FROM = re.compile(
    r"<!-- saved from url=\(\d{4}\)(https?://\S+) ?-->|Page saved with SingleFile\s+url: (https?://\S+)"
)
_PROTECTED_LINK = "/cdn-cgi/l/email-protection#"


def read_html(markup: str, max_chars: int) -> Document:
    tree = _parsed(markup.removeprefix("\ufeff"))
    page = Typesetter(max_chars)
    body = tree.body
    if body is None or body.tag == "frameset":
        # The parser keeps what a page of frames offers in their place as plain text.
        body = _parsed("".join(each.text() for each in tree.css("noframes"))).body
    if body is not None:
        _walk(body, page)
    text = page.text()
    check_chars(len(text), max_chars)
    draft = Draft(text, page.marks)
    mend_characters(draft)
    title = tree.css_first("title:not(svg title)")
    document = draft.finish("html", (title and mended(title.text()[:1000])) or None, _metadata(tree, markup))
    saved = _SAVED_FROM.search(markup, 0, 2000)
    return replace(document, url=saved[1] or saved[2]) if saved else document


def _parsed(markup: str) -> LexborHTMLParser:
    check_depth(markup := _SELF_CLOSED.sub(r"\g<0></\1>", markup))
    return LexborHTMLParser(markup.encode("utf-8", "replace"))


def _metadata(tree: LexborHTMLParser, markup: str) -> Metadata:
    scripts = tree.css('script[type="application/ld+json"]') if "ld+json" in markup else []
    tags = [tag.attributes for tag in tree.css('meta[name^="citation_"]')] if "citation_" in markup else []
    return read_metadata(
        (each.text() for each in scripts), ((tag["name"] or "", tag.get("content") or "") for tag in tags)
    )


def _walk(body: LexborNode, page: Typesetter) -> None:
    """Depth first, without recursion."""
    parents: list[tuple[LexborNode, str, int, _Apart | None]] = []
    node = body.child
    while node is not None or parents:
        if node is None:
            node, tag, marks, apart = parents.pop()
            _leave(tag, marks, page)
            if apart:
                apart(page)
        elif (tag := node.tag or "-comment") == "-text":
            page.write(node.text_content or "")
        elif tag == "br":
            page.line_break()
        elif tag == "img":
            _write_picture(node.attributes.get("alt"), page)
        elif tag not in _UNSEEN and (entered := _enter(node, tag, page)) is not None:
            parents.append((node, tag, *entered))
            node = node.child
            continue
        node = node.next


def _enter(node: LexborNode, tag: str, page: Typesetter) -> tuple[int, _Apart | None] | None:
    """How many marks the element opened, and what sets it apart; None if what it holds is not to be read."""
    attributes = node.attributes
    names, apart = "", None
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
    elif attributes and (apart := _setting_apart(node, names, attributes.get("style") or "")):
        apart(page)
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
    return len(page.open_marks) - depth, apart


def _setting_apart(inline: LexborNode, names: str, style: str) -> _Apart | None:
    if _FLOAT_STYLE.search(style) or _FLOAT_CLASS.search(names):
        first = inline.child
        is_initial = first is not None and first.next is None and len(first.text_content or "..") == 1
        return None if is_initial else Typesetter.tab
    return Typesetter.keep_words_apart if _SET_APART.search(names) or _INLINE_BLOCK.search(style) else None


def _write_picture(description: str | None, page: Typesetter) -> None:
    """Only a picture that hides an address, or a part of one, from harvesters is text."""
    if not description or len(description) > 100:
        return
    if sign := _PICTURED_SIGN.fullmatch(description):
        page.write("@" if sign["at"] else "." if page.is_in_a_word else "")
    elif _PICTURED_ADDRESS.fullmatch(description.strip()):
        page.write(description)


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
