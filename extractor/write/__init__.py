"""Profiles to files, one module a format."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import ExitStack, closing
from importlib import import_module
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Any

from extractor.write.formats import FORMATS, plan_output

if TYPE_CHECKING:
    from extractor.records import Profile


def write_profiles(
    profiles: Profile | Iterable[Profile],
    target: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    table: str | None = None,
    include_text: bool = False,
) -> None:
    """Write one profile or many to a path, or to an open text or binary stream, which is left open.

    The format follows the path's ending unless it is given; a stream gets JSON Lines. `csv` and `parquet` write a
    folder of tables, or one `table`. `include_text` keeps the page's text in JSON Lines.

    If `profiles` raises, what came before it is left as a valid file. A file that was there is replaced only once
    the new one is complete.
    """
    from extractor.write.output import Options, Writer, each_profile, open_file, open_stream

    plan = plan_output(target if isinstance(target, str | os.PathLike) else None, format, table)
    writer_class: type[Writer] = import_module(f"{__name__}.{FORMATS[plan.format][0]}").WRITER
    remaining = each_profile(profiles)
    with ExitStack() as stack:
        if isinstance(target, str | os.PathLike):
            outputs = [(stack.enter_context(open_file(path)), name) for path, name in plan.files.items()]
        else:
            outputs = [(stack.enter_context(open_stream(target)), plan.table)]
        first = list(islice(remaining, 1))  # an input that fails at once leaves no empty file behind
        writers = [
            stack.enter_context(closing(writer_class(out, Options(name, include_text)))) for out, name in outputs
        ]
        for profile in chain(first, remaining):
            for writer in writers:
                writer.add(profile)
