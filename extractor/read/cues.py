"""What the words on either side of a line break say about whether the text runs on."""

import re
from functools import cache

from extractor.wordlists import words

BULLET = re.compile(
    r"[•◦○●▪■□▫‣⁃∙·⋄◆◇►▶▸▷➢➤✓★☆※◼◾–—*+-] ++|[•◦○●▪■・]"
    r"|\(?(?:\d{1,3}|[a-z])\) ++|\d{1,3}\. ++|\[[A-Za-z]{0,3}[ .-]?\d{1,3}\]\.? ++"
)
CJK = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60]")
_LOWER_CASE_WORD = re.compile(r"[a-zà-öø-ÿ]++(?:[-'’][^\W\d]++)*+[,.;)”\"]*+(?: |$)")
_ORCID_ID_LINE = re.compile(r"^ *+(?:https?://)?(?:orcid\.org/\s?)?\d{4}-\d{4}-\d{4}-\d{3}[\dX] *+$", re.MULTILINE)
_COUNTED_HEADING = re.compile(r"^ *+[^\W\d][^\d\n(（]{0,60}+[(（]\d{1,3}(?: \w+ \d+)?[)）] *+$", re.MULTILINE)


@cache
def _words(key: str) -> frozenset[str]:
    return frozenset(words("reading", key))


def ends_open(line: str) -> bool:
    """It ends with a word, such as "of" or "and", or with a mark, that nothing can end with."""
    return line.endswith(("(", "[", "“", "（", "「", "《", "、", " &")) or line.rpartition(" ")[2] in _words(
        "open_words"
    )


def starts_lower(line: str) -> bool:
    """It starts with a plain word in lower case: not "arXiv", a label or an address."""
    return bool(_LOWER_CASE_WORD.match(line))


def leaves_bracket_open(line: str) -> bool:
    return line.rfind("(") > line.rfind(")") or line.rfind("“") > max(line.rfind("”"), line.rfind('"'))


def joint(left: str, right: str) -> str:
    """What stands between two lines when they are one."""
    if (
        left[-1] in "([“（「《"
        or right[0] in ",.;:)]”，。、；：）」》"
        or (CJK.match(left[-1]) and CJK.match(right[0]))
    ):
        return ""
    return " "


def is_compound_part(head: str, tail: str) -> bool:
    """One of the two is a word, such as "self" or "based", that takes a hyphen."""
    return head in _words("compound_heads") or tail in _words("compound_tails")


def is_orcid(text: str) -> bool:
    """An ORCID record's lines are its structure, so none is joined. Its headings count their entries."""
    identified = ("-000" in text and _ORCID_ID_LINE.search(text)) or text.count("\nSource:") > 1
    return bool(identified and _COUNTED_HEADING.search(text))
