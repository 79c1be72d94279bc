"""An entry's tagged tokens to the values of a publication."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from extractor.document import Mark, Span
from extractor.records import Author, Publication
from extractor.segment.entries import DETAILS, Entries
from extractor.segment.entries.layout import Placed
from extractor.tag.tokens import Tokens
from extractor.values.authors import split_authors
from extractor.values.identifiers import find_arxiv, find_doi, find_isbn, find_issns, find_url
from extractor.values.phrases import any_of, lists_in

_PAIRS = {"(": ")", "[": "]", "（": "）", "“": "”", "‘": "’", "《": "》", "「": "」", "«": "»", "{": "}"}
_TITLE_ENDING = re.compile(r"[?!？！+#%]{1,3}")
_SHORT_NAME = re.compile(
    r"\.?\s{0,3}[(（]\s?(?=[^()]{0,12}[A-Z][^()\s]{0,8}[A-Z])(?!CCF|SCI|JCR|IF)[\w&/@+'’ -]{2,24}[)）]"
)
_YEAR = re.compile(r"(?<![\d./:=–-])(?:19[3-9]|20[0-4])\d(?![\d%]|\.\d{3}|[-–]\d{3})")
_SHORT_YEAR = re.compile(r"(?<=[A-Za-z])(?:\s?['’‘`]\s?|(?<=[A-Z]{2})[ -]?)(\d\d)(?![\d(:.,]\d|\w)")
_WORD_HEAD = re.compile(r"(?<![^\s(\[])[A-Z][A-Za-z]{1,7}-?\Z")
_LINE_HEAD = re.compile(r"(?<=\n)[A-Z][a-z]{2,9}\Z")  # the first half of a name such as "DeepMap"
_LAST_WORDS = re.compile(r"(?: [^\W\d_]{2,20}){1,2}(?=[.?]? ?\n)")
_REMARKS = ("links", "notes", "accepted", "submitted", "in_progress", "preprint", "thesis", "patent", "book", "chapter")
_NEW_BADGE = re.compile(r"(?<=\w) N(?:ew|EW)!?$")
_IMPRINT = re.compile(r" ?[,.] [A-Z][\w ]{2,20}, [A-Z]\w{1,12}: [A-Z]")
_WORD_TAIL = re.compile(r"[A-Z][A-Za-z]{1,3}\b")
_BARE_VENUE = re.compile(
    r"\b(?!ISBN|ISSN|DOI|PDF|PMID|[A-Z]{2}\W{0,2}\d)[A-Z][a-z]{0,3}[A-Z]{2}[A-Za-z]{0,6}"
    r"(?=,? ?(?:20\d\d\b|['’]\d\d|\d+\(\d))"
    r"|\b(?i:arxiv)(?=: ?\d)"
)
_LINKS = re.compile(r"https?://\S+|\b10\.\d{4,}/\S+")
_EDGES = " \t\n,;:"


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    return (
        re.compile(
            rf"\s*[(\[]\s?(?:work )?{any_of('links', 'accepted', 'submitted', 'in_progress')}[^()\[\]]{{0,24}}[)\]]?$",
            re.IGNORECASE,
        ),
        re.compile(rf"{any_of('venue_leads')}[:,]?\s+(?=\S)", re.IGNORECASE),
        re.compile(rf"[\W\d]{{0,6}}(?:{any_of('and')}\s)?(?:{any_of('others')}|\.\.\.|…)"),
    )


def read_publication(tokens: Tokens, entries: Entries, entry: Placed, links: Sequence[Mark]) -> Publication:
    """`links` are the page's, in order."""
    publication = Publication(title=_title(tokens, entry))
    _add_authors(publication, tokens, entry)
    details = _details(tokens, entries, entry)
    publication.venue = _venue(tokens, entry)
    publication.editors = [name for span in details.get("editors", ()) for name in _names(tokens, span)[0]]
    for kind in ("publisher", "volume", "issue", "pages"):
        for span in details.get(kind, [])[:1]:
            value = _balanced(tokens.text, span).strip(_EDGES + ".")
            if kind == "publisher" or any(map(str.isdigit, value)):
                setattr(publication, kind, value or None)
    _add_date(publication, tokens, entry, details)
    _add_identifiers(publication, tokens, entry, links)
    return publication


