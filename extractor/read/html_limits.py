"""Refuses absurd HTML before it is parsed: the parser's time grows with the square of depth and of attributes."""

import re
from collections import defaultdict

from extractor.errors import LimitError
from extractor.read.limits import MAX_CHARS, check_chars

MAX_DEPTH = 2000
_MAX_REOPENED = 1_000_000

_MAX_ATTRIBUTES = 1000
_LONGEST_ENTITY = 32
# A page within all of these cannot keep the parser long, and is not looked through.
_FEW_CHARACTERS, _FEW_TAGS, _SHORT_TAG = 250_000, 10_000, 20_000

_ATTRIBUTE = r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?+"""
_ATTRIBUTES = re.compile(_ATTRIBUTE)
_TAG = re.compile(rf"<!--|<(/?)([a-zA-Z][^\s/>]*+)((?:{_ATTRIBUTE}){{0,{_MAX_ATTRIBUTES + 1}}}+)[\s/]*+")
_STYLED_FORMATTING = re.compile(r"<(?:[bisuBISU]|(?i:big|code|em|font|nobr|small|strike|strong|tt))[\s/]")
_RAW_TEXT_ENDS = {
    "": re.compile("-->"),
    **{tag: re.compile(f"</{tag}", re.I) for tag in ("script", "style", "textarea", "title", "xmp")},
}


def tag_names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_NEVER_NESTED = tag_names(
    "a area base body br col colgroup embed frame head hr html img input link meta option param source tbody tfoot "
    "thead track wbr"
)
_CONTAINERS = tag_names("article aside blockquote center div dl footer header main nav ol section table ul")
_CLOSED_BY_THE_NEXT = tag_names("dd dt li p td th tr")
_FORMATTING = tag_names("b big code em font i nobr s small strike strong tt u")


class _OpenElements:
    """A rough copy of the parser's stack, in which each step takes constant time."""

    def __init__(self) -> None:
        self.stack: list[tuple[str, str]] = []  # each name, and its whole tag
        self.left_open: set[str] = set()  # formatting that the parser opens again in each later block
        self.open_names: set[str] = set()
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._containers = [-1]

    def open(self, name: str, tag: str) -> None:
        if name in _CLOSED_BY_THE_NEXT:
            self.close(name, across_containers=False)
        if name in _CONTAINERS:
            self._containers.append(len(self.stack))
        self._places[name].append(len(self.stack))
        self.open_names.add(name)
        self.stack.append((name, tag))

    def close(self, name: str, across_containers: bool) -> None:
        places = self._places[name]
        if not places or (places[-1] < self._containers[-1] and not across_containers):
            return
        place = places[-1]
        for inner, tag in self.stack[place:]:
            self._places[inner].pop()
            if not self._places[inner]:
                self.open_names.discard(inner)
            if inner in _CONTAINERS:
                self._containers.pop()
            elif inner in _FORMATTING and inner != name and name not in ("td", "th", "tr", "table"):
                self.left_open.add(tag)
        del self.stack[place:]


def too_deep() -> LimitError:
    return LimitError(f"the HTML is nested more than {MAX_DEPTH:,} elements deep, or never closes its tags")


def _is_small(markup: str) -> bool:
    if len(markup) > _FEW_CHARACTERS:
        return False
    pieces = markup.split("<")
    if len(pieces) > _FEW_TAGS or max(map(len, pieces)) > _SHORT_TAG:
        return False
    return len(pieces) <= MAX_DEPTH or len(pieces) * len(_STYLED_FORMATTING.findall(markup)) <= _MAX_REOPENED


def check_tags(markup: str, max_chars: int) -> None:
    most = max(max_chars, MAX_CHARS) // 2
    if len(markup) > most and markup.count("<") > most:
        raise LimitError(f"more than {most:,} HTML tags (--max-chars raises the limit)")


def check_markup(markup: str, max_chars: int, unseen: frozenset[str]) -> None:
    """Text that is plainly past the limit is refused here too. What the `unseen` elements hold is no text."""
    if _is_small(markup):
        return
    elements = _OpenElements()
    position = reopened = merged = shown = 0
    while tag := _TAG.search(markup, position):
        if len(markup) > max_chars and tag.start() > position and elements.open_names.isdisjoint(unseen):
            between = markup[position : tag.start()]
            shown += max(0, len("".join(between.split())) - _LONGEST_ENTITY * between.count("&"))
            check_chars(shown * 4 // 5, max_chars)
        closing, name, position = tag[1], (tag[2] or "").lower(), tag.end()
        if name in ("html", "body"):  # the parser gathers the attributes of all such tags on one element
            merged += len(_ATTRIBUTES.findall(tag[3]))
        if merged > 10 * _MAX_ATTRIBUTES or (
            len(tag[0]) > 2 * _MAX_ATTRIBUTES and len(_ATTRIBUTES.findall(tag[3])) > _MAX_ATTRIBUTES
        ):
            raise LimitError(f"an HTML tag has more than {_MAX_ATTRIBUTES:,} attributes")
        if closing:
            elements.close(name, name in _CONTAINERS or name in _CLOSED_BY_THE_NEXT)
        elif name in _RAW_TEXT_ENDS:
            end = _RAW_TEXT_ENDS[name].search(markup, position - 2)
            position = end.end() if end else len(markup)
        elif name not in _NEVER_NESTED and (tag[0][-1] != "/" or name in _CONTAINERS or name in _FORMATTING):
            elements.open(name, tag[0])
            reopened += len(elements.left_open)
            if len(elements.stack) + len(elements.left_open) > MAX_DEPTH or reopened > _MAX_REOPENED:
                raise too_deep()
