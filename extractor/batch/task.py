"""What a worker is asked for, and what it gives back."""

import os
from dataclasses import dataclass, field
from typing import TypeAlias

from extractor.errors import Failure
from extractor.options import Options
from extractor.page import failure, profile_of
from extractor.read.items import Item
from extractor.records import Profile
from extractor.write.jsonl import record_line


@dataclass(frozen=True)
class Job:
    """What a run asks of every page."""

    options: Options
    # Records as ready lines of JSON, which spares the one process that writes for all the workers.
    as_lines: bool = False
    include_text: bool | None = None
    key: str = field(default_factory=lambda: os.urandom(16).hex())


Outcome: TypeAlias = Profile | bytes | Failure


def run_item(item: Item, job: Job) -> Outcome:
    try:
        return as_asked(profile_of(item, job.options), job)
    except Exception as error:
        return failure(item.id, error)


def as_asked(profile: Profile, job: Job) -> Profile | bytes:
    return record_line(profile, include_text=job.include_text).encode() if job.as_lines else profile
