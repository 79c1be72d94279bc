"""The one way to compare words whatever their accents: "Łódź" is "lodz"."""

import re
import unicodedata

# Unicode counts these as letters of their own, so no normal form takes them apart.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øØłŁıđĐðÐħĦŧŦȷ", "oOlLidDdDhHtTj", strict=True))
    | {"æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ß": "ss", "ẞ": "SS", "þ": "th", "Þ": "TH", "\xad": ""}
)
_ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff]")
# Hangul and voiced kana that were typed in pieces.
_IN_PIECES = re.compile("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|[\u3041-\u30ff][\u3099\u309a]")
_MOST_REMEMBERED = 30_000


class _Unaccented(dict[int, str]):
    """A table for `str.translate` that fills as it is used."""

    def __missing__(self, point: int) -> str:
        bare = _ACCENT.sub("", unicodedata.normalize("NFKD", chr(point))).translate(_PLAIN_LETTERS)
        bare = unicodedata.normalize("NFC", bare)
        if len(self) < _MOST_REMEMBERED:
            self[point] = bare
        return bare


_UNACCENTED = _Unaccented()


def unaccented(text: str) -> str:
    """The text in its own case, without accents, strokes and ligatures. Its length may change."""
    if text.isascii():
        return text
    bare = text.translate(_UNACCENTED)
    return bare if bare.isascii() else _IN_PIECES.sub(lambda found: unicodedata.normalize("NFC", found[0]), bare)


def fold(text: str) -> str:
    """The same in lower case."""
    return text.lower() if text.isascii() else unaccented(text).casefold()
