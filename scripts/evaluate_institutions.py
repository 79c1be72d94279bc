"""Measure institution matching on S2AFF's affiliation strings. Tune on `train`; `val` is for the score alone."""

import argparse
import json
import time
from pathlib import Path

from extractor import Registry


def evaluate(registry: Registry, rows: list[dict], show_errors: bool) -> str:
    started = time.process_time()
    answers = [registry.match(row["text"]) for row in rows]
    seconds = time.process_time() - started
    right = 0
    for row, answer in zip(rows, answers, strict=True):
        is_right = answer is not None and answer.ror in row["ror"]
        right += is_right
        if show_errors and not is_right and (answer or row["ror"]):
            print(f"wrong ({answer.name}):" if answer else "missed:", row["text"], row["ror"])
    answered, linkable = sum(map(bool, answers)), sum(bool(row["ror"]) for row in rows)
    unlabelled = sum(answer is not None and not row["ror"] for row, answer in zip(rows, answers, strict=True))
    return (
        f"precision {right / max(answered, 1):.3f} ({right} of {answered} answers; "
        f"{unlabelled} of the rest are on rows with no id), "
        f"recall {right / linkable:.3f} (of {linkable} rows with an id), {len(rows) / seconds:.0f} strings a second"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("training", type=Path, help="the folder with ror-data.zip and s2aff-affiliations.jsonl")
    parser.add_argument("--ror", type=Path, help="another dump, such as the whole registry")
    parser.add_argument("--errors", action="store_true", help="list the errors on the train rows, and leave val alone")
    arguments = parser.parse_args()
    registry = Registry.load(arguments.ror or arguments.training / "ror-data.zip")
    lines = (arguments.training / "s2aff-affiliations.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    for split in ("train",) if arguments.errors else ("train", "val"):
        print(f"{split}:", evaluate(registry, [row for row in rows if row["split"] == split], arguments.errors))


if __name__ == "__main__":
    main()