def _balanced(text: str, span: Span) -> str:
    """The stretch on one line, with the other half of any bracket or quote that it ends or starts inside."""
    start, end = span
    value = text[start:end]
    if not value.replace(" ", "").isalnum():
        for opener, closer in _PAIRS.items():
            if opener in value or closer in value:
                unclosed = value.count(opener) - value.count(closer)
                if unclosed > 0 and (place := text.find(closer, end, end + 8)) >= 0:
                    end = place + 1
                elif unclosed < 0 and closer != "’" and text[start - 1 : start] == opener:
                    start -= 1
        if value.count('"') % 2:
            opens_inside = bool(re.search(r'\s"\w', value))
            end += opens_inside and text[end : end + 1] == '"'
            start -= not opens_inside and text[start - 1 : start] == '"'
    return " ".join(text[start:end].split())


def _words_only(tokens: Tokens, first: int, stop: int) -> Span:
    while stop - first > 1 and not tokens.words[first].isalnum():
        first += 1
    while stop - first > 1 and not tokens.words[stop - 1].isalnum():
        stop -= 1
    return tokens.span(first, stop)


def _title(tokens: Tokens, entry: Placed) -> str:
    start, end = _words_only(tokens, *entry.reading.title)
    if head := _LINE_HEAD.search(tokens.text, max(start - 12, 0), start):
        start = head.start()
    rest, others = _LAST_WORDS.match(tokens.text, end), entry.reading.authors + entry.reading.venues
    is_untagged = rest and not any(end < tokens.starts[first] < rest.end() for first, _ in others)
    if rest and is_untagged and not lists_in(rest[0], _REMARKS):
        end = rest.end()
    if ending := _TITLE_ENDING.match(tokens.text, end):
        end = ending.end()
    title = _balanced(tokens.text, Span(start, end))
    title = _NEW_BADGE.sub("", title)
    return (_patterns()[0].sub("", title) if "(" in title or "[" in title else title) or title


def _names(tokens: Tokens, span: Span) -> tuple[list[str], bool]:
    """A list's names, with the stop after a last initial, and whether it is cut short."""
    start, end = span
    text = tokens.text
    end += text[end : end + 1] == "." and text[end - 1].isupper() and not text[end - 2].isalpha()
    listed = text[start:end]
    names, truncated = split_authors(listed + ")" * (listed.count("(") > listed.count(")")))
    return names, truncated or bool(_patterns()[2].match(text, end, end + 30))


def _add_authors(publication: Publication, tokens: Tokens, entry: Placed) -> None:
    lists: list[tuple[int, int]] = []
    for first, stop in entry.reading.authors:
        # A gap in a list is a note, a mark or more names, which the splitter knows better.
        gap = tokens.words[lists[-1][1] : first] if lists else []
        is_same_list = len(gap) <= 4 or gap.count(",") > len(gap) / 6
        if lists and is_same_list and not lists[-1][1] <= entry.reading.title[0] < first:
            lists[-1] = (lists[-1][0], stop)
        else:
            lists.append((first, stop))
    for first, stop in lists:
        names, truncated = _names(tokens, _words_only(tokens, first, stop))
        known = {author.name for author in publication.authors}
        publication.authors += [Author(name=name) for name in names if name not in known]
        publication.authors_truncated |= truncated


def _venue(tokens: Tokens, entry: Placed) -> str | None:
    """The fullest of the entry's venues: "[ICLR'24]" before the title may be spelled out after it."""
    spans = [_words_only(tokens, *venue) for venue in entry.reading.venues]
    if not spans:
        return _untagged_venue(tokens, entry)
    start, end = max(spans, key=lambda span: span.end - span.start)
    start, end = _whole_words(tokens.text, start, end)
    if lead := _patterns()[1].match(tokens.text, start, end):
        start = lead.end()
    if imprint := _IMPRINT.search(tokens.text, start + 8, end):
        end = imprint.start()
    if short_name := _SHORT_NAME.match(tokens.text, end):
        end = short_name.end()
    elif (
        tokens.text[end : end + 1] == "."
        and ". " in tokens.text[start:end]
        and len(tokens.text[start:end].split()[-1]) < 6
    ):
        end += 1
    venue = _balanced(tokens.text, Span(start, end))
    is_remark = " " not in venue and lists_in(f"in {venue}", ("accepted", "submitted", "in_progress", "thesis"))
    return venue if sum(map(str.isalpha, venue)) > 1 and not is_remark else None


