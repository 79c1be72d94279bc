"""Jobs and degrees: each role or degree of an annotated page, with the pieces that are linked to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from extractor.document import Span
from extractor.fields.statement import Statement, log_odds, wording
from extractor.nlp.annotation import Annotation, Link, Mention
from extractor.nlp.page import Page
from extractor.nlp.scheme import CAREER_KINDS, DATE
from extractor.records import Affiliation, DateRange, Degree, DegreeLevel, SectionKind
from extractor.values.dates import FoundDate
from extractor.values.degrees import degree_level
from extractor.values.wording import is_generic, key_words, same_organization
from extractor.wordlists import words

_LIKELY = 0.45
_WORTH_WEIGHING = 0.12  # an anchor's best organization needs less, since the entry is later weighed as a whole
_NEAR = 45  # tokens; an organization that is further off is only implied
_CAREER_SECTIONS = (SectionKind.EMPLOYMENT, SectionKind.EDUCATION)
_OWN_SECTIONS = (SectionKind.HEADER, SectionKind.BIOGRAPHY, SectionKind.CONTACT)


@dataclass
class _Draft:
    head: Mention
    organization: Link | None = None
    pieces: dict[str, list[Link]] = field(default_factory=lambda: defaultdict(list))  # by kind, likeliest first


class CareerReader:
    def __init__(self, page: Page, annotation: Annotation) -> None:
        self._page, self._mentions = page, annotation.mentions
        self._offers: dict[int, dict[str, list[Link]]] = defaultdict(lambda: defaultdict(list))
        links = [link for link in annotation.links if self._mentions[link.piece].kind in CAREER_KINDS]
        for link in sorted(links, key=lambda link: -link.chance):
            self._offers[link.anchor][self._mentions[link.piece].kind].append(link)
        self._dates = {page.tokens.covering(date.start, date.end)[0]: date for date in page.dates} if links else {}

    def statements(self) -> Iterator[Statement]:
        for number, mention in enumerate(self._mentions):
            is_lone = mention.kind == "organization" and _lone_chance(mention) > _WORTH_WEIGHING
            if (is_lone or mention.kind in ("role", "degree")) and key_words(self._text(mention)):
                for draft in self._drafts(number):
                    yield from (self._statement(draft, dates) for dates in self._terms(draft))

    def _span(self, mention: Mention) -> Span:
        return self._page.tokens.span(mention.first, mention.stop)

    def _text(self, mention: Mention) -> str:
        """With an abbreviation's last full stop."""
        text, span = self._page.tokens.text, self._span(mention)
        value = wording(text, span)
        dotted = "." in value[-4:-1] and value[-1].isalpha() and value[0].isupper()
        return value + "." * (dotted and text[span.end : span.end + 1] == ".")

    def _organizations(self, number: int) -> list[Link]:
        """One role may be held at several places: "an intern at A and at B"."""
        head, kept = self._mentions[number], list[Link]()
        if head.kind == "organization":
            return [Link(number, number, _lone_chance(head))]
        for link in self._offers[number]["organization"]:
            piece = self._mentions[link.piece]
            name = self._text(piece)
            if is_generic(name) or link.chance < (_LIKELY if kept else _WORTH_WEIGHING):
                continue
            is_repeat = any(same_organization(name, self._text(self._mentions[other.piece])) for other in kept)
            if not kept or not (is_repeat or abs(piece.first - head.first) > 2 * _NEAR):
                kept.append(link)
        return sorted(kept, key=lambda link: link.piece)

    def _drafts(self, number: int) -> list[_Draft]:
        head = self._mentions[number]
        drafts = [_Draft(head, link) for link in self._organizations(number)] or [_Draft(head)]
        for kind, links in self._offers[number].items():
            for link in links if kind != "organization" else ():
                if link.chance > _LIKELY:
                    for draft in self._claimants(drafts, link):
                        draft.pieces[kind].append(link)
        if not drafts[0].organization and drafts[0].pieces["unit"]:
            # Where the page names nothing above the unit, the unit is the organization.
            drafts[0].organization = drafts[0].pieces["unit"].pop(0)
        return drafts

    def _claimants(self, drafts: list[_Draft], link: Link) -> list[_Draft]:
        """Of one head's several organizations, those that the piece is linked to as well."""
        if len(drafts) == 1:
            return drafts
        kind = self._mentions[link.piece].kind
        offers = [self._offers[draft.organization.piece][kind] if draft.organization else [] for draft in drafts]
        chances = [next((other.chance for other in offered if other.piece == link.piece), 0.0) for offered in offers]
        return [draft for draft, chance in zip(drafts, chances, strict=True) if chance >= min(_LIKELY, max(chances))]

    def _terms(self, draft: _Draft) -> list[DateRange]:
        """A job that was held twice has two ranges of dates."""
        dated = [(link, self._dates[self._mentions[link.piece].first]) for link in draft.pieces[DATE]]
        ranges = [pair for pair in dated if pair[1].first and not pair[1].lone and pair[0].chance > 0.7]
        if len(ranges) > 1 and not _is_degree(draft.head):
            return [_dates(draft.head, [pair]) for pair in ranges]
        return [_dates(draft.head, dated)]

    def _statement(self, draft: _Draft, dates: DateRange) -> Statement:
        head, link = draft.head, draft.organization
        values = {kind: [self._mentions[link.piece] for link in links] for kind, links in draft.pieces.items()}

        def value(kind: str) -> str | None:
            return self._text(values[kind][0]) if values.get(kind) else None

        title = None if head.kind == "organization" else self._text(head)
        if head.first and self._page.tokens.words[head.first - 1].lower() in words("career", "not_begun"):
            dates.ongoing = False
        entry: Affiliation | Degree = Affiliation(role=title, dates=dates)
        if _is_degree(head):
            entry = Degree(
                level=_level(head, title), name=title, field=value("field"), thesis=value("thesis"), dates=dates
            )
        organization = self._mentions[link.piece] if link else None
        entry.organization = self._text(organization) if organization else None
        entry.unit, entry.location = value("unit"), value("place")
        entry.advisors = [self._text(advisor) for advisor in sorted(values.get("advisor", []))]
        entry.confidence = min(head.chance * head.sharpness * (link.chance if link else 1), 1.0)

        is_implied = organization is not None and abs(organization.first - head.first) > _NEAR
        parts = [head, *(piece for pieces in values.values() for piece in pieces)]
        parts += [organization] if organization and not is_implied else []
        span = self._page.tokens.span(min(part.first for part in parts), max(part.stop for part in parts))
        places = sorted([span, self._span(organization)]) if organization and is_implied else [span]
        entry.evidence = [self._page.document.evidence(*place) for place in places]
        section = self._page.section_at(span.start)
        signs = {
            "head": log_odds(head.chance),
            "head_edges": log_odds(head.sharpness),
            "organization": log_odds(organization.chance) if organization else 0.0,
            "organization_edges": log_odds(organization.sharpness) if organization else 0.0,
            "link": log_odds(link.chance) if link else 0.0,
            # Beside their log odds, plain chances let the model bend.
            "organization_edges_chance": organization.sharpness if organization else 0.0,
            "link_chance": link.chance if link else 0.0,
            "weakest": log_odds(
                min(head.sharpness, *((link.chance, organization.sharpness) if link and organization else (1,)))
            ),
            "marginal": head.traits["marginal"],
            "no_title": title is None,
            "no_organization": organization is None,
            "implied": is_implied,
            "dated": bool(dates.start or dates.end),
            "current": dates.ongoing,
            "in_career_section": section in _CAREER_SECTIONS,
            "in_other_section": section not in _CAREER_SECTIONS + _OWN_SECTIONS,
        }
        return Statement(entry, span, signs)


