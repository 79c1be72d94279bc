"""Reads the Research Organization Registry's data dump one record at a time: parsed whole, it takes gigabytes."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from extractor.errors import InputError

_CHUNK = 1 << 20
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_VERSION = re.compile(r"v(\d{1,4})\.(\d{1,4})")
_BETWEEN_RECORDS = re.compile(r"[\s,]*")


def not_a_dump(path: Path, cause: str) -> InputError:
    return InputError(f"{path}: not a ROR data dump ({cause})")


def dump_file(path: Path) -> Path:
    """The file itself, or the newest dump in a folder, zipped or not."""
    if not path.is_dir():
        return path
    return path / _choose([file.name for file in path.iterdir()], path, (".json", "ror-data.zip"))


def _choose(names: list[str], path: Path, endings: tuple[str, ...] = (".json",)) -> str:
    names = [name for name in names if name.endswith(endings) and not Path(name).name.startswith(".")]
    if not names:
        raise not_a_dump(path, "it holds no JSON file")
    return max(names, key=_preference)


def _preference(name: str) -> tuple[bool, list[str], list[int], bool, bool, str]:
    """The latest date and version. Older releases hold the registry twice, once in each schema."""
    version = [int(number) for found in _VERSION.findall(name)[:1] for number in found]
    return "ror-data" in name, _DATE.findall(name), version, "schema_v2" in name, name.endswith(".zip"), name


def read_records(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with ExitStack() as stack:
            stream: IO[bytes]
            if zipfile.is_zipfile(path):
                archive = stack.enter_context(zipfile.ZipFile(path))
                stream = stack.enter_context(archive.open(_choose(archive.namelist(), path)))
            else:
                stream = stack.enter_context(path.open("rb"))
            for record in _array_items(io.TextIOWrapper(stream, "utf-8-sig"), path):
                if not isinstance(record, dict) or "ror.org/" not in str(record.get("id")):
                    raise not_a_dump(path, "a record has no ROR id")
                if "names" not in record:
                    raise InputError(
                        f"{path}: the dump is in ROR's old schema; use the file that ends in schema_v2.json"
                    )
                yield record
    except UnicodeDecodeError:
        raise not_a_dump(path, "it is neither a whole zip file nor JSON") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise not_a_dump(path, "the zip file is damaged") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def _array_items(stream: IO[str], path: Path) -> Iterator[object]:
    decoder = json.JSONDecoder()
    text = stream.read(_CHUNK).lstrip()
    if not text.startswith("["):
        raise not_a_dump(path, "expected the zip file, or the JSON file in it")
    position = 1
    while True:
        if len(text) - position < _CHUNK // 2:  # no record is nearly so long
            text, position = text[position:] + stream.read(_CHUNK), 0
        if gap := _BETWEEN_RECORDS.match(text, position):
            position = gap.end()
        if text.startswith("]", position):
            return
        try:
            item, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError):
            raise not_a_dump(path, "the JSON is damaged or cut short") from None
        yield item
