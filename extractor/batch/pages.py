"""The pages of a run: files as items, each with an id of its own."""

from collections.abc import Container, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from extractor.batch.ledger import Ledger
from extractor.batch.walk import STANDARD_INPUT, Found
from extractor.errors import InputError
from extractor.options import Options
from extractor.read.items import Item, iter_items


@dataclass
class Tally:
    """What never reached a worker, and how far the reading has come."""

    skipped: int = 0
    resumed: int = 0
    bytes_read: int = 0


def iter_pages(files: Iterable[Found], options: Options, tally: Tally, done: Container[str] = ()) -> Iterator[Item]:
    """Every page of the files, but for those whose ids are `done`."""
    with closing(Ledger()) as ids:
        for found in files:
            start = tally.bytes_read
            if found.skipped:
                tally.skipped += 1
                continue
            # A file that is one page, and is done, need not be opened.
            is_done = found.name in done and found.name not in ids
            for item in [Item(found.name)] if is_done else _items(found, options, tally):
                if item.skipped:
                    if not found.named or item.id != found.name:
                        tally.skipped += 1
                        continue
                    item = Item(item.id, error=InputError(f"not a page ({item.skipped})"))
                name = _unique(own_id(item), ids)
                if name in done:
                    tally.resumed += 1
                else:
                    yield replace(item, id=name)
            tally.bytes_read = start + found.size


def _items(found: Found, options: Options, tally: Tally) -> Iterator[Item]:
    start = tally.bytes_read
    try:
        if found.error:
            raise found.error
        with _open(found) as stream:
            for item in iter_items(stream, found.name, text_field=options.text_field, max_bytes=options.max_bytes):
                tally.bytes_read = start + (stream.tell() if found.size else 0)
                yield item
    except OSError as error:
        is_address = isinstance(error, FileNotFoundError) and found.name.startswith(("http://", "https://"))
        cause = "addresses are not fetched; save the page and name the file" if is_address else error.strerror
        yield Item(found.name, error=InputError(cause or str(error)))


def _open(found: Found) -> BinaryIO:
    if found is STANDARD_INPUT:
        return open(0, "rb", closefd=False)
    return Path(found.path).open("rb")


def own_id(item: Item) -> str:
    """A saved record keeps the id that it was saved with."""
    source = (item.record or {}).get("source")
    saved = source.get("id") if isinstance(source, dict) else None
    return saved if isinstance(saved, str) and saved else item.id


def _unique(name: str, ids: Ledger) -> str:
    """Records saved by different runs may share an id, and tables are joined by it."""
    while (count := ids.add(name)) > 1:
        name = f"{name}#{count}"
    return name
