"""An ORCID record: its page, however it was captured and in any language, or what the API gives."""

import re

from extractor.document import Document
from extractor.records import (
    Activity,
    ActivityKind,
    PageWarning,
    Profile,
    Publication,
    Section,
    SectionKind,
    Source,
    SourceKind,
    WarningCode,
)
from extractor.sites.orcid.api import read_record
from extractor.sites.orcid.biography import ProseReader, add_biography
from extractor.sites.orcid.cards import Card, read_cards
from extractor.sites.orcid.layout import ID_LINE, Layout, Line, Part, read_layout
from extractor.sites.orcid.owner import featured_job, read_owner
from extractor.sites.orcid.posts import PostEntry, entries_of, file_entry, has_place, read_post
from extractor.sites.orcid.print_view import is_print_view, read_printed_cards
from extractor.sites.orcid.wording import Wording
from extractor.sites.orcid.works import read_funding, read_work
from extractor.values.phrase_table import split_words

__all__ = ["read_orcid"]

_SECTIONS = {
    "header": SectionKind.HEADER,
    "keywords": SectionKind.INTERESTS,
    "biography": SectionKind.BIOGRAPHY,
    "employment": SectionKind.EMPLOYMENT,
    "education": SectionKind.EDUCATION,
    "service": SectionKind.SERVICE,
    "funding": SectionKind.FUNDING,
    "resources": SectionKind.OTHER,
    "activities": SectionKind.OTHER,
    "featured": SectionKind.PUBLICATIONS,
    "works": SectionKind.PUBLICATIONS,
    "reviews": SectionKind.SERVICE,
    "footer": SectionKind.FOOTER,
}
# Featured works land under "activities" where they come first and the capture has dropped their heading.
_LISTS = ("employment", "education", "service", "funding", "resources", "featured", "works", "activities")
_REVIEWS = re.compile(r"(.+?)\.? ?\(\d+\)")


def read_orcid(document: Document, read_prose: ProseReader) -> Profile | None:
    """None for any other page. Entries have no ids yet, authors only names, and what two sources gave stands twice."""
    if document.tree is None:
        return _read_page(document, read_prose)
    profile = read_record(document, document.tree)
    for biography in document.tree.find("person", "biography", "content"):
        add_biography(profile, document, biography.start, biography.end, read_prose)
    return profile


def _read_page(document: Document, read_prose: ProseReader) -> Profile | None:
    layout = read_layout(document.text)
    if layout is None:
        return None
    printed = is_print_view(layout.parts, layout.wording)
    read = read_printed_cards if printed else read_cards
    lists = [(part, read(part, layout.wording)) for part in layout.parts if part.kind in _LISTS]
    cards = [card for _, listed in lists for card in listed]
    if not (printed or _is_orcid(layout, cards)):
        return None

    profile = Profile(source=Source(kind=SourceKind.ORCID, language=layout.wording.language))
    titles = {_key_of(card.head[0].text) for part, listed in lists if part.kind == "works" for card in listed}
    # The main list of works goes first, so that it sets their order.
    for part, listed in sorted(lists, key=lambda pair: pair[0].kind != "works"):
        for card in listed:
            _add_card(profile, document, layout.wording, part, card, titles)
        _check_count(profile, document, part, sum(printed or bool(card.source) for card in listed))
    _add_reviews(profile, document, layout)
    # Of two entries for one degree the first names it: "Ph.D." under education, not "PhD Candidate" under employment.
    profile.degrees.sort(key=lambda degree: 0.5 < degree.confidence < 0.9)
    profile.activities.sort(key=lambda activity: activity.evidence[0].start)
    _point_to_featured_job(profile, document, layout)
    profile.person = read_owner(document, layout, cards, profile.publications)
    for part in layout.parts:
        if part.kind == "biography" and part.lines:
            add_biography(profile, document, part.lines[0].start, part.lines[-1].end, read_prose)
    profile.sections = [_section(document, part) for part in layout.parts if part.lines]
    return profile


