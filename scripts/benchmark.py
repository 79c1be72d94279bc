"""Measure speed, memory and robustness against their targets. Run it on a quiet machine.

    python scripts/benchmark.py ../shared
    python scripts/benchmark.py ../shared --only speed,startup --sample 200 --stock path/to/en_core_web_sm

The data folder holds pages/flat, pages/html, corpus and tools/score. The `speed` part needs spaCy's stock
en_core_web_sm, which the product does not use. The exit status is 1 if a target is missed.
"""

import argparse
import os
import platform
import sys
from pathlib import Path

import benchmark_people as people
import benchmark_runs as runs
import benchmark_scale as scale
import benchmark_speed as speed
from benchmark_tools import Setup
from extractor.batch.lean import ONE_THREAD
from extractor.batch.pool import usable_cores

PARTS = {
    "speed": speed.pages_a_second,
    "startup": speed.start_up,
    "worker": runs.worker_memory,
    "jobs": runs.two_jobs,
    "memory": runs.memory_over_pages,
    "every-page": runs.every_page,
    "pdf": runs.pdf_against_text,
    "scale": scale.ten_times_the_size,
    "sites": people.sites,
    "people": people.one_folder,
    "merge": people.many_records,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--only", default=",".join(PARTS), help="parts to run (default: %(default)s)")
    parser.add_argument("--sample", type=int, help="use at most this many pages of each set, picked with a fixed seed")
    parser.add_argument("--stock", default="en_core_web_sm", help="the stock model's name or folder")
    parser.add_argument("--scale", type=float, default=1.0, help="multiply the sizes of `scale` and `merge` by this")
    arguments = parser.parse_args()
    names = arguments.only.split(",")
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"unknown part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    if not (arguments.data / "pages" / "flat").is_dir():
        parser.error(f"{arguments.data} has no pages/flat")
    os.environ.update(ONE_THREAD)  # before anything imports NumPy
    setup = Setup(arguments.data, arguments.sample, arguments.stock, arguments.scale)
    print(f"{platform.platform()}, Python {platform.python_version()}, {usable_cores()} usable cores")
    missed = 0
    for name in names:
        for result in PARTS[name](setup):
            verdict = "" if result.met is None else f" [{'met' if result.met else 'MISSED'}: {result.target}]"
            print(f"{name:11}{result.figures}{verdict}", flush=True)
            missed += result.met is False
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
