"""The manual's examples run, and its links and lists are true."""

import enum
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from extractor import records

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ORGANIZATION = {
    "id": "https://ror.org/000000000",
    "names": [{"value": "University of Toronto", "types": ["ror_display"]}],
    "locations": [{"geonames_details": {"name": "Toronto", "country_code": "CA", "country_name": "Canada"}}],
    "types": ["education"],
    "status": "active",
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    return [line[2:] for block in blocks(page, "console") for line in block.splitlines() if line.startswith("$ ")]


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    with zipfile.ZipFile(tmp_path / "ror-data.zip", "w") as dump:
        dump.writestr("ror-data.json", json.dumps([ORGANIZATION]))
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, f"{command}\n{done.stderr}"

    return run


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p) or blocks(p, "python")], ids=lambda page: page.name)
def test_examples_run(page, run):
    for command in commands(page):
        run("bash", "-c", command)
    if programs := blocks(page, "python"):
        run(sys.executable, "-c", "\n".join(programs))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_closed_set_is_listed():
    page = (ROOT / "docs" / "record.md").read_text("utf-8")
    sets = [value for value in vars(records).values() if isinstance(value, enum.EnumType)]
    assert [member for values in sets for member in values if f"`{member}`" not in page] == []
