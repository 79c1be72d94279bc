"""What a person said on the review page, applied to records. docs/review.md describes the file and the rules."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Self

from extractor.records import PageWarning, Profile, Review, WarningCode
from extractor.resolve.corrections.apply import apply_reviews
from extractor.resolve.corrections.file import read_reviews
from extractor.resolve.corrections.pages import (
    Sheet,
    clues_to,
    has_place_of,
    is_later_crawl,
    is_same_text,
    marks_kept,
    sheets_of,
)
from extractor.resolve.corrections.report import Audit

__all__ = ["Corrections"]

_TOO_CHANGED = (
    "Corrections were made to a page of this name or address. They were not applied: this one differs too much."
)


class Corrections:
    """The corrections that the review page saved. Make one with `Corrections.load`."""

    def __init__(self, reviews: Iterable[Review], name: str = "corrections") -> None:
        self.name = name
        self.reviews = [review for review in reviews if review.corrections]
        self._by_clue: dict[str, list[int]] = defaultdict(list)
        for number, review in enumerate(self.reviews):
            for clue in clues_to(review):
                self._by_clue[clue].append(number)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Raises InputError, which names the file and the correction at fault."""
        return cls(read_reviews(path), os.fspath(path))

    def audit(self) -> Audit:
        return Audit(self.reviews, self.name)

    def apply(self, profile: Profile) -> Profile:
        """Corrects the record in place. What does not fit it any more becomes one of its warnings."""
        found = []
        for sheet in sheets_of(profile):
            numbers = {number for clue in clues_to(sheet.outline()) for number in self._by_clue.get(clue, ())}
            near = [self.reviews[number] for number in sorted(numbers)]
            if review := _review_of(sheet, near):
                found.append((sheet, review))
            elif any(has_place_of(review, sheet) for review in near):
                warning = PageWarning(code=WarningCode.UNFIT_CORRECTION, message=_TOO_CHANGED, page=sheet.id)
                profile.warnings += [] if warning in profile.warnings else [warning]
        if found:
            apply_reviews(profile, found)
        return profile


def _review_of(sheet: Sheet, near: Sequence[Review]) -> Review | None:
    if same := [review for review in near if is_same_text(review, sheet)]:
        return same[0].model_copy(update={"corrections": [each for review in same for each in review.corrections]})
    earlier = [review for review in reversed(near) if is_later_crawl(review, sheet)]
    return max(earlier, key=lambda review: (has_place_of(review, sheet), marks_kept(review, sheet)), default=None)
