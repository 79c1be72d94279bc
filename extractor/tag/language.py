"""Our spaCy pipeline: a tokenizer that runs in linear time, and the matcher of the word lists."""

import re
from collections.abc import Iterable

import regex
from spacy.attrs import LOWER
from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from extractor import wordlists

# Word lists of the topic "cues". The order is part of what the weights were trained on.
CUES = ("role", "degree", "organization", "unit", "advisor", "current", "former", "venue", "honour", "title")

# spaCy remembers every word that it has seen, so a long run starts afresh after this many.
_MOST_WORDS = 60_000

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー"
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]"
_GLUED = r"(?<=\p{Ll}{3})\p{Lu}"  # scrapers join blocks: "UniversityProfessor"
# Every token is an "infix": spaCy's prefix and suffix rules take quadratic time on a run of punctuation.
_TOKEN = regex.compile(rf"{_LETTER}(?:(?!{_GLUED}){_LETTER})*+|\d++|.", regex.V1)
_ASCII_TOKEN = re.compile(r"[A-Za-z](?:[a-z]++|(?<![a-z]{3})[A-Z])*+|\d++|.")  # the same, several times quicker


def _find_tokens(chunk: str) -> Iterable[re.Match[str] | regex.Match[str]]:
    if not chunk.isascii():
        return _TOKEN.finditer(chunk)
    is_plain_word = chunk.isalpha() and chunk[1:].islower()
    return () if is_plain_word else _ASCII_TOKEN.finditer(chunk)


class Pipeline:
    def __init__(self) -> None:
        vocab = Vocab(lex_attr_getters={LOWER: str.lower})
        tokenizer = Tokenizer(vocab, infix_finditer=_find_tokens, max_cache_size=2 * _MOST_WORDS)
        self.nlp = Language(vocab, create_tokenizer=lambda _: tokenizer)
        self.cues = PhraseMatcher(vocab, attr="LOWER")
        for cue in CUES:
            self.cues.add(cue, [self.nlp.tokenizer(phrase) for phrase in wordlists.words("cues", cue)])
        self.cue_numbers = {vocab.strings[cue]: number for number, cue in enumerate(CUES, 1)}


_current: Pipeline | None = None


def pipeline() -> Pipeline:
    global _current
    if _current is None or len(_current.nlp.vocab.strings) > _MOST_WORDS:
        _current = Pipeline()
    return _current
