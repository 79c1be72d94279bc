"""Which corrections a run applied, and in words which it did not."""

import json
from collections.abc import Iterator, Sequence

from extractor.records import Correction, Profile, Review

_LONGEST = 80


def describe(correction: Correction) -> str:
    values = correction.values or correction.was
    named = [values.get(name) for name in ("role", "name", "title", "organization", "code")]
    words = ", ".join(map(str, filter(None, named))) or " and ".join(correction.names)
    words = " ".join((words or "".join(quote.words for quote in correction.quotes[:1])).split())
    return f'{correction.action} {correction.of} "{words[:_LONGEST]}{"…" * (len(words) > _LONGEST)}"'


class Audit:
    """Shown each record of a run, it knows at the end what was left over."""

    def __init__(self, reviews: Sequence[Review], name: str) -> None:
        self._reviews, self._name = reviews, name
        # By page and correction: None if some record took it, or else the reason.
        self._outcomes: dict[tuple[str, str], str | None] = {}

    def note(self, record: Profile | bytes) -> None:
        """A line of JSON is parsed only if it has corrections."""
        if isinstance(record, bytes) and b'"review":{' not in record:
            return
        profile = Profile.model_validate(json.loads(record)) if isinstance(record, bytes) else record
        for review in filter(None, (source.review for source in (profile.source, *profile.pages))):
            for correction in review.corrections:
                key = _key(review, correction)
                self._outcomes[key] = self._outcomes.get(key, correction.unfit) and correction.unfit

    def misfits(self) -> Iterator[str]:
        """A line for each correction that does not fit, and one for each page that is missing."""
        for review in self._reviews:
            page = f"{self._name}: {review.file}" + (f" ({review.owner})" if review.owner else "")
            keys = [_key(review, correction) for correction in review.corrections]
            for key, correction in zip(keys, review.corrections, strict=True):
                if reason := self._outcomes.get(key):
                    yield f"{page}: not applied, since {reason}: {describe(correction)}"
            if missing := sum(key not in self._outcomes for key in keys):
                yield f"{page}: {missing:,} not applied, since the page is not in this run or has changed too much"

    def summary(self) -> str:
        keys = [_key(review, correction) for review in self._reviews for correction in review.corrections]
        applied = sum(self._outcomes.get(key, "") is None for key in keys)
        return f"{self._name}: {applied:,} of {len(keys):,} corrections applied"


def _key(review: Review, correction: Correction) -> tuple[str, str]:
    page = review.sha256 if review.owner else f"{review.sha256} {review.url or review.file}"
    return page, correction.model_dump_json(exclude={"unfit"})
