"""Measure how often a faculty page's position is at the university that the page was collected from."""

import argparse
import csv
from collections import Counter
from pathlib import Path

from extractor import Profile, Registry, extract_file


def records_of(pages: Path, rows: list[dict[str, str]], saved: Path | None) -> list[Profile]:
    if saved and saved.exists():
        with saved.open(encoding="utf-8") as lines:
            return [Profile.model_validate_json(line) for line in lines]
    records = [extract_file(pages / row["file"]) for row in rows]
    if saved:
        saved.write_text("".join(f"{record.model_dump_json()}\n" for record in records), "utf-8")
    return records


def outcome(record: Profile, ror: str) -> str:
    if not record.position:
        return "no position" if record.person.name else "no owner"
    if not record.position.institution:
        return "not linked"
    return f"right, {record.position.basis}" if record.position.institution.ror.endswith(ror) else "another"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with pages/flat, pages/flat-sources.tsv and training/")
    parser.add_argument("--ror", type=Path, help="another dump, such as the whole registry")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only each Nth page")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="start at this page")
    parser.add_argument(
        "--records", type=Path, help="a file in which to keep the records, and from which to reuse them"
    )
    parser.add_argument("--errors", action="store_true", help="list the pages that are not right")
    arguments = parser.parse_args()
    registry = Registry.load(arguments.ror or arguments.data / "training" / "ror-data.zip")
    with (arguments.data / "pages" / "flat-sources.tsv").open(encoding="utf-8", newline="") as table:
        listed = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in listed[arguments.first :: arguments.every] if row["ror"]]
    records = records_of(arguments.data / "pages" / "flat", rows, arguments.records)
    for given in ("text alone", "text and URL"):
        counts: Counter[str] = Counter()
        for row, record in zip(rows, records, strict=True):
            record.source.url = row["url"] if given == "text and URL" else None
            registry.link(record)
            counts[result := outcome(record, row["ror"])] += 1
            if arguments.errors and not result.startswith("right"):
                position = record.position
                found = position and (position.role, position.organization, position.institution, position.basis)
                print(given, row["file"], result, row["university"], found, sep="\t")
        right = sum(count for result, count in counts.items() if result.startswith("right"))
        shares = "; ".join(f"{result} {count / len(rows):.1%}" for result, count in sorted(counts.items()))
        print(f"{given}: {right / len(rows):.1%} of {len(rows)} pages ({shares})")


if __name__ == "__main__":
    main()
