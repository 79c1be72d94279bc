"""Whether a page is the one that a person checked, though its folder has moved or it has been crawled again."""

import hashlib
import heapq
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from extractor.records import Evidence, Fact, PageWarning, Profile, Review, Source
from extractor.resolve.corrections.values import TYPE_OF
from extractor.values.folding import fold
from extractor.values.names import same_person, split_name

_MARKS, _WORDS_A_MARK = 8, 3
_WORD = re.compile(r"[\u3040-\u9fff]|\w+")
_PLACE_IN_FILE = re.compile(r"(?::\d+)?(?:#\d+)?$")
_NAMELESS = re.compile(r"(?:^-|:\d+)(?:#\d+)?$")  # from a pipe, or a line of a crawl
_START_OF_ADDRESS = re.compile(r"\w+://(?:www\.)?")
_END_OF_ADDRESS = re.compile(r"/(?:index\.\w+)?$")


@dataclass
class Sheet:
    """One page of a record, which may be merged from several."""

    profile: Profile
    source: Source
    owner: str | None
    text: str | None
    id: str | None  # what its evidence has as `page`

    @cached_property
    def sha256(self) -> str:
        """A record that was made by hand has no checksum of its own."""
        stand_in = self.text or f"{file_name(self.source.id)} {self.owner}"
        return self.source.sha256 or hashlib.sha256(stand_in.encode("utf-8", "replace")).hexdigest()

    @cached_property
    def evidence(self) -> list[Evidence]:
        profile = self.profile
        facts: list[Fact | PageWarning] = [profile.person, *filter(None, [profile.position]), *profile.warnings]
        facts += [entry for name in TYPE_OF for entry in getattr(profile, name)]
        return [place for fact in facts for place in self.places_of(fact)]

    @cached_property
    def every_mark(self) -> set[str]:
        return set(_marks([self.text] if self.text else (place.text for place in self.evidence)))

    def places_of(self, fact: Fact | PageWarning) -> list[Evidence]:
        return [place for place in fact.evidence if place.page == self.id]

    def outline(self) -> Review:
        source = self.source
        return Review(file=file_name(source.id), owner=self.owner, url=source.url, key=source.key, sha256=self.sha256)

    def blank_review(self) -> Review:
        """The marks are a sample of the words that facts rest on, so a record without its text shows them too."""
        marks = set(_marks(place.text for place in self.evidence)) or self.every_mark
        return self.outline().model_copy(update={"marks": " ".join(heapq.nsmallest(_MARKS, marks))})


def sheets_of(profile: Profile) -> list[Sheet]:
    if not profile.pages:
        return [Sheet(profile, profile.source, profile.person.name, profile.text, None)]
    return [Sheet(profile, page, page.name, page.text, page.id) for page in profile.pages]


def file_name(page_id: str) -> str:
    """Without its folders, and without its line in a crawl, which the next crawl gives to another page."""
    return re.split(r"[/\\]", _PLACE_IN_FILE.sub("", page_id).rstrip("/"))[-1]


def clues_to(review: Review) -> set[str]:
    """A page that shares none of these with a review is not its page."""
    clues = {
        review.sha256,
        f"url {_address(review.url)}" if review.url else "",
        f"key {review.key}" if review.key else "",
    }
    # Half of all pages are called index.html, so a file's name is a clue only to a page that has no better one.
    names = {" ".join(sorted(_WORD.findall(fold(split_name(name)[1] or name)))) for name in _owners(review)}
    return (clues | names | {"" if review.owner else f"file {review.file}"}) - {""}


def is_same_text(review: Review, sheet: Sheet) -> bool:
    """Every empty page has one text, and so has every page of one error, so a page without an owner needs more."""
    if review.sha256 != sheet.sha256:
        return False
    if review.owner:
        return True
    has_address = _has_address(review, sheet.source)
    return review.file == file_name(sheet.source.id) if has_address is None else has_address


def is_later_crawl(review: Review, sheet: Sheet) -> bool:
    has_address = _has_address(review, sheet.source)
    if has_address is False:
        return False
    has_owner = _has_owner(review, sheet)
    if has_address and has_owner and sheet.owner:
        return True
    marks, kept = review.marks.split(), marks_kept(review, sheet)
    if has_address:
        # Another model may take another name for the owner's. Another owner would take the old name off the page.
        is_named = not review.owner or not sheet.text or fold(review.owner) in fold(" ".join(sheet.text.split()))
        return is_named and 2 * kept >= len(marks) > 0
    if review.file == file_name(sheet.source.id):
        return has_owner and 2 * kept > len(marks)
    # A file of another name is another page, however alike, as a CV is in two formats.
    is_nameless = bool(_NAMELESS.search(sheet.source.id))
    return is_nameless and has_owner and bool(sheet.owner) and kept >= _MARKS - 1


def marks_kept(review: Review, sheet: Sheet) -> int:
    return sum(mark in sheet.every_mark for mark in review.marks.split())


def has_place_of(review: Review, sheet: Sheet) -> bool:
    """Whether a person would expect the review to be this page's, whatever its text."""
    if (has_address := _has_address(review, sheet.source)) is not None:
        return has_address
    return review.file == file_name(sheet.source.id) and _has_owner(review, sheet) and bool(sheet.owner)


def _has_owner(review: Review, sheet: Sheet) -> bool:
    return any(same_person(sheet.owner, name) for name in _owners(review)) if sheet.owner else not review.owner


def _has_address(review: Review, source: Source) -> bool | None:
    """None where there are no two to compare. A crawl's own keys may be mere numbers, so they rule nothing out."""
    if review.url and source.url:
        return _address(review.url) == _address(source.url)
    return True if review.key and review.key == source.key and not review.key.isdigit() else None


def _address(url: str) -> str:
    return _END_OF_ADDRESS.sub("", _START_OF_ADDRESS.sub("", url.partition("#")[0].lower(), count=1))


def _owners(review: Review) -> list[str]:
    """As read, and as corrected."""
    said = [each.get("name") for one in review.corrections if one.of == "person" for each in (one.was, one.values)]
    return [name for name in (review.owner, *said) if name and isinstance(name, str)]


def _marks(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        words = _WORD.findall(text.lower())
        for start in range(len(words) - _WORDS_A_MARK + 1):
            yield f"{zlib.crc32(' '.join(words[start : start + _WORDS_A_MARK]).encode()):08x}"
