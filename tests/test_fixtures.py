"""Each page in fixtures/pages gives the facts in the file of the same name in fixtures/records."""

import json
from pathlib import Path

import pytest

from extractor import extract_file

FIXTURES = Path(__file__).parents[1] / "fixtures"
# What changes with every training or release, or is checked by the property tests.
UNCOMPARED = {"confidence", "evidence", "sections", "text", "sha256", "extractor_version", "message"}


def facts(value):
    """A record without its empty values."""
    if isinstance(value, list):
        return [facts(item) for item in value]
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if key not in UNCOMPARED and (kept := facts(item))}
    return value


def facts_of(page):
    profile = extract_file(page)
    profile.source.id = page.name
    return facts(profile.model_dump(mode="json"))


@pytest.mark.parametrize("page", sorted((FIXTURES / "pages").iterdir()), ids=lambda page: page.name)
def test_page_gives_its_record(page):
    assert facts_of(page) == json.loads((FIXTURES / "records" / f"{page.stem}.json").read_text("utf-8"))
