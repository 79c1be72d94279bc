"""Where the command writes, settled and checked before any page is read."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from extractor.batch.earlier import id_of
from extractor.batch.notes import STREAM, digest, read_notes
from extractor.batch.walk import ERRORS_ENDING, every_file
from extractor.errors import InputError, UsageError
from extractor.ledger import Ledger
from extractor.people.given import sources_of
from extractor.read.files import file_id
from extractor.read.saved import read_profiles
from extractor.write.files import draft_of, is_same_file, is_stored
from extractor.write.formats import JSON_LINES, Plan, plan_output
from extractor.write.own import RECORDS, own_kind

_REPEAT = re.compile(r"#\d+$")
_WITHIN_FILE = re.compile(r"(?::[^:]*)?(?:#\d+)?$")


@dataclass(frozen=True)
class Destination:
    name: str | None  # None is standard output
    plan: Plan
    include_text: bool | None
    resume: bool
    force: bool
    settings: dict[str, Path | None]  # the files that options name, by their flags

    @property
    def errors_path(self) -> Path | None:
        """Beside the output, unless that is a stream, a device or a pipe."""
        if self.name is None or not is_stored(path := Path(self.name)):
            return None
        return Path(f"{path.resolve() if path.name in ('', '..') else path}{ERRORS_ENDING}")

    @property
    def is_streamed(self) -> bool:
        """Whether each page's record is written as it comes, as a line."""
        return self.plan.format == JSON_LINES and not self.plan.merge

    @property
    def can_resume(self) -> bool:
        return self.is_streamed and self.errors_path is not None

    @property
    def old_files(self) -> list[Path]:
        return [path for path in self.plan.files if os.path.isfile(path)]  # noqa: PTH113 (Path.is_file may raise)

    def refuse_old_files(self) -> None:
        if not (self.force or self.resume) and (old := self.old_files):
            or_resume = ", and --resume finishes it" if self.can_resume else ""
            raise UsageError(f"{old[0]}: already exists; --force overwrites it{or_resume}")

    def refuse_inputs(self, inputs: Sequence[str]) -> None:
        settings = filter(None, self.settings.values())
        outputs: list[Path | int] = [*self.plan.files] or [1]
        beside = [*map(draft_of, self.plan.files), *filter(None, [self.errors_path])]
        named: list[str | Path | int] = [*(0 if name == "-" else name for name in inputs), *settings]
        folders = [name for name in inputs if os.path.isdir(name)]  # noqa: PTH112
        for output in outputs + beside:
            try:
                status = os.stat(output)  # noqa: PTH116 (may be a file descriptor)
            except OSError:
                continue
            if stat.S_ISREG(status.st_mode) and (
                any(is_same_file(status, name) for name in named)
                or (output in outputs and status.st_size and not self.resume and _is_input(output, status, folders))
            ):
                name = "standard output" if isinstance(output, int) else output
                raise UsageError(f"{name}: is an input too, and writing to it would destroy it")


def choose_destination(
    name: str | None,
    format: str | None,
    table: str | None,
    *,
    merge: bool | None,
    include_text: bool | None,
    resume: bool,
    force: bool,
    settings: dict[str, Path | None],
) -> Destination:
    if name in ("-", "/dev/stdout"):
        name = None
    if name is None and os.isatty(1):
        if format is None and table is None:
            format = "summary"
        elif format in ("parquet", "xlsx"):
            raise UsageError(f"{format} cannot be shown on a terminal: name a file with -o")
    destination = Destination(name, plan_output(name, format, table, merge), include_text, resume, force, settings)
    if resume and force:
        raise UsageError("--resume keeps an output and --force replaces it: choose one")
    if resume and merge:
        raise UsageError("--resume cannot add to merged records: finish the pages' records, then convert with --merge")
    if resume and not destination.can_resume:
        raise UsageError("--resume needs a JSON Lines file, such as -o profiles.jsonl")
    return destination


def _is_input(output: Path | int, status: os.stat_result, folders: Sequence[str]) -> bool:
    """Whether a file lies in an input folder, and is more than an earlier output of the same inputs."""
    if isinstance(output, Path) and own_kind(output) not in (None, RECORDS):
        return False
    path = next((path for path in _files_in(folders) if is_same_file(status, path)), None)
    if path is None:
        return False
    if kind := own_kind(path):
        # Standard output is added to, so its records are safe.
        return kind == RECORDS and isinstance(output, Path) and not _is_made_from(output, folders)
    return True


def _files_in(folders: Sequence[str]) -> Iterator[str]:
    with closing(Ledger()) as visited:
        for folder in folders:
            yield from (found.path for found in every_file(folder, visited) if not found.skipped and not found.error)


def _is_made_from(output: Path, folders: Sequence[str]) -> bool:
    """Whether all the records of a file are of pages in these folders, or are in other files of records there."""
    status = output.stat()
    with closing(Ledger()) as foreign, closing(Ledger()) as elsewhere:
        for name in _foreign_pages(output, folders):
            foreign.add(name)
        if next(iter(foreign), None) is None:
            return True
        for path in _files_in(folders):
            if not is_same_file(status, path) and own_kind(path) == RECORDS:
                for name, _ in _pages_of(Path(path)):
                    elsewhere.add(name)
        return all(name in elsewhere or _REPEAT.sub("", name) in elsewhere for name in foreign)


def _foreign_pages(output: Path, folders: Sequence[str]) -> Iterator[str]:
    """The notes say where a page lay. Failing them, ids are taken for paths if one of them leads to a file."""
    roots = tuple(os.path.join(file_id(os.path.realpath(folder)), "") for folder in folders)  # noqa: PTH118

    def is_here(path: str) -> bool:
        """The file may be a link to some other place."""
        return "\0" not in path and os.path.join(os.path.realpath(Path(path).parent), "").startswith(roots)  # noqa: PTH118

    with closing(Ledger()) as ours, closing(Ledger()) as theirs, closing(Ledger()) as gone:
        for note in read_notes(output):
            if note.origin.file.startswith(roots):
                ours.add(note.line)
            elif note.origin.file == STREAM or os.path.exists(note.origin.file):  # noqa: PTH110 (or else it has moved)
                theirs.add(note.line)
        ids_lead_here = False
        for name, line in _pages_of(output):
            files = [file for file in (name, _WITHIN_FILE.sub("", name, count=1)) if is_here(file)]
            if line in ours:
                ids_lead_here = True
            elif not files or (line in theirs and not any(map(os.path.islink, files))):
                yield name
            elif any(map(os.path.isfile, files)):
                ids_lead_here = True
            else:
                gone.add(name)
        if not ids_lead_here:
            yield from gone


def _pages_of(path: Path) -> Iterator[tuple[str, str]]:
    """The id of each page in a file of records, and the digest of its line."""
    with path.open("rb") as lines:
        first = lines.readline()
        if id_of(first) is not None and b'"pages":[{' not in first:
            lines.seek(0)
            yield from ((name, digest(line)) for line in lines if (name := id_of(line)) is not None)
            return
    with suppress(InputError):
        for profile in read_profiles(path):
            yield from ((page.id, "") for page in sources_of(profile))
