"""A section of awards or activities as its entries, and an entry as its fields."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from extractor import wordlists
from extractor.document import Span
from extractor.records import DateRange
from extractor.segment.headings import is_subheading, read_heading
from extractor.values.dates import FoundDate, find_dates

MAX_LINE_CHARS = 330

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_BULLET = re.compile(r"(?:[•·◦○●▪■►➢*+–-]|\d{1,2}[.)](?=\s)|\[\d{1,2}\]|\d{1,2}、|[\ue000-\uf8ff])\s*")
_INLINE_BULLET = re.compile(r"[•◦○●▪■]|(?<=\s)\d{1,2}\.(?= [A-Z])|\t")
_STOP = r"(?<![A-Z])(?<!\b[A-Z][a-z])(?<!\bProf)(?<!\bvs)(?<!\bInt)(?<!\bUniv)(?<!\bDept)(?<!\bInc)\.(?=\s|$)"
_CLAUSE_END = re.compile(rf"[;；。]|{_STOP}")
_LAST_WORD = re.compile(
    r"(?:Award|Prize|Fellowship|Scholarship|Medal)s?(?= [A-Z])(?! (?:Award|Winner|Program|Finalist))"
)
_AFTER_DATE = re.compile(r"[ )\].,;]*")
_WORD = re.compile(r"[^\W\d_]{2}")
_FIELD_END = re.compile(
    rf"[(（\[][^()（）\[\]]*[)）\]]|(?P<end>,(?!\d{{3}}| Inc\b)|[;，；。|·\t\n]|[:：](?!//)| [-–—@]{{1,2}} |—| {{3}}|{_STOP})"
)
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


@cache
def wording(topic: str, *keys: str) -> re.Pattern[str]:
    """Any word of these lists, as a whole word in any case."""
    words = sorted({word for key in keys for word in wordlists.words(topic, key)}, key=lambda word: (-len(word), word))
    latin = "|".join(re.escape(word) for word in words if word < "\u3040")
    return re.compile("|".join([rf"\b(?i:{latin})(?![a-zß-ÿ])", *(word for word in words if word >= "\u3040")]))


class Listing:
    """`is_title` tells a text that can head an entry from one that only adds to it."""

    def __init__(self, text: str, span: Span, is_title: Callable[[str], object]) -> None:
        self.text, self.span, self.is_title = text, span, is_title
        self.dates = find_dates(text, *span)
        self._date_starts = [date.start for date in self.dates]

    def dates_in(self, start: int, end: int) -> list[FoundDate]:
        return self.dates[bisect_left(self._date_starts, start) : bisect_left(self._date_starts, end)]

    def _undated(self, start: int, end: int) -> str:
        edges = [start, *(edge for date in self.dates_in(start, end) for edge in (date.start, date.end)), end]
        return " ".join(self.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))

    def _cuts(self, start: int, end: int) -> list[int]:
        """Where entries may start in a line that holds many: at bullets, or else at dates and full stops."""
        text = self.text
        bullets = [match.start() for match in _INLINE_BULLET.finditer(text, start, end)]
        if len(bullets) > 1:
            return bullets
        dates = self.dates_in(start, end)
        cuts = [match.end() for match in _CLAUSE_END.finditer(text, start, end)]
        if 150 * len(cuts + dates) < end - start:
            cuts += [match.end() for match in _LAST_WORD.finditer(text, start, end)]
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

    def _starts_entry(self, words: str, dated: bool, piece: bool, titled_list: bool) -> bool:
        if wording("awards", "descriptions").match(words) or (words[0].islower() and not dated):
            return False
        if self.is_title(words):
            return dated or len(words) < 130
        return not piece and (not titled_list or (dated and not is_organization(_FIELD_END.split(words)[0] or words)))

    def _is_unknown_heading(self, words: str, start: int, end: int) -> bool:
        """Whether a line in capitals, set apart as the section's own heading is, starts some other section."""
        own_heading = self.text[max(0, self.span.start - 6) : self.span.start]
        apart = self.text[start - 2 : start] == "\n\n" and end - start < 40 and " " in words
        return apart and words.isupper() and own_heading.isupper() and not self.is_title(words)

    def entries(self) -> list[Entry]:
        text = self.text
        lines = []
        for (start, end), piece in self._lines():
            bullet = _BULLET.match(text, start, end)
            body = bullet.end() if bullet else start
            lines.append((start, body, end, piece, self._undated(body, end).strip(_EDGE + "()")))
        worded = [(body > start, words) for start, body, _, _, words in lines if _WORD.search(words)]
        bullets = sum(bulleted for bulleted, _ in worded)
        by_bullets = bullets > 0 and (worded[0][0] or 2 * bullets >= len(worded))
        titled_list = 4 * sum(bool(self.is_title(words)) for _, words in worded) >= len(worded)
        entries: list[Entry] = []
        waiting: FoundDate | None = None
        dates_lead = None
        for start, body, end, piece, words in lines:
            dates = self.dates_in(body, end)
            if not _WORD.search(wording("activities", "terms").sub("", words) if dates and len(words) < 20 else words):
                dates_lead = dates_lead if dates_lead is not None or not dates else not entries
                if dates and dates_lead:
                    waiting = dates[0]
                elif dates and entries and not entries[-1].date:
                    entries[-1] = entries[-1]._replace(end=end, date=dates[0])
                continue
            if self._is_unknown_heading(words, start, end) and entries and not dates:
                break
            if not dates and len(words) < 50 and (read_heading(words) or text[end - 1] == ":" or is_subheading(words)):
                continue
            follows_date = waiting is not None and not text[waiting.end : start].strip(_EDGE)
            starts = self._starts_entry(words, bool(dates), piece, titled_list)
            if follows_date or (by_bullets and body > start) or (starts and (piece or not by_bullets or not entries)):
                first = waiting.start if waiting and follows_date else body
                entries.append(Entry(first, end, Span(body, end), dates[0] if dates else waiting, body > start))
            elif entries and start - entries[-1].start < MAX_LINE_CHARS:
                last = entries[-1]
                wrapped = last.head.end == last.end and not piece and (words[0].islower() and text[last.end - 1] != ".")
                head = Span(last.head.start, end) if wrapped and text.count("\n", last.end, start) == 1 else last.head
                entries[-1] = last._replace(end=end, head=head, date=last.date or next(iter(dates), None))
        return entries

    def fields(self, start: int, end: int) -> list[str]:
        """An entry's parts between commas and the like, without the dates at their edges or asides at their ends."""
        text, fields = self.text, []
        dates = self.dates_in(start, end)
        cuts = [
            m.span()
            for m in _FIELD_END.finditer(text, start, end)
            if m["end"] and not any(d.start <= m.start() < d.end for d in dates)
        ]
        for (_, a), (b, _) in pairwise([(start, start), *cuts, (end, end)]):
            for date in dates:
                if a <= date.start < b and not _WORD.search(text, a, date.start):
                    a = date.end + (text[date.end : date.end + 1] in (")", "]", "）"))
            b = a + len(_ASIDES_AT_END.sub("", text[a:b].rstrip(_EDGE)))
            for date in reversed(dates):
                if a < date.start < b and not _WORD.search(text, date.end, b):
                    b = date.start
            field = " ".join(_ASIDES_AT_END.sub("", text[a:b].rstrip(_EDGE)).split()).strip(_EDGE)
            field = field.removesuffix(" in").removesuffix(" for").removesuffix(" on")
            if _WORD.search(field) and not wording("activities", "terms").fullmatch(field):
                fields.append(field)
        return fields


def is_organization(field: str) -> bool:
    return len(field) < 100 and not field[0].islower() and wording("awards", "organizations").search(field) is not None
