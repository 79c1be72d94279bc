"""The keys under which an organization can be looked up."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

from extractor.resolve.institutions.terms import (
    Term,
    ordered_key,
    read_terms,
    term_of,
    term_set,
    texts_of,
    unordered_key,
)

_BRACKETED_END = re.compile(r" \([^()]*\)$")
_CAPITALS = re.compile(r"^[A-Z]{3,5}(?= )")


class Form(IntEnum):
    """How a key came from a name, the most telling first."""

    NAME = 0
    ALIAS = 1
    PLACELESS = 2  # "Washington University", without "in St. Louis"
    REORDERED = 3  # "Maryland University"
    INITIALS = 4  # "UC Berkeley"
    ACRONYM = 5
    SHORT = 6  # "Stanford"


def keys_of(record: dict[str, Any], city: set[str], domains: list[str]) -> dict[str, Form]:
    keys: dict[str, Form] = {}
    for key, form in _keys(record, city):
        if key:
            keys[key] = min(form, keys.get(key, form))
    if {"education", "funder"} <= set(record["types"]):
        named = {text for name in record["names"] if "acronym" not in name["types"] for text in texts_of(name["value"])}
        for word in named & {term_of(domain.partition(".")[0]) for domain in domains}:
            keys.setdefault(word, Form.SHORT)  # "Berkeley", of berkeley.edu
    return keys


def _keys(record: dict[str, Any], city: set[str]) -> Iterator[tuple[str, Form]]:
    is_school = "education" in record["types"]
    capitals = {word for name in record["names"] for word in _CAPITALS.findall(name["value"])} if is_school else set()
    for name in record["names"]:
        value: str = name["value"]
        if "acronym" in name["types"] or ("alias" in name["types"] and value.isupper() and " " not in value):
            yield ordered_key(texts_of(value)), Form.ACRONYM
            continue
        form = Form.ALIAS if "alias" in name["types"] else Form.NAME
        bare = _BRACKETED_END.sub("", value)
        if bare != value and "company" not in record["types"]:  # a company's brackets hold only its country
            yield ordered_key(texts_of(value)), form
            # Brackets hold an acronym, which adds nothing, or what tells the name from a namesake's.
            is_acronym = sum(map(str.isupper, value[len(bare) :])) > 1 and " " not in value[len(bare) + 1 :]
            form = Form.ALIAS if is_acronym else Form.PLACELESS
        terms = read_terms(bare)
        texts = [term.text for term in terms]
        yield ordered_key(texts), form
        if len(texts) - len(city) > 1 and set(texts[-len(city) :]) == city and not term_set("kinds").isdisjoint(texts):
            yield ordered_key(texts[: -len(city)]), Form.PLACELESS
        while len(texts) > 1 and texts[-1] in term_set("legal_forms"):
            texts.pop()
            yield ordered_key(texts), Form.ACRONYM if len(texts) == 1 and terms[0].written.isupper() else Form.ALIAS
        if len(texts) > 1 and len(texts[0]) > 1:
            yield unordered_key(texts), Form.REORDERED
        if is_school:
            yield from _shortenings(terms, city, "funder" in record["types"])
            # "ENS Cachan" shows that "École Normale Supérieure Paris-Saclay" is also "ENS Paris-Saclay".
            for word in capitals:
                if len(word) < len(texts) and word.lower() == "".join(text[0] for text in texts[: len(word)]):
                    yield ordered_key([term_of(word), *texts[len(word) :]]), Form.INITIALS


def _shortenings(terms: list[Term], city: set[str], is_prominent: bool) -> Iterator[tuple[str, Form]]:
    texts = [term.text for term in terms]
    kinds = term_set("kinds")
    for cut in range(2, min(len(terms), 5)):
        head, tail = texts[:cut], texts[cut:]
        is_campus = terms[cut].opens or terms[cut].after_break or set(tail) <= city or head[-1] == term_of("technology")
        if is_campus and len(tail) <= 2 and not kinds.isdisjoint(head) and kinds.isdisjoint(tail):
            yield ordered_key([term_of("".join(text[0] for text in head)), *tail]), Form.INITIALS
    # Only a well-known university goes by its bare name. Those are the ones that the registry lists as funders.
    rest = [text for text in texts if text not in (term_of("university"), term_of("institute"))]
    if is_prominent and 1 <= len(rest) == len(texts) - 1 <= 3:
        yield ordered_key(rest), Form.SHORT
