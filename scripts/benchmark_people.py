"""Merging: how rightly it tells people apart, and what it costs on many records."""

import csv
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmark_tools import COMMAND, Result, Setup, run
from extractor import Profile, extract_many, merge_profiles, write_profiles
from extractor.resolve.complete import complete

OWN_KINDS = ("homepage", "cv", "publications")
RECORDS = 300_000
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def sites(setup: Setup) -> Iterator[Result]:
    corpus = setup.data / "corpus" / "dev-sites"
    folders = sorted(corpus.glob("*/pages"))
    with tempfile.TemporaryDirectory() as scratch:
        records = Path(scratch, "merged.jsonl")
        subprocess.run([*COMMAND, *folders, "--merge", "-j", "1", "-o", records], capture_output=True, check=False)
        scorer = [sys.executable, setup.data / "tools" / "score", corpus, "--form", "pages", "--json"]
        table = subprocess.run([*scorer, "--records", records], capture_output=True, check=True).stdout
        named = [record["source"]["id"] for record in map(json.loads, records.open("rb")) if record["person"]["name"]]
    core = json.loads(table)["all"]["CORE"]
    yield Result(f"CORE of the {len(folders)} dev sites: {core:.3f}", "0.92 or more", core >= 0.92)
    single = sum(sum(Path(name).is_relative_to(folder) for name in named) == 1 for folder in folders)
    yield Result(f"{single} of {len(folders)} sites give exactly one named record", "all", single == len(folders))


def own_pages(setup: Setup) -> dict[Path, str]:
    """Each page of a personal site, and its repository, which as a rule is one person's."""
    with (setup.data / "pages" / "people-sources.tsv").open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["kind"].split()[0] in OWN_KINDS]
    return {setup.data / "pages/people" / row["repo"].replace("/", "+") / row["path"]: row["repo"] for row in rows}


def grouped(profiles: list[Profile], owner_of: dict[str, str]) -> tuple[list[str], list[set[str]], list[str]]:
    """The owners who have several named records, the sets of owners who share one, and those with a page left over."""
    named, every = defaultdict(int), defaultdict(int)
    mixed = []
    for person in merge_profiles(profiles):
        owners = {owner_of[page.id] for page in person.pages}
        mixed += [owners] * (len(owners) > 1)
        for owner in owners:
            named[owner] += bool(person.person.name)
            every[owner] += 1
    return [owner for owner in named if named[owner] > 1], mixed, [owner for owner in every if every[owner] > 1]


def one_folder(setup: Setup) -> Iterator[Result]:
    pages = own_pages(setup)
    profiles = list(extract_many(*pages, jobs=1, on_error="skip"))
    repositories = [pages[Path(profile.source.id)] for profile in profiles]
    several = sum(repositories.count(name) > 1 for name in set(repositories))
    for layout in ("a folder a site", "all in one folder"):
        if layout == "all in one folder":
            for number, profile in enumerate(profiles):
                profile.source.id = f"all/{number:03}-page{Path(profile.source.id).suffix}"
        split, mixed, _ = grouped(profiles, {p.source.id: name for p, name in zip(profiles, repositories, strict=True)})
        share = len(split) / len(set(repositories))
        yield Result(
            f"{layout}, {len(profiles)} pages of {len(set(repositories))} people, of whom {several} have several: "
            f"{len(split)} split ({share:.0%}), {len(mixed)} wrong merges",
            "under 10%, and none",
            share < 0.1 and not mixed,
        )


def _template() -> str:
    """A small record, with marks for what differs from one person to the next."""

    def stated(words: str) -> dict[str, object]:
        return {"confidence": 0.9, "evidence": [{"start": 0, "end": len(words), "text": words}]}

    job = {"role": "Lecturer", "organization": "PLACE University", "dates": {"start": "2015", "ongoing": True}}
    degree = {"level": "doctorate", "name": "PhD", "organization": "PLACE Institute", "dates": {"end": "2010"}}
    papers = [
        {"title": f"A study of TOPIC models for {use}", "year": 2020, "venue": "Journal of Examples"}
        | {"authors": [{"name": "Givn Famly"}, {"name": "Ada Sample"}], **stated(f"A study of TOPIC models for {use}")}
        for use in ("fog", "frost", "rain")
    ]
    profile = Profile(
        source={"id": "PAGE"},
        person={"name": "Givn Famly", "emails": ["MAILBOX@example.edu"], **stated("Givn Famly")},
        affiliations=[job | stated("Lecturer, PLACE University")],
        degrees=[degree | stated("PhD, PLACE Institute, 2010")],
        publications=papers,
    )
    complete(profile)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        write_profiles(profile, file)
        file.seek(0)
        return file.read()


def _write_records(path: Path, count: int) -> int:
    """Three pages a person, far apart in the file and all in one folder. Names repeat. Returns the number of people."""
    template, people = _template(), count // 3
    with path.open("w", encoding="utf-8") as file:
        for number in range(3 * people):
            chance = random.Random(number % people)
            given, family, place, topic = ("".join(chance.choices(SYLLABLES, k=size)) for size in (2, 2, 5, 6))
            values = {"Givn": given.title(), "Famly": family.title(), "PLACE": place.title(), "TOPIC": topic}
            line = template.replace("PAGE", f"pages/{number}.html").replace("MAILBOX", f"{family}{number % people}")
            for mark, value in values.items():
                line = line.replace(mark, value)
            file.write(line)
    return people


def many_records(setup: Setup) -> Iterator[Result]:
    """By the command, from saved records to merged ones. `--scale` shortens it."""
    runs = []
    for count in (round(RECORDS * setup.scale / 10), round(RECORDS * setup.scale)):
        with tempfile.TemporaryDirectory() as scratch:
            people = _write_records(saved := Path(scratch, "saved.jsonl"), count)
            done = run([*COMMAND, saved, "--merge", "-j", "1"], watch_memory=True).require_success()
        runs.append(done)
        yield Result(
            f"{3 * people:,} saved records of {people:,} people to {done.records:,}: {done.cpu_seconds:.0f} s of CPU, "
            f"{done.total_memory:.0f} MB",
            "every person once, in under 1 GB",
            done.records == people and done.total_memory < 1000,
        )
    growth = runs[1].cpu_seconds / runs[0].cpu_seconds
    yield Result(f"ten times the records take {growth:.1f} times as long", "at most 15", growth <= 15)
