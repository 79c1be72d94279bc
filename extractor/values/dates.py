"""Dates and ranges of dates, at the precision of the page."""

import re
from functools import cache
from typing import NamedTuple

import regex

from extractor.values.date_lookalikes import is_lookalike
from extractor.values.date_points import DASH, Point, find_points
from extractor.values.date_words import LETTER, any_word, months, word_set

_LONGEST_RANGE = 70  # years
_LONGEST_LINK = 40  # characters
_GAP = r"[ \t\xa0\u3000]{0,4}"
_BREAK = r"[ \t\xa0]{0,4}\n?[ \t\xa0]{0,12}"
_LEADS = ("range_openers", "between", "starting", "since", "until", "expected")
_NO_WORD = (", ", "(", "\n", "-", "–", "- ", "– ", "• ")
_NO_LEAD: frozenset[str] = frozenset()

_YEAR_TAIL = re.compile(rf"(?: ?{DASH}{{1,2}} ?(\d\d)|{DASH}(\d)|/(\d\d|\d{{4}}))(?![./-]?\d|%|[a-z]{{1,2}}\b)")
_MONTH_TAIL = re.compile(rf" ?(?:{DASH}|至|到|から) ?(\d\d?)(?: ?[月월]|(?![./]?\w))")
_MONTH_NUMBER_HEAD = regex.compile(rf"(?r)(?<![\w./-])(\d\d?)\.? ?{DASH} ?")
_WORDS_BEFORE = regex.compile(rf"(?r)(?:{LETTER}|['’ ]){{1,24}}[.:]? ?|[\u3000-\u9fff]{{1,2}}")
_OPEN_DASH = re.compile(
    rf" ?{DASH}{{1,2}}(?: ?(?:\.\.\.|…)|(?= ?(?:[\n\t)）\],;:|]|$)|  ))|{DASH}{{1,2}}(?= |\.\s)| ?[〜～]"
)


class FoundDate(NamedTuple):
    """A date or range, with its words ("from", "present") inside `start` and `end`."""

    start: int
    end: int
    first: str | None
    last: str | None
    ongoing: bool = False
    lone: bool = False  # one bare date, held in both `first` and `last`
    expected: bool = False


class _Grammar(NamedTuple):
    link: re.Pattern[str]
    conjunction: re.Pattern[str]
    ending: re.Pattern[str]
    month_head: regex.Pattern[str]
    leads: dict[str, frozenset[str]]


@cache
def _grammar() -> _Grammar:
    to, expected = any_word("to"), any_word("expected")
    # A dash at the start of a line is a bullet, unless it has the line to itself.
    link = rf"(?:\.?{_GAP}{DASH}{{1,3}}(?:{_GAP}{to})?|\n{DASH}(?=\n)|,?{_BREAK}{to}){_BREAK}"
    ending = (
        rf"(?P<present>{link}\(?{any_word('present')}(?!(?-i:\sof| [a-z]+ing)\b)"
        rf"|{_GAP}{any_word('open_ended')}(?! [a-z])"
        rf"| {any_word('since_after')})"
        rf"|(?P<expected>,?{_GAP}[(（]{expected}\.?[)）]|,?{_GAP}{expected}(?![.:]? ?\w))"
        rf"|(?P<starting> ?{any_word('starting_after')})|(?P<until> ?{any_word('until_after')})"
    )
    leads = {word: frozenset(key for key in _LEADS if word in word_set(key)) for word in word_set(*_LEADS)}
    return _Grammar(
        re.compile(rf"{link}(?P<expected>\(?{expected}[.:]? ?)?", re.IGNORECASE),
        re.compile(rf"{_BREAK}{any_word('and')}{_BREAK}", re.IGNORECASE),
        re.compile(ending, re.IGNORECASE),
        regex.compile(
            rf"(?r)(?:(?<!\w)(?P<day>\d\d?) )?(?P<word>{LETTER}{{3,12}})\.?(?: (?P<day>\d\d?))?"
            rf"(?: ?{DASH}{{1,2}} ?|/| (?P<link>{LETTER}{{1,7}}) )"
        ),
        leads,
    )


def find_dates(text: str, start: int = 0, end: int | None = None) -> list[FoundDate]:
    """The dates in `text[start:end]`, in order and without overlap, with offsets into `text`."""
    end = len(text) if end is None else min(end, len(text))
    points = find_points(text, start, end)
    found: list[FoundDate] = []
    floor, index = start, 0
    while index < len(points):
        point = points[index]
        index += 1
        if point.start < floor:
            continue
        if point.alone:
            value, floor = point.iso(), point.end
            found.append(FoundDate(point.start, floor, value, value, False, True))
            continue
        if is_lookalike(text, point, floor):
            # The far end of "pp. 1999-2005" goes with the near one.
            index += index < len(points) and points[index].bare and points[index].start - point.end == 1
            continue
        lead_start, lead = _lead(text, floor, point.start)
        has_neighbour = index < len(points) and points[index].start - point.end <= _LONGEST_LINK
        date = _pair(text, points, index, lead) if has_neighbour else None
        if date:
            index += 1
        else:
            date = _shortened_range(text, point, floor, end)
        if date:
            if date.start < point.start:
                lead_start, lead = _lead(text, floor, date.start)
            date = _finish_range(text, date, lead_start, lead, end)
        else:
            date = _single(text, point, lead_start, lead, end)
        found.append(date)
        floor = date.end
    return found


