"""Our own records, read back."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from extractor.credentials import holds_credentials, strip_record
from extractor.errors import InputError
from extractor.read.items import iter_items
from extractor.read.limits import MAX_RECORD_BYTES
from extractor.records import SCHEMA_VERSION, Page, Profile


class SavedText(str):
    """A page's text that was saved with its record. The page may be gone, so writing the record again keeps it."""

    __slots__ = ()


def parse_record(record: Mapping[str, Any]) -> Profile:
    """Raises InputError, with the cause alone, for a record that this release cannot read."""
    version = record.get("schema_version")
    if type(version) is not int or version < 1:
        raise InputError(f"not a record of ours: its schema_version is {repr(version)[:40]}")
    if version > SCHEMA_VERSION:
        raise InputError(
            f"the record has schema_version {version}, and this release reads up to {SCHEMA_VERSION}; "
            "upgrade profile-extractor"
        )
    if not record.keys() & {"source", "person"}:
        raise InputError("not a record of ours: it has a schema_version, but no source and no person")
    try:
        profile = Profile.model_validate(record)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"not a valid record: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    return mark_text_as_saved(profile)


def mark_text_as_saved(profile: Profile) -> Profile:
    for holder in text_holders(profile):
        if holder.text is not None:
            holder.text = SavedText(holder.text)
    return profile


def text_holders(profile: Profile) -> list[Profile | Page]:
    return [profile, *profile.pages]


def as_json(profile: Profile) -> str:
    try:
        return profile.model_dump_json()
    except PydanticSerializationError:  # half of a surrogate pair
        return json.dumps(profile.model_dump(), ensure_ascii=False, separators=(",", ":"))


def without_credentials(profile: Profile) -> Profile:
    """The record itself or, if an address in it has a password or a token, a copy without them."""
    if not holds_credentials(as_json(profile)):
        return profile
    clean = Profile.model_validate(strip_record(profile.model_dump()))
    for ours, theirs in zip(text_holders(clean), text_holders(profile), strict=True):
        if isinstance(theirs.text, SavedText):
            ours.text = SavedText(ours.text)
    return clean


def read_profiles(path: str | os.PathLike[str]) -> Iterator[Profile]:
    """The records of a JSON Lines or JSON file that this package wrote, gzipped or not, one at a time."""
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{os.fspath(path)}: {error.strerror}") from None
    with stream:
        for item in iter_items(stream, os.fspath(path), max_bytes=MAX_RECORD_BYTES):
            if item.data is not None and not item.data.strip():
                return
            try:
                if item.record is None:
                    raise item.error or InputError("not a record of ours: it has no schema_version")
                yield parse_record(item.record)
            except InputError as error:
                raise type(error)(f"{item.id}: {error}") from None
