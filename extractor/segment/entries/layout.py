"""How far each entry reaches beyond its title, authors and venue, and the headings that it stands under."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extractor.document import Region, Span
from extractor.records import SectionKind
from extractor.segment.entries import Entries
from extractor.segment.entries.path import Reading
from extractor.segment.headings import read_heading
from extractor.tag.tokens import BLANK_LINE, LINE, Tokens

_YEAR = r"(?:19|20)\d\d"
_YEAR_LINE = re.compile(
    rf"^[^\w\n]{{0,12}}(?:Year |In |\d{{1,2}}\. )?({_YEAR})年?(?: ?\(\d{{1,3}}\))?[^\w\n]{{0,12}}$", re.MULTILINE
)
_YEAR_RANGE_LINE = re.compile(
    rf"^[^\n]{{0,16}}{_YEAR} ?(?:[-–~]|and |& |or )[^\n]{{0,14}}$|^(?:Before|Prior to|Pre)\W{_YEAR}", re.M
)
_YEAR_BEFORE = re.compile(rf"(?<![\w-])({_YEAR})[:\s]{{1,4}}(?:[\[(]?\w{{1,4}}[\]).]\s)?[\"“]?\s?$")
_BULLET = re.compile(r"(?:[^\w\s\"“‘'(\[《「«]\s*|[\[(]?[A-Z]{0,2}\d{1,3}(?:[\])]|\.(?!\d))\s*){1,2}")
_IDENTIFIER = re.compile(r"(?i:doi|arxiv|isbn|issn|url)\W{0,3}\S*\d\S*(?<![.,;])|https?://\S+(?<![.,;])")
_SHORT_LINE = re.compile(r"^[^\n]{3,50}$", re.MULTILINE)
_LEAD_TOKENS, _TRAIL_TOKENS, _LINE_TOKENS = 10, 24, 70
_TAIL_LINES, _TAIL_CHARS = 4, 200


@dataclass
class Placed:
    reading: Reading
    first: int  # the entry's tokens, with its numbers and notes
    stop: int
    tail: Span  # what follows it and may still be its own: links, a DOI, a status
    section: SectionKind | None = None
    heading: str = ""
    heading_year: int | None = None


def place_entries(tokens: Tokens, entries: Entries, regions: Sequence[Region]) -> list[Placed]:
    lines: list[int] = [*np.flatnonzero(tokens.column("gap_before") >= LINE).tolist(), len(tokens)]
    stops = [0, *(reading.stop for reading in entries.readings)]
    firsts = [_first(tokens, lines, reading, floor) for reading, floor in zip(entries.readings, stops, strict=False)]
    region_starts = [region.start for region in regions] + [len(tokens.text) + 1]
    placed = []
    for reading, first, limit in zip(entries.readings, firsts, [*firsts[1:], len(tokens)], strict=False):
        section_end = region_starts[min(bisect_right(region_starts, int(tokens.ends[reading.stop - 1])), len(regions))]
        limit = max(min(limit, int(tokens.starts.searchsorted(section_end))), reading.stop)
        stop = _stop(tokens, entries, lines, reading, limit)
        placed.append(Placed(reading, first, stop, _tail(tokens, stop, limit)))
    _add_headings(tokens, placed, regions)
    return placed


def _first(tokens: Tokens, lines: list[int], reading: Reading, floor: int) -> int:
    line = lines[bisect_right(lines, reading.first) - 1]
    if line < floor or reading.first - line > _LEAD_TOKENS:
        return reading.first
    bullet = _BULLET.match(tokens.text, int(tokens.starts[line]), int(tokens.starts[reading.first]))
    return int(tokens.starts.searchsorted(bullet.end())) if bullet else line


def _stop(tokens: Tokens, entries: Entries, lines: list[int], reading: Reading, limit: int) -> int:
    number = bisect_right(lines, reading.stop - 1)
    if lines[number] > min(limit, reading.stop + _LINE_TOKENS):
        return _stop_within_line(tokens, entries, reading.stop, limit)
    for first, stop in zip(lines[number : number + 2], lines[number + 1 : number + 3], strict=False):
        is_apart = tokens.column("gap_before")[first] == BLANK_LINE and stop - first > 8
        if stop > limit or is_apart or stop - first > _TRAIL_TOKENS or not entries.details[first:stop].any():
            break
        if _YEAR_LINE.search(tokens.text[slice(*tokens.span(first, stop))]):
            break
        number += 1
    return lines[number]


def _stop_within_line(tokens: Tokens, entries: Entries, stop: int, limit: int) -> int:
    """Where no line ends the entry, its last number or identifier does."""
    for place in np.flatnonzero(entries.details[stop : min(limit, stop + 2 * _TRAIL_TOKENS)]).tolist()[-1:]:
        stop += place + 1
    start, end = int(tokens.ends[stop - 1]), int(tokens.ends[min(limit, stop + 2 * _TRAIL_TOKENS) - 1])
    if (found := _IDENTIFIER.search(tokens.text, start, end)) and found.start() - start < 12:
        stop = min(int(tokens.starts.searchsorted(found.end())), limit)
    return stop + (stop < limit and tokens.words[stop] in ')”"')


def _tail(tokens: Tokens, stop: int, limit: int) -> Span:
    start = int(tokens.ends[stop - 1])
    lines = tokens.text[start : int(tokens.ends[min(limit, stop + 120) - 1])].split("\n")
    end, kept = start + min(len(lines[0]), _TAIL_CHARS), 0
    for line in lines[1:] if len(lines[0]) <= _TAIL_CHARS else ():
        kept += bool(line.strip())
        if kept > _TAIL_LINES or len(line) > _TAIL_CHARS:
            break
        end += 1 + len(line)
    return Span(start, end)


def _add_headings(tokens: Tokens, placed: list[Placed], regions: Sequence[Region]) -> None:
    """A year or a heading holds for the entries below it, until the next one or the end of the section."""
    text, starts = tokens.text, [region.start for region in regions]
    spans = [tokens.span(entry.first, entry.stop) for entry in placed]
    year, heading, section, previous_end = None, "", -1, 0
    years_follow = False
    for number, (entry, span) in enumerate(zip(placed, spans, strict=True)):
        opens = not number or section != bisect_right(starts, span.start) - 1
        if opens:
            section = bisect_right(starts, span.start) - 1
            region = regions[section] if section >= 0 else None
            year, heading = None, text[region.start : region.body] if region else ""
            previous_end = max(previous_end, region.start if region else 0, span.start - 400)
        between = text[previous_end : span.start]
        years = _YEAR_LINE.findall(between) or _YEAR_BEFORE.findall(between[-20:])
        if opens:
            years_follow = not years and _each_has_year_below(text, spans[number : number + 4])
        if years_follow:
            below = _YEAR_LINE.search(
                text[span.end : spans[number + 1].start if number + 1 < len(spans) else span.end + 80]
            )
            year = int(below[1]) if below else None
        elif years or _YEAR_RANGE_LINE.search(between):
            year = int(years[-1]) if years else None
        if not opens and (lines := _SHORT_LINE.findall(between.partition("\n\n")[2])) and _is_subheading(lines[-1]):
            heading, year = lines[-1], year if years else None
        entry.section = regions[section].kind if section >= 0 else None
        entry.heading, entry.heading_year, previous_end = heading, year, span.end


def _each_has_year_below(text: str, spans: list[Span]) -> bool:
    ends = [span.start for span in spans[1:]] + [spans[-1].end + 80]
    return all(_YEAR_LINE.search(text[span.end : end]) for span, end in list(zip(spans, ends, strict=True))[:3])


def _is_subheading(line: str) -> bool:
    wording = read_heading(line.strip())
    return wording is not None and wording.kind is SectionKind.PUBLICATIONS and len(line.split()) > 1
