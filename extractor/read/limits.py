"""How large a document may be."""

from extractor.errors import LimitError

MAX_BYTES = 20_000_000
MAX_CHARS = 2_000_000
# A record of ours holds its page's text several times over, as evidence, so the limit on a page does not fit it.
MAX_RECORD_BYTES = 1 << 30


def too_many_bytes(max_bytes: int) -> LimitError:
    return LimitError(f"larger than the limit of {max_bytes:,} bytes after unpacking (--max-bytes raises it)")


def check_chars(count: int, max_chars: int) -> None:
    if count > max_chars:
        raise LimitError(f"more text than the limit of {max_chars:,} characters (--max-chars raises it)")
