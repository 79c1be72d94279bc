"""Accuracy on real pages may not fall unnoticed. Raise a floor when the figure in docs/accuracy.md rises."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"
CORE_FLOORS = {"dev": 0.89, "seeds": 1.0, "cases": 1.0}


@pytest.mark.skipif(not (SHARED / "corpus").is_dir(), reason="the labelled pages in ../shared are absent")
@pytest.mark.parametrize(("corpus", "floor"), CORE_FLOORS.items())
def test_core_stays_over_its_floor(corpus, floor):
    extractor = shlex.join([sys.executable, "-m", "extractor"])
    command = [sys.executable, SHARED / "tools" / "score", SHARED / "corpus" / corpus, "--json", "--run", extractor]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert scores["all"]["CORE"] >= floor
