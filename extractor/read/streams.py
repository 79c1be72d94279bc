"""Looks at the start of a stream that cannot seek, and unpacks it as it is read."""

import io
import sys
from collections.abc import Callable
from typing import IO, Any, BinaryIO

from extractor.errors import InputError, LimitError

HEAD_BYTES = 1 << 16
_LAYERS = 3  # a crawler may pack a body that the server had packed
# Pages shrink to a tenth, and very repetitive ones to a few hundredths. A run of one byte shrinks to a thousandth.
_MOST_GROWTH = 500
_GROWTH_ALLOWED = 1 << 26  # bytes, whatever they came from


class Growth:
    """How far one file has grown in unpacking, through all its layers."""

    def __init__(self) -> None:
        self.packed = 0
        self._unpacked = 0

    def add_packed(self, count: int) -> None:
        self.packed += count

    def add_unpacked(self, count: int) -> None:
        if self._unpacked + count > _GROWTH_ALLOWED + _MOST_GROWTH * self.packed:
            raise LimitError(f"it unpacks to more than {_MOST_GROWTH} times its size, as only a bomb does")
        self._unpacked += count


class _Replay(io.RawIOBase):
    """A stream with its first bytes put back. A fault is raised only once all that precedes it has been read."""

    def __init__(self, stream: IO[bytes], count: Callable[[int], None] | None, packing: str = "") -> None:
        self._read = getattr(stream, "read1", stream.read)
        self._count = count
        self._packing = packing
        self._fault: InputError | None = None
        head = bytearray()
        try:
            while len(head) < HEAD_BYTES and (more := self._next(HEAD_BYTES - len(head))):
                head += more
        except InputError as fault:
            if not head:
                raise
            self._fault = fault
        self.head = bytes(head)
        self._unread = io.BytesIO(self.head)

    def _next(self, size: int) -> bytes:
        if self._fault:
            raise self._fault
        try:
            data = bytes(self._read(size))
        except InputError:
            raise
        except Exception as error:  # each library has errors of its own
            if not self._packing:
                raise InputError(f"cannot be read ({getattr(error, 'strerror', None) or error})") from None
            is_cut = isinstance(error, EOFError) or "end of data" in str(error)
            raise InputError(
                f"the {self._packing} data is {'cut off' if is_cut else f'cut off or damaged ({error})'}"
            ) from None
        if self._count:
            self._count(len(data))
        return data

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread.read(len(buffer)) or self._next(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def unpacked(stream: IO[bytes], growth: Growth | None = None, within: str = "") -> tuple[bytes, BinaryIO]:
    """The first bytes of a stream's content, and a stream of all of it. Reading raises InputError alone.

    `within` is the kind of archive that the stream comes from, whose `growth` it adds to.
    """
    growth = growth or Growth()
    replay = _Replay(stream, None if within else growth.add_packed, within)
    for _ in range(_LAYERS):
        if not (packing := packing_of(replay.head)):
            break
        replay = _Replay(_opener(packing)(io.BufferedReader(replay)), growth.add_unpacked, packing)
    return replay.head, io.BufferedReader(replay, HEAD_BYTES)


def packing_of(head: bytes) -> str | None:
    if head.startswith(b"BZh") and head[4:10] == b"1AY&SY":
        return "bzip2"
    return "gzip" if head[:2] == b"\x1f\x8b" else {b"\xfd7zX": "xz", b"\x28\xb5\x2f\xfd": "zstd"}.get(head[:4])


def _opener(packing: str) -> Callable[[BinaryIO], Any]:
    from importlib import import_module

    zstd = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    opener: Callable[[BinaryIO], Any] = import_module(
        {"gzip": "gzip", "bzip2": "bz2", "xz": "lzma", "zstd": zstd}[packing]
    ).open
    return opener


def read_at_most(stream: IO[bytes], size: int) -> bytes:
    """Like `stream.read(size)`, which would set aside room for all of `size` first."""
    pieces = []
    while size > 0 and (piece := stream.read(min(size, HEAD_BYTES))):
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)
