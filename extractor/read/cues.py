"""What the words on either side of a line break say about whether the text runs on."""

import re
from functools import cache

from extractor.wordlists import words

BULLET = re.compile(
    r"[•◦○●▪■□▫‣⁃∙·⋄◆◇►▶▸▷➢➤✓★☆※◼◾–—*+-] ++|[•◦○●▪■・]"
    r"|\(?(?:\d{1,3}|[a-z])\) ++|\d{1,3}\. ++|\[[A-Za-z]{0,3}[ .-]?\d{1,3}\]\.? ++"
)
CJK = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60]")
_LOWER_CASE_WORD = re.compile(r"[a-zà-öø-ÿ]++(?:[-'’][^\W\d]++)*+[,.;)”\"]*+(?: (?![(\[]?(?i:at)[)\]]|at \S+ dot )|$)")
_ORCID_ID_LINE = re.compile(r"^ *+(?:https?://)?(?:orcid\.org/\s?)?\d{4}-\d{4}-\d{4}-\d{3}[\dX] *+$", re.MULTILINE)
_COUNTED_HEADING = re.compile(r"^ *+[^\W\d][^\d\n(（]{0,60}+[(（]\d{1,3}(?: \w+ \d+)?[)）] *+$", re.MULTILINE)

_NAME = r"(?:[A-ZÀ-ÖØ-Þ](?:\.|[\w'’-]{0,25}+) ){1,2}[A-ZÀ-ÖØ-Þ][\w'’-]{1,25}+[*†]{0,2}"
_NAMES_START = re.compile(rf"{_NAME}, {_NAME}(?:,| and |\.?$)")
_NAMES_END = re.compile(rf", {_NAME}(?:,|,? and) {_NAME}\.?$")
_NAME_GOES_ON = re.compile(r"\S++(?<=[,.])|\S++(?: and | ?\(|$)")
_HIDDEN_ADDRESS = re.compile(r"\bdot\W{0,2} \w+$", re.IGNORECASE)


@cache
def _words(key: str) -> frozenset[str]:
    return frozenset(words("reading", key))


def ends_open(line: str) -> bool:
    """It ends with a word, such as "of" or "and", or with a mark, that nothing can end with."""
    return line.endswith(("(", "[", "“", "（", "「", "《", "、", " &")) or _ends_with_open_word(line)


def _ends_with_open_word(line: str) -> bool:
    return line.rpartition(" ")[2] in _words("open_words") and not _HIDDEN_ADDRESS.search(line[-15:])


def starts_lower(line: str) -> bool:
    """It starts with a plain word in lower case: not "arXiv", a label or an address."""
    return bool(_LOWER_CASE_WORD.match(line))


def borders_names(left: str, right: str) -> bool:
    """A list of authors ends or begins here, which on most pages has a line to itself."""
    if _NAMES_END.search(left[-120:]):
        return not _NAME_GOES_ON.match(right) and not _NAMES_START.match(right)
    return bool(_NAMES_START.match(right)) and "," not in left[-30:]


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
