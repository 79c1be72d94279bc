"""The registry's organizations, as material for the lexicon and for generated examples."""

import json
import zipfile
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Organization(NamedTuple):
    names: dict[str, str | None]  # each with its language
    acronyms: list[str]
    types: list[str]
    city: str
    country: str


@cache
def organizations(data: Path) -> list[Organization]:
    with zipfile.ZipFile(data / "training" / "ror-data.zip") as archive:
        records = json.loads(archive.read(next(name for name in archive.namelist() if name.endswith(".json"))))
    found = []
    for record in records:
        place = record["locations"][0]["geonames_details"]
        names = {name["value"]: name["lang"] for name in record["names"] if "acronym" not in name["types"]}
        acronyms = [name["value"] for name in record["names"] if "acronym" in name["types"]]
        found.append(Organization(names, acronyms, record["types"], place["name"], place["country_name"]))
    return found
