"""A section of awards or activities as its entries, and an entry as its fields."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from extractor import wordlists
from extractor.document import Span
from extractor.records import DateRange
from extractor.segment.headings import is_subheading, read_heading
from extractor.values.choices import in_any_case
from extractor.values.dates import FoundDate, find_dates

MAX_LINE_CHARS = 330

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_BULLET = re.compile(r"(?:[•·◦○●▪■►➢*+–-]|\d{1,2}[.)](?=\s)|\[\d{1,2}\]|\d{1,2}、|[\ue000-\uf8ff])\s*")
_INLINE_BULLET = re.compile(r"[•◦○●▪■]|(?<=\s)\d{1,2}\.(?= [A-Z])|\t")
_ABBREVIATIONS = (r"[A-Z]", r"\b[A-Z][a-z]", r"\bProf", r"\bvs", r"\bInt", r"\bUniv", r"\bDept", r"\bInc")
_STOP = r"\.(?=\s|$)" + "".join(rf"(?<!{abbreviation}\.)" for abbreviation in _ABBREVIATIONS)
_CLAUSE_END = re.compile(rf";|；|。|{_STOP}")
_AFTER_DATE = re.compile(r"[ )\].,;]*")
_WORD = re.compile(r"[^\W\d_]{2}")
_ASIDE = r"[(（\[][^()（）\[\]]*[)）\]]"
_SEPARATOR = rf",(?!\d{{3}}| Inc\b)|[;，；。|·\t\n]|[:：](?!//)| [-–—@]{{1,2}} |—| {{3}}|{_STOP}"
_FIELD_END = re.compile(rf"{_ASIDE}|(?P<end>{_SEPARATOR})")
_DANGLING = re.compile(r" (?:in|for|on|of|at|since|from)$|^学?年度?\s?(?=[^\x00-\x7f])")
_EDGE = " \t\n,.;:|·•–—-，。；：、/&"
_ASIDES_AT_END = re.compile(r"(?:\s*[(（\[][^()（）\[\]]*[)）\]]?){1,3}$")


class Entry(NamedTuple):
    """`head` is the first line, which holds the title; the lines after it add details."""

    start: int
    end: int
    head: Span
    date: FoundDate | None
    bulleted: bool

    def dates(self) -> DateRange:
        if self.date is None:
            return DateRange()
        return DateRange(start=self.date.first, end=self.date.last, ongoing=self.date.ongoing)


class _Line(NamedTuple):
    """A line, or a `piece` of a line that holds many entries. `body` follows its bullet; `words` lacks its dates."""

    start: int
    body: int
    end: int
    piece: bool
    words: str
    dates: list[FoundDate]


class _Style(NamedTuple):
    """The habits of one list. It is `titled` if its entries tend to have a word such as "Award"."""

    bulleted: bool
    titled: bool
    dates_first: bool


@cache
def wording(topic: str, *keys: str) -> re.Pattern[str]:
    """Any word of these lists, as a whole word in any case."""
    words = [word for key in keys for word in wordlists.words(topic, key)]
    latin = in_any_case(word for word in words if word < "\u3040")
    cjk = in_any_case(word for word in words if word >= "\u3040")
    return re.compile(rf"(?<!\w){latin}(?![a-zß-ÿ])|(?=[^\0-\xff]){cjk}")


def _without_asides(field: str) -> str:
    field = field.rstrip(_EDGE)
    return _ASIDES_AT_END.sub("", field) if "(" in field or "[" in field or "（" in field else field


class Listing:
    """`is_title` tells a text that can head an entry from one that only adds to it.

    In a line that holds many entries, one may start at the end of each match of `boundary`.
    """

    def __init__(self, text: str, span: Span, is_title: Callable[[str], object], boundary: re.Pattern[str]) -> None:
        self.text, self.span, self.is_title, self.boundary = text, span, is_title, boundary
        self.dates = find_dates(text, *span)
        self._date_starts = [date.start for date in self.dates]

    def dates_in(self, start: int, end: int) -> list[FoundDate]:
        return self.dates[bisect_left(self._date_starts, start) : bisect_left(self._date_starts, end)]

    def _is_in_a_date(self, position: int, floor: int) -> bool:
        """Whether a date that starts at `floor` or later covers the position."""
        index = bisect_right(self._date_starts, position) - 1
        return index >= 0 and floor <= self.dates[index].start and position < self.dates[index].end

    def _read(self, span: Span, piece: bool) -> _Line:
        bullet = _BULLET.match(self.text, *span)
        body = bullet.end() if bullet else span.start
        dates = self.dates_in(body, span.end)
        edges = [body, *(edge for date in dates for edge in (date.start, date.end)), span.end]
        words = " ".join(self.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)).strip(_EDGE + "()")
        worded = _WORD.search(wording("activities", "terms").sub("", words) if dates and len(words) < 20 else words)
        return _Line(span.start, body, span.end, piece, words if worded else "", dates)

    def _cuts(self, start: int, end: int) -> list[int]:
        """Where entries may start in a line that holds many: at bullets, or else at dates and full stops."""
        text = self.text
        bullets = [match.start() for match in _INLINE_BULLET.finditer(text, start, end)]
        if len(bullets) > 1:
            return bullets
        dates = self.dates_in(start, end)
        cuts = [match.end() for match in _CLAUSE_END.finditer(text, start, end)]
        cuts += [match.end() for match in self.boundary.finditer(text, start, end)]
        if dates and not _WORD.search(text, start, dates[0].start):
            return sorted({*cuts, *(date.start for date in dates if text[date.start - 1] != "(")})
        after = [match for date in dates if (match := _AFTER_DATE.match(text, date.end, end))]
        return sorted(
            {
                *cuts,
                *(m.end() for m in after if not text[m.end() : m.end() + 1].islower() and not self._is_inside_title(m)),
            }
        )

    def _is_inside_title(self, after_date: re.Match[str]) -> bool:
        """Whether a year is that of "ACM 2007 Service Award", where the words before it are no title yet."""
        before = self.text[max(self.span.start, after_date.start() - 16) : after_date.start() - 4]
        return (
            after_date[0] == " " and before.split()[-1:] != [] and before.split()[-1].isupper() and before[-2:] != ", "
        )

    def _lines(self) -> Iterator[tuple[Span, bool]]:
        """Each line, or each piece of a line that holds many entries; and whether it is such a piece."""
        lines = [Span(*match.span()) for match in _LINE.finditer(self.text, *self.span)]
        for start, end in lines:
            if end - start < MAX_LINE_CHARS * (2 if len(lines) > 2 else 1) and (
                len(lines) > 1 or "\n" in self.text[self.span.start : start]
            ):
                yield Span(start, end), False
                continue
            for a, b in pairwise([start, *self._cuts(start, end), end]):
                if piece := _LINE.search(self.text, a, b):
                    yield Span(*piece.span()), True

    def _is_unknown_heading(self, line: _Line) -> bool:
        """Whether a line in capitals, set apart as the section's own heading is, starts some other section."""
        own_heading = self.text[max(0, self.span.start - 6) : self.span.start]
        apart = self.text.endswith("\n\n", 0, line.start) and line.end - line.start < 40 and " " in line.words
        return apart and line.words.isupper() and own_heading.isupper() and not self.is_title(line.words)

    def _is_label(self, line: _Line, dated: bool) -> bool:
        """Whether a short line only names what follows: "Teaching awards:", "Award"."""
        words = line.words
        if len(words) >= 50 or (" " in words and dated):
            return False
        if read_heading(words):
            return " " not in words or words[-1] in "sS" or not self.is_title(words)
        return not dated and (self.text[line.end - 1] in ":：" or is_subheading(words))

    def _starts_entry(self, line: _Line, style: _Style, last: Entry | None) -> bool:
        """`last` is the entry that the line could add to, if there is one."""
        words, dated = line.words, bool(line.dates)
        if line.body > line.start and (style.bulleted or last is None or last.bulleted):
            return True
        if wording("awards", "descriptions").match(words) or (words[0].islower() and not dated):
            return False
        if last and last.bulleted and not line.piece and not (dated and self.text[line.start - 1] == "\n"):
            return False
        if self.is_title(words):
            return dated or len(words) < 130
        if line.piece:
            return style.dates_first and dated and line.dates[0].start == line.body and len(words) < 100
        return not style.titled or (dated and not is_organization(_FIELD_END.split(words)[0] or words))

    def _extended(self, last: Entry, line: _Line) -> Entry:
        wrapped = last.head.end == last.end and not line.piece and self.text.count("\n", last.end, line.start) == 1
        wrapped = wrapped and line.words[0].islower() and self.text[last.end - 1] != "."
        head = Span(last.head.start, line.end) if wrapped else last.head
        return last._replace(end=line.end, head=head, date=last.date or next(iter(line.dates), None))

    def _style(self, lines: list[_Line]) -> _Style:
        worded = [line for line in lines if line.words]
        bullets = [line.body > line.start for line in worded]
        first = next((line for line in lines if line.dates or (line.words and self.is_title(line.words))), None)
        return _Style(
            bulleted=any(bullets[:1]) or 2 * sum(bullets) >= len(worded),
            titled=4 * sum(bool(self.is_title(line.words)) for line in worded) >= len(worded),
            dates_first=bool(first and first.dates and (not first.words or first.dates[0].start == first.body)),
        )

    def entries(self) -> list[Entry]:
        lines = [self._read(span, piece) for span, piece in self._lines()]
        style = self._style(lines)
        entries: list[Entry] = []
        above: FoundDate | None = None  # a date on a line of its own, which holds for the entries below it
        pending = is_open = False
        for line in lines:
            if not line.words:
                if line.dates and (style.dates_first or not is_open):
                    above, pending = line.dates[0], True
                elif line.dates and not entries[-1].date:
                    entries[-1] = entries[-1]._replace(end=line.end, date=line.dates[0])
            elif entries and not line.dates and self._is_unknown_heading(line):
                break
            elif self._is_label(line, dated=bool(line.dates) or pending):
                is_open = False
            elif pending and wording("awards", "descriptions").match(line.words):
                continue
            elif pending or self._starts_entry(line, style, entries[-1] if is_open else None):
                start = above.start if above and pending else line.body
                date = line.dates[0] if line.dates else above
                entries.append(Entry(start, line.end, Span(line.body, line.end), date, line.body > line.start))
                pending, is_open = False, True
            elif is_open and line.start - entries[-1].start < MAX_LINE_CHARS:
                entries[-1] = self._extended(entries[-1], line)
        return entries

    def fields(self, start: int, end: int) -> list[str]:
        """An entry's parts between commas and the like, without the dates at their edges or asides at their ends."""
        text, fields = self.text, []
        breaks = (match for match in _FIELD_END.finditer(text, start, end) if match["end"])
        cuts = [match.span() for match in breaks if not self._is_in_a_date(match.start(), start)]
        for (_, a), (b, _) in pairwise([(start, start), *cuts, (end, end)]):
            dates = self.dates_in(a, b)
            for date in dates:
                if a <= date.start and not _WORD.search(text, a, date.start):
                    a = date.end + (text[date.end : date.end + 1] in (")", "]", "）"))
            b = a + len(_without_asides(text[a:b]))
            for date in reversed(dates):
                if a < date.start < b and not _WORD.search(text, date.end, b):
                    b = date.start
            field = " ".join(_without_asides(text[a:b]).split()).strip(_EDGE)
            field = _DANGLING.sub("", field)
            if _WORD.search(field) and not wording("activities", "terms").fullmatch(field):
                fields.append(field)
        return fields


def is_organization(field: str) -> bool:
    return len(field) < 100 and not field[0].islower() and wording("awards", "organizations").search(field) is not None
