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

from extractor import extract, records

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
    """Each with the lines that are shown below it."""
    parts = [part.splitlines() for block in blocks(page, "console") for part in re.split(r"(?m)^\$ ", block)[1:]]
    return [(command, shown) for command, *shown in parts]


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
        return done.stdout

    return run


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p) or blocks(p, "python")], ids=lambda page: page.name)
def test_examples_print_what_is_shown(page, run):
    for command, shown in commands(page):
        printed = run("bash", "-c", command)
        assert [line for line in shown if line not in printed.splitlines()] == []
    if programs := blocks(page, "python"):
        printed = run(sys.executable, "-c", "\n".join(programs))
        assert printed.split() == "".join(blocks(page, "output")).split()


def test_the_readme_shows_what_its_example_gives():
    readme = ROOT / "README.md"
    text = " ".join(re.findall(r"^> (.*)", readme.read_text("utf-8"), re.MULTILINE))
    shown, (degree,) = json.loads(blocks(readme, "json")[0]), extract(text).model_dump(mode="json")["degrees"]
    degree["evidence"] = [{key: place[key] for key in ("start", "end", "text")} for place in degree["evidence"]]
    assert shown == {key: degree[key] for key in shown}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_closed_set_is_listed():
    page = (ROOT / "docs" / "record.md").read_text("utf-8")
    sets = [value for value in vars(records).values() if isinstance(value, enum.EnumType)]
    assert [member for values in sets for member in values if f"`{member}`" not in page] == []
