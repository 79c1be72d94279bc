"""Build the lexicon: small word vectors from two public models, and the word pairs of the registry's names."""

import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import regex
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from spacy.strings import StringStore, hash_string
from spacy.vectors import Vectors

from extractor.tag.language import pipeline
from extractor.tag.lexicon import pair_keys, word_keys
from training.organizations import organizations

MULTILINGUAL = "google-bert/bert-base-multilingual-cased"
ENGLISH_WORDS, ENGLISH_WIDTH, MULTILINGUAL_WIDTH = 110_000, 84, 24
# The 16 levels that lose least of a standard normal variable.
LEVELS = np.array([0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733])
LEVELS = np.concatenate([-LEVELS[::-1], LEVELS])
WORD = regex.compile(r"\p{Latin}+|[\p{Han}\p{Hiragana}\p{Katakana}\p{P}\p{S}]")


def _principal(vectors: np.ndarray, width: int, sample: slice) -> np.ndarray:
    """The main directions of the vectors, each scaled to unit variance."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
    vectors -= vectors[sample].mean(axis=0)
    spread, directions = np.linalg.eigh(np.cov(vectors[sample].T))
    return vectors @ (directions[:, -width:] / np.sqrt(spread[-width:])).astype(np.float32)


def _english(model: Path) -> tuple[dict[str, dict[str, int]], np.ndarray]:
    """Each lower-case word's spellings with their rows, which are in order of frequency; and the vectors."""
    strings = StringStore().from_disk(model / "vocab" / "strings.json")
    vectors = Vectors(strings=strings).from_disk(model / "vocab", exclude=["strings"])
    spellings = defaultdict(dict)
    for key, row in sorted(vectors.key2row.items(), key=lambda item: item[1]):
        if key in strings and WORD.fullmatch(word := strings[key]):
            spellings[word.lower()][word] = row
    return spellings, np.asarray(vectors.data)


def _pieces(word: str, vocabulary: dict[str, int]) -> list[int]:
    """BERT's word pieces: the longest known beginning, then the same for the rest."""
    found, mark = [], ""
    while size := next((size for size in range(len(word), 0, -1) if mark + word[:size] in vocabulary), 0):
        found.append(vocabulary[mark + word[:size]])
        word, mark = word[size:], "##"
    return found


def _words(name: str) -> list[str]:
    return [token.text.lower() for token in pipeline().nlp.tokenizer(name) if not token.text.isspace()]


def _hashes(words: list[str]) -> np.ndarray:
    return np.array([hash_string(word) for word in words], dtype=np.uint64)


def train(data: Path, out: Path, english_model: Path) -> None:
    named, placed, pairs = Counter(), Counter(), defaultdict(int)
    for organization in organizations(data):
        for name in organization.names:
            words = _words(regex.sub(r" \([^()]*\)$", "", name))
            named.update(set(words))
            for number, key in enumerate(pair_keys(_hashes(words)).tolist()):
                pairs[key] |= 1 | 2 * (number == 0) | 4 * (number == len(words) - 2)
        named.update(acronym.lower() for acronym in organization.acronyms)
        for words in map(_words, (organization.city, organization.country)):
            placed.update(words if len(words) == 1 else ())
            for key in pair_keys(_hashes(words)).tolist():
                pairs[key] |= 8

    spellings, english = _english(english_model)
    vocabulary = json.loads(Path(hf_hub_download(MULTILINGUAL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    with safe_open(hf_hub_download(MULTILINGUAL, "model.safetensors"), "np") as tensors:
        pieces = tensors.get_tensor("bert.embeddings.word_embeddings.weight")
    others = sorted({word.lower() for word in vocabulary} | {word for word in named if named[word] > 1})
    words = list(dict.fromkeys([*list(spellings)[:ENGLISH_WORDS], *filter(WORD.fullmatch, [*others, *sorted(placed)])]))

    known = np.array([word in spellings for word in words])
    vectors = np.zeros((len(words), ENGLISH_WIDTH), dtype=np.float32)
    commonest = [next(iter(spellings[word].values())) for word in words if word in spellings]
    vectors[known] = _principal(english[commonest], ENGLISH_WIDTH, slice(50_000))
    usual = [next(iter(spellings.get(word, [word]))) for word in words]
    pooled = np.stack([pieces[_pieces(word, vocabulary) or [0]].mean(axis=0) for word in usual])

    def rarity(word: str, spelling: str) -> float:
        return float(np.log(100 + spellings.get(word, {}).get(spelling, 2 * len(english))))

    # How common a word is in lower case and with a capital tells a name from a noun in Title Case.
    notes = [
        (11 - rarity(w, w), 11 - rarity(w, w.title()), np.log1p(named[w]) / 2, np.log1p(placed[w]) + (w in placed))
        for w in words
    ]
    table = np.hstack([vectors, _principal(pooled, MULTILINGUAL_WIDTH, slice(None, None, 4)), np.array(notes) * 0.8])
    levels = np.searchsorted((LEVELS[1:] + LEVELS[:-1]) / 2, table).astype(np.uint8)
    keys, order = np.unique(word_keys(_hashes(words)), return_index=True)
    packed = (16 * levels[:, 0::2] + levels[:, 1::2])[order]
    np.savez(
        out / "lexicon.npz",
        words=keys,
        vectors=np.vstack([np.zeros_like(packed[:1]), packed]),
        levels=LEVELS / 2,
        pairs=np.array(sorted(pairs), dtype=np.uint32),
        pair_flags=np.array([0, *(pairs[key] for key in sorted(pairs))], dtype=np.uint8),
    )
