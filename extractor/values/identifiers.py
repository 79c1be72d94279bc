"""Identifiers in a stretch of text. Each function gives the first one, bare, or None."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:/|%2[Ff])[^\s\"“”\u3000-\u9fff\uff00-\uffef]{1,200}")
_AFTER_DOI = re.compile(
    r"\]\(|\[(?=[A-Za-z]+\])|[?#&]\w+=|</|,(?=[A-Za-z])|(?:\.pdf|/(?:abstract|full|pdf|epdf|meta))\W*$"
)
_NEW_ARXIV = r"(?:0[7-9]|[1-3]\d)(?:0[1-9]|1[0-2])\.\d{4,5}"
_OLD_ARXIV = r"[a-z]{2,8}(?:-[a-z]{2,3})?(?:\.[A-Z]{2})?/\d\d(?:0[1-9]|1[0-2])\d{3}"
_ARXIV_LABEL = r"arxiv(?:\.org/(?:abs|pdf|html)/|(?: e-?prints?| preprint| id)?[\s:.,/(\[]{0,4})|\babs/"
_ARXIV = re.compile(rf"(?i:{_ARXIV_LABEL})({_NEW_ARXIV}|{_OLD_ARXIV})(?!\d)")
_HYPHEN = "[-‐‑–]"
_ISBN_13 = rf"97[89](?:(?:{_HYPHEN}| )?\d){{10}}"
_ISBN_10 = rf"\d(?:(?:{_HYPHEN}| )?\d){{8}}(?:{_HYPHEN}| )?[\dXx]"
_ISBN = re.compile(
    rf"(?i:ISBN)(?:[- ]?1[03]\b)?[^\d\n]{{0,14}}({_ISBN_13}|{_ISBN_10})(?!\d)|(?<![\w/.-])({_ISBN_13})(?!\d)"
)
_ISSN = rf"(\d{{4}})(?:{_HYPHEN}| )?(\d{{3}}[\dXx])(?!\d)"
_ISSN_LIST = re.compile(rf"(?i:ISSN)[^\d\n]{{0,14}}{_ISSN}(?:(?: ?\(\w{{1,10}}\))?[,;/ ]{{1,3}}{_ISSN}){{0,3}}")
_ORCID = re.compile(
    rf"(?<![\d-])(000[09])(?:{_HYPHEN}| )(\d{{4}})(?:{_HYPHEN}| )(\d{{4}})(?:{_HYPHEN}| )(\d{{3}}[\dXx])(?!\d)"
)
_URL = re.compile(r"(?:https?://|(?<![\w.@/])www\.)[^\s<>\"“”\u3000-\u303f\uff00-\uffef]{3,2000}", re.IGNORECASE)
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}


def find_doi(text: str) -> str | None:
    """A DOI without its label or resolver, in the page's own case."""
    found = _DOI.search(text)
    if not found:
        return None
    doi = _trimmed(_AFTER_DOI.split(unquote(found[0]), maxsplit=1)[0])
    return doi if doi.partition("/")[2] else None


def find_arxiv(text: str) -> str | None:
    """An arXiv id without its version: "2103.13262" or "hep-th/9901001"."""
    found = _ARXIV.search(text)
    return found[1] if found else None


def find_isbn(text: str) -> str | None:
    """An ISBN whose check digit is right, without hyphens."""
    for found in _ISBN.finditer(text):
        isbn = re.sub(r"[^\dX]", "", (found[1] or found[2]).upper())
        if _passes_modulus_11(isbn) if len(isbn) == 10 else _passes_modulus_10(isbn):
            return isbn
    return None


def find_issns(text: str) -> list[str]:
    """Every ISSN that is labelled as one and whose check digit is right, as "1234-5679"."""
    halves = (pair for listed in _ISSN_LIST.finditer(text) for pair in re.findall(_ISSN, listed[0].upper()))
    return list(dict.fromkeys(f"{left}-{right}" for left, right in halves if _passes_modulus_11(left + right)))


def find_orcid(text: str) -> str | None:
    """An ORCID iD whose check digit is right, as "0000-0002-1825-0097"."""
    for found in _ORCID.finditer(text):
        *digits, check = _digit_values("".join(found.groups()).upper())
        total = 0
        for digit in digits:
            total = (total + digit) * 2
        if (12 - total) % 11 == check:
            return "-".join(found.groups()).upper()
    return None


def find_url(text: str) -> str | None:
    """A web address, without the punctuation of the sentence around it."""
    found = _URL.search(text)
    return _trimmed(found[0].split("](")[0]) if found else None


def _trimmed(value: str) -> str:
    """Cuts at the first bracket that closes one opened earlier in the sentence, and drops closing punctuation."""
    depth = dict.fromkeys(_OPENERS.values(), 0)
    for bracket in re.finditer(r"[()\[\]{}<>]", value):
        opener = _OPENERS.get(bracket[0], bracket[0])
        depth[opener] += -1 if bracket[0] in _OPENERS else 1
        if depth[opener] < 0:
            value = value[: bracket.start()]
            break
    return value.rstrip(".,;:!?'’*([")


def _digit_values(code: str) -> list[int]:
    return [10 if character == "X" else int(character) for character in code]


def _passes_modulus_11(code: str) -> bool:
    return sum(weight * digit for weight, digit in enumerate(reversed(_digit_values(code)), 1)) % 11 == 0


def _passes_modulus_10(code: str) -> bool:
    digits = _digit_values(code)
    return (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10 == 0
