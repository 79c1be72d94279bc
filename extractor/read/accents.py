"""TeX sets an accent as a character of its own, and text copied from its PDFs has it before the letter."""

import re
import unicodedata

from extractor.read.draft import Draft

COMBINING = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)

_ONLY_AN_ACCENT = "[¨ˆ][aeiıouyAEIOU]|˜[anoANO]|ˇ[cenrszCRSZ]|˘[ag]|¸[csCS]|˚[auA]|˝[ou]|˙[zZI]|˛[ae]"
# The acute and the grave also serve as apostrophes and quotes: "l´eau", "O´Connor", "it´s", "`alpha'".
_ACUTE = "´[aeiıouyAEIOU]|´(?<=[a-z]´)[cnz]"
_GRAVE = r"`(?<=[^\W\d]`)[aeiıou]|`(?<= `)a(?= )"
_LOOSE_ACCENT = re.compile(f"{_ONLY_AN_ACCENT}|{_ACUTE}|{_GRAVE}")
_SIGN_OF_TEX = re.compile(r"[¨ˆ˜ˇ¸](?<=[^\W\d].)[aeıouncs]|[´`](?<=[^\W\d]{3}.)(?<!qu.|ll.)[aeıou]")


def accented(letter: str, accent: str) -> str:
    """Under an accent, TeX's i has no dot."""
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + COMBINING[accent])


def mend_loose_accents(draft: Draft, *, printed: bool = False) -> None:
    """A text that is not known to be `printed` must show an accent that can be nothing else."""
    text = draft.text
    if (not text.isascii() or "`" in text) and (printed or _SIGN_OF_TEX.search(text)):
        draft.replace(_LOOSE_ACCENT, lambda pair: accented(pair[1], pair[0]))
