"""Accuracy on real pages may not fall unnoticed. Raise a floor when the figure in docs/accuracy.md rises."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"
FIELDS = (
    "CORE name affiliations degrees dates papers coauthors"
    " emails units fields advisors authors venues years dois awards"
)
FLOORS = {
    "dev": (0.91, 0.95, 0.82, 0.93, 0.86, 0.93, 0.98, 0.98, 0.70, 0.84, 0.86, 0.93, 0.88, 0.91, 0.98, 0.77),
    "dev-wide": (0.89, 0.97, 0.79, 0.92, 0.78, 0.92, 0.95, 0.96, 0.69, 0.84, 0.69, 0.93, 0.90, 0.92, 0.93, 0.76),
    "seeds": (1.0,),
    "cases": (1.0,),
    "cases-open": (0.98,),
}
LOCATORS = 0.88  # only dev-wide has them


@pytest.mark.skipif(not (SHARED / "corpus").is_dir(), reason="the labelled pages in ../shared are absent")
@pytest.mark.parametrize("corpus", FLOORS)
def test_each_field_stays_over_its_floor(corpus):
    extractor = shlex.join([sys.executable, "-m", "extractor"])
    command = [sys.executable, SHARED / "tools" / "score", SHARED / "corpus" / corpus, "--json", "--run", extractor]
    scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["all"]
    floors = dict(zip(FIELDS.split(), FLOORS[corpus], strict=False))
    floors |= {"locators": LOCATORS} if corpus == "dev-wide" else {}
    assert {field: scores[field] for field, floor in floors.items() if scores[field] < floor} == {}
