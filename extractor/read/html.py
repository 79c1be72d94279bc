"""HTML to text laid out as a browser would, with marks for what the markup said."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from extractor.document import Document, Metadata
from extractor.read.characters import mend_characters, mended
from extractor.read.draft import Draft, MarkKind
from extractor.read.html_limits import MAX_DEPTH, check_markup, check_tags, tag_names, too_deep
from extractor.read.limits import check_chars
from extractor.read.metadata import read_metadata
from extractor.read.typesetter import Typesetter

_Step = Callable[[Typesetter], None]


class _Look(NamedTuple):
    """What an element's class, id, role and style say."""

    is_icon: bool = False
    is_accordion: bool = False
    apart: _Step | None = None  # what sets it apart from its neighbours, if it is inline
    region: MarkKind | None = None
    emphasis: tuple[MarkKind, ...] = ()


_PLAIN = _Look()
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
_EMPHASIS: tuple[tuple[MarkKind, re.Pattern[str]], ...] = (
    ("bold", re.compile(r"font-weight: ?(?:bold|[6-9]00)")),
    ("italic", re.compile(r"font-style: ?italic")),
)
_FLOAT_STYLE = re.compile(r"float: ?(?:right|left)")
_FLOAT_CLASS = re.compile(r"(?:^| )(?:(?:pull|float)-?(?:[a-z]{2}-)?(?:right|left|end|start)|(?:align)?right)(?: |$)")
# Style sheets, which we do not read, usually set these apart from their neighbours.
_SET_APART = re.compile(r"(?<![a-z])(?:dates?|year|period|duration|location|badge|right|block)(?![a-z])")
_INLINE_BLOCK = re.compile(r"display: ?(?:inline-)?(?:block|flex)")
_MAY_MATTER = re.compile(
    "material|accordion|nav|menu|breadcrumb|footer|contentinfo|pull|float|right|date|year|period|duration|location|"
    "badge|block"
)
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
    tree = _parsed(markup.removeprefix("\ufeff"), max_chars)
    page = Typesetter(max_chars)
    body = tree.body
    if body is None or body.tag == "frameset":
        # The parser keeps what a page of frames offers in their place as plain text.
        body = _parsed("".join(each.text() for each in tree.css("noframes")), max_chars).body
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


def _parsed(markup: str, max_chars: int) -> LexborHTMLParser:
    check_tags(markup, max_chars)
    markup = _SELF_CLOSED.sub(r"\g<0></\1>", markup)
    check_markup(markup, max_chars, _UNSEEN | {"button"})
    # With events, the parser goes through a list's options again for each new one.
    return LexborHTMLParser(markup.encode("utf-8", "replace"), options=LexborDocumentOptions.WO_EVENTS)


def _metadata(tree: LexborHTMLParser, markup: str) -> Metadata:
    scripts = tree.css('script[type="application/ld+json"]') if "ld+json" in markup else []
    tags = [tag.attributes for tag in tree.css('meta[name^="citation_"]')] if "citation_" in markup else []
    return read_metadata(
        (each.text() for each in scripts), ((tag["name"] or "", tag.get("content") or "") for tag in tags)
    )


def _walk(body: LexborNode, page: Typesetter) -> None:
    """Depth first, without recursion. Most of a page's time is spent here, so the usual nodes take short ways."""
    parents: list[tuple[LexborNode, int, _Step | None]] = []
    write, open_marks = page.write, page.open_marks
    node = body.first_child
    while True:
        while node is None:
            if not parents:
                return
            node, depth, leave = parents.pop()
            while len(open_marks) > depth:
                page.close_mark()
            if leave:
                leave(page)
            node = node.next
        if (text := node.text_content) is not None:
            # Most texts are the space between two blocks.
            if not (page.breaks and text.isspace() and text.isascii()) or page.preformatted:
                write(text)
        elif (tag := node.tag or "-comment") == "br":
            page.line_break()
        elif tag == "img":
            _write_picture(node.attrs.get("alt"), page)
        elif tag not in _UNSEEN:
            depth = len(open_marks)
            if (entered := _enter(node, tag, page)) is not False:
                parents.append((node, depth, entered))
                if len(parents) > MAX_DEPTH:
                    raise too_deep()
                node = node.first_child
                continue
        node = node.next


