"""What every format shares: where its bytes go, how a failed write is reported, and the shape of a writer."""

import codecs
import io
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from extractor.errors import OutputError, UsageError
from extractor.records import Profile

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
    include_text: bool


class Writer:
    """A format. Its module names it `WRITER`. `close` runs after an error too, and leaves a valid file."""

    def __init__(self, output: Output, options: Options) -> None:
        self.output = output
        self.options = options
        self.start()

    def start(self) -> None:
        pass

    def add(self, profile: Profile) -> None:
        raise NotImplementedError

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


def each_profile(profiles: Profile | Iterable[Profile]) -> Iterator[Profile]:
    if isinstance(profiles, Profile):
        profiles = [profiles]
    for profile in profiles if isinstance(profiles, Iterable) else [profiles]:
        if not isinstance(profile, Profile):
            raise UsageError(f"expected profiles, not {type(profile).__name__}: read_profiles() loads saved records")
        yield profile


@contextmanager
def reporting(name: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has had enough, as `head` does: the caller decides whether that is an error
    except OSError as error:
        raise OutputError(f"{name}: cannot write: {error.strerror or error}") from error
    except UnicodeEncodeError as error:
        raise OutputError(f"{name}: cannot write in {error.encoding}: open it as UTF-8, or in binary mode") from error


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


@contextmanager
def open_file(path: Path) -> Iterator[Output]:
    """A file that is there already may be the input, or hours of work: its successor grows beside it until complete."""
    with reporting(path):
        if path.parent.is_file():
            raise OutputError(f"{path}: cannot write: {path.parent} is a file, not a folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        old = path.resolve() if path.is_file() else None
        draft = old.with_name(f"{old.name}.partial") if old else path
        file = draft.open("wb")
    try:
        yield Output(file, str(path))
    except BaseException:
        with suppress(OSError):
            file.close()
            if draft.is_file() and not draft.stat().st_size:
                draft.unlink()
        raise
    with reporting(path):
        file.close()
        if old:
            shutil.copymode(old, draft)
            draft.replace(old)
