"""A name as the terms by which it is compared, so that "Univ. of Toronto" and "Université de Toronto" are alike."""

import html
import re
from functools import cache, lru_cache
from typing import NamedTuple

from extractor.values.folding import fold, unaccented
from extractor.wordlists import words

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    rf"(?P<initials>(?:[A-Z]\.){{2,}}(?:[A-Z]\b)?)|(?P<word>[{_UNSPACED}]|\d+|[^\W\d_{_UNSPACED}]+(?:['’]s\b)?)(?P<dot>\.)?"
    r"|(?P<mark>[,;:()\[\]/|#@\n，、（）；]|(?<= )[-–—](?= ))"
)
_ESCAPED_SPACE = re.compile(r"#(?:TAB|N|R)#")  # as in strings from the Microsoft Academic Graph
_UMLAUT = re.compile(r"(?<=[aou])e")


class Term(NamedTuple):
    text: str
    written: str
    opens: bool  # it is the first after a comma or the like
    after_break: bool  # it follows "and" or "at"
    after_link: bool  # it follows "of" or the like
    dotted: bool
    after_hyphen: bool


def _folded(word: str) -> str:
    word = _UMLAUT.sub("", fold(word).replace("'", "").replace("’", "").replace(".", ""))
    return word[:-1] if len(word) > 4 and word.endswith("s") else word


@cache
def _same() -> dict[str, str]:
    groups = (group.split() for group in words("institutions", "same"))
    return {_folded(word): _folded(group[0]) for group in groups for word in group}


@lru_cache(maxsize=16384)
def term_of(word: str) -> str:
    folded = _folded(word)
    return _same().get(folded, folded)


@cache
def term_set(key: str) -> frozenset[str]:
    return frozenset(map(term_of, words("institutions", key)))


@cache
def _small_words(key: str) -> frozenset[str]:
    return frozenset(map(unaccented, words("institutions", key)))


def read_terms(text: str) -> list[Term]:
    terms: list[Term] = []
    opens, after_break, after_link = True, False, False
    ignored, breaks = _small_words("ignored"), _small_words("breaks")
    text = unaccented(_ESCAPED_SPACE.sub(" ", html.unescape(text)))
    has_case = not text.isupper() or " " not in text
    for token in _TOKEN.finditer(text):
        if token["mark"]:
            opens = True
            continue
        written = token["word"] or token["initials"].replace(".", "")
        lower = written.lower()
        is_code = written.isupper() and len(written) > 1 and has_case
        if (lower in ignored or lower in breaks) and not is_code:
            after_break, after_link = after_break or lower in breaks, after_link or lower not in breaks
            continue
        after_hyphen = not opens and text.endswith(("-", "‐", "–"), 0, token.start())
        terms.append(Term(term_of(written), written, opens, after_break, after_link, bool(token["dot"]), after_hyphen))
        opens = after_break = after_link = False
    return terms


def texts_of(text: str) -> list[str]:
    return [term.text for term in read_terms(text)]


def ordered_key(texts: list[str]) -> str:
    """Without spaces, so that "Jiao Tong" is "Jiaotong"."""
    return "".join(texts)


def unordered_key(texts: list[str]) -> str:
    return " ".join(sorted(texts))
