"""The owner's name and other names, by a vote among the mentions of an annotated page."""

import re
from collections import defaultdict
from typing import NamedTuple

from extractor.document import Span
from extractor.fields.statement import wording
from extractor.nlp.annotation import Annotation, Mention
from extractor.nlp.page import Page
from extractor.values.wording import key_words

_NICKNAME = re.compile(r"\s*[(\[\"“（]([^()\[\]\"“”（）]{2,20})[)\]\"”）]\s*")
_SUFFIXES = (" Jr", " Sr")
_LEAST_NAME, _LEAST_ALIAS = 0.3, 0.6
_FIRST_OTHER_SCRIPT, _SAMPLE = "\u0370", 2000
_FURTHER_VOTES = 0.25  # what each mention after a person's surest adds, as a share of its own chance


class Name(NamedTuple):
    text: str
    place: Span | None  # none for a name in the page's title
    confidence: float
    aliases: list[str]
    is_part: bool


def find_name(page: Page, annotation: Annotation) -> Name | None:
    """A part of a name stands for the owner only where the page has no whole one."""
    text, span_of = page.document.text, page.tokens.span
    found: dict[str, list[tuple[str, Mention]]] = defaultdict(list)
    for mention in sorted(annotation.mentions, key=lambda mention: -mention.sharpness):
        if mention.kind in ("name", "name_part", "alias") and mention.chance > _LEAST_NAME:
            spelled = wording(text, span_of(mention.first, mention.stop))
            if key_words(_bare(spelled)):
                found[mention.kind].append((spelled, mention))
    if _is_latin(text[:_SAMPLE]):
        _prefer_latin(found)
    people: dict[frozenset[str], list[tuple[str, Mention]]] = defaultdict(list)
    for spelled, mention in found["name"] or found["name_part"]:
        words = key_words(_bare(spelled))
        people[frozenset(word for word in words if len(word) > 1) or frozenset(words)].append((spelled, mention))
    if not people:
        return None
    parts = {word for spelled, _ in found["name_part"] for word in key_words(spelled)}

    def votes(words: frozenset[str]) -> float:
        surest, *others = (mention.sharpness for _, mention in people[words])
        return surest + _FURTHER_VOTES * (sum(others[:4]) + bool(words & parts))

    chosen = people[max(people, key=votes)]
    # The network says twice whether a page names its owner in full: of each word, and of the whole page.
    confidence = chosen[0][1].sharpness * (1 - annotation.whose["unnamed"] if found["name"] else 1)
    if confidence < _LEAST_NAME and annotation.whose["unnamed"] > annotation.whose["owner"]:
        return None
    # Of equally sure spellings, the first on the page is the one that its owner goes by.
    spelled, mention = min(chosen, key=lambda pair: (pair[1].sharpness < 0.8 * chosen[0][1].sharpness, pair[1].first))
    aliases = [*_NICKNAME.findall(spelled), *(alias for alias, other in found["alias"] if other.chance > _LEAST_ALIAS)]
    place = span_of(mention.first, mention.stop)
    name = _bare(spelled) + "." * (spelled.endswith(_SUFFIXES) and text[place.end : place.end + 1] == ".")
    others = [alias for alias in dict.fromkeys(aliases) if alias != name]
    return Name(name, place, confidence, others, not found["name"])


def _is_latin(text: str) -> bool:
    return sum(letter >= _FIRST_OTHER_SCRIPT for letter in text if letter.isalpha()) < len(text) / 10


def _prefer_latin(found: dict[str, list[tuple[str, Mention]]]) -> None:
    """Of the owner's names in two scripts, the alias is the one that is not in the page's."""
    whole = found["name"] + [pair for pair in found["alias"] if " " in pair[0] and pair[1].chance > _LEAST_ALIAS]
    latin = [pair for pair in whole if _is_latin(pair[0])]
    if latin and found["name"] and not _is_latin(found["name"][0][0]):
        found["alias"] += [pair for pair in found["name"] if not _is_latin(pair[0])]
        found["name"] = latin


def _bare(name: str) -> str:
    return " ".join(_NICKNAME.sub(" ", name).split())