def _enter(node: LexborNode, tag: str, page: Typesetter) -> _Step | Literal[False] | None:
    """What to do on leaving the element, if anything; False if what it holds is not to be read."""
    attributes = node.attributes
    look = _PLAIN
    if attributes:
        get = attributes.get
        classes, style = get("class"), get("style")
        if classes or style or "id" in attributes or "role" in attributes:
            # A style may hold a whole picture, which the cache must not keep.
            look_of = _look.__wrapped__ if len(classes or "") + len(style or "") > 1000 else _look
            look = look_of(classes, (get("id") or "")[:200], (get("role") or "")[:200], style)
        if look.is_icon:
            return False
        if "data-cfemail" in attributes and (address := _unprotected(attributes["data-cfemail"])):
            page.write(address)
            return False
    leave = _LEAVING.get(tag)
    if leave:
        page.block(tag in _PARAGRAPHS)
        if tag == "li":
            page.open_item(_integer(attributes.get("value")))
        elif tag in _LISTS:
            page.open_list(_first_number(node) if tag == "ol" else None, -1 if "reversed" in attributes else 1)
        elif tag == "tr":
            page.open_row()
        elif tag in _PREFORMATTED:
            page.preformatted += 1
    elif tag == "td" or tag == "th":
        page.open_cell()
    elif tag == "button" and not (look.is_accordion or (node.parent is not None and node.parent.tag in _HEADINGS)):
        return False  # most buttons are controls, but an accordion keeps its headings in them
    elif look.apart and not (look.apart is Typesetter.tab and _is_initial(node)):
        (leave := look.apart)(page)
    if tag == "a":
        if (url := (attributes.get("href") or "").strip()) and not url.startswith("javascript:"):
            address = _unprotected(url.partition(_PROTECTED_LINK)[2]) if _PROTECTED_LINK in url else None
            page.open_mark("link", 0, f"mailto:{address}" if address else url)
    elif kind := _MARKS.get(tag):
        page.open_mark(kind, int(tag[1]) if kind == "heading" else page.list_depth if kind == "item" else 0)
    elif look.region and tag in _BLOCKS:
        page.open_mark(look.region)
    for kind in look.emphasis:
        page.open_mark(kind)
    return leave


@lru_cache(maxsize=2048)
def _look(classes: str | None, id_: str, role: str, style: str | None) -> _Look:
    names, style = f"{classes or ''} {id_} {role}".lower(), style or ""
    if not style and not _MAY_MATTER.search(names):
        return _PLAIN
    apart: _Step | None = None
    if _FLOAT_STYLE.search(style) or _FLOAT_CLASS.search(names):
        apart = Typesetter.tab
    elif _SET_APART.search(names) or _INLINE_BLOCK.search(style):
        apart = Typesetter.keep_words_apart
    return _Look(
        is_icon=bool(_ICON.search(names)),
        is_accordion="accordion" in names,
        apart=apart,
        region="menu" if _MENU.search(names) else "footer" if _FOOTER.search(names) else None,
        emphasis=tuple(kind for kind, pattern in _EMPHASIS if pattern.search(style)) if style else (),
    )


def _is_initial(floated: LexborNode) -> bool:
    first = floated.first_child
    return first is not None and first.next is None and len(first.text_content or "..") == 1


def _end_line(page: Typesetter) -> None:
    page.block(False)


def _end_paragraph(page: Typesetter) -> None:
    page.block(True)


def _end_preformatted(page: Typesetter) -> None:
    page.block(False)
    page.preformatted -= 1


def _end_line_and(close: _Step) -> _Step:
    def leave(page: Typesetter) -> None:
        page.block(False)
        close(page)

    return leave


_LEAVING: dict[str, _Step] = {
    **dict.fromkeys(_BLOCKS, _end_line),
    **dict.fromkeys(_PARAGRAPHS, _end_paragraph),
    **dict.fromkeys(_PREFORMATTED, _end_preformatted),
    **dict.fromkeys(_LISTS, _end_line_and(Typesetter.close_list)),
    "li": _end_line_and(Typesetter.close_item),
    "tr": _end_line_and(Typesetter.close_row),
}


def _write_picture(description: str | None, page: Typesetter) -> None:
    """Only a picture that hides an address, or a part of one, from harvesters is text."""
    if not description or len(description) > 100:
        return
    if sign := _PICTURED_SIGN.fullmatch(description):
        page.write("@" if sign["at"] else "." if page.is_in_a_word else "")
    elif _PICTURED_ADDRESS.fullmatch(description.strip()):
        page.write(description)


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