def _lead(text: str, floor: int, start: int) -> tuple[int, frozenset[str]]:
    """Where a phrase like "since" or "expected in" starts before a date, and what it can mean."""
    if not text.endswith(_NO_WORD, floor, start) and (before := _WORDS_BEFORE.match(text, floor, start)):
        leads = _grammar().leads
        phrase = before[0].rstrip(".: ")
        if "." not in before[0] or phrase.lower().endswith(("exp", "vsl")):
            parts = phrase.lower().replace("’", "'").rsplit(" ", 3)
            for candidate in (" ".join(parts[-3:]), " ".join(parts[-2:]), parts[-1]):
                if candidate in leads:
                    return before.start() + len(phrase) - len(candidate), leads[candidate]
            if phrase[-1:] >= "\u3000" and phrase[-1] in leads:
                return before.start() + len(phrase) - 1, leads[phrase[-1]]
    return start, _NO_LEAD


def _pair(text: str, points: list[Point], index: int, lead: frozenset[str]) -> FoundDate | None:
    """The range from the point before `index` to the point at it, if the words between make them one."""
    first, last = points[index - 1], points[index]
    if abs(last.year - first.year) > _LONGEST_RANGE:
        return None
    grammar = _grammar()
    link = grammar.link.fullmatch(text, first.end, last.start)
    if not (
        link
        or ("between" in lead and grammar.conjunction.fullmatch(text, first.end, last.start))
        or _lost_its_dash(text, points, index)
    ):
        return None
    earlier, later = first.iso(), (last.last or last).iso()
    if earlier[: len(later)] > later:
        if "\n" in text[first.end : last.start]:
            return None
        earlier, later = later, earlier
    expected = bool(link and link["expected"])
    return FoundDate(first.start, last.end, earlier, later, ongoing=expected, expected=expected)


def _lost_its_dash(text: str, points: list[Point], index: int) -> bool:
    """Two rising dates with only a space between are a range, unless they are part of a longer row."""
    first, last = points[index - 1], points[index]
    if text[first.end : last.start] not in (" ", "  ", "   ") or first.bare != last.bare or first.iso() >= last.iso():
        return False
    if index > 1 and first.start - points[index - 2].end <= 3:
        return False
    if index + 1 < len(points) and points[index + 1].start - last.end <= 3:
        return False
    grammar = _grammar()
    if ending := grammar.ending.match(text, last.end):
        return ending.lastgroup == "until"
    return not grammar.link.match(text, last.end)


def _shortened_range(text: str, point: Point, floor: int, ceiling: int) -> FoundDate | None:
    """A range that writes its year or century once: "1992-93", "June - Aug 2019", "2019年6月-8月"."""
    if point.last:
        return FoundDate(point.start, point.end, point.iso(), point.last.iso())
    if not point.month and (tail := _YEAR_TAIL.match(text, point.end, ceiling)):
        digits = tail[1] or tail[2] or tail[3]
        years_on = (int(digits) - point.year) % 10 ** len(digits)
        if 1 <= years_on <= (1 if tail[3] else 40) and point.year + years_on < 2040:
            return FoundDate(point.start, tail.end(), point.iso(), str(point.year + years_on))
    if point.bare:
        return None
    tail = _MONTH_TAIL.match(text, point.end, ceiling) if point.month and not point.day else None
    if tail and point.month and point.month < int(tail[1]) <= 12:
        return FoundDate(point.start, tail.end(), point.iso(), f"{point.year}-{int(tail[1]):02}")
    first = _month_before(text, point, floor)
    return FoundDate(first.start, point.end, first.iso(), point.iso()) if first else None


def _month_before(text: str, point: Point, floor: int) -> Point | None:
    day = None
    if head := _grammar().month_head.match(text, floor, point.start):
        word = head["word"].lower()
        if head["link"] and head["link"].lower() not in word_set("to"):
            return None
        if word in word_set("seasons"):
            return Point(head.start("word"), head.end(), point.year)
        month, day = months().get(word), int(head["day"] or 0)
    elif text[point.start].isdigit() and not point.day and (head := _MONTH_NUMBER_HEAD.match(text, floor, point.start)):
        month = int(head[1])
    else:
        return None
    if not month or not point.month or month > 12:
        return None
    return Point(head.start(), head.end(), point.year - (month > point.month), month, day)


def _finish_range(text: str, date: FoundDate, lead_start: int, lead: frozenset[str], ceiling: int) -> FoundDate:
    end, expected = date.end, date.expected
    if (ending := _grammar().ending.match(text, end, ceiling)) and ending.lastgroup in ("expected", "until"):
        end, expected = ending.end(), expected or ending.lastgroup == "expected"
    elif ending and ending.lastgroup == "present":  # "2019/20 - present"
        return FoundDate(lead_start, ending.end(), date.first, None, ongoing=True)
    expected = expected or "expected" in lead
    return FoundDate(lead_start, end, date.first, date.last, ongoing=expected, expected=expected)


def _single(text: str, point: Point, lead_start: int, lead: frozenset[str], ceiling: int) -> FoundDate:
    date = point.iso()
    ending = _grammar().ending.match(text, point.end, ceiling)
    meaning, end = (ending.lastgroup, ending.end()) if ending else (None, point.end)
    if meaning == "present" or "since" in lead:
        return FoundDate(lead_start, end, date, None, ongoing=True)
    if meaning == "expected" or "expected" in lead:
        return FoundDate(lead_start, end, None, date, ongoing=True, expected=True)
    if meaning == "until" or "until" in lead:
        return FoundDate(lead_start, end, None, date)
    if dash := _OPEN_DASH.match(text, point.end, ceiling):
        return FoundDate(lead_start, dash.end(), date, None, ongoing=True)
    if meaning == "starting" or "starting" in lead:
        return FoundDate(lead_start, end, date, None)
    return FoundDate(point.start, end, date, date, lone=True)
