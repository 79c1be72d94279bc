"""What `lynx -dump` adds to a page: margins, link numbers, a list of links, and the names of controls."""

import re
from collections.abc import Iterator

from extractor.document import Mark
from extractor.read.cues import BULLET
from extractor.read.draft import Draft, Edit
from extractor.read.wrapping import Line, Wrapping, find_wrapping, split_lines, unwrap

_MARGIN = 3
_WIDTH = 74
_REFERENCES = re.compile(r"\nReferences\n\n(?= +(?:Visible links|Hidden links|1\. [a-z]+:\S))")
_REFERENCE = re.compile(r" *+(?:(\d{1,6})\. ([a-z]++:.*+)|(?:Visible|Hidden) links:?|)")
_LINK_NUMBER = re.compile(r"\[(\d{1,6})\]")
_LINK_WORDS = re.compile(r"[^\s\[]*+")
_CONTROL = re.compile(
    r"\(BUTTON\) ?|(?<! ) *+_{10,}+|IFRAME: \S*+|\[(?:INLINE|LINK|EMBED|USEMAP[^\]\s]{0,80}+)\]"
    r"|\[[^\[\]\s]{1,100}?\.(?i:png|jpe?g|gif|svg|webp)\]"
)
_LIST_BULLET = re.compile(r"[*+o#@] ")
_BLANK_LINES = re.compile(r"(?<=\n\n)\n+|\A\n+")


def is_lynx(text: str) -> bool:
    """Lynx indents all but headings, by three columns or by five for a list, and fills no line past 80."""
    if text.count("\n   ") < max(3, text.count("\n") / 5):
        return False
    lines = [line for line in text.split("\n") if line.strip()]
    indented = sum(line.startswith("   ") for line in lines)
    typical = sum(line.startswith(("     * ", "    1. ")) or (line[:3] == "   " and line[3] != " ") for line in lines)
    overlong = sum(len(line) > 80 and line.strip().count(" ") > 2 for line in lines)
    full = sum(_WIDTH - 6 <= len(line) <= _WIDTH for line in lines)
    fits = overlong <= max(len(lines) / 50, full / 3)  # preformatted text may be longer
    return fits and indented >= 0.55 * len(lines) and typical >= max(3, 0.05 * len(lines))


def undo_lynx(draft: Draft) -> None:
    urls = _take_references(draft)
    lines = split_lines(draft.text)
    found = find_wrapping(lines)
    unwrap(draft, lines, found if found and found.exact and abs(found.width - _WIDTH) > 3 else Wrapping(_WIDTH, True))
    draft.apply(_margins(draft, split_lines(draft.text)))
    if urls:
        draft.apply(_link_numbers(draft, urls))
    draft.replace(_CONTROL, "")
    draft.replace(_BLANK_LINES, "")


def _take_references(draft: Draft) -> dict[str, str]:
    heading = _REFERENCES.match(draft.text, max(0, draft.text.rfind("\nReferences\n")))
    if not heading:
        return {}
    references = [_REFERENCE.fullmatch(line) for line in draft.text[heading.end() :].split("\n")]
    if sum(map(bool, references)) < 0.9 * len(references):
        return {}
    draft.apply([(heading.start(), len(draft.text), "")])
    return {reference[1]: reference[2] for reference in references if reference and reference[1]}


def _link_numbers(draft: Draft, urls: dict[str, str]) -> Iterator[Edit]:
    """The numbers rise, which tells them from the page's own. Lynx does not say where a link's words end."""
    last = 0
    for number in _LINK_NUMBER.finditer(draft.text):
        own_label = draft.text[number.end() : number.end() + 1] == " " and int(number[1]) != last + 1
        if number[1] in urls and int(number[1]) > last and not own_label:
            last = int(number[1])
            words = _LINK_WORDS.match(draft.text, number.end())
            draft.marks.append(Mark("link", number.end(), words.end() if words else number.end(), url=urls[number[1]]))
            yield *number.span(), ""


def _margins(draft: Draft, lines: list[Line]) -> Iterator[Edit]:
    item_columns: set[int] = set()
    for index, (start, indent, words, width) in enumerate(lines):
        alone = not any(line.words for line in (*lines[max(0, index - 1) : index], *lines[index + 1 : index + 2]))
        if bullet := _LIST_BULLET.match(words) or BULLET.match(words):
            item_columns.add(indent + bullet.end())
        centred = indent > 7 and 76 <= indent + width <= 80 and not bullet and indent not in item_columns
        if words and alone and (indent in (0, 2) or centred) and len(words) < 100 and words[0] != "_":
            draft.marks.append(Mark("heading", start, start + len(words), level=1 if centred else 2 + indent // 2))
        yield start - indent, start - (0 if centred or not words else max(0, indent - _MARGIN)), ""
        if indent > _MARGIN and _LIST_BULLET.match(words):
            yield start, start + 1, "•"
