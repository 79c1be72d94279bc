"""Keeps a dump's index in the user's cache folder, so that only the first run builds it."""

import hashlib
import json
import sqlite3
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from platformdirs import user_cache_path

from extractor.errors import InputError
from extractor.resolve.institutions.index import build_index
from extractor.version import __version__
from extractor.wordlists import by_language

_LAYOUT = 6  # raise it when the index of one dump would come out differently
_CHUNK = 1 << 20


def cached_index(dump: Path) -> Path | None:
    """The index's file, built if need be; None if the cache folder cannot be written."""
    folder, key = user_cache_path("profile-extractor", appauthor=False), _key(dump)
    try:
        for path in sorted(folder.glob(f"ror-{key}-*.sqlite")):
            with suppress(FileNotFoundError):
                if path.stem.endswith(_checksum(path)):
                    return path
                path.unlink()
        folder.mkdir(parents=True, exist_ok=True)
        # Built aside and then renamed, so that runs that start together never see half a file.
        with tempfile.TemporaryDirectory(dir=folder, prefix="building-") as aside:
            draft = Path(aside, "index")
            with closing(sqlite3.connect(draft)) as database:
                build_index(dump, database)
            path = folder / f"ror-{key}-{_checksum(draft)}.sqlite"
            if not path.exists():
                draft.replace(path)
            return path
    except (OSError, sqlite3.OperationalError):
        return None


def open_index(dump: Path, cached: Path | None) -> sqlite3.Connection:
    """The cached index or, failing that, one built in a temporary database."""
    if cached and cached.exists():
        return sqlite3.connect(f"{cached.absolute().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)
    database = sqlite3.connect("", check_same_thread=False)
    try:
        build_index(dump, database)
    except BaseException:
        database.close()
        raise
    return database


def _key(dump: Path) -> str:
    try:
        with dump.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256")
    except OSError as error:
        raise InputError(f"{dump}: {error.strerror or error}") from None
    digest.update(json.dumps([_LAYOUT, __version__, by_language("institutions")], sort_keys=True).encode())
    return digest.hexdigest()[:24]


def _checksum(path: Path) -> str:
    """It is part of the file's name, so that damage anywhere in the file is noticed."""
    checksum = 0
    with path.open("rb") as stream:
        while chunk := stream.read(_CHUNK):
            checksum = zlib.crc32(chunk, checksum)
    return f"{checksum:08x}"
