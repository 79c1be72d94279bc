"""A run of the command: pages to workers, records to the output, failures to the report."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from extractor.batch.destination import JSON_LINES, Destination
from extractor.batch.journal import Journal
from extractor.batch.ledger import Ledger
from extractor.batch.lone import run_here_or_in_workers
from extractor.batch.pages import Tally, iter_pages
from extractor.batch.pool import Pool
from extractor.batch.report import Report, say
from extractor.batch.run import Runner, run_in_order
from extractor.batch.task import Failure, Job, Outcome
from extractor.batch.walk import STANDARD_INPUT, walk
from extractor.errors import ExtractorError, MissingExtraError, UsageError
from extractor.options import Options
from extractor.write import write_profiles

ALL_DONE, SOME_FAILED, WRONG_CALL, INTERRUPTED = 0, 1, 2, 130


def run_command(
    paths: Sequence[str], destination: Destination, options: Options, jobs: int | None, cluster: str | None
) -> int:
    """The exit status. A wrong call raises instead."""
    tally = Tally()
    report = Report(tally, destination.errors_path)
    advice = "; --resume finishes the run" if destination.can_resume else ""
    try:
        _run(paths, destination, options, jobs, cluster, tally, report)
        status = SOME_FAILED if report.failed else ALL_DONE
    except BrokenPipeError:
        _drop_standard_output()
        return SOME_FAILED if report.failed else ALL_DONE
    except KeyboardInterrupt:
        say(f"interrupted{advice}")
        status = INTERRUPTED
    except (UsageError, MissingExtraError):
        raise
    except ExtractorError as error:
        _drop_standard_output()
        say(f"{error}{advice if report.done or tally.resumed else ''}")
        status = SOME_FAILED
    # One page in a pipe needs no summary: its record, or its error, says it all.
    lone_file = len(paths) == 1 and destination.name is None and not os.path.isdir(paths[0])  # noqa: PTH112
    if not lone_file or report.done + report.failed + tally.skipped > 1:
        say(report.summary())
    return status


def _run(
    paths: Sequence[str],
    destination: Destination,
    options: Options,
    jobs: int | None,
    cluster: str | None,
    tally: Tally,
    report: Report,
) -> None:
    plan = destination.plan
    roots = [STANDARD_INPUT if path == "-" else path for path in dict.fromkeys(paths)]
    own_files: list[Path | int] = [1, 2, *plan.files]
    job = Job(options, as_lines=plan.format == JSON_LINES, include_text=destination.include_text)
    with ExitStack() as stack:
        runner = _runner(job, jobs, cluster, stack)
        done = stack.enter_context(closing(Ledger()))
        # A mistyped input must neither destroy an output nor leave an empty one in the way of the next try.
        has_input = any(path == "-" or os.path.exists(path) for path in paths)  # noqa: PTH110
        journal = stack.enter_context(closing(_journal(destination, done))) if job.as_lines and has_input else None
        stack.enter_context(closing(report))
        report.forget_earlier_failures()
        if os.isatty(2) and (destination.name is not None or not os.isatty(1)):
            report.show_progress(None if "-" in paths else walk(roots, own_files))
        items = report.follow(iter_pages(walk(roots, own_files), options, tally, done))
        outcomes = run_here_or_in_workers(items, job, runner) if cluster is None else run_in_order(items, runner)
        records = _records(stack.enter_context(closing(outcomes)), report)
        if journal is not None:
            for line in records:
                journal.write(line)
        elif has_input:
            write_profiles(records, destination.name or sys.stdout.buffer, format=plan.format, table=plan.table)
        else:
            list(records)  # failures alone, which go to the report


def _runner(job: Job, jobs: int | None, address: str | None, stack: ExitStack) -> Runner:
    if address is None:
        return Pool(job, jobs)
    from extractor.batch.cluster import Cluster, connect

    cluster = Cluster(job, stack.enter_context(connect(address)))
    if not cluster.threads():
        say(f"{address}: waiting for the cluster's first worker")
    return cluster


def _journal(destination: Destination, done: Ledger) -> Journal:
    if destination.name is None:
        return Journal.to_standard_output()
    path = Path(destination.name)
    return Journal.resume(path, done) if destination.resume else Journal.create(path)


def _records(outcomes: Iterable[Outcome], report: Report) -> Iterator[Any]:
    """Lines or profiles, as the job asked. A page counts as done once the writer is back for more."""
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            report.page_failed(outcome)
        else:
            yield outcome
            report.page_done()


def _drop_standard_output() -> None:
    """Or Python would try once more to flush it at exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
