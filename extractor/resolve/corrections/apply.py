"""A page's corrections, one by one, and then all that follows from them."""

from collections.abc import Sequence

from extractor.records import (
    Corrected,
    Correction,
    Entry,
    Evidence,
    PageWarning,
    Person,
    Position,
    PositionBasis,
    Profile,
    Review,
    WarningCode,
)
from extractor.resolve.complete import complete
from extractor.resolve.corrections.pages import Sheet
from extractor.resolve.corrections.places import UnfitError, choose_entry, find_quote, has_words, overlaps
from extractor.resolve.corrections.report import describe
from extractor.resolve.corrections.values import TYPE_OF, build_entry, build_person
from extractor.resolve.corrections.verdicts import employerless_job, follow_verdicts

_DONE = {"confirm": Corrected.CONFIRMED, "edit": Corrected.EDITED, "add": Corrected.ADDED}
_ABOUT_THE_OWNER = (WarningCode.NO_OWNER, WarningCode.UNNAMED_OWNER)
# "Emeritus" before a title, or an end after it, changes the fact and leaves the quoted words as they were.
_CHANGED_BY_NEIGHBOURS = ("affiliations", "degrees")
_GONE = "its words are no longer on the page"


def apply_reviews(profile: Profile, reviews: Sequence[tuple[Sheet, Review]]) -> None:
    position, outline = profile.position, employerless_job(profile)
    if outline:
        profile.affiliations.append(outline)
    for sheet, review in reviews:
        _apply_review(sheet, review.model_copy(deep=True))
    _report_merged_strangers(reviews)
    if profile.pages:
        profile.source.review = profile.pages[0].review
    _renew(profile)
    _keep_implied_employer(position, profile.position)
    follow_verdicts(profile)


def _apply_review(sheet: Sheet, review: Review) -> None:
    """A saved record may have been corrected before. What was done then cannot be undone, nor be done again."""
    profile, earlier = sheet.profile, sheet.source.review
    done = [each for each in (earlier.corrections if earlier else ()) if not each.unfit and each.of != "pages"]
    done = [each for each in done if each.of != "coauthors"]
    profile.warnings = [w for w in profile.warnings if (w.code, w.page) != (WarningCode.UNFIT_CORRECTION, sheet.id)]
    page = _Page(sheet, review.sha256 == sheet.sha256)
    # That the page is nobody's overrules all else, whenever it was said.
    for correction in sorted(review.corrections, key=lambda each: (each.of, each.action) == ("person", "reject")):
        try:
            if correction not in done:
                page.apply(correction)
        except UnfitError as error:
            _report(sheet, correction, str(error))
    review.corrections[:0] = [each for each in done if each not in review.corrections]
    sheet.source.review = review


def _report(sheet: Sheet, correction: Correction, reason: str) -> None:
    correction.unfit = reason
    message = f"A correction was not applied, since {reason}: {describe(correction)}."
    sheet.profile.warnings.append(PageWarning(code=WarningCode.UNFIT_CORRECTION, message=message, page=sheet.id))


def _report_merged_strangers(reviews: Sequence[tuple[Sheet, Review]]) -> None:
    seen = set()
    for sheet, _ in reviews:
        for correction in sheet.source.review.corrections if sheet.source.review else ():
            if (correction.of, correction.action) == ("pages", "different"):
                if correction.pair in seen:
                    _report(sheet, correction, "the record was saved with the two pages merged")
                seen.add(correction.pair)


def _keep_implied_employer(old: Position | None, new: Position | None) -> None:
    """A saved record may have it from a registry that this run lacks."""
    if not old or not new or old.basis not in (PositionBasis.EMAIL, PositionBasis.URL):
        return
    if new.corrected in (None, Corrected.CONFIRMED) and new.role == old.role and overlaps(new.evidence, old.evidence):
        new.organization, new.unit, new.institution, new.basis = old.organization, old.unit, old.institution, old.basis


def _renew(profile: Profile) -> None:
    for paper in profile.publications:
        for author in paper.authors:
            author.is_owner, author.coauthor_id = False, None
    complete(profile)