def _key_of(title: str) -> str:
    return "".join(split_words(title)).casefold()


def _is_orcid(layout: Layout, cards: list[Card]) -> bool:
    """A homepage may have such headings too, but not with source lines, or with the site's own panels."""
    if any(card.source and (card.group or card.source.is_owner is not None) for card in cards):
        return True
    kinds = {part.kind for part in layout.parts}
    if "empty" in kinds or "footer" in kinds:
        return True
    has_id = any(ID_LINE.search(line.text) for line in layout.parts[0].lines)
    return "start" in kinds and not cards and ("ids" in kinds or "links" in kinds or (has_id and "countries" in kinds))


def _add_card(profile: Profile, document: Document, wording: Wording, part: Part, card: Card, titles: set[str]) -> None:
    is_post = part.kind in ("employment", "education", "service") and card.group != "work"
    if part.kind == "works" or card.group == "work" or (not card.source and not card.group):
        # Where a capture drops a featured work's type line, its title runs into the next one.
        starts = [index for index, line in enumerate(card.head) if index and _key_of(line.text) in titles]
        if starts and not card.source and _key_of(card.head[0].text) in titles:
            _add_card(
                profile, document, wording, part, Card(card.head[: starts[0]], card.head[starts[0] - 1].end), titles
            )
            card.head = card.head[starts[-1] :]
    entries: list[PostEntry | Publication] = []
    is_featured = not card.source and not card.group and _key_of(card.head[0].text) in titles
    if card.group == "work" or part.kind in ("works", "featured") or is_featured:
        entries = [read_work(card, wording)]
    elif is_post and (card.source or card.group or has_place(card)):
        type_ = card.type or ("other" if part.kind == "service" else part.kind)
        entries = [*entries_of(read_post(card, wording), type_)]
    elif part.kind in ("funding", "resources") and (card.source or card.group):
        entries = [read_funding(card, wording)]
    evidence = document.evidence(card.head[0].start, card.end)
    if not entries and part.kind != "activities":
        message = "These lines do not read as an entry of an ORCID record."
        profile.warnings.append(PageWarning(code=WarningCode.UNPARSED_ENTRY, message=message, evidence=[evidence]))
    for entry in entries:
        entry.evidence = [evidence]
        file_entry(profile, entry)


def _check_count(profile: Profile, document: Document, part: Part, shown: int) -> None:
    if part.heading and part.count and part.kind != "featured" and shown < part.count:
        message = f'The page shows {shown} of the {part.count} entries under "{part.heading.text}".'
        evidence = [document.evidence(part.heading.start, part.heading.end)]
        profile.warnings.append(PageWarning(code=WarningCode.PARTIAL_LIST, message=message, evidence=evidence))


def _add_reviews(profile: Profile, document: Document, layout: Layout) -> None:
    for part in layout.parts:
        for line in part.lines if part.kind == "reviews" and part.heading else ():
            rest = layout.wording.after("review", line.text)
            if part.heading and (found := _REVIEWS.fullmatch((rest or line.text).strip(" :：")[:400])):
                review = Activity(kind=ActivityKind.SERVICE, organization=found[1], confidence=0.97)
                review.title = re.split(r" ?[(（]", part.heading.text)[0]
                review.evidence = [document.evidence(line.start, line.end)]
                profile.activities.append(review)


def _point_to_featured_job(profile: Profile, document: Document, layout: Layout) -> None:
    if line := featured_job(layout):
        for job in profile.affiliations:
            if line.text.startswith(job.organization or "") and (job.role or "") in line.text and job.dates.ongoing:
                job.evidence.insert(0, document.evidence(line.start, line.end))
                return


def _section(document: Document, part: Part) -> Section:
    first: Line = part.heading or part.lines[0]
    start, end = document.locate(first.start, part.lines[-1].end)
    kind = _SECTIONS.get(part.kind, SectionKind.CONTACT)
    return Section(kind=kind, heading=part.heading.text if part.heading else None, start=start, end=end)
