"""What every format shares: where its bytes go, how a failed write is reported, and the shape of a writer."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from extractor.errors import OutputError, UsageError
from extractor.records import Profile
from extractor.write.files import reporting as reporting

_SURROGATE = re.compile("[\ud800-\udfff]")
# Control characters, the marks that reorder text, and what XML forbids.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_WEB_ADDRESS = re.compile(r"(?:https?|ftp)://\S+", re.IGNORECASE)


class Output:
    """A text or binary stream that takes text, and whose failures are one-line errors."""

    def __init__(self, stream: IO[Any], name: str) -> None:
        self.stream = stream
        self.name = name
        self.is_text = isinstance(stream, io.TextIOBase | codecs.StreamWriter) or hasattr(stream, "encoding")
        self.is_terminal = hasattr(stream, "isatty") and stream.isatty()

    def write(self, text: str) -> None:
        text = without_surrogates(text)
        with reporting(self.name):
            self.stream.write(text if self.is_text else text.encode())

    def flush(self) -> None:
        with reporting(self.name):
            self.stream.flush()


class Options(NamedTuple):
    table: str | None
    include_text: bool | None


class Writer:
    """A format. Its module names it `WRITER`. `close` runs after an error too, and leaves a valid file."""

    # Whether it is given a person's pages, through `add_person`, as well as their merged record.
    draws_pages = False

    def __init__(self, output: Output, options: Options) -> None:
        self.output = output
        self.options = options
        self.start()

    def start(self) -> None:
        pass

    def add(self, profile: Profile) -> None:
        raise NotImplementedError

    def add_person(self, merged: Profile, pages: list[Profile]) -> None:
        for page in pages:
            self.add(page)

    def close(self) -> None:
        pass


def without_surrogates(text: str) -> str:
    """Half a surrogate pair cannot be encoded. Its replacement is one code point too, so offsets hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """A page's text with nothing that a terminal or a line-based format would obey."""
    return " ".join(_CONTROL.sub(" ", without_surrogates(text)).split())


def web_address(url: str | None) -> str | None:
    """The address if it is safe to make a link of, as `javascript:` is not."""
    return url if url and url.isprintable() and _WEB_ADDRESS.fullmatch(url) else None


@contextmanager
def open_stream(stream: IO[Any]) -> Iterator[Output]:
    if not hasattr(stream, "write"):
        raise UsageError(f"the target must be a path or an open stream, not {type(stream).__name__}")
    name = getattr(stream, "name", None)
    name = "standard output" if name in ("<stdout>", 1) else name if isinstance(name, str) else "the stream"
    if getattr(stream, "closed", False):
        raise OutputError(f"{name}: cannot write: it is closed")
    output = Output(stream, name)
    yield output
    output.flush()
