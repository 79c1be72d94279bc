import pytest

from extractor.values.links import find_urls, profile_kind


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("https://scholar.google.de/citations?hl=en&user=abc", "scholar"),
        ("https://scholar.google.com/citations?view_op=view_citation&user=abc", None),
        ("https://github.com/mira-okafor/", "github"),
        ("https://github.com/mira-okafor/frost", None),
        ("https://www.linkedin.com/in/mira-okafor", "linkedin"),
        ("https://x.com/miraokafor", "twitter"),
        ("https://twitter.com/intent/tweet", None),
        ("https://dblp.org/pid/00/0000.html", "dblp"),
        ("https://researchmap.jp/okafor", "other"),
        ("https://example.org/github.com/mira", None),
    ],
)
def test_profile_kind(url, kind):
    assert profile_kind(url) == kind


def test_written_addresses():
    text = "See (https://example.org/~mira). Code: github.com/mira, Twitter: @mira_o, mira@www.example.org"
    urls = [found.url for found in find_urls(text, 0, len(text))]
    assert urls == ["https://example.org/~mira", "https://github.com/mira", "https://twitter.com/mira_o"]
