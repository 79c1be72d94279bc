"""Looks at the start of a stream that cannot seek, and unpacks gzip as it is read."""

import gzip
import io
import zlib
from typing import IO, Any, BinaryIO

from extractor.errors import InputError

HEAD_BYTES = 1 << 16
_GZIP = b"\x1f\x8b"
_GZIP_LAYERS = 3  # a crawler may pack a body that the server had packed


class _Replay(io.RawIOBase):
    """A stream with its first bytes put back. A fault is raised only once all that precedes it has been read."""

    def __init__(self, stream: BinaryIO | gzip.GzipFile) -> None:
        self._read = getattr(stream, "read1", stream.read)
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
            return bytes(self._read(size))
        except EOFError:
            raise InputError("the gzip data is cut off") from None
        except (zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"the gzip data is damaged ({error})") from None
        except OSError as error:
            raise InputError(f"cannot be read ({error.strerror or error})") from None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread.read(len(buffer)) or self._next(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def unpacked(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """The first bytes of a stream's content, and a stream of all of it. Reading raises InputError alone."""
    replay = _Replay(stream)
    for _ in range(_GZIP_LAYERS):
        if not replay.head.startswith(_GZIP):
            break
        replay = _Replay(gzip.GzipFile(fileobj=io.BufferedReader(replay), mode="rb"))
    return replay.head, io.BufferedReader(replay, HEAD_BYTES)


def read_at_most(stream: IO[bytes], size: int) -> bytes:
    """Like `stream.read(size)`, which would set aside room for all of `size` first."""
    pieces = []
    while size > 0 and (piece := stream.read(min(size, HEAD_BYTES))):
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)