def _whole_words(text: str, start: int, end: int) -> Span:
    """Tokens part "NeurIPS" and "APWeb-WAIM", and a tag may fall between their halves."""
    head = _WORD_HEAD.search(text, max(start - 12, 0), start)
    tail = _WORD_TAIL.match(text, end)
    return Span(head.start() if head else start, tail.end() if tail else end)


def _untagged_venue(tokens: Tokens, entry: Placed) -> str | None:
    """An acronym with a year or a volume, or an archive with a number, after the title and the authors."""
    last = max(stop for _, stop in (entry.reading.title, *entry.reading.authors))
    found = _BARE_VENUE.search(
        tokens.text, int(tokens.ends[last - 1]), min(entry.tail.end, int(tokens.ends[last - 1]) + 40)
    )
    return found[0] if found else None


def _details(tokens: Tokens, entries: Entries, entry: Placed) -> dict[str, list[Span]]:
    found: dict[str, list[Span]] = {}
    place, (title, title_stop) = entry.first, entry.reading.title
    for kind, run in groupby(entries.details[entry.first : entry.stop].tolist()):
        first, place = place, place + len(list(run))
        if kind and not title <= first < title_stop:
            found.setdefault(DETAILS[kind], []).append(_words_only(tokens, first, place))
    return found


def _add_date(publication: Publication, tokens: Tokens, entry: Placed, details: dict[str, list[Span]]) -> None:
    """The tagged year, or any other in the entry, or that of a tag such as ICLR'24, or the heading's."""
    text, (start, end) = tokens.text, tokens.span(entry.first, entry.stop)
    taken = [tokens.span(*entry.reading.title), *details.get("pages", ())]
    taken += [Span(*found.span()) for found in _LINKS.finditer(text, start, end)]

    def is_free(found: re.Match[str]) -> bool:
        return not any(span.start < found.end() <= span.end for span in taken)

    tagged = [found for span in details.get("date", ()) for found in re.compile(r"(?:19|20)\d\d").finditer(text, *span)]
    if year := next(filter(is_free, [*tagged, *_YEAR.finditer(text, start, end)]), None):
        publication.year = int(year[0])
        place = bisect_left(tokens.dates, year.end(), key=lambda date: date.start) - 1
        date = tokens.dates[place] if place >= 0 else None
        if date and date.end >= year.end() and date.lone and (date.first or "").startswith(year[0]):
            publication.date = date.first
    else:
        ends = {int(tokens.ends[stop - 1]) for _, stop in entry.reading.venues}
        tags = [
            found
            for found in _SHORT_YEAR.finditer(text, start, end)
            if is_free(found) and (re.search("['’‘`]", found[0]) or (found.start() in ends and "volume" not in details))
        ]
        publication.year = int(tags[0][1]) + (1900 if tags[0][1] > "50" else 2000) if tags else entry.heading_year
    if publication.year and not publication.date:
        publication.date = str(publication.year)


def _add_identifiers(publication: Publication, tokens: Tokens, entry: Placed, links: Sequence[Mark]) -> None:
    start, end = tokens.span(entry.first, entry.stop)
    own = links[bisect_left(links, start, key=_start) : bisect_left(links, entry.tail.end, key=_start)]
    text = " ".join([tokens.text[start : entry.tail.end], *(link.url or "" for link in own)])
    lowered = text.lower()
    publication.doi = find_doi(text) if "10." in text else None
    publication.arxiv = find_arxiv(text) if "arxiv" in lowered or "abs/" in text else None
    publication.isbn = find_isbn(text) if "isbn" in lowered or "978" in text else None
    publication.issns = find_issns(text) if "issn" in lowered else []
    if "http" in lowered or "www." in lowered:
        # A link on an author's name or on the venue leads to them, not to the paper.
        others = [tokens.span(*part) for part in entry.reading.authors + entry.reading.venues]
        urls = [link.url or "" for link in own if not any(s.start < link.end and link.start < s.end for s in others)]
        publication.url = find_url(" ".join([tokens.text[start:end], *urls, tokens.text[slice(*entry.tail)]]))


def _start(link: Mark) -> int:
    return link.start
