import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.values.identifiers import find_arxiv, find_doi, find_isbn, find_issns, find_orcid, find_url


@pytest.mark.parametrize(
    ("find", "text", "value"),
    [
        (find_doi, "doi:10.5555/abc.123.", "10.5555/abc.123"),
        (find_doi, "(https://doi.org/10.5555/S0001-2(03)00004-X), 2003", "10.5555/S0001-2(03)00004-X"),
        (find_doi, "10.5555/(SICI)1(1999)5:3<1::AID-X>3.0.CO;2-K", "10.5555/(SICI)1(1999)5:3<1::AID-X>3.0.CO;2-K"),
        (find_doi, "[10.5555/abc](https://doi.org/10.5555/abc)", "10.5555/abc"),
        (find_doi, "https://example.org/10.5555%2Fabc?from=list", "10.5555/abc"),
        (find_doi, "10.5555/abc[pdf]", "10.5555/abc"),
        (find_doi, "version 10.5/11 or 10.5555/.", None),
        (find_arxiv, "arXiv preprint arXiv:2101.00001v2 [cs.LG]", "2101.00001"),
        (find_arxiv, "https://arxiv.org/pdf/2101.00001.pdf", "2101.00001"),
        (find_arxiv, "CoRR abs/1401.0001", "1401.0001"),
        (find_arxiv, "10.48550/ARXIV.2101.00001", "2101.00001"),
        (find_arxiv, "arXiv:hep-th/9901001", "hep-th/9901001"),
        (find_arxiv, "10.5555/CONF.2001.12345", None),
        (find_isbn, "ISBN-13: 978-0-306-40615-7, 2001", "9780306406157"),
        (find_isbn, "ISBN 0-306-40615-2", "0306406152"),
        (find_isbn, "ISBN 978-0-306-40615-8", None),
        (find_isbn, "phone 0306406152", None),
        (find_issns, "ISSN 1234-5679 (print), 2434-561x; eISSN: 12345679", ["1234-5679", "2434-561X"]),
        (find_issns, "ISSN 1234-5678, pp. 1234-5679", []),
        (find_orcid, "https://orcid.org/0000-0002-1825-0097", "0000-0002-1825-0097"),
        (find_orcid, "0000-0002-1825-0098", None),
        (find_url, "(see https://example.org/a_(b)).", "https://example.org/a_(b)"),
        (find_url, "at www.example.org, or", "www.example.org"),
        (find_url, "no address", None),
    ],
)
def test_identifiers(find, text, value):
    assert find(text) == value


PIECES = ["10.5555/", "ISBN ", "ISSN ", "978", "0000-", "1234", "X", "(", ")", "%2F", "http://", "٣", " "]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_what_is_found_is_found_again(text):
    for find in (find_doi, find_orcid):
        value = find(text)
        assert value is None or find(f"({value}).") is not None
    assert len(find_isbn(text) or "0" * 10) in (10, 13)
    assert all(len(issn) == 9 for issn in find_issns(text))
