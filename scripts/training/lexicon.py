"""Build the lexicon: small word vectors from two public models, and the word pairs of the registry's names."""

import hashlib
import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import regex
import torch
from huggingface_hub import hf_hub_download
from spacy.strings import StringStore
from spacy.vectors import Vectors
from transformers import AutoModel

from extractor.nlp.lexicon import WORD_START, pair_keys, word_key
from extractor.nlp.tokens import tokenize
from training.organizations import organizations

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_WORDS, ENGLISH_WIDTH, MULTILINGUAL_WIDTH = 115_000, 124, 96
# The 16 levels that lose least of a standard normal variable.
LEVELS = np.array([0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733])
LEVELS = np.concatenate([-LEVELS[::-1], LEVELS])
ENGLISH_WORD = regex.compile(r"\p{Latin}+|[\p{P}\p{S}]")
SPACED_PIECE = regex.compile(rf"{WORD_START}?(?:\p{{Latin}}+|[а-яё]+)")
UNSPACED_PIECE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]+")


def _principal(vectors: np.ndarray, width: int, sample: slice) -> np.ndarray:
    """The main directions of the vectors, each scaled to unit variance."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
    vectors -= vectors[sample].mean(axis=0)
    spread, directions = np.linalg.eigh(np.cov(vectors[sample].T))
    return vectors @ (directions[:, -width:] / np.sqrt(spread[-width:])).astype(np.float32)


def _packed(table: np.ndarray) -> np.ndarray:
    """Two dimensions a byte, after a row 0 that stands for nothing."""
    levels = np.searchsorted((LEVELS[1:] + LEVELS[:-1]) / 2, table).astype(np.uint8)
    return np.pad(16 * levels[:, 0::2] + levels[:, 1::2], ((1, 0), (0, 0)))


def _keys(words: list[str]) -> np.ndarray:
    return np.array([word_key(word) for word in words], dtype=np.intp)


def _registered(data: Path) -> tuple[Counter, Counter, dict[int, int]]:
    """How often each word stands in a registered name, and as a place; and the flags of each pair of words."""
    named, placed, pairs = Counter(), Counter(), defaultdict(int)
    for organization in organizations(data):
        for name in organization.names:
            words = [word.lower() for word in tokenize(regex.sub(r" \([^()]*\)$", "", name)).words]
            named.update(set(words))
            for number, key in enumerate(pair_keys(_keys(words)).tolist()):
                pairs[key] |= 1 | 2 * (number == 0) | 4 * (number == len(words) - 2)
        named.update(acronym.lower() for acronym in organization.acronyms)
        for place in (organization.city, organization.country):
            words = tokenize(place.lower()).words
            placed.update(words if len(words) == 1 else ())
            for key in pair_keys(_keys(words)).tolist():
                pairs[key] |= 8
    return named, placed, pairs


def _english(model: Path, named: Counter, placed: Counter) -> dict[str, np.ndarray]:
    strings = StringStore().from_disk(model / "vocab" / "strings.json")
    vectors = Vectors(strings=strings).from_disk(model / "vocab", exclude=["strings"])
    spellings = defaultdict(dict)  # each lower-case word's, with their rows, which are in order of frequency
    for key, row in sorted(vectors.key2row.items(), key=lambda item: item[1]):
        if key in strings and ENGLISH_WORD.fullmatch(word := strings[key]):
            spellings[word.lower()][word] = row
    words = [word for rank, word in enumerate(spellings) if rank < ENGLISH_WORDS or named[word] > 1 or word in placed]
    commonest = np.asarray(vectors.data)[[next(iter(spellings[word].values())) for word in words]]

    def commonness(word: str, spelling: str) -> float:
        return 11 - float(np.log(100 + spellings[word].get(spelling, 2 * len(vectors.data))))

    # How common a word is in lower case and with a capital tells a name from a noun in Title Case.
    notes = [
        (commonness(w, w), commonness(w, w.title()), np.log1p(named[w]) / 2, np.log1p(placed[w]) + (w in placed))
        for w in words
    ]
    table = np.hstack([_principal(commonest, ENGLISH_WIDTH, slice(50_000)), np.array(notes) * 0.8])
    keys, order = np.unique(_keys(words).astype(np.uint32), return_index=True)
    return {"words": keys, "english": _packed(table[order])}


@torch.inference_mode()
def _multilingual() -> dict[str, np.ndarray]:
    """Each piece is read by the sentence encoder as a sentence, which brings translations close together."""
    vocabulary = json.loads(Path(hf_hub_download(MULTILINGUAL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    numbers = {}
    for number, (piece, _) in sorted(enumerate(vocabulary), key=lambda item: -item[1][1]):
        if UNSPACED_PIECE.fullmatch(bare := piece.lstrip(WORD_START)):
            numbers.setdefault(bare, number)
        elif SPACED_PIECE.fullmatch(piece.lower()):
            numbers.setdefault(piece.lower(), number)
    encoder = AutoModel.from_pretrained(MULTILINGUAL).to(torch.bfloat16).eval()
    sentences = torch.tensor([(0, number, 2) for number in numbers.values()])
    vectors = torch.cat([encoder(batch).last_hidden_state.float().mean(dim=1) for batch in sentences.split(512)])
    return {
        "pieces": np.frombuffer("\n".join(numbers).encode(), dtype=np.uint8),
        "multilingual": _packed(_principal(vectors.numpy(), MULTILINGUAL_WIDTH, slice(60_000))),
    }


def build_lexicon(data: Path, out: Path, english_model: Path) -> None:
    """`english_model` is the folder of spaCy's en_core_web_lg."""
    named, placed, pairs = _registered(data)
    arrays = _english(english_model, named, placed) | _multilingual()
    arrays["levels"], arrays["pairs"] = LEVELS / 2, np.array(sorted(pairs), dtype=np.uint32)
    arrays["pair_flags"] = np.array([0, *(pairs[key] for key in sorted(pairs))], dtype=np.uint8)
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays.values())).digest()
    np.savez(out / "lexicon.npz", digest=np.frombuffer(digest, dtype=np.uint8), **arrays)
