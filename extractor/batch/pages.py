"""The pages of a run: files as items, each with an id of its own."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace

from extractor.batch.walk import STANDARD_INPUT, Found
from extractor.errors import InputError
from extractor.ledger import Ledger
from extractor.options import Options
from extractor.read.files import file_items, own_id, unreadable
from extractor.read.items import Item

_MOST_NAMED = 3

# Gives a page its id, or None if it is done already.
Admit = Callable[[Found, Item], str | None]


@dataclass
class Tally:
    """What never reached a worker, and how far the reading has come."""

    skipped: int = 0
    resumed: int = 0
    bytes_read: int = 0
    own_files: int = 0
    own_names: list[str] = field(default_factory=list)  # the first few

    def pass_over(self, found: Found) -> None:
        self.skipped += 1
        if found.own:
            self.own_files += 1
            self.own_names = [*self.own_names, found.name][:_MOST_NAMED]

    def about_own_files(self) -> str | None:
        if not self.own_files:
            return None
        more = f" and {self.own_files - _MOST_NAMED:,} more" if self.own_files > _MOST_NAMED else ""
        return f"passed over the output of an earlier run: {', '.join(self.own_names)}{more}"


def iter_pages(files: Iterable[Found], options: Options, tally: Tally, admit: Admit | None = None) -> Iterator[Item]:
    with closing(Ledger()) as ids:
        for found in files:
            start = tally.bytes_read
            if found.skipped:
                tally.pass_over(found)
                continue
            for item, position in _items(found, options):
                tally.bytes_read = max(tally.bytes_read, start + min(position, found.size))
                if item.skipped:
                    tally.skipped += 1
                elif name := admit(found, item) if admit else ids.unique(own_id(item)):
                    yield replace(item, id=name)
                else:
                    tally.resumed += 1
            tally.bytes_read = start + found.size


def _items(found: Found, options: Options) -> Iterable[tuple[Item, int]]:
    if found.error:
        return [(unreadable(found.name, found.error), 0)]
    if found.own:
        return [(Item(found.name, error=InputError(f"not a page (a {found.own} that an earlier run wrote)")), 0)]
    path = 0 if found is STANDARD_INPUT else found.path
    return file_items(path, named=found.named, text_field=options.text_field, max_bytes=options.max_bytes)
