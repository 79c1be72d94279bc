"""JSON Lines: the whole record, one line a page, and its JSON Schema."""

import re
from typing import Any, TypeVar

from extractor.read.saved import SavedText, as_json
from extractor.records import Page, Profile
from extractor.write.output import Writer, without_surrogates

Holder = TypeVar("Holder", Profile, Page)

# JSON allows these bare, but terminals obey them, and some readers end a line at them.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def record_line(profile: Profile, *, include_text: bool | None = None) -> str:
    """One record, with its line ending. It can always be encoded as UTF-8. By default only saved text is kept."""
    if not include_text:
        profile = _without_text(profile, keep_saved=include_text is None)
        profile.pages = [_without_text(page, keep_saved=include_text is None) for page in profile.pages]
    return escape_controls(without_surrogates(as_json(profile))) + "\n"


def _without_text(holder: Holder, *, keep_saved: bool) -> Holder:
    return holder.model_copy(update={} if keep_saved and isinstance(holder.text, SavedText) else {"text": None})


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
