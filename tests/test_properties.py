"""What holds for any text at all."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor import Profile, extract

PAGES = [path.read_text("utf-8") for path in sorted((Path(__file__).parents[1] / "fixtures" / "pages").glob("*.txt"))]
LINES = [line for page in PAGES for line in page.splitlines()]
JOINTS = ["\n", "\n", "\r\n", "\n\n", " ", ", ", "\t", "\u00a0", "&amp;", "e\u0301", "\u200b", "(", "**", ""]

piece = st.one_of(st.sampled_from(LINES), st.sampled_from(LINES).map(lambda line: line[::2]), st.text(max_size=12))
shuffled = st.lists(st.tuples(piece, st.sampled_from(JOINTS)), max_size=30).map(
    lambda parts: "".join(map("".join, parts))
)
cut = st.builds(
    lambda page, a, b: page[:a] + page[a + b :], st.sampled_from(PAGES), st.integers(0, 1500), st.integers(0, 300)
)
texts = st.one_of(st.text(), shuffled, cut)
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def entries(profile):
    return [*profile.affiliations, *profile.degrees, *profile.publications, *profile.awards, *profile.activities]


@seeded
@given(texts)
def test_every_entry_has_evidence_that_matches_the_text(text):
    profile = extract(text)
    assert all(entry.evidence for entry in entries(profile))
    for holder in (profile.person, *entries(profile), *profile.warnings):
        assert all(place.text and profile.text[place.start : place.end] == place.text for place in holder.evidence)


@seeded
@given(texts)
def test_a_record_is_repeatable_and_survives_json(text):
    profile = extract(text)
    assert Profile.model_validate_json(profile.model_dump_json()) == profile == extract(text)


@seeded
@given(texts, st.floats(0, 1))
def test_filtering_keeps_ids_and_coauthors_follow_their_papers(text, least):
    whole, kept = extract(text), extract(text, min_confidence=least)
    assert entries(kept) == [entry for entry in entries(whole) if entry.confidence >= least]
    ids = [entry.id for entry in entries(whole) + whole.coauthors]
    assert len(ids) == len(set(ids))
    named = {author.coauthor_id for paper in kept.publications for author in paper.authors} - {None}
    assert {coauthor.id for coauthor in kept.coauthors} == named
    assert sum(job.is_main for job in whole.affiliations) <= 1


@pytest.mark.parametrize(("text", "code"), [("", "empty_text"), (" \n\t", "empty_text"), ("404 Not Found", "no_owner")])
def test_a_page_with_nothing_gives_an_empty_record_and_a_warning(text, code):
    profile = extract(text)
    assert (profile.person.name, entries(profile), [warning.code for warning in profile.warnings]) == (None, [], [code])


def test_half_a_surrogate_pair_keeps_the_offsets():
    text = "Ada Quill\n\ud83d\nI am a Lecturer at the University of Leeds."
    [place] = extract(text).affiliations[0].evidence
    assert text[place.start : place.end] == "Lecturer at the University of Leeds"
