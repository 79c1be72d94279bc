"""Takes links, images, emphasis and stray HTML tags out of a text, and keeps what they said as marks.

Markdown libraries give no offsets for inline markup, and scrapers write much that CommonMark does not allow.
"""

import re
from collections.abc import Iterator

from extractor.document import Mark
from extractor.read.draft import Draft, Edit, MarkKind

_TARGET = r"\((?P<target>(?:[^()\n]++|\([^()\n]*+\))*+)\)"
_BRACKET = re.compile(rf"\\.|!?\[|\](?:{_TARGET}|\[(?P<label>[^\[\]\n]{{1,60}})\])?")
_DEFINITION = re.compile(
    r"^ {0,3}\[([^\[\]\n]{1,60})\]: +<?((?:https?:|mailto:|\.{0,2}/)[^\s>]++)>?(?: \".*\")?$", re.M
)
# Words in brackets, as in "[ICLR](Oral)", are not a target.
_ADDRESS = re.compile(r"\Z|[a-z]{2,10}:|<|[#/?]|\.\.?/|[a-z][\w-]*+\Z|[^\s/.#]*+[/.#]\S|.*\.[a-z]{3,4}\Z")
_AUTOLINK = re.compile(r"<((?:https?://|mailto:)[^\s<>]++|[\w.+-]++@[\w.-]++)>")
_LONGEST_LINK = 3000

_STARS = re.compile(r"\\.|\*+|\n[ \t]*\n")
_UNDERSCORES = re.compile(r"(?<![\w\\/])(__?)(?=[^\s_])([^_\n]{1,500}+)(?<=[^\s\\])\1(?![\w@])")
_CODE = re.compile(r"(?<![`\\])`([^`\n']{1,300}+)`(?!`)")
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")

_INLINE_TAGS = "a|b|i|u|em|strong|span|font|sup|sub|small|big|img|ins|mark|code"
_BLOCK_TAGS = "br|p|div|li|ul|ol|hr|h[1-6]|center|table|tbody|tr|td|th|details|summary"
HTML_TAG = re.compile(
    rf"<(?P<closing>/?)(?:(?P<inline>{_INLINE_TAGS})|{_BLOCK_TAGS})(?:\s++[\w-]++\s*+=[^<>]{{0,2000}}+)?\s*+/?>", re.I
)
_HREF = re.compile(r"href\s*=\s*[\"']?([^\s\"'>]+)", re.IGNORECASE)
_TAG_MARKS: dict[str, MarkKind] = {"a": "link", "b": "bold", "strong": "bold", "i": "italic", "em": "italic"}


def strip_inline_markup(draft: Draft) -> None:
    draft.apply(sorted(_links(draft)))
    if "<" in draft.text:
        draft.apply(_autolinks(draft))
    draft.apply(sorted(_emphasis(draft)))
    if "_" in draft.text:
        draft.apply(_underscored(draft))
    if "`" in draft.text:
        draft.apply((end, end + 1, "") for code in _CODE.finditer(draft.text) for end in (code.start(), code.end(1)))


def strip_escapes(draft: Draft) -> None:
    draft.apply((escape.start(), escape.start() + 1, "") for escape in _ESCAPE.finditer(draft.text))


def strip_tags(draft: Draft) -> None:
    draft.apply(_tags(draft))


def _links(draft: Draft) -> Iterator[Edit]:
    text = draft.text
    defined = {}
    for definition in _DEFINITION.finditer(text) if "]: " in text else ():
        defined[definition[1].lower()] = definition[2]
        yield *definition.span(), ""
    opened: list[re.Match[str]] = []
    position = 0
    while token := _BRACKET.search(text, position):
        position = token.end()
        if token[0][0] in "![":
            opened.append(token)
        elif token[0][0] == "]" and opened:
            opener = opened.pop()
            url = defined.get(token["label"].lower()) if token["label"] else token["target"]
            if url is None or not _ADDRESS.match(url := url.strip()) or token.start() - opener.end() > _LONGEST_LINK:
                position = token.start() + 1
            elif opener[0] == "![":
                yield opener.start(), token.end(), ""
            else:
                yield *opener.span(), ""
                yield *token.span(), ""
                if url := url.partition(' "')[0].strip("<>"):
                    draft.marks.append(Mark("link", opener.end(), token.start(), url=url))


def _autolinks(draft: Draft) -> Iterator[Edit]:
    for link in _AUTOLINK.finditer(draft.text):
        draft.marks.append(Mark("link", *link.span(1), url=link[1] if ":" in link[1] else f"mailto:{link[1]}"))
        yield link.start(), link.start(1), ""
        yield link.end(1), link.end(), ""


def _emphasis(draft: Draft) -> Iterator[Edit]:
    """A star with no partner in its paragraph stays: it is a footnote mark or a bullet."""
    text = draft.text
    opened: list[tuple[int, int]] = []
    for run in _STARS.finditer(text):
        start, end = run.span()
        if text[start] != "*":
            opened = opened if text[start] == "\\" else []
            continue
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        if not before.isspace() and not (before in "([“" and after.isalnum()):
            while opened and start < end:
                first, last = opened.pop()
                size = min(last - first, end - start, 2)
                if last - size > first:
                    opened.append((first, last - size))
                draft.marks.append(Mark("bold" if size == 2 else "italic", last, start))
                yield last - size, last, ""
                yield start, start + size, ""
                start += size
        footnote = run.end() - run.start() == 1 and before.isalnum() and after in ",;)"
        if start < end and not after.isspace() and not footnote:
            opened.append((start, end))


def _underscored(draft: Draft) -> Iterator[Edit]:
    for match in _UNDERSCORES.finditer(draft.text):
        if match[2].lower() not in ("at", "dot"):  # as in a hidden address
            draft.marks.append(Mark("bold" if match[1] == "__" else "italic", *match.span(2)))
            yield *match.span(1), ""
            yield match.end(2), match.end(), ""


def _tags(draft: Draft) -> Iterator[Edit]:
    opened: dict[str, re.Match[str]] = {}
    for tag in HTML_TAG.finditer(draft.text):
        name = (tag["inline"] or "").lower()
        ends_line = draft.text[tag.end() : tag.end() + 1] == "\n"
        yield *tag.span(), "" if name or ends_line else "\n"
        if not tag["closing"]:
            opened[name] = tag
        elif name in _TAG_MARKS and (opener := opened.pop(name, None)):
            href = _HREF.search(opener[0])
            if href or name != "a":
                draft.marks.append(Mark(_TAG_MARKS[name], opener.end(), tag.start(), url=href and href[1]))
