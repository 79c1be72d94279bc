"""Count how words are used: as given and family names, in lower case, and in the names of organizations."""

import gzip
import importlib
import math
import pkgutil
import re
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import regex
from faker.providers import lorem, person
from sklearn.linear_model import LogisticRegression
from spacy.strings import StringStore
from spacy.vectors import Vectors

from extractor import wordlists
from extractor.nlp.lexicon import word_key
from extractor.nlp.usage import USAGE_FILE, Usage
from extractor.values.names import fold_name
from training.organizations import organizations

# A word on fewer pages says more about one page's owner than about the word.
MIN_PAGES = 3
FOREIGN_LOCALES = ("de_DE", "es_ES", "fr_FR", "it_IT")
NAME = r"\p{Lu}\p{Ll}+"
WORD = regex.compile(r"(?<![\w@./-])\p{L}{2,}(?![\w@/]|\.\w)")
FULL_NAME = rf"({NAME})(?: \p{{Lu}}\.)? ({NAME})"
AFTER_INITIALS = regex.compile(rf"(?:, |and )(?:\p{{Lu}}\.[ -]?){{1,3}}({NAME})(?=,| and )")
BEFORE_INITIALS = regex.compile(rf"(?:\., |and |& )({NAME}), \p{{Lu}}\.")
WITH_MIDDLE_INITIAL = regex.compile(rf"(?:, |and |Dr\. )({NAME}) \p{{Lu}}\. ({NAME})(?=,| and | is )")
LIST_OF_NAMES = regex.compile(rf"(?:{FULL_NAME} ?, ){{2,20}}(?:and )?{FULL_NAME}(?= ?[.,:] )")


def _references(data: Path) -> Iterator[str]:
    """The author lists of the public references."""
    for path in sorted((data / "training").glob("anystyle-*.xml.gz")):
        yield from re.findall(r"<(?:author|editor)>(.*?)</", gzip.decompress(path.read_bytes()).decode())
    with tarfile.open(data / "training" / "grobid-citation.tar.gz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            yield from re.findall(
                r"<(?:author|editor)>(.*?)</", archive.extractfile(member).read().decode(errors="replace")
            )


def _names_in_authors(authors: str) -> tuple[set[str], set[str]]:
    given = set()
    family = set(regex.findall(rf"\b({NAME}),? \p{{Lu}}{{1,2}}\b(?!\.? {NAME})", authors))
    family.update(regex.findall(rf"\b\p{{Lu}}\. ?({NAME})\b", authors))
    for first, last in regex.findall(rf"(?:^|, |and ){FULL_NAME}(?=[,.]| and|$)", authors):
        given.add(first)
        family.add(last)
    for last, first in regex.findall(rf"^({NAME}), ({NAME})(?: \p{{Lu}})?[.,]", authors):
        given.add(first)
        family.add(last)
    return given, family


def _names_on_page(text: str) -> tuple[set[str], set[str]]:
    pairs = WITH_MIDDLE_INITIAL.findall(text)
    lower = set(text.split())
    for match in LIST_OF_NAMES.finditer(text):
        listed = list(zip(match.captures(1) + match.captures(3), match.captures(2) + match.captures(4), strict=True))
        # Lists of topics have the same shape, but their words are also written in lower case.
        if not any(word.lower() in lower for pair in listed for word in pair):
            pairs += listed
    family = {*AFTER_INITIALS.findall(text), *BEFORE_INITIALS.findall(text)}
    return {first for first, _ in pairs}, family | {last for _, last in pairs}


def listed_names(kind: str) -> list[list[str]]:
    """Faker's given ("first") or family ("last") names in Latin letters, for each of its locales that has both."""
    lists = []
    for locale in pkgutil.iter_modules(person.__path__):
        provider = importlib.import_module(f"{person.__name__}.{locale.name}").Provider
        found = {}
        for part in ("first", "last"):
            tables = [table for key, table in vars(provider).items() if re.match(f"{part}_(romanized_)?names", key)]
            names = {name for table in tables if not isinstance(table, property) for name in table}
            found[part] = sorted(
                name for name in names if regex.fullmatch(r"[\p{Latin}&&\p{Lu}][\p{Latin}-]+", name, regex.V1)
            )
        if min(map(len, found.values())) > 10:
            lists.append(found[kind])
    return lists


