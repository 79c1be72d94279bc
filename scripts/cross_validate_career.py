"""Write the affiliations and degrees of the training pages, each as found by models that have not seen it.

python scripts/cross_validate_career.py ../shared work/
../shared/tools/score ../shared/corpus/train --records work/records.jsonl --errors affiliations
"""

import argparse
from pathlib import Path

from training.career.train import cross_validate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds corpus/, pages/ and training/")
    parser.add_argument("work", type=Path, help="a folder for the records and the folds' taggers, which are used again")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.work.mkdir(exist_ok=True)
    lines = [profile.model_dump_json() + "\n" for profile in cross_validate(args.data, args.work, args.seed)]
    (args.work / "records.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
