"""Bytes to text. What a page declares only breaks ties, because it is so often wrong."""

import codecs
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from extractor.errors import InputError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s*=\s*[\"']?([\w-]{1,30})", re.IGNORECASE)
# A label means its common superset, as it does in browsers.
_SUPERSETS = {
    **dict.fromkeys(("ascii", "iso8859-1"), "cp1252"),
    **dict.fromkeys(("gb2312", "gbk"), "gb18030"),
    **{"shift_jis": "cp932", "big5": "cp950", "euc_kr": "cp949", "iso8859-9": "cp1254"},
}
# For each East Asian encoding, the codes of its punctuation, kana and everyday characters.
_EVERYDAY = {
    "gb18030": ((0xA1A1, 0xA3FE), (0xB0A1, 0xD7F9)),
    "cp932": ((0x8140, 0x8396), (0x889F, 0x9872)),
    "euc_jp": ((0xA1A1, 0xA5F6), (0xB0A1, 0xCFD3)),
    "cp950": ((0xA140, 0xA2FE), (0xA440, 0xC67E)),
    "cp949": ((0xA1A1, 0xA3FE), (0xB0A1, 0xC8FE)),
}
_CANDIDATES = ("cp1252", *_EVERYDAY, "cp1250", "mac-roman", "cp1251")
_PUNCTUATION = "\xa0\xad‘’“”„«»–—…•·°©®™§€£×†‡ºª¿¡´"
_NOT_ASCII_RUN = re.compile(r"[^\x00-\x7f]+")
_HANGUL = re.compile("[가-힣]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_CONTROL_BYTES = bytes([*range(9), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_SAMPLE_BYTES = 1 << 16
_SAMPLE_RUNS = 300
_CLOSE = 0.1  # scores nearer than this are a tie
_ALONE = 0.85  # the weight of an East Asian character with no other beside it
_PLAUSIBLE = 0.6


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by the byte order mark, or by the zero that accompanies each ASCII character."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 50 and min(even, odd) <= max(even, odd) / 4:
        encoding = "utf-16-le" if odd > even else "utf-16-be"
        text = sample.decode(encoding, "replace")
        if (
            sum(unicodedata.category(each) in ("Cc", "Co", "Cn") and not each.isspace() for each in text)
            <= len(text) / 100
        ):
            return encoding
    return None


def decode(data: bytes, charset: str | None = None) -> str:
    """UTF-8 is decoded as it stands, byte order mark and all, so that offsets fit the file as others read it."""
    if encoding := wide_encoding(data):
        text = data.decode(encoding, "replace")
        if text.count("\ufffd") + text.count("\0") > 2 + len(text) / 100:
            raise InputError("binary data, not text")
        return text
    sample = data[:_SAMPLE_BYTES]
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    if controls > max(2, len(sample) / 25) or (controls and controls == len(sample)):
        raise InputError("binary data, not text")
    if b"\x1b$B" in sample and data.isascii():
        return data.decode("iso2022_jp_ext", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and not data[max(0, error.start - 1) : error.start].isascii():
            raise InputError("the text is cut off in the middle of a character") from None
        first_fault = error.start
    return _mostly_utf8(data) or data.decode(_legacy_encoding(data, first_fault, charset), "replace")


def _mostly_utf8(data: bytes) -> str | None:
    """UTF-8 into which some Windows-1252 was pasted."""
    text = data.decode("utf-8", "surrogateescape")
    strays = len(data) - len(text.encode("utf-8", "ignore"))
    sound = len(text) - len(text.encode("ascii", "ignore")) - strays
    if sound < 2 * strays and not data.startswith(codecs.BOM_UTF8):
        return None
    return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", "replace"), text)


def _legacy_encoding(data: bytes, first_fault: int, charset: str | None) -> str:
    # charset-normalizer alone misreads the usual case: an English page with a few accents, or with one Chinese name.
    start = max(
        data.rfind(b"\n", max(0, first_fault - 2000), first_fault), first_fault - 2000 if first_fault > 2000 else 0
    )
    sample = data[start : start + _SAMPLE_BYTES]
    meta = _DECLARED.search(data, 0, 4096)
    declared = [name for name in map(_codec, (charset, meta and meta[1].decode())) if name]
    scores = {name: _plausibility(sample.decode(name, "replace"), name) for name in (*declared, *_CANDIDATES)}
    best = max(scores.values())
    # Korean also reads as everyday Chinese, but more than a few words of Chinese never read as everyday Korean.
    if scores["cp949"] == 1 and len(_HANGUL.findall(sample.decode("cp949", "replace"))) > 12:
        return "cp949"
    if best >= _PLAUSIBLE:
        return next(name for name, score in scores.items() if score >= best - (_CLOSE if name != "gb18030" else 0.03))
    from charset_normalizer import from_bytes

    if guess := from_bytes(sample, preemptive_behaviour=False).best():
        return guess.encoding if len(sample.decode("ascii", "ignore")) < 0.9 * len(sample) else "cp1252"
    if len(sample.decode("ascii", "ignore")) < 0.7 * len(sample):
        raise InputError("binary data, not text")
    return "cp1252"


def _codec(label: str | None) -> str | None:
    try:
        name = codecs.lookup((label or "").lower().removeprefix("x-")).name
        usable = not name.startswith("utf") and b"a\xff".decode(name, "replace").startswith("a")
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if usable else None


def _plausibility(text: str, encoding: str) -> float:
    """From 0 to 1: how much of what is not ASCII looks like writing."""
    total = good = 0.0
    for _, run in zip(range(_SAMPLE_RUNS), _NOT_ASCII_RUN.finditer(text), strict=False):
        before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
        characters = run[0][:50]
        total += len(characters)
        if encoding not in _EVERYDAY:
            good += _alphabetic_weight(before, characters, after)
        elif len(characters) > 1:
            good += sum(_everyday_weight(each, encoding) for each in characters)
        elif _is_western(characters) or not (characters.isalpha() and (before.isalpha() or after.isalpha())):
            good += _everyday_weight(characters, encoding) * (1 if _is_western(characters) else _ALONE)
    return good / total if total else 0.0


def _alphabetic_weight(before: str, characters: str, after: str) -> float:
    if (before + characters + after).isalpha() and before and after and characters in _PUNCTUATION:
        return float(characters in "’´\xad\xa0–—·")
    if "¡" in characters and (before.isalnum() or not (characters.partition("¡")[2] + after)[:1].isupper()):
        return 0.0  # the first byte of GBK's punctuation
    letters = "".join(each for each in characters if each not in _PUNCTUATION)
    word = (before + letters + after).strip()
    if letters and any(first.islower() and second.isupper() for first, second in pairwise(word)):
        return 0.0
    in_latin_word = before.isalpha() or after.isalpha()
    if letters.isalpha() and max(letters) < "\u0250":
        sound = len(letters) <= (3 if in_latin_word else 1)
    else:
        sound = letters.isalpha() and not in_latin_word and (letters.islower() or letters.istitle())
    if not letters and len(set(characters)) > 3:
        return 0.0
    return len(characters) if sound or not letters else (len(characters) - len(letters)) / 2


def _is_western(character: str) -> bool:
    """One that GBK and its kin have for the sake of text in Latin letters."""
    return character in "‘’“”–—…·°×§éèáàíóúü"


@lru_cache(maxsize=1 << 14)
def _everyday_weight(character: str, encoding: str) -> float:
    code = character.encode(encoding, "ignore")
    if len(code) != 2:
        return 0.0
    if _is_western(character):
        return 1.0
    if encoding in ("gb18030", "cp949") and code[1] < 0xA1:
        return 0.2
    return 1.0 if any(low <= int.from_bytes(code) <= high for low, high in _EVERYDAY[encoding]) else 0.4
