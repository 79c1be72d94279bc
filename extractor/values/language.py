"""The language of a page, from its script and its commonest words."""

import re
from collections import Counter
from functools import cache

from extractor import wordlists

SAMPLE_CHARS = 3000
MIN_WORDS = 2

_SCRIPTS = {
    "ja": re.compile("[\u3041-\u30fa]+"),
    "zh": re.compile("[\u3400-\u9fff]+"),
    "ko": re.compile("[\uac00-\ud7af]+"),
    "ru": re.compile("[\u0400-\u052f]+"),
    None: re.compile("[\u0370-\u03ff\u0530-\u1cff]+"),
}
_OTHER_SCRIPT = re.compile("[\u0370-\u1cff\u3041-\ud7af]")


@cache
def _languages_of_words() -> dict[bytes, list[str]]:
    languages: dict[bytes, list[str]] = {}
    for code, table in wordlists.by_language("language").items():
        for word in table.get("common", ()):
            for spelling in {word, word.title(), word.upper()}:
                languages.setdefault(spelling.encode().lower(), []).append(code)
    return {word: list(dict.fromkeys(codes)) for word, codes in languages.items()}


def detect_language(text: str) -> str | None:
    """An ISO 639-1 code, or None for too little text or a language that we do not know.

    Only the start counts, because pages in any language go on to list papers in English.
    """
    sample, languages = text[:SAMPLE_CHARS], _languages_of_words()
    # Bytes are split several times faster than text that is not ASCII.
    words = sample.replace("\xa0", " ").encode("utf-8", "replace").lower().split()
    counts: dict[str, list[int]] = {}
    for word, count in Counter(filter(languages.__contains__, words)).items():
        for code in languages[word]:
            counts.setdefault(code, []).append(count)
    scores: dict[str | None, float] = {None: 0}
    for code, seen in sorted(counts.items()):
        # One word alone may be part of a name, or belong to some other language too.
        if len(seen) >= MIN_WORDS:
            scores[code] = sum(seen) * (1 if code == "en" else 2 if len(seen) > 4 else 0.5)
    if not sample.isascii() and _OTHER_SCRIPT.search(sample):
        sizes = {code: sum(map(len, script.findall(sample))) for code, script in _SCRIPTS.items()}
        if 20 * sizes["ja"] > sizes["zh"]:
            sizes["ja"] += sizes.pop("zh")
        if (
            sizes["ru"]
            and 150 * sum(map(sample.lower().count, wordlists.words("language", "foreign_letters"))) > sizes["ru"]
        ):
            sizes[None] += sizes.pop("ru")
        scores.update({code: size // 3 for code, size in sizes.items()})
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= MIN_WORDS else None
