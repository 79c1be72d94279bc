"""A run of the command: pages to workers, records to the output, failures to the report."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from extractor.batch.destination import Destination
from extractor.batch.journal import Journal, Lines
from extractor.batch.notes import digest_of_file
from extractor.batch.pages import Admit, Tally, iter_pages
from extractor.batch.pool import Pool
from extractor.batch.report import Report, say
from extractor.batch.run import Runner, run_in_order
from extractor.batch.task import Job, Outcome
from extractor.batch.walk import STANDARD_INPUT, walk
from extractor.errors import ExtractorError, Failure, InputError, MissingExtraError, UsageError
from extractor.options import Options
from extractor.write.files import draft_of, locked, reporting

ALL_DONE, SOME_FAILED, WRONG_CALL, INTERRUPTED = 0, 1, 2, 130


class Workers(NamedTuple):
    """Where pages are extracted."""

    jobs: int | None
    cluster: str | None
    keys: Path | None


def run_command(paths: Sequence[str], destination: Destination, options: Options, workers: Workers) -> int:
    """The exit status. A wrong call raises instead."""
    run = _Run(paths, destination, options)
    report, tally = run.report, run.tally
    with locked(destination.plan.files):
        destination.refuse_inputs(paths)
        destination.refuse_old_files()
        try:
            with ExitStack() as stack:
                run.run(workers, stack)
            run.report_corrections()
            status = SOME_FAILED if report.failed else ALL_DONE
        except BrokenPipeError:
            _drop_standard_output()
            return SOME_FAILED if report.failed else ALL_DONE
        except KeyboardInterrupt:
            say(f"interrupted{run.advice()}")
            status = INTERRUPTED
        except (UsageError, MissingExtraError):
            raise
        except ExtractorError as error:
            _drop_standard_output()
            say(f"{error}{run.advice() if report.done or tally.resumed else ''}")
            status = SOME_FAILED
    if note := tally.about_own_files():
        say(note)
    # One page in a pipe needs no summary: its record, or its error, says it all.
    lone_file = len(paths) == 1 and destination.name is None and not os.path.isdir(paths[0])  # noqa: PTH112
    if not lone_file or report.done + report.failed + tally.skipped > 1:
        say(report.summary())
    return status


@dataclass
class _Run:
    paths: Sequence[str]
    destination: Destination
    options: Options
    tally: Tally = field(default_factory=Tally)

    def __post_init__(self) -> None:
        self.report = Report(self.tally, self.destination.errors_path)
        self._audit = self.options.corrections.audit() if self.options.corrections else None

    def report_corrections(self) -> None:
        if not self._audit:
            return
        if self.tally.resumed:
            with reporting(self.destination.name), Path(self.destination.name or "").open("rb") as lines:
                for line in lines:
                    self._audit.note(line)
        for message in self._audit.misfits():
            say(message)
        say(self._audit.summary())

    def advice(self) -> str:
        if self.destination.can_resume:
            return "; --resume finishes the run"
        left = next((draft for draft in map(draft_of, self.destination.plan.files) if draft.is_file()), None)
        more = " and the files beside it" if len(self.destination.plan.files) > 1 else ""
        return f"; the pages done so far are in {left}{more}" if left else ""

    def run(self, workers: Workers, stack: ExitStack) -> None:
        destination = self.destination
        job = Job(self.options, as_lines=destination.is_streamed, include_text=destination.include_text)
        journal = None
        if destination.can_resume:
            journal = Journal(Path(destination.name or ""), self._shaping_options(), resume=destination.resume)
            stack.callback(journal.close)
        outcomes = self._outcomes(_runner(job, workers, stack), journal.admit if journal else None, stack)
        records = self._records(outcomes, journal)
        if journal:
            for line in records:
                journal.write(line)
            if self.report.done or self.tally.resumed or self._may_write_nothing():
                journal.finish()
        elif destination.is_streamed:
            lines = Lines.to_file(Path(destination.name)) if destination.name else Lines.to_standard_output()
            stack.callback(lines.close)
            for line in records:
                lines.write(line)
        else:
            self._write_profiles(records)

    def _write_profiles(self, records: Iterator[Any]) -> None:
        from extractor.write.planned import Extras, write_planned, writer_of

        plan = self.destination.plan
        writer_of(plan)  # a missing extra is told before any page is read
        first = next(records, None)
        if first is not None or self._may_write_nothing():
            extras = Extras(self.destination.include_text, self.paths, self.options.registry, self.report.show_merging)
            stream = None if plan.files else sys.stdout.buffer
            write_planned(chain([] if first is None else [first], records), plan, stream, extras)

    def _may_write_nothing(self) -> bool:
        """An empty output must neither replace an old one nor, after failures, be in the way of the next try."""
        if self.destination.force and self.destination.old_files:
            raise InputError(f"{self.destination.name}: left as it was, since no page gave a record")
        return not self.report.failed

    def _shaping_options(self) -> dict[str, Any]:
        return {
            "--min-confidence": float(self.options.min_confidence),
            "--include-text": self.destination.include_text is True,
            "--no-text": self.destination.include_text is False,
            "--text-field": self.options.text_field,
            **{flag: path and digest_of_file(path) for flag, path in self.destination.settings.items()},
        }

    def _outcomes(self, runner: Runner, admit: Admit | None, stack: ExitStack) -> Iterator[Outcome]:
        roots = [STANDARD_INPUT if path == "-" else path for path in dict.fromkeys(self.paths)]
        own_files: list[Path | int] = [1, 2, *self.destination.plan.files]
        report = stack.enter_context(closing(self.report))
        report.forget_earlier_failures()
        if os.isatty(2) and (self.destination.name is not None or not os.isatty(1)):
            report.show_progress(None if "-" in self.paths else walk(roots, own_files))
        items = report.follow(iter_pages(walk(roots, own_files), self.options, self.tally, admit))
        return stack.enter_context(closing(run_in_order(items, runner)))

    def _records(self, outcomes: Iterable[Outcome], journal: Journal | None) -> Iterator[Any]:
        """Lines or profiles, as the job asked. A page counts as done once the writer is back for more."""
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                self.report.page_failed(outcome)
                if journal:
                    journal.give_up()
            else:
                if self._audit:
                    self._audit.note(outcome)
                yield outcome
                self.report.page_done()


def _runner(job: Job, workers: Workers, stack: ExitStack) -> Runner:
    if workers.cluster is None:
        return Pool(job, workers.jobs)
    from extractor.batch.cluster import Cluster, connect

    cluster = Cluster(job, stack.enter_context(connect(workers.cluster, workers.keys)))
    if not cluster.threads():
        say(f"{workers.cluster}: waiting for the cluster's first worker")
    return cluster


def _drop_standard_output() -> None:
    """Or Python would try once more to flush it at exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
