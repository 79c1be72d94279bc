"""The country of an address, as far as it can be told with no registry."""

import re
from functools import cache

from extractor import wordlists
from extractor.values.phrase_table import split_words

# Endings of addresses that are not their country's code. Those sold to anyone say nothing.
_COUNTRY_OF_ENDING = {"edu": "US", "gov": "US", "mil": "US", "uk": "GB", "cat": "ES", "eus": "ES", "gal": "ES"}
_SOLD_TO_ANYONE = ("ai", "io", "me", "co", "cc", "eu", "tv")
_ACADEMIC = ("edu", "ac")
_POSTCODE = re.compile(r"\d+")


def country_of_host(host: str) -> str | None:
    rest, _, ending = host.lower().rpartition(".")
    if ending in _SOLD_TO_ANYONE and rest.rpartition(".")[2] not in _ACADEMIC:
        return None
    return _COUNTRY_OF_ENDING.get(ending) or (ending.upper() if len(ending) == 2 and ending.isalpha() else None)


def _key(name: str) -> str:
    return "".join(split_words(_POSTCODE.sub("", name))).lower()


@cache
def _countries() -> dict[str, str]:
    states = {
        _key(name): "US" for entry in wordlists.words("institutions", "us_states") for name in entry.split(" ", 1)
    }
    listed = (entry.split(" ", 1) for entry in wordlists.words("institutions", "countries"))
    return states | {_key(name): code for code, name in listed}


def country_of_place(place: str) -> str | None:
    """The code of a place that ends in a listed country or an American state: "Leeds, UK", "Boston, MA"."""
    return _countries().get(_key(place.rpartition(",")[2]))