class _Page:
    def __init__(self, sheet: Sheet, is_same_text: bool) -> None:
        self._sheet, self._profile, self._is_same_text = sheet, sheet.profile, is_same_text
        self._settled: list[Entry] = []

    def apply(self, correction: Correction) -> None:
        if correction.of == "person":
            self._set_owner(correction) if correction.action != "reject" else self._disown()
        elif correction.of == "warnings":
            self._dismiss(correction)
        elif correction.of == "coauthors":
            authors = {author.name for paper in self._profile.publications for author in paper.authors}
            if authors.isdisjoint(correction.names):
                raise UnfitError("the page has neither author any more")
        elif correction.of in TYPE_OF:
            self._reject(correction) if correction.action == "reject" else self._state(correction)

    def _places(self, correction: Correction) -> list[Evidence]:
        found = (find_quote(quote, self._sheet, self._is_same_text) for quote in correction.quotes)
        return [each.place for places in found for each in places]

    def _entries_on(self, correction: Correction, places: Sequence[Evidence]) -> list[Entry]:
        return [
            entry
            for entry in getattr(self._profile, correction.of)
            if overlaps(self._sheet.places_of(entry), places) and not any(entry is each for each in self._settled)
        ]

    def _set_owner(self, correction: Correction) -> None:
        profile, sheet = self._profile, self._sheet
        person = build_person(profile.person, correction.values)
        if correction.quotes and not (places := self._places(correction)):
            raise UnfitError(_GONE)
        if person.name != profile.person.name:
            elsewhere = [place for place in person.evidence if place.page != sheet.id]
            person.evidence = elsewhere + (places[:1] if correction.quotes else [])
        person.confidence, person.corrected = 1.0, _DONE[correction.action]
        profile.person = person
        for page in profile.pages:
            page.name = person.name if page.id == sheet.id else page.name
        profile.warnings = [w for w in profile.warnings if w.code not in _ABOUT_THE_OWNER or w.page != sheet.id]

    def _disown(self) -> None:
        profile = self._profile
        if len(profile.pages) > 1:
            raise UnfitError("the record was saved with the page merged into it")
        profile.person = Person(confidence=1.0, corrected=Corrected.EDITED)
        for name in TYPE_OF:
            setattr(profile, name, [])
        for page in profile.pages:
            page.name = None
        message = "A person marked this as no one researcher's page, so nothing was taken from it."
        profile.warnings = [PageWarning(code=WarningCode.NO_OWNER, message=message, page=self._sheet.id)]

    def _dismiss(self, correction: Correction) -> None:
        """A warning that is not given any more needs no dismissing."""
        places = self._places(correction)
        self._profile.warnings = [
            warning
            for warning in self._profile.warnings
            if warning.code != correction.was.get("code")
            or not (
                overlaps(self._sheet.places_of(warning), places)
                if correction.quotes
                else not warning.evidence and warning.page == self._sheet.id
            )
        ]

    def _reject(self, correction: Correction) -> None:
        """Where the words give no entry any more, there is nothing left to do."""
        if not (places := self._places(correction)):
            raise UnfitError(_GONE)
        entries = self._entries_on(correction, places)
        if entry := choose_entry(correction, entries):
            listed = getattr(self._profile, correction.of)
            listed[:] = [each for each in listed if each is not entry]
        elif not correction.shares_words and not all(entry.corrected for entry in entries):
            raise UnfitError("its words now give another entry")

    def _state(self, correction: Correction) -> None:
        """The entry gets the values that the person saw, however it is read now, or is made if it is not read."""
        found = [find_quote(quote, self._sheet, self._is_same_text) for quote in correction.quotes]
        if not all(found):
            raise UnfitError(_GONE)
        entries = self._entries_on(correction, [each.place for places in found for each in places])
        old = choose_entry(correction, entries)
        if old is None and entries and not correction.shares_words:
            if len(entries) > 1:
                raise UnfitError("its words now give several entries")
            old = entries[0]
        stated = self._sheet.places_of(old) if old else []
        for quote, places in zip(correction.quotes, found, strict=True):
            if places[0].has_neighbours or any(has_words(place, quote) for place in stated):
                continue
            if correction.of in _CHANGED_BY_NEIGHBOURS:
                raise UnfitError("the line around its words has changed")
            if old is None and len(places) > 1:
                raise UnfitError("its words are now in several places")
        entry = build_entry(correction.of, correction.values, old)
        entry.confidence, entry.corrected = 1.0, _DONE[correction.action]
        quoted = [next((e.place for e in places if overlaps([e.place], stated)), places[0].place) for places in found]
        entry.evidence = quoted + [place for place in (old.evidence if old else ()) if not _is_among(place, quoted)]
        self._put(correction.of, entry, old)

    def _put(self, of: str, entry: Entry, old: Entry | None) -> None:
        profile, listed = self._profile, getattr(self._profile, of)
        place = next((number for number, each in enumerate(listed) if each is old), len(listed))
        listed[place : place + 1] = [entry]
        self._settled.append(entry)
        profile.warnings = [
            warning
            for warning in profile.warnings
            if warning.code != WarningCode.UNPARSED_ENTRY
            or not overlaps(self._sheet.places_of(warning), self._sheet.places_of(entry))
        ]


def _is_among(place: Evidence, places: Sequence[Evidence]) -> bool:
    return overlaps([place], [each for each in places if each.page == place.page])
