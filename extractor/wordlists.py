"""The word lists in `data/languages`: one TOML file a language, one table a topic."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"


@cache
def _languages() -> dict[str, dict[str, Any]]:
    return {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted((DATA / "languages").glob("*.toml"))}


def by_language(topic: str) -> dict[str, dict[str, Any]]:
    """A topic's table in each language that has it, by language code."""
    return {code: tables[topic] for code, tables in _languages().items() if topic in tables}


def words(topic: str, key: str) -> list[str]:
    """One list of a topic, joined over all languages, because pages mix them."""
    return list(dict.fromkeys(word for table in by_language(topic).values() for word in table.get(key, ())))
