"""Refuses absurdly nested HTML before it is parsed, since the parser's time grows with the square of the depth."""

import re
from collections import defaultdict

from extractor.errors import LimitError

MAX_DEPTH = 2000
_MAX_REOPENED = 1_000_000

_TAG = re.compile(r"<!--|<(/?)([a-zA-Z][\w:-]{0,40}+)[^<>]*+")
_RAW_TEXT_ENDS = {"": re.compile("-->"), **{tag: re.compile(f"</{tag}", re.I) for tag in ("script", "style")}}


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
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._containers = [-1]

    def open(self, name: str, tag: str) -> None:
        if name in _CLOSED_BY_THE_NEXT:
            self.close(name, across_containers=False)
        if name in _CONTAINERS:
            self._containers.append(len(self.stack))
        self._places[name].append(len(self.stack))
        self.stack.append((name, tag))

    def close(self, name: str, across_containers: bool) -> None:
        places = self._places[name]
        if not places or (places[-1] < self._containers[-1] and not across_containers):
            return
        place = places[-1]
        for inner, tag in self.stack[place:]:
            self._places[inner].pop()
            if inner in _CONTAINERS:
                self._containers.pop()
            elif inner in _FORMATTING and inner != name and name not in ("td", "th", "tr", "table"):
                self.left_open.add(tag)
        del self.stack[place:]


def check_depth(markup: str) -> None:
    if markup.count("<") <= MAX_DEPTH:
        return
    elements = _OpenElements()
    position = reopened = 0
    while tag := _TAG.search(markup, position):
        closing, name, position = tag[1], (tag[2] or "").lower(), tag.end()
        if closing:
            elements.close(name, name in _CONTAINERS or name in _CLOSED_BY_THE_NEXT)
        elif name in _RAW_TEXT_ENDS:
            end = _RAW_TEXT_ENDS[name].search(markup, position - 2)
            position = end.end() if end else len(markup)
        elif name not in _NEVER_NESTED and (tag[0][-1] != "/" or name in _CONTAINERS or name in _FORMATTING):
            elements.open(name, tag[0])
            reopened += len(elements.left_open)
            if len(elements.stack) + len(elements.left_open) > MAX_DEPTH or reopened > _MAX_REOPENED:
                raise LimitError(f"the HTML is nested more than {MAX_DEPTH:,} elements deep, or never closes its tags")