def _everyday_words() -> set[str]:
    """Common words of the languages that the scraped pages lack."""
    providers = [importlib.import_module(f"{lorem.__name__}.{locale}").Provider for locale in FOREIGN_LOCALES]
    words = {word for provider in providers for word in provider.word_list}
    for topic in ("person", "contact", "language", "ranks", "degrees"):
        for code, table in wordlists.by_language(topic).items():
            words.update(WORD.findall(str(list(table.values()))) if code != "en" else ())
    return {word for word in words if word.islower() and len(word) > 3}


def _judged_by_vector(english_model: Path, counts: dict[str, Counter]) -> dict[str, int]:
    """How much each capitalised word's vector is like those of the words that were counted as names."""
    strings = StringStore().from_disk(english_model / "vocab" / "strings.json")
    vectors = Vectors(strings=strings).from_disk(english_model / "vocab", exclude=["strings"])
    rows = {}
    for key, row in sorted(vectors.key2row.items(), key=lambda item: item[1]):
        if key in strings and regex.fullmatch(NAME, strings[key]):
            rows.setdefault(fold_name(strings[key]), row)
    table = np.asarray(vectors.data)[list(rows.values())]
    table /= np.linalg.norm(table, axis=1, keepdims=True).clip(1e-6)
    named = np.array([counts["given"][word] + counts["family"][word] for word in rows])
    other = np.array([counts["lower"][word] + counts["organization"][word] // 3 for word in rows])
    known = ((named > 0) & (other <= named)) | ((named == 0) & (other > 1))
    judge = LogisticRegression(C=10, max_iter=300).fit(table[known], named[known] > 0)
    levels = 1 + np.searchsorted([0.03, 0.2, 0.6, 0.92], judge.predict_proba(table)[:, 1])
    return dict(zip(rows, levels.tolist(), strict=True))


def _scaled(count: int) -> int:
    return int(math.log(count + 0.5, 3)) + 1 if count else 0


def build_usage(data: Path, out: Path, english_model: Path) -> None:
    """`english_model` is the folder of spaCy's en_core_web_lg."""
    counts = {use: Counter() for use in Usage._fields[:-1]}

    def count(use: str, words: set[str] | list[str]) -> None:
        counts[use].update({fold_name(word) for word in words})

    for path in sorted((data / "pages" / "flat").iterdir()):
        text = path.read_text("utf-8", "replace")
        words = set(WORD.findall(text))
        count("lower", [word for word in words if word.islower()])
        count("capital", [word for word in words if word[0].isupper()])
        for use, names in zip(("given", "family"), _names_on_page(text), strict=True):
            count(use, names)
    for authors in sorted(set(_references(data))):
        for use, names in zip(("given", "family"), _names_in_authors(authors), strict=True):
            count(use, names)
    for use, kind in (("given", "first"), ("family", "last")):
        for names in listed_names(kind):
            count(use, names)
    for _ in range(MIN_PAGES):
        count("lower", _everyday_words())
    for organization in organizations(data):
        count("organization", WORD.findall(" ".join([*organization.names, organization.city, organization.country])))
    for use in ("lower", "capital", "organization"):
        counts[use] = Counter({word: n for word, n in counts[use].items() if n >= MIN_PAGES})
    judged = _judged_by_vector(english_model, counts)
    rows = {
        word_key(word): [*(_scaled(count[word]) for count in counts.values()), judged.get(word, 0)]
        for word in sorted(set(judged).union(*counts.values()))
    }
    keys = sorted(rows)
    # Differences between keys, and columns rather than rows, compress better.
    steps, usages = np.diff(keys, prepend=0).astype(np.uint32), np.array([rows[key] for key in keys], np.uint8)
    np.savez_compressed(out / USAGE_FILE, steps=steps, usages=np.ascontiguousarray(usages.T))
