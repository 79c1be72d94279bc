"""A citation's pieces to the values of a publication."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from extractor.document import Mark, Span
from extractor.fields.publications.entries import Citation
from extractor.fields.statement import wording
from extractor.nlp.page import Page
from extractor.records import Author, Publication
from extractor.values.authors import split_authors
from extractor.values.identifiers import find_arxiv, find_doi, find_isbn, find_issns, find_url
from extractor.values.phrases import any_of

# A mention runs from a word to a word. These signs after it are still its own.
_TITLE_ENDING = re.compile(r"[?!？！+#%]{0,3}")
_SHORT_NAME = re.compile(
    r"\.?\s{0,3}[(（]\s?(?=[^()]{0,12}[A-Z][^()\s]{0,8}[A-Z])(?!CCF|SCI|JCR|IF)[\w&/@+'’ -]{2,24}[)）]"
)
_YEAR = re.compile(r"(?<!\d)(?:(?:1[89]|20)\d\d|\d\d)(?!\d)")
_LAST_SHORT_YEAR = 50  # '51 is 1951


@cache
def _and_others() -> re.Pattern[str]:
    return re.compile(rf"[\W\d]{{0,6}}?(?:{any_of('and')}\s)?(?:{any_of('others')}|\.\.\.|…)")


def read_publication(page: Page, citation: Citation, links: Sequence[Mark]) -> Publication:
    """`links` are the page's, in order."""
    text, pieces = page.document.text, citation.pieces
    ending = _TITLE_ENDING.match(text, citation.title.end)
    title = wording(text, Span(citation.title.start, ending.end() if ending else citation.title.end))
    lists = [_names(text, span) for span in sorted(pieces.get("authors", ()))]
    names = lists[0][0] if len(lists) == 1 else dict.fromkeys(name for names, _ in lists for name in names)
    year, date = _date(page, citation)
    details = {
        kind: wording(text, pieces[kind][0]) for kind in ("publisher", "volume", "issue", "pages") if kind in pieces
    }
    return Publication.model_validate(
        {
            "title": title,
            "authors": [Author(name=name) for name in names],
            "authors_truncated": any(truncated for _, truncated in lists),
            "editors": [name for span in pieces.get("editors", ()) for name in _names(text, span)[0]],
            "venue": _venue(text, pieces["venue"]) if "venue" in pieces else None,
            "year": year,
            "date": date,
            **details,
            **_identifiers(text, citation, links),
        }
    )


def _names(text: str, span: Span) -> tuple[list[str], bool]:
    """A list's names, with the stop after a last initial, and whether it is cut short."""
    start, end = span
    end += text[end : end + 1] == "." and text[end - 1].isupper() and not text[end - 2].isalpha()
    listed = text[start:end]
    names, truncated = split_authors(listed + ")" * (listed.count("(") > listed.count(")")))
    return names, truncated or bool(_and_others().match(text, end, end + 30))


def _venue(text: str, spans: list[Span]) -> str:
    """The fullest of the entry's venues: "[ICLR'24]" before the title may be spelled out after it."""
    start, end = max(spans, key=lambda span: span.end - span.start)
    if short_name := _SHORT_NAME.match(text, end):
        end = short_name.end()
    elif text[end : end + 1] == "." and ". " in text[start:end] and len(text[start:end].split()[-1]) < 6:
        end += 1
    return wording(text, Span(start, end))


def _date(page: Page, citation: Citation) -> tuple[int | None, str | None]:
    """The entry's own year, or else its heading's, and the date that the year is a part of."""
    for span in (*citation.pieces.get("year", ()), *citation.pieces.get("year_heading", ())):
        if found := _YEAR.search(page.document.text, *span):
            year = int(found[0])
            year += 0 if year > 99 else 1900 if year > _LAST_SHORT_YEAR else 2000
            place = bisect_left(page.dates, found.end(), key=lambda date: date.start) - 1
            date = page.dates[place] if place >= 0 else None
            is_whole = date and date.end >= found.end() and date.lone and (date.first or "").startswith(str(year))
            return year, date.first if date and is_whole else str(year)
    return None, None


def _identifiers(page_text: str, citation: Citation, links: Sequence[Mark]) -> dict[str, object]:
    start, end = citation.span
    own = links[bisect_left(links, start, key=_start) : bisect_left(links, citation.tail.end, key=_start)]
    text = " ".join([page_text[start : citation.tail.end], *(link.url or "" for link in own)])
    lowered, found = text.lower(), dict[str, object]()
    if "10." in text:
        found["doi"] = find_doi(text)
    if "arxiv" in lowered or "abs/" in text:
        found["arxiv"] = find_arxiv(text)
    if "isbn" in lowered or "978" in text:
        found["isbn"] = find_isbn(text)
    if "issn" in lowered:
        found["issns"] = find_issns(text)
    if "http" in lowered or "www." in lowered:
        # A link on an author's name or on the venue leads to them, not to the paper.
        others = [*citation.pieces.get("authors", ()), *citation.pieces.get("venue", ())]
        urls = [link.url or "" for link in own if not any(s.start < link.end and link.start < s.end for s in others)]
        found["url"] = find_url(" ".join([page_text[start:end], *urls, page_text[slice(*citation.tail)]]))
    return found


def _start(link: Mark) -> int:
    return link.start
