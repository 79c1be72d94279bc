"""The quick paths give what the general rules would."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.values import authors, date_points, names
from extractor.values.dates import find_dates

SEEDED = settings(derandomize=True, max_examples=400, deadline=None)
BEFORE = "|in |since |Room |May |Dr. May |3 May |June - Aug |starting in |ICML |CS |(|12(3), |), |2001 - |II |Fall "
AFTER = (
    "|)|. Next|, to 2020|, 12|\npresent| Elm Street| students| May| Summer| (expected)| [PDF]|-19|. 3. ~|, March 3)| r."
)
NAMES = "Mira Okafor|M. Okafor|Okafor MT|Okafor, M.|Berg, J. R.|Jon E. Berg*|Prof Berg|Wang Ruolan|Jon Berg Jr|Ed Berg"


@SEEDED
@given(st.lists(st.tuples(*(st.sampled_from(pieces.split("|")) for pieces in (BEFORE, AFTER))), max_size=3))
def test_dates(contexts):
    text = " ".join(f"Leeds, {before}2015{after}" for before, after in contexts)
    with patch.object(date_points, "read_plain_date", return_value=None):
        expected = find_dates(text)
    assert find_dates(text) == expected


@SEEDED
@given(st.lists(st.sampled_from(NAMES.split("|")), max_size=4), st.sampled_from([", ", " and ", " , ", "; ", ", & "]))
def test_authors_and_their_names(listed, separator):
    text = separator.join(listed)
    with (
        patch.object(authors, "_plain_names", return_value=None),
        patch.object(names, "_split_plain", return_value=None),
    ):
        expected = authors.split_authors(text), [names.split_name.__wrapped__(name) for name in listed]
    assert (authors.split_authors(text), [names.split_name(name) for name in listed]) == expected
