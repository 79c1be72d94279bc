"""A file, named by its path, as items."""

import os
from collections.abc import Iterator

from extractor.credentials import strip_credentials
from extractor.errors import InputError, UsageError
from extractor.read.items import Item, iter_items

LONGEST_PATH = 4096


def path_name(path: object) -> str:
    """A caller's path as a str. Raises UsageError for what is none."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError(f"expected a path, not {type(path).__name__}; pass many paths as *paths, and pages as texts=")
    name = os.fsdecode(path)
    if "\0" in name or len(name) > LONGEST_PATH or ("\n" in name and not os.path.lexists(name)):
        raise UsageError("expected a path, but this looks like a page; pass it to extract(), or in texts=")
    return name


def file_id(path: str | int) -> str:
    """The path as text that any file can hold, even if its bytes are in some other encoding."""
    return "-" if isinstance(path, int) else os.fsencode(path).decode("utf-8", "backslashreplace")


def file_items(path: str | int, *, named: bool, text_field: str | None, max_bytes: int) -> Iterator[tuple[Item, int]]:
    """Each item, and how far into the file the reading has come. A file that was `named` must not be skipped."""
    name = file_id(path)
    try:
        with open(path, "rb", closefd=isinstance(path, str)) as stream:
            seekable = stream.seekable()
            for item in iter_items(stream, name, text_field=text_field, max_bytes=max_bytes):
                if item.skipped and named and item.id == name:
                    item = Item(name, error=InputError(f"not a page ({item.skipped})"))
                yield item, stream.tell() if seekable else 0
    except OSError as error:
        yield unreadable(name, error), 0


def unreadable(name: str, error: OSError) -> Item:
    is_address = isinstance(error, FileNotFoundError) and name.startswith(("http://", "https://"))
    cause = "addresses are not fetched; save the page and name the file" if is_address else error.strerror
    return Item(name, error=InputError(cause or str(error)))


def own_id(item: Item) -> str:
    """A saved record keeps the id that it was saved with."""
    source = (item.record or {}).get("source")
    saved = source.get("id") if isinstance(source, dict) else None
    return strip_credentials(saved if isinstance(saved, str) and saved else item.id)
