import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from spacy.vocab import Vocab

from extractor.nlp.annotation import annotate
from extractor.nlp.page import make_doc, page_of
from extractor.pipeline import build_profile
from extractor.read.text import read_text
from training import manifest
from training.labels import KEYS, Tag, inline_page, tagged, untagged
from training.mentions import annotation_from, completed

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
PAGE = """{n:Mira Okafor}, {r1*:Professor}, {o1:Northfield University}
She took her {g2B:B.S.} and {g3D:Ph.D.} at {o2,3:Tarn College}, and has been {r1.2*:professor} here since {s1.2:2019}.

Publications
{au1:Okafor, M., & Berg, J}. ({yr1:2020}). {ti1:Cold atoms}. {ve1:Quiet Letters}, {vo1:4}, {pp1:1-9}.
"""


def test_inline_tags_and_offsets_say_the_same():
    assert tagged(*untagged(PAGE)) == PAGE


def test_labels_load_into_a_doc_and_give_their_record():
    labelled = completed(inline_page("", PAGE))
    doc = make_doc(Vocab(), labelled.document)
    annotate(doc, annotation_from(labelled, page_of(doc)))
    profile = build_profile(labelled.document, doc=doc)
    assert [(j.role.lower(), j.organization, j.dates.start, j.dates.ongoing) for j in profile.affiliations] == [
        ("professor", "Northfield University", "2019", True)
    ]
    assert [(d.name, d.organization) for d in profile.degrees] == [("B.S.", "Tarn College"), ("Ph.D.", "Tarn College")]
    (paper,) = profile.publications
    assert (paper.title, paper.year, paper.pages, profile.coauthors[0].name) == ("Cold atoms", 2020, "1-9", "Berg, J.")


def test_the_committed_labels_hold_offsets_and_tags_only():
    rows = list(map(json.loads, manifest.LABELS.read_text().splitlines()))
    assert [row["page"] for row in rows] == [source.page for source in manifest.read_manifest()]
    assert {key for row in rows for key in row} == {"page", "whose", "layers", "tags"}
    for label, start, end in (tag for row in rows for tag in row["tags"]):
        assert re.fullmatch(r"[a-zA-Z]{1,2}[\d.,*?DMBO]*", label)
        assert Tag(label, start, end).kind in KEYS.values()
        assert start < end


def test_the_invented_pages_have_no_slip():
    done = subprocess.run([sys.executable, ROOT / "scripts" / "label.py", "check"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_page_that_has_changed_is_an_error(tmp_path):
    source = manifest.Source("page.txt", "", "", "", manifest.checksum(read_text("Mira Okafor")), "", "homepage", "en")
    row, file = {"whose": "owner", "layers": ["person"], "tags": [["n", 0, 11]]}, tmp_path / "page.txt"
    file.write_text("Mira Okafor")
    assert manifest.load(source, row, file).spans("name") == [(0, 11)]
    file.write_text("Dr. Mira Okafor")
    with pytest.raises(manifest.DataError, match=r"page\.txt: its text is not the one"):
        manifest.load(source, row, file)


def test_a_page_is_fetched_at_its_commit(tmp_path):
    site = tmp_path / "mira" / "site"
    git = ["git", "-C", site, "-c", "user.name=Mira", "-c", "user.email=mira@example.edu"]
    subprocess.run(["git", "init", "-q", site], check=True)
    commits = []
    for text in ("as labelled", "changed since"):
        (site / "index.html").write_text(text)
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", text], check=True)
        commits.append(subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip())
    source = manifest.Source("pages/one.html", "mira/site", commits[0], "index.html", "", "mira", "homepage", "en")
    manifest.fetch(source, tmp_path / "data", remote=f"file://{tmp_path}/{{}}")
    assert (tmp_path / "data" / "pages" / "one.html").read_text() == "as labelled"


def test_a_draft_is_saved_and_follows_a_change_of_the_text(tmp_path, monkeypatch, capsys):
    import label

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["label.py", *map(str, arguments)])
        label.main()
        return capsys.readouterr().out

    monkeypatch.setattr(manifest, "MANIFEST", tmp_path / "manifest.tsv")
    monkeypatch.setattr(manifest, "LABELS", tmp_path / "labels.jsonl")
    manifest.write([], {})
    page, tags = tmp_path / "page.txt", tmp_path / "page.tags"
    page.write_text("Mira Okafor\n\nI am a Lecturer at Cardiff University.\n")
    tags.write_text(run("draft", page))
    page.write_text("Home\n" + page.read_text())
    run("save", tmp_path, tags, "--origin", "mira/site", "abc", "page.txt")
    expected = "Home\n{n:Mira Okafor}\n\nI am a {r1*:Lecturer} at {o1:Cardiff University}."
    assert expected in run("show", tmp_path, "page.txt")


@pytest.mark.skipif(not (SHARED / "pages").is_dir(), reason="the pages in ../shared are absent")
def test_the_readers_still_give_the_text_that_was_labelled():
    labels = manifest.read_labels()
    found = [
        (source, file) for source in manifest.read_manifest()[::7] if (file := manifest.find_file(source, [SHARED]))
    ]
    assert len([manifest.load(source, labels[source.page], file) for source, file in found]) > 300


@pytest.mark.parametrize(("unnamed", "name"), [(0.0, "Mira Okafor"), (0.5, "Mira Okafor"), (0.9, None)])
def test_a_name_is_only_as_sure_as_that_the_page_names_its_owner(unnamed, name):
    labelled = completed(inline_page("", PAGE))
    doc = make_doc(Vocab(), labelled.document)
    annotate(doc, annotation_from(labelled, page_of(doc)))
    doc.cats = {"owner": 1 - unnamed, "unnamed": unnamed, "none": 0.0}
    person = build_profile(labelled.document, doc=doc).person
    assert person.name == name
    assert not name or person.confidence == pytest.approx(1 - unnamed, abs=0.02)
