"""The tagged references of AnyStyle (BSD-2-Clause) and GROBID (CC BY 4.0), as marked-up entries."""

import gzip
import html
import re
import tarfile
from pathlib import Path

from training.papers.pages import ENTRY, MARKUP, mark

_ANYSTYLE = {
    "author": "authors",
    "title": "title",
    "journal": "venue",
    "container-title": "venue",
    "date": "year",
    "editor": "editors",
    "publisher": "publisher",
    "volume": "volume",
    "pages": "pages",
}
_GROBID = {
    "author": "authors",
    'title level="a"': "title",
    'title level="j"': "venue",
    'title level="m"': "venue",
    "date": "year",
    "editor": "editors",
    "publisher": "publisher",
    'biblScope "vol"': "volume",
    'biblScope "volume"': "volume",
    'biblScope "issue"': "issue",
    'biblScope "pp"': "pages",
    'biblScope "page"': "pages",
}
_EDITED = r"\(?\b(?:[Ee]dited by|[Ee]ditors?|[EeÉé]ds?|Hrsg|Hg|dir)\b\.?\)?"
_STRAY_TAG = re.compile(r"</?[a-z]+>")
_LEADS = {
    "venue": re.compile(r"\W*(?:(?:[Ii]n|[Pp]aper presented at|[Pp]resented at)\b:?\s*)?"),
    "editors": re.compile(rf"\W*(?:[Ii]n\b:?\s*)?(?:{_EDITED}\s*)?"),
    "pages": re.compile(r"\W*(?:(?:pp?|[Pp]ages?|S)\b\.?\s*)?"),
}
_TAILS = {"authors": re.compile(rf"(?:\W+et\.? al\b|\W+{_EDITED})\W*$"), "editors": re.compile(rf"\W+{_EDITED}\W*$")}


def _marked(kind: str | None, text: str) -> str:
    """The sources tag a field with its punctuation and cue words; we tag the value alone."""
    if kind is None:
        return text
    if kind == "volume":
        kinds = iter(("volume", "issue"))
        return re.sub(r"\d+(?:[-–/]\d+)?", lambda found: mark(next(kinds), found[0]), text, count=2)
    start = lead.end() if kind in _LEADS and (lead := _LEADS[kind].match(text)) else 0
    end = tail.start() if kind in _TAILS and (tail := _TAILS[kind].search(text)) else len(text)
    return text[:start] + mark(kind, text[start:end]) + text[end:] if start < end else text


def _entry(fields: list[tuple[str | None, str]]) -> str:
    kinds = [kind for kind, _ in fields]
    if "title" not in kinds and kinds.count("venue") == 1 and "publisher" in kinds:
        fields = [("title" if kind == "venue" else kind, text) for kind, text in fields]
    text = "".join(_marked(kind, _STRAY_TAG.sub("", MARKUP.sub("", html.unescape(text)))) for kind, text in fields)
    return ENTRY + " ".join(text.split())


def _anystyle(data: Path) -> list[str]:
    entries = []
    for part in ("core", "gold", "good"):
        text = gzip.decompress((data / "training" / f"anystyle-{part}.xml.gz").read_bytes()).decode()
        for sequence in re.findall(r"<sequence>(.*?)</sequence>", text, re.DOTALL):
            fields = re.findall(r"<([a-z-]+)>(.*?)</", sequence, re.DOTALL)
            entries.append(_entry([(_ANYSTYLE.get(tag), f"{value} ") for tag, value in fields]))
    return entries


def _grobid(data: Path) -> list[str]:
    entries = []
    with tarfile.open(data / "training" / "grobid-citation.tar.gz") as archive:
        for member in sorted(archive.getmembers(), key=lambda member: member.name):
            if not (member.isfile() and (file := archive.extractfile(member))):
                continue
            text = re.sub(r"<lb ?/>", " ", file.read().decode("utf-8", "replace"))
            for reference in re.findall(r"<bibl>(.*?)</bibl>", text, re.DOTALL):
                fields = re.findall(r"(?:<([^<>]+)>|^)([^<>]*)", re.sub(r"(?<=biblScope )\w+=", "", reference))
                entries.append(_entry([(_GROBID.get(tag), value) for tag, value in fields]))
    return entries


def references(data: Path) -> list[str]:
    """In the sources' order, in which neighbours often share a style. Some have no title."""
    return list(dict.fromkeys(_anystyle(data) + _grobid(data)))
