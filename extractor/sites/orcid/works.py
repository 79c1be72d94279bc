"""Works and funding."""

import re
from itertools import pairwise

from extractor.records import Activity, ActivityKind, Author, DateRange, Publication, PublicationStatus, PublicationType
from extractor.sites.orcid.cards import Card
from extractor.sites.orcid.posts import read_dates
from extractor.sites.orcid.wording import Wording
from extractor.values.authors import split_authors
from extractor.values.identifiers import find_arxiv, find_doi, find_isbn, find_issns, find_url

_TYPES = {type_.value: type_ for type_ in PublicationType} | {
    "preprint": PublicationType.PREPRINT,
    "review": PublicationType.JOURNAL_ARTICLE,
}
# Talks, datasets, software and the like are works to ORCID, and activities to us.
_ACTIVITIES = {"talk": ActivityKind.TALK, "teaching": ActivityKind.TEACHING, "output": ActivityKind.OTHER}
_TRAILING_BRACKETS = re.compile(r" \((?:[^()]|\([^()]*\))*\)$")
_FUNDER_PLACE = re.compile(r" ?\((?:[^()]*, ?)?[A-Z]{2}\)$")


def title_of(text: str) -> str:
    """Without the full stop that some sources add, but with that of "U.S." or "…"."""
    return text[:-1].rstrip() if re.search(r"(?<!\.)(?<!\.[A-Z])\.$", text) and len(text) > 1 else text


def read_funding(card: Card, wording: Wording) -> Activity:
    funder = card.funder or (card.head[-1].text if len(card.head) > 1 else None)
    return Activity(
        kind=ActivityKind.FUNDING,
        title=title_of(card.head[0].text),
        organization=_FUNDER_PLACE.sub("", funder[:500]) if funder else None,
        dates=read_dates(card.dates, wording)[0],
        confidence=0.97,
    )


def read_work(card: Card, wording: Wording) -> Publication | Activity:
    title = title_of(card.head[0].text)
    venue = card.head[-1].text if len(card.head) > 1 else None
    date = read_dates(card.dates, wording)[0].end
    if card.type in _ACTIVITIES:
        dates = DateRange(start=date, end=date)
        return Activity(kind=_ACTIVITIES[card.type], title=title, organization=venue, dates=dates, confidence=0.95)
    names, editors, truncated = _contributors(card, wording)
    publication = Publication(
        title=title,
        authors=[Author(name=name) for name in names],
        authors_truncated=truncated,
        editors=editors,
        venue=venue,
        year=int(date[:4]) if date else None,
        date=date,
        type=_TYPES.get(card.type or ""),
        confidence=_confidence(card),
    )
    _add_identifiers(publication, card, wording)
    if card.type == "preprint":
        publication.status = PublicationStatus.PREPRINT
    elif card.type not in (None, "document"):
        publication.status = PublicationStatus.PUBLISHED
    return publication


def _confidence(card: Card) -> float:
    if len(card.head) > 2:
        return 0.6
    # With no telling type, it may be a dataset or a talk.
    return 0.88 if card.type in (None, "document") else 0.99


def _add_identifiers(publication: Publication, card: Card, wording: Wording) -> None:
    for type_, value, relation in card.identifiers:
        if type_ == "doi" and relation == "self":
            publication.doi = publication.doi or find_doi(value)
        elif type_ == "isbn" and relation != "related":
            publication.isbn = publication.isbn or find_isbn(f"ISBN {value}")
        elif type_ == "issn":
            publication.issns += [issn for issn in find_issns(f"ISSN {value}") if issn not in publication.issns]
        elif type_ == "uri" and relation == "self":
            publication.url = publication.url or find_url(value)
        if type_ in ("arxiv", "doi") and relation != "part_of":
            publication.arxiv = publication.arxiv or find_arxiv(f"arXiv:{value}" if type_ == "arxiv" else value)
    details = card.details or []
    urls = (value for label, value in pairwise(details) if wording.says("url", label))
    publication.url = find_url(card.url or next(urls, "")) or publication.url


def _contributors(card: Card, wording: Wording) -> tuple[list[str], list[str], bool]:
    """The authors, the editors, and whether the page cuts the list short."""
    summary, truncated = _without_et_al(card.contributors or "", wording)
    authors = _names(summary)
    listed, cut = _listed_contributors(card.details or [], wording)
    people = [(name, _is_editor(line, wording)) for line in listed for name in _names(line)]
    if len(people) < len(authors):
        return authors, [], truncated
    editors = [name for name, is_editor in people if is_editor]
    if len(editors) == len(people):
        return editors, editors.copy(), cut
    return [name for name, is_editor in people if not is_editor], editors, cut


def _without_et_al(text: str, wording: Wording) -> tuple[str, bool]:
    bare = text.rstrip(".。 ")
    for ending in wording.spellings("et_al"):
        if f" {bare.lower()}".endswith(f" {ending.rstrip('。')}"):
            return bare[: -len(ending.rstrip("。"))].rstrip(), True
    return text, False


def _listed_contributors(details: list[str], wording: Wording) -> tuple[list[str], bool]:
    start = next((index for index, line in enumerate(details) if wording.says("contributors", line)), len(details))
    lines: list[str] = []
    for line in details[start + 1 :]:
        if _without_et_al(line, wording) == ("", True):
            return lines, True
        if any(wording.says(key, line) for key in ("detail", "modified", "url")):
            break
        if line.startswith("(") and lines:
            lines[-1] += f" {line}"
        elif line.strip("-") and wording.after("list_frame", line) is None:
            lines.append(line)
    return lines, False


def _is_editor(line: str, wording: Wording) -> bool:
    role = re.search(r"\(([^(),]+)(?:, [\dX-]{19})?\)$", line)
    return bool(role and wording.says("editor", role[1]))


def _names(text: str) -> list[str]:
    names: list[str] = []
    for piece in re.split(r";(?![^()]{0,200}\))", text):
        name = piece.strip()[:2000]
        while (bare := _TRAILING_BRACKETS.sub("", name)) != name:
            name = bare
        # Some sources deposit a whole author list as one contributor.
        is_list = name.count(",") > 2 or re.search(r"\S \S+, \S+ \S.*(?:, | and | & )|, \S+ and \S+, ", name[:200])
        names += split_authors(name).names if is_list else [name.strip(",* ")]
    return [name for name in names if any(map(str.isalpha, name))]
