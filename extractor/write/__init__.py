"""Profiles to files, one module a format."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, Any

from extractor.write.formats import plan_output

if TYPE_CHECKING:
    from extractor.records import Profile


def write_profiles(
    profiles: Profile | Iterable[Profile],
    target: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    table: str | None = None,
    merge: bool | None = None,
    include_text: bool | None = None,
) -> None:
    """Write one profile or many to a path, or to an open text or binary stream, which is left open.

    The format follows the path's ending unless it is given; a stream gets JSON Lines. `csv` and `parquet` write a
    folder of tables, or one `table`. What is made for counting has one record a person unless `merge` is False, and
    JSON has one a page unless it is True. `include_text` keeps the page's text in JSON, or leaves it out; by default
    only text that was saved before is kept.

    A file takes its name once it is whole. If `profiles` raises, what came before is left in `NAME.partial`.
    """
    from extractor.people.given import each_profile, with_telling_id
    from extractor.write.files import locked
    from extractor.write.formats import RECORD_FORMATS
    from extractor.write.planned import Extras, write_planned

    is_path = isinstance(target, str | os.PathLike)
    plan = plan_output(target if isinstance(target, str | os.PathLike) else None, format, table, merge)
    records = each_profile(profiles)
    if plan.merge or plan.format not in RECORD_FORMATS:
        records = map(with_telling_id, records)
    with locked(plan.files):
        write_planned(records, plan, None if is_path else target, Extras(include_text))
