"""What the title of a post says about its rank."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from extractor.records import Qualifier, Rank
from extractor.values.phrase_table import PhraseTable, split_words
from extractor.wordlists import by_language, words

# Where a title names several ranks, the first of these counts: a "Professor and Chair" is a professor.
_PRECEDENCE = (
    Rank.INTERN,
    Rank.POSTDOC,
    Rank.ASSOCIATE_PROFESSOR,
    Rank.ASSISTANT_PROFESSOR,
    Rank.PROFESSOR,
    Rank.ASSISTANT,
    Rank.LECTURER,
    Rank.LEADERSHIP,
    Rank.ENGINEER,
    Rank.RESEARCHER,
)
_LOWER_PROFESSORS = {"associate": Rank.ASSOCIATE_PROFESSOR, "junior": Rank.ASSISTANT_PROFESSOR}
_BETWEEN_TITLES = re.compile(r"[,;/&、，]| and | et | und ")
# The professor in "Visiting Scientist with Prof. Berg" is someone else.
_HOST = re.compile(r"\b(?:with|under|for|to(?: the)?|hosted by|advised by|supervised by) (?=Prof(?!essional)|Dr\b)")


@cache
def _rank_table(language: str | None) -> PhraseTable[str]:
    """A word that two languages use differently has the meaning of the given one."""
    tables = by_language("ranks")
    order = sorted(tables, key=lambda code: (code == language, code == "en", code == "ja"))
    keys = (*_PRECEDENCE, *_LOWER_PROFESSORS)
    return PhraseTable((phrase, key) for code in order for key in keys for phrase in tables[code].get(key, ()))


@cache
def _qualifier_table() -> PhraseTable[Qualifier]:
    return PhraseTable((phrase, qualifier) for qualifier in Qualifier for phrase in words("ranks", qualifier))


def rank_of(role: str, language: str | None = None) -> tuple[Rank, list[Qualifier]]:
    """The rank and qualifiers of a title. The page's language settles 助教, a rank in Japan and a helper in China."""
    if "doçent" in role.lower():  # without its cedilla, a lecturer in other languages
        language = "tr"
    rank, qualifiers = _read(role, language if language in ("zh", "tr") else None)
    return rank, list(qualifiers)


@lru_cache(maxsize=4096)
def _read(role: str, language: str | None) -> tuple[Rank, tuple[Qualifier, ...]]:
    role = _HOST.split(role)[0]
    ranks = {rank for title in _BETWEEN_TITLES.split(role) for rank in _ranks_in(title, language)}
    qualifiers = {phrase.meaning for phrase in _qualifier_table().find(role)}
    if language == "zh" and "名誉" in role:  # which in Japan means emeritus
        qualifiers = qualifiers - {Qualifier.EMERITUS} | {Qualifier.HONORARY}
    return (
        next((rank for rank in _PRECEDENCE if rank in ranks), Rank.OTHER),
        tuple(qualifier for qualifier in Qualifier if qualifier in qualifiers),
    )


def _ranks_in(title: str, language: str | None) -> set[str]:
    table = _rank_table(language)
    meanings = {phrase.meaning for phrase in table.find(title)}
    if Rank.PROFESSOR in meanings:
        # Word by word, since a longer phrase may hide the grade: "Research Assistant Professor".
        each = [next((phrase.meaning for phrase in table.find(word)), None) for word in split_words(title)]
        # The grade in "Professor and Associate Dean" is the dean's.
        grades = {word for word, following in pairwise([*each, None]) if word and following != Rank.LEADERSHIP}
        meanings = meanings - _LOWER_PROFESSORS.keys() | grades & _LOWER_PROFESSORS.keys()
        return meanings | {rank for word, rank in _LOWER_PROFESSORS.items() if word in meanings}
    return {Rank.ASSISTANT} if meanings == {"junior"} else meanings
