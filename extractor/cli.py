"""The command: its arguments, its messages and its exit status."""

import json
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from extractor.errors import ExtractorError, OutputError, UsageError
from extractor.options import TIMEOUT, Options, require_count
from extractor.read.limits import MAX_BYTES, MAX_CHARS
from extractor.version import __version__
from extractor.write.formats import FORMATS, TABLES

CANNOT_WRITE, WRONG_CALL = 1, 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _option(metavar: str | None, description: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=description, **more)


def _require_standard_output() -> None:
    if sys.stdout is None:
        raise OutputError("standard output: cannot write: it is closed")


def _print_version(asked: bool) -> None:
    if asked:
        _require_standard_output()
        print(f"profile-extractor {__version__}")
        raise typer.Exit


def _print_schema(asked: bool) -> None:
    if asked:
        from extractor.write.jsonl import record_schema

        _require_standard_output()
        print(json.dumps(record_schema(), indent=2))
        raise typer.Exit


@app.command(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit status: 0 all pages done, 1 some failed, 2 a wrong call.",
)
def extractor(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATH",
            help="Files and folders of pages (text, Markdown, HTML, PDF, Word and more), of crawls (JSON Lines, WARC, "
            "tables, archives) or of saved records. None, or -, reads standard input.",
            show_default=False,
        ),
    ] = None,
    output: Annotated[
        str | None, _option("NAME", "Write to this file or folder; its ending picks the format.", "--output", "-o")
    ] = None,
    format: Annotated[str | None, _option("FORMAT", f"One of: {', '.join(FORMATS)}.", "--format")] = None,
    table: Annotated[str | None, _option("TABLE", f"Write one table: {', '.join(TABLES)}.", "--table")] = None,
    merge: Annotated[
        bool | None,
        _option(
            None,
            "One record a person, or one a page. By default, JSON and the summary go by page, and the rest by person.",
            "--merge/--no-merge",
            show_default=False,
        ),
    ] = None,
    include_text: Annotated[
        bool | None,
        _option(
            None,
            "Keep each page's text in its record, or leave out even the text of saved records.",
            "--include-text/--no-text",
            show_default=False,
        ),
    ] = None,
    resume: Annotated[bool, _option(None, "Finish an interrupted JSON Lines output.", "--resume")] = False,
    force: Annotated[bool, _option(None, "Overwrite an existing output.", "--force")] = False,
    text_field: Annotated[
        str | None, _option("NAME", "The field of JSON Lines, or the column, that holds the page.")
    ] = None,
    min_confidence: Annotated[
        float, _option("0..1", "Leave out entries of lower confidence.", show_default=False)
    ] = 0.0,
    ror: Annotated[Path | None, _option("FILE", "Link institutions to this ROR data dump.")] = None,
    aliases: Annotated[Path | None, _option("FILE", "A CSV file of further spellings, for --ror.")] = None,
    corrections: Annotated[Path | None, _option("FILE", "Apply the corrections that the review page saved.")] = None,
    jobs: Annotated[
        int | None, _option("N", "Worker processes; by default, one a usable core.", "--jobs", "-j")
    ] = None,
    cluster: Annotated[str | None, _option("ADDRESS", "Run on a Dask cluster, such as tls://host:8786.")] = None,
    cluster_keys: Annotated[Path | None, _option("FOLDER", "The cluster's cert.pem and key.pem.")] = None,
    max_bytes: Annotated[int, _option("N", "Limit on a page's bytes, unpacked.")] = MAX_BYTES,
    max_chars: Annotated[int, _option("N", "Limit on a page's characters.")] = MAX_CHARS,
    timeout: Annotated[float, _option("SECONDS", "Limit on a page's time.")] = TIMEOUT,
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the record's JSON Schema.", callback=_print_schema, is_eager=True)
    ] = False,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Turn researchers' homepages, ORCID records and CVs into structured records, offline."""
    from extractor.batch.command import Workers, run_command
    from extractor.batch.destination import choose_destination
    from extractor.batch.report import say
    from extractor.page import load_corrections

    if not paths and os.isatty(0):
        raise UsageError("name a file or folder, or pipe a page in; see extractor --help")
    if cluster is not None and jobs is not None:
        raise UsageError("--jobs is for this machine; with --cluster, the cluster's workers set the number")
    if cluster_keys is not None and cluster is None:
        raise UsageError("--cluster-keys needs --cluster")
    try:
        if jobs is not None:
            require_count("jobs", jobs)
        options = Options(
            min_confidence=min_confidence,
            max_bytes=max_bytes,
            max_chars=max_chars,
            timeout=timeout,
            text_field=text_field,
        )
    except UsageError as error:
        name, _, rest = str(error).partition(" ")
        raise UsageError(f"--{name.replace('_', '-')} {rest}") from None
    paths = paths or ["-"]
    settings = {"--ror": ror, "--aliases": aliases, "--corrections": corrections}
    destination = choose_destination(
        output, format, table, merge=merge, include_text=include_text, resume=resume, force=force, settings=settings
    )
    if destination.name is None:
        _require_standard_output()
    if "-" in paths and sys.stdin is None:
        raise UsageError("standard input is closed; name a file or folder")
    if output and len(destination.plan.files) > 1 and output.endswith(f".{destination.plan.format}"):
        say(f"{output}: will be a folder of tables; for one file, add --table people or another table")
    options = replace(options, corrections=load_corrections(corrections))
    raise typer.Exit(
        run_command(paths, destination, _with_registry(options, ror, aliases), Workers(jobs, cluster, cluster_keys))
    )


def _with_registry(options: Options, ror: Path | None, aliases: Path | None) -> Options:
    if ror is None:
        if aliases is not None:
            raise UsageError("--aliases needs --ror")
        return options
    from extractor.resolve.institutions import Registry

    return replace(options, registry=Registry.load(ror, aliases))


def main() -> None:
    # A job scheduler's polite kill ends a run as cleanly as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The next file to be opened would take the place of a closed standard stream.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    try:
        app(prog_name="extractor")
    except ExtractorError as error:  # raised before the run began, or about the call itself
        from extractor.batch.report import say

        say(str(error))
        sys.exit(CANNOT_WRITE if isinstance(error, OutputError) else WRONG_CALL)
