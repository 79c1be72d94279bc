"""Where the command writes, settled and checked before any page is read."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from extractor.batch.walk import ERRORS_ENDING, is_same_file
from extractor.errors import UsageError
from extractor.write.formats import Plan, plan_output

JSON_LINES = "jsonl"


@dataclass(frozen=True)
class Destination:
    name: str | None  # None is standard output
    plan: Plan
    include_text: bool
    resume: bool

    @property
    def errors_path(self) -> Path | None:
        """Beside the output, unless that is a stream, a device or a pipe."""
        if self.name is None or (os.path.exists(self.name) and not _is_stored(self.name)):  # noqa: PTH110
            return None
        path = Path(self.name)
        return Path(f"{path.resolve() if path.name in ('', '..') else path}{ERRORS_ENDING}")

    @property
    def can_resume(self) -> bool:
        return self.plan.format == JSON_LINES and self.errors_path is not None


def choose_destination(
    name: str | None,
    format: str | None,
    table: str | None,
    *,
    include_text: bool,
    resume: bool,
    force: bool,
    inputs: Sequence[str],
) -> Destination:
    if name in ("-", "/dev/stdout"):
        name = None
    if name is None and os.isatty(1):
        if format is None and table is None:
            format = "summary"
        elif format == "parquet":
            raise UsageError("parquet cannot be shown on a terminal: name a file with -o")
    destination = Destination(name, plan_output(name, format, table), include_text, resume)
    if resume and force:
        raise UsageError("--resume keeps an output and --force replaces it: choose one")
    if resume and not destination.can_resume:
        raise UsageError("--resume needs a JSON Lines file, such as -o profiles.jsonl")
    for path in destination.plan.files:
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where it may not look)
            _refuse_an_input(path, inputs)
            if not (force or resume):
                or_resume = ", and --resume finishes it" if destination.can_resume else ""
                raise UsageError(f"{path}: already exists; --force overwrites it{or_resume}")
    return destination


def _is_stored(name: str) -> bool:
    return Path(name).is_file() or Path(name).is_dir()


def _refuse_an_input(path: Path, inputs: Sequence[str]) -> None:
    with suppress(OSError):
        status = path.stat()
        if any(is_same_file(status, 0 if name == "-" else Path(name)) for name in inputs):
            raise UsageError(f"{path}: is an input too, and writing to it would destroy it")
