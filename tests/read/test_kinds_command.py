"""Each kind of file through the real command."""

import json
import subprocess
import sys


def test_a_zip_of_saved_files(tmp_path, zipped):
    page = "<html><h1>Mira Okafor</h1><p>I am a Lecturer at the University of Leeds.</p>"
    saved = "From: <Saved by Blink>\nSnapshot-Content-Location: https://a.example/\nContent-Type: text/html\n\n"
    record = {"orcid-identifier": {}, "person": {"name": {"credit-name": {"value": "Mira Okafor"}}}}
    body = "".join(f"<p><r><t>{line}</t></r></p>" for line in ("Mira Okafor", "Lecturer, University of Leeds"))
    files = {
        "cv.docx": zipped({"word/document.xml": f"<document>{body}</document>"}),
        "cv.rtf": r"{\rtf1 Mira Okafor}",
        "cv.tex": r"\documentclass{a}\begin{document}Mira Okafor\\ Lecturer, University of Leeds\end{document}",
        "orcid.json": json.dumps(record),
        "page.mhtml": saved + page,
        "pages.csv": f"url;html\nhttps://b.example/;{page}\n",
    }
    (tmp_path / "s.zip").write_bytes(zipped(files))
    command = [sys.executable, "-m", "extractor", "s.zip", "-j", "1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, encoding="utf-8")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["source"]["id"], each["source"]["url"], each["person"]["name"]) for each in records] == [
        ("s.zip:cv.docx", None, "Mira Okafor"),
        ("s.zip:cv.tex", None, "Mira Okafor"),
        ("s.zip:orcid.json", None, "Mira Okafor"),
        ("s.zip:page.mhtml", "https://a.example/", "Mira Okafor"),
        ("s.zip:pages.csv:2", "https://b.example/", "Mira Okafor"),
    ]
    assert "s.zip:cv.rtf: the file is an RTF document" in done.stderr
