"""The real pages that have labels: where each comes from, and whether it is still the page that was labelled."""

import csv
import hashlib
import json
import subprocess
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from extractor.document import Document
from extractor.read.content import read_bytes
from training.labels import Labelled, Tag

FOLDER = Path(__file__).with_name("data")
MANIFEST, LABELS = FOLDER / "manifest.tsv", FOLDER / "labels.jsonl"
HELD_OUT_SHARE = 10  # one site in so many


class DataError(Exception):
    """A page is missing, or no longer fits its labels."""


class Source(NamedTuple):
    page: str  # its path below the data's folder
    repository: str
    commit: str
    path: str  # in the repository; with "#" after it where the page is only a part or a rendering of that file
    checksum: str  # of its text, since scripts and pictures may be emptied
    site: str  # pages of one person or one site share it
    kind: str
    language: str

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.site.encode()) % HELD_OUT_SHARE == 0


def checksum(document: Document) -> str:
    return hashlib.sha256(document.text.encode("utf-8", "replace")).hexdigest()[:12]


def read_manifest() -> list[Source]:
    with MANIFEST.open(encoding="utf-8", newline="") as file:
        return [Source(**row) for row in csv.DictReader(file, delimiter="\t")]


def read_labels() -> dict[str, dict]:
    return {row["page"]: row for row in map(json.loads, LABELS.read_text("utf-8").splitlines())}


def write(sources: Iterable[Source], labels: dict[str, dict]) -> None:
    sources = sorted(sources)
    with MANIFEST.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([Source._fields, *sources])
    LABELS.write_text("".join(json.dumps(labels[s.page], separators=(",", ":")) + "\n" for s in sources), "utf-8")


def label_row(page: Labelled) -> dict:
    tags = sorted(page.tags, key=lambda tag: tag[1:])
    return {"page": page.name, "whose": page.whose, "layers": sorted(page.layers), "tags": tags}


def find_file(source: Source, folders: Iterable[Path]) -> Path | None:
    return next((folder / source.page for folder in folders if (folder / source.page).is_file()), None)


def fetch(source: Source, folder: Path, remote: str = "https://github.com/{}.git") -> None:
    """Copy a public page from its repository into the data's folder. Nothing of the repository is run."""
    store = folder / ".repositories" / source.repository.replace("/", "+")
    git = ["git", "-C", str(store)]
    if not store.exists():
        subprocess.run(["git", "init", "-q", "--bare", str(store)], check=True)
    if subprocess.run([*git, "cat-file", "-e", source.commit], capture_output=True).returncode:
        subprocess.run([*git, "fetch", "-q", "--depth=1", remote.format(source.repository), source.commit], check=True)
    content = subprocess.run(
        [*git, "cat-file", "blob", f"{source.commit}:{source.path}"], capture_output=True, check=True
    )
    (folder / source.page).parent.mkdir(parents=True, exist_ok=True)
    (folder / source.page).write_bytes(content.stdout)


def load(source: Source, row: dict, file: Path) -> Labelled:
    document = read_bytes(file.read_bytes())
    if checksum(document) != source.checksum:
        raise DataError(f"{file}: its text is not the one that was labelled; see 'Moving labels' in docs/training.md")
    tags = [Tag(*tag) for tag in row["tags"]]
    return Labelled(source.page, document, [], row["whose"], frozenset(row["layers"])).on(document, tags)
