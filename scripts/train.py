"""Retrain the models in extractor/data/models. See docs/accuracy.md.

python scripts/train.py ../shared --vectors PATH/en_core_web_lg-3.8.0
"""

import argparse
from pathlib import Path

from extractor.tag.lexicon import MODELS

# In the order in which they depend on each other.
PARTS = ("lexicon", "papers", "owner", "career")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds corpus/, pages/ and training/")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--vectors", type=Path, help="spaCy's en_core_web_lg; without it the word tables are kept")
    args = parser.parse_args()
    if not (args.data / "corpus" / "train").is_dir():
        parser.error(f"{args.data} has no corpus/train")

    from training import lexicon
    from training.career import train as career
    from training.owner import train as owner
    from training.papers import train as papers

    if "lexicon" in args.only and args.vectors:
        lexicon.train(args.data, MODELS, args.vectors)
    if "papers" in args.only:
        papers.train(args.data, MODELS, args.seed)
    if "owner" in args.only:
        owner.train(args.data, MODELS, args.seed, args.vectors)
    if "career" in args.only:
        career.train(args.data, MODELS, args.seed)


if __name__ == "__main__":
    main()
