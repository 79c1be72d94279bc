"""From profiles to the writers of a plan, by way of merging."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from extractor.errors import OutputError
from extractor.people.crowd import Crowd, Progress
from extractor.people.given import rename_pages, with_unique_ids
from extractor.people.merge import merge_pages
from extractor.records import Profile
from extractor.write.files import drafts
from extractor.write.formats import FORMATS, JSON_LINES, PASSED_ON, RECORD_FORMATS, Plan
from extractor.write.output import Options, Output, Writer, open_stream
from extractor.write.shown import shown_ids

if TYPE_CHECKING:
    from extractor.resolve.institutions import Registry


class Extras(NamedTuple):
    include_text: bool | None = None
    inputs: Collection[str] = ()  # the files and folders that were named
    registry: Registry | None = None
    progress: Progress | None = None


def writer_of(plan: Plan) -> type[Writer]:
    writer_class: type[Writer] = import_module(f"{__package__}.{FORMATS[plan.format][0]}").WRITER
    return writer_class


def write_planned(profiles: Iterable[Profile], plan: Plan, stream: Any, extras: Extras) -> None:
    """To the plan's files, which the caller has locked, or else to the stream."""
    writer_class = writer_of(plan)
    remaining = iter(profiles)
    with ExitStack() as stack:
        if plan.files:
            files = stack.enter_context(drafts(plan.files, may_grow=plan.format == JSON_LINES and not plan.merge))
            outputs = [
                (Output(file, str(path)), plan.files[path]) for file, path in zip(files, plan.files, strict=True)
            ]
        else:
            outputs = [(stack.enter_context(open_stream(stream)), plan.table)]
        remaining = chain(list(islice(remaining, 1)), remaining)  # an input that fails at once leaves no draft behind
        writers = [
            stack.enter_context(closing(writer_class(output, Options(table, extras.include_text))))
            for output, table in outputs
        ]
        if plan.merge or plan.format in PASSED_ON:
            _write_gathered(remaining, writers, plan, extras)
        else:
            for profile in remaining if plan.format in RECORD_FORMATS else with_unique_ids(remaining):
                for writer in writers:
                    writer.add(profile)


def _write_gathered(profiles: Iterator[Profile], writers: Sequence[Writer], plan: Plan, extras: Extras) -> None:
    with closing(Crowd()) as crowd:
        try:
            for profile in profiles:
                crowd.add(profile)
        except OutputError:
            raise
        except BaseException:
            _write_crowd(crowd, writers, plan, extras)  # so that the pages done so far are not lost
            raise
        _write_crowd(crowd, writers, plan, extras)


def _write_crowd(crowd: Crowd, writers: Sequence[Writer], plan: Plan, extras: Extras) -> None:
    shown = shown_ids(crowd.ids(), extras.inputs) if plan.format in PASSED_ON else None
    for pages in crowd.people(extras.progress) if plan.merge else ([page] for page in crowd.pages()):
        is_drawn = plan.merge and writers[0].draws_pages
        record = pages[0]
        if plan.merge:
            record = merge_pages([page.model_copy(deep=True) for page in pages] if is_drawn else pages, extras.registry)
        if shown:
            for each in [record, *pages] if is_drawn else [record]:
                rename_pages(each, shown.__getitem__)
        for writer in writers:
            if is_drawn:
                writer.add_person(record, pages)
            else:
                writer.add(record)
