"""What the list of people, the search and the queue need to know of a person before the record is opened."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from extractor.people.career import position_of
from extractor.records import Profile, WarningCode
from extractor.resolve.corrections.pages import Sheet
from extractor.write.display import DOUBTFUL_BELOW, headline
from extractor.write.output import web_address
from extractor.write.review.view import View, sheets_in_order


class Weight(IntEnum):
    """The order of the queue: what would do most harm if it were wrong comes first."""

    OWNER = 0
    MAIN_JOB = 1
    DOCTORATE = 2
    CONFLICT = 3
    CAREER = 4
    PAPER = 5
    LEFT_OUT = 6
    OTHER = 7


_WEIGHTS = {
    "person": Weight.OWNER,
    WarningCode.NO_OWNER: Weight.OWNER,
    WarningCode.UNNAMED_OWNER: Weight.OWNER,
    WarningCode.CONTRADICTION: Weight.CONFLICT,
    WarningCode.UNFIT_CORRECTION: Weight.CONFLICT,
    "affiliations": Weight.CAREER,
    "degrees": Weight.CAREER,
    "publications": Weight.PAPER,
    WarningCode.UNPARSED_ENTRY: Weight.LEFT_OUT,
}


def build_listing(merged: Profile, pages: Sequence[Profile], view: View) -> View:
    person, position = merged.person, position_of(merged)
    places = [*merged.affiliations, *merged.degrees, *filter(None, [position])]
    staff = [*(job for job in merged.affiliations if job.dates.ongoing), *filter(None, [position])]
    return {
        "names": _distinct([person.name, *person.aliases]) if person.name else [],
        "headline": headline(merged),
        "isHeadlineDoubtful": _headline_confidence(merged) < DOUBTFUL_BELOW,
        "employers": _distinct(name for place in staff for name in _names_of(place)),
        "places": _distinct(name for place in places for name in _names_of(place)),
        "terms": _distinct([*person.emails, person.orcid, *person.interests]),
        "pages": [_page(sheet) for sheet in sheets_in_order(merged, pages)],
        "doubts": _doubts(view, bool(person.name)),
    }


def _headline_confidence(profile: Profile) -> float:
    told = position_of(profile) or next((degree for degree in profile.degrees if degree.dates.ongoing), None)
    return told.confidence if told else 1.0


def _names_of(place: object) -> list[str | None]:
    fields = vars(place)
    return [fields["organization"], fields["unit"], fields["institution"] and fields["institution"].name]


def _distinct(names: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))


def _page(sheet: Sheet) -> View:
    applied = sheet.source.review
    return {
        "id": sheet.source.id,
        "link": web_address(sheet.source.url),
        "blank": sheet.blank_review().model_dump(exclude_defaults=True),
        "applied": applied and applied.model_dump(exclude_defaults=True),
    }


def _doubts(view: View, is_named: bool) -> list[tuple[int, int]]:
    """Each doubtful fact's weight and number, the least sure of a weight first."""
    doubts = []
    for number, fact in enumerate(view["facts"]):
        weight = _WEIGHTS.get(fact["values"].get("code", fact["of"]), Weight.OTHER)
        if fact["of"] == "warnings":
            # That one of a named person's pages names nobody matters little. What a person said is settled.
            if weight == Weight.OWNER and "corrected" in view["facts"][0] and not is_named:
                continue
            weight = Weight.OTHER if weight == Weight.OWNER and is_named else weight
        elif not fact.get("doubtful"):
            continue
        weight = Weight.MAIN_JOB if fact.get("main") else Weight.DOCTORATE if fact.get("doctorate") else weight
        doubts.append((weight, fact.get("confidence", 0.0), number))
    return [(weight, number) for weight, _, number in sorted(doubts)]