def _lone_chance(organization: Mention) -> float:
    return min(organization.traits["lone_job"] + organization.traits["lone_degree"], 1.0)


def _is_degree(head: Mention) -> bool:
    if head.kind == "organization":
        return head.traits["lone_degree"] > head.traits["lone_job"]
    return head.kind == "degree"


def _level(head: Mention, name: str | None) -> DegreeLevel | None:
    """What the degree's name says or, for a name that is in no list, what its surroundings do."""
    if name and (level := degree_level(name)):
        return level
    likeliest = max(DegreeLevel, key=lambda level: head.traits[level])
    return likeliest if head.traits[likeliest] > 0.7 and (name or likeliest != DegreeLevel.OTHER) else None


def _dates(head: Mention, dated: list[tuple[Link, FoundDate]]) -> DateRange:
    """The likeliest start and the likeliest end."""
    start = end = None
    current, is_degree = head.traits["current"] > 0.5, _is_degree(head)
    is_open = is_expected = False
    for link, date in dated:
        first, last = date.first, date.last
        if date.lone and (is_degree or date.expected or min(link.as_start, link.as_end) < 0.5):
            first, last = (first, None) if link.as_start > link.as_end and not date.expected else (None, last)
        if not (start and first) and not (end and last):
            start, end = start or first, end or last
            is_open, is_expected = is_open or date.ongoing, is_expected or date.expected
    if start and end and start[: len(end)] > end:
        start = None
    # A range that seems open is closed by an end that stands apart, as in a narrow column of dates.
    return DateRange(
        start=start, end=end, ongoing=is_expected or (current and is_degree if end else is_open or current)
    )
