import pytest

from extractor.values.wording import same_organization


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("MIT", "Massachusetts Institute of Technology", True),
        ("UC Berkeley", "University of California, Berkeley", True),
        ("Univ. of Leeds", "The University of Leeds", True),
        ("Caltech", "California Institute of Technology", True),
        ("Leeds", "Leeds University", True),
        ("Université de Genève", "UNIVERSITE DE GENEVE", True),
        ("Ohio University", "Ohio State University", False),
        ("University of Washington", "Washington University", False),
        ("University of California, Davis", "University of California, Irvine", False),
        ("南京大学", "南开大学", False),
    ],
)
def test_same_organization(one, other, same):
    assert same_organization(one, other) == same_organization(other, one) == same
