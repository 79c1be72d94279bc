"""Mends what saving and scraping do to characters. Each repair first checks, cheaply, that it is needed."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5

from extractor.read.draft import Draft, Edit

_CARRIAGE_RETURN = re.compile(r"\r\r?\n|\r")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}[mK]")
_ENTITY = re.compile(r"&(?:amp;){0,3}(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")

# The bytes of one UTF-8 character, as Windows-1252 or Latin-1 shows them.
_TRAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_GARBLED = re.compile(
    rf"[Â-ô](?:(?<=[Â-ß]){_TRAIL}|(?<=[à-ï]){_TRAIL}{{2}}|(?<=[ð-ô]){_TRAIL}{{3}}|(?<=â)€[\ufffd?]?|(?<=Ã) (?= ))"
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_C1_CONTROL = re.compile("[\x80-\x9f]")
_NOT_IN_LATIN_9 = re.compile("[‚ƒ„…†‡ˆ‰‹‘’“”•–—˜™›]")
_GARBLED_AT_MOST = 3  # times over

_SPACES = "\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
_BREAKS = "\x0b\x85\u2028\u2029"
_HYPHENS = "\u2010\u2011"
_CONTROLS = "\x00-\x08\x0e-\x1f\x7f"
_INVISIBLE = "\x80-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\ufffc"
_ICONS = "\ue000-\uf8ff\U000f0000-\U0010ffff\u2423"
_SURROGATES = "\ud800-\udfff"
# Ligatures, CJK radicals that stand for characters, full-width letters and digits, half-width kana, styled letters.
_COMPATIBLE = "\u0132\u0133\ufb00-\ufb06\u2f00-\u2fd5０-９Ａ-Ｚａ-ｚ\uff66-\uff9f\U0001d400-\U0001d7ff"
_ODD = re.compile(f"[{_SPACES}{_BREAKS}{_HYPHENS}{_CONTROLS}{_INVISIBLE}{_ICONS}{_SURROGATES}{_COMPATIBLE}]")
_REPLACEMENTS = ((_SPACES, " "), (_BREAKS, "\n"), (_HYPHENS, "-"), (_SURROGATES, "\ufffd"))
# Word's bullets are letters of the Symbol and Wingdings fonts.
_SYMBOL_BULLETS = "\uf06c\uf06e\uf075\uf076\uf09f\uf0a7\uf0a8\uf0b2\uf0b7\uf0d8\uf0fc"
_CONTROL_BYTES = bytes([*range(9), 0x0B, *range(0x0E, 0x20), 0x7F])

_WITH_ACCENTS = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,64}")


def mend_characters(draft: Draft) -> None:
    """Line ends, mojibake, entities, odd characters and decomposed accents."""
    if "\r" in draft.text:
        draft.replace(_CARRIAGE_RETURN, "\n")
    if "\x1b" in draft.text:
        draft.replace(_TERMINAL_COLOUR, "")
    _mend_mojibake(draft)
    if "&" in draft.text:
        draft.replace(_ENTITY, _unescaped)
    if draft.text.isascii():
        if len(draft.text.encode().translate(None, _CONTROL_BYTES)) < len(draft.text):
            draft.replace(_ODD, _plain)
        return
    draft.replace(_ODD, _plain)
    if not unicodedata.is_normalized("NFC", draft.text):
        draft.apply(_compositions(draft.text))


def mended(text: str) -> str:
    """A short string, such as a title, on one line and with its characters mended."""
    draft = Draft(text)
    mend_characters(draft)
    return " ".join(draft.text.split())


def _unescaped(entity: str) -> str:
    while entity.startswith("&amp;") and entity != "&amp;":
        entity = "&" + entity.removeprefix("&amp;")
    if not entity.startswith("&#"):
        return html5.get(entity[1:], entity)
    return html.unescape(entity).replace("\r", "")


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _SYMBOL_BULLETS:
        return "•"
    for characters, replacement in _REPLACEMENTS:
        if re.match(f"[{characters}]", character):
            return replacement
    return unicodedata.normalize("NFKC", character) if re.match(f"[{_COMPATIBLE}]", character) else ""


def _compositions(text: str) -> Iterator[Edit]:
    """One edit for each letter and what combines with it, so that offsets stay exact."""
    for run in _WITH_ACCENTS.finditer(text):
        if unicodedata.is_normalized("NFC", run[0]):
            continue
        start = run.start()
        for end in range(start + 1, run.end() + 1):
            if end == run.end() or not _combines(text[end]):
                letter = unicodedata.normalize("NFC", text[start:end])
                if letter != text[start:end]:
                    yield start, end, letter
                start = end


def _combines(character: str) -> bool:
    return unicodedata.category(character).startswith("M") or "\u1160" <= character <= "\u11ff"  # or is a Hangul jamo


def _mend_mojibake(draft: Draft) -> None:
    for _ in range(_GARBLED_AT_MOST):
        text = draft.text
        if text.isascii() or not (suspects := list(_GARBLED.finditer(text))):
            return
        # If nearly all that is not ASCII reads as UTF-8, the whole page is garbled. If not, ftfy judges each place.
        explained = sum(len(suspect[0]) for suspect in suspects)
        throughout = len(suspects) > 2 and explained >= 0.9 * _NOT_ASCII.subn("", text)[1]
        # Latin-9 has letters where Windows-1252 has signs, and controls where that has quotes and dashes.
        code_page = "iso8859-15" if _C1_CONTROL.search(text) and not _NOT_IN_LATIN_9.search(text) else "cp1252"
        draft.apply(
            (*suspect.span(), meant)
            for suspect in suspects
            if (meant := _ungarbled(suspect[0], code_page))
            and (throughout or _looks_garbled(text[max(0, suspect.start() - 3) : suspect.end() + 3]))
        )
        if draft.text is text:
            return


@lru_cache(maxsize=4096)
def _looks_garbled(stretch: str) -> bool:
    from ftfy.badness import is_bad

    return is_bad(stretch)


@lru_cache(maxsize=4096)
def _ungarbled(garbled: str, code_page: str) -> str | None:
    # The last byte of these two is often lost: Windows-1252 has no 0x9D, and 0xA0 is taken for a space.
    if garbled in ("â€", "â€?", "â€\ufffd"):
        return "”"
    if garbled == "Ã ":
        return "à"
    try:
        return b"".join(each.encode("latin-1" if each <= "ÿ" else code_page) for each in garbled).decode()
    except UnicodeError:
        return None
