"""JSON Lines: the whole record, one line a page, and its JSON Schema."""

import json
import re
from typing import Any

from pydantic_core import PydanticSerializationError

from extractor.records import Profile
from extractor.write.output import Writer, without_surrogates

# JSON allows these bare, but terminals obey them, and some readers end a line at them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def record_line(profile: Profile, *, include_text: bool = False) -> str:
    """One record, with its line ending. It can always be encoded as UTF-8."""
    if not include_text and profile.text is not None:
        profile = profile.model_copy(update={"text": None})
    try:
        line = profile.model_dump_json()
    except PydanticSerializationError:
        line = without_surrogates(json.dumps(profile.model_dump(), ensure_ascii=False, separators=(",", ":")))
    return escape_controls(line) + "\n"


def escape_controls(json_text: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json_text)


def record_schema() -> dict[str, Any]:
    """The JSON Schema of one line."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **Profile.model_json_schema(mode="serialization"),
    }


class JsonLinesWriter(Writer):
    def add(self, profile: Profile) -> None:
        self.output.write(record_line(profile, include_text=self.options.include_text))
        self.output.flush()


WRITER = JsonLinesWriter
