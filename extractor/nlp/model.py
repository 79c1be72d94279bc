"""A trained model as a file: the network's weights, the weights of confidence, and how they were made."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from extractor.errors import ExtractorError
from extractor.nlp import scheme
from extractor.nlp.features import PLACE_FEATURES, SHAPES, WORD_FEATURES, cue_lists
from extractor.nlp.lexicon import MODELS, Floats, lexicon
from extractor.nlp.network import Network
from extractor.nlp.operations import NumPyOperations
from extractor.nlp.pairs import MENTION_FEATURES, PAIR_FEATURES
from extractor.nlp.usage import USAGE_FILE
from extractor.records import SectionKind

SHIPPED = MODELS / "network.npz"


def fingerprint() -> str:
    """Of all that gives the network's inputs and outputs their meaning."""
    tables = [lexicon().digest, hashlib.sha256((MODELS / USAGE_FILE).read_bytes()).hexdigest(), cue_lists()]
    inputs = [WORD_FEATURES, PLACE_FEATURES, MENTION_FEATURES, PAIR_FEATURES, SHAPES, list(SectionKind)]
    outputs = [scheme.LAYERS, scheme.TRAITS, scheme.LINK_OUTPUTS, scheme.WHOSE]
    return hashlib.sha256(json.dumps([tables, inputs, outputs]).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Model:
    weights: dict[str, Floats]
    card: dict[str, Any]  # layers, width, confidence, seed, data and features

    @property
    def network(self) -> Network:
        return Network(NumPyOperations(self.weights), self.card["layers"], self.card["width"])

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {name: weight.astype(np.float16) for name, weight in self.weights.items()}
        np.savez(path, card=np.frombuffer(json.dumps(self.card).encode(), dtype=np.uint8), **arrays)


@cache
def load_model(path: Path = SHIPPED) -> Model:
    with np.load(path) as arrays:
        card = json.loads(arrays["card"].tobytes())
        if card["features"] != fingerprint():
            raise ExtractorError(f"{path}: trained on other features or word lists; retrain it with scripts/train.py")
        return Model({name: arrays[name].astype(np.float32) for name in arrays if name != "card"}, card)
