"""Web addresses, and the kind of profile that one leads to."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from extractor.records import LinkKind
from extractor.values.identifiers import find_url

_END = r"/?(?:[?#].*)?$"
_PROFILES = {
    LinkKind.ORCID: r"orcid\.org/\d{4}-",
    LinkKind.SCHOLAR: r"scholar\.google\.[a-z.]+/citations\?(?!.*view_citation).*user=",
    LinkKind.DBLP: r"(?:dblp\.[a-z.-]+|informatik\.uni-trier\.de)/.*(?:pid|pers|a-tree)/",
    LinkKind.GITHUB: rf"github\.com/[\w-]+{_END}",
    LinkKind.LINKEDIN: r"linkedin\.com/(?:in|pub)/.",
    LinkKind.TWITTER: rf"(?:twitter|x)\.com/(?!share|intent|home)@?\w+{_END}",
    LinkKind.RESEARCHGATE: r"researchgate\.net/profile/.",
    LinkKind.OTHER: (
        r"(?:semanticscholar\.org/author/|lattes\.cnpq\.br/\d|researchmap\.jp/\w|bsky\.app/profile/|arxiv\.org/a/"
        rf"|openreview\.net/profile|scopus\.com/authid|cv\.hal\.science/\w|(?:gitlab\.com|huggingface\.co)/[\w-]+{_END})"
    ),
}
_PROFILE = re.compile(
    r"(?:https?:)?(?://)?(?:[a-z]{2,3}\.)?(?:"
    + "|".join(f"(?P<{kind}>{site})" for kind, site in _PROFILES.items())
    + ")",
    re.IGNORECASE,
)
_ANCHOR = re.compile(r"://|www\.|\.(?:com|org|net|io)/|\.github\.io")
_WORD_START = re.compile(r"[\w.-]{0,60}$", re.ASCII)
_HANDLE = re.compile(r"(Twitter|Git[Hh]ub) ?: ?@([\w-]{2,39})\b")


class FoundUrl(NamedTuple):
    url: str
    start: int
    end: int


def profile_kind(url: str) -> LinkKind | None:
    """The kind of a link to a person's profile; None for any other link, such as one to a repository or a paper."""
    match = _PROFILE.match(url)
    return LinkKind(match.lastgroup) if match and match.lastgroup else None


def host_of(url: str) -> str:
    """In lower case and without "www."; empty where there is none."""
    try:
        host = urlsplit(url if "//" in url else f"//{url}").hostname or ""
    except ValueError:
        return ""
    return host.removeprefix("www.").rstrip(".")


def find_urls(text: str, start: int, end: int) -> Iterator[FoundUrl]:
    """The addresses written out in a stretch of text. One written without a scheme is given "https"."""
    position = start
    for anchor in _ANCHOR.finditer(text, start, end):
        if anchor.start() < position or not (
            word := _WORD_START.search(text, max(position, anchor.start() - 60), anchor.start())
        ):
            continue
        first = word.start() + max(word[0].rfind("http"), 0)
        scheme = "" if anchor[0] == "://" else "https://"
        url = find_url(scheme + text[first : first + 300].split(maxsplit=1)[0])
        if url and text[first - 1 : first] != "@":
            position = first + len(url) - len(scheme)
            yield FoundUrl(url, first, position)
    for handle in _HANDLE.finditer(text, start, end):
        yield FoundUrl(f"https://{handle[1].lower()}.com/{handle[2]}", *handle.span())
