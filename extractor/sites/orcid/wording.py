"""The labels of an ORCID page in each of its interface languages."""

import json
from functools import cache

from extractor.wordlists import DATA


def plain(label: str) -> str:
    return label.rstrip(":：. ").casefold().replace("’", "'")


@cache
def _languages() -> dict[str, dict[str, str]]:
    languages: dict[str, dict[str, str]] = json.loads((DATA / "orcid.json").read_text("utf-8"))["languages"]
    return languages


@cache
def languages_by_heading() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for code, table in _languages().items():
        for key, spellings in table.items():
            if key.startswith(("heading.", "panel.")):
                for spelling in spellings.split("|"):
                    found.setdefault(plain(spelling), []).append(code)
    return found


class Wording:
    """One language's labels, with the English ones, which stand in wherever a translation is missing."""

    def __init__(self, language: str) -> None:
        self.language = language.partition("-")[0]
        self._spellings: dict[str, tuple[str, ...]] = {}
        self._meanings: dict[str, dict[str, str]] = {}
        for code in dict.fromkeys((language, "en")):
            for key, joined in _languages()[code].items():
                spellings = tuple(map(plain, joined.split("|")))
                self._spellings[key] = self._spellings.get(key, ()) + spellings
                group, _, meaning = key.partition(".")
                for spelling in spellings:
                    self._meanings.setdefault(group, {}).setdefault(spelling, meaning)

    def meaning(self, group: str, label: str) -> str | None:
        """Which of a group's labels this is: the heading "Emploi" is "employment"."""
        return self._meanings[group].get(plain(label))

    def says(self, key: str, label: str) -> bool:
        return plain(label) in self._spellings[key]

    def spellings(self, key: str) -> tuple[str, ...]:
        return self._spellings[key]

    def after(self, key: str, text: str) -> str | None:
        """What follows the label, if the text starts with it."""
        folded = text[:80].lower().replace("’", "'")
        if not folded.startswith(self._spellings[key]):
            return None
        return text[max(len(label) for label in self._spellings[key] if folded.startswith(label)) :]


wording_of = cache(Wording)
