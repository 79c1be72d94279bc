"""Train the model that chooses a page's owner among the names on it."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from extractor.fields.person.mentions import Mention
from extractor.fields.person.owner import MODEL_FILE, describe
from extractor.segment.sections import find_sections
from extractor.values.emails import find_emails
from extractor.values.names import fold_name, same_person
from training.owner.pages import Example, examples
from training.owner.words import build_words

HIDDEN, NETWORKS, EPOCHS, BATCH = 16, 4, 6, 32
RATE, DECAY, DROPOUT = 0.01, 0.2, 0.25
MIN_PAGES = 4


class Question(NamedTuple):
    """Each answer's features, and whether it is right (1), wrong (-1) or another spelling of the right one (0)."""

    example: Example
    mentions: list[Mention]
    answers: list[list[str]]
    verdicts: list[int]


def _spelling(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", fold_name(re.sub(r"[(\[\"“].*?[)\]\"”]|,? (?:Jr|II+)\b", " ", name))))


def ask(example: Example) -> Question:
    text = example.document.text
    mailboxes = [email.address.partition("@")[0] for email in find_emails(text)]
    mentions, answers = describe(example.document, find_sections(example.document), mailboxes)
    right = [_spelling(name) for name in example.names]
    verdicts = []
    for mention in mentions:
        name = text[mention.start : mention.end]
        verdicts.append(1 if _spelling(name) in right else any(same_person(name, n) for n in example.names) - 1)
    return Question(example, mentions, answers, [*verdicts, -1 if example.names else 1])


def _matrix(question: Question, rows: dict[str, int]) -> sparse.csr_matrix:
    columns = [[rows[feature] for feature in features if feature in rows] for features in question.answers]
    ends = np.cumsum([0, *map(len, columns)])
    return sparse.csr_matrix((np.ones(ends[-1], np.float32), np.concatenate(columns), ends), (len(columns), len(rows)))


def _score_gradient(scores: np.ndarray, batch: list[Question]) -> np.ndarray:
    """Of the negative log of the probability that all right answers have together."""
    sizes = [len(question.verdicts) for question in batch]
    starts = np.cumsum([0, *sizes[:-1]])
    verdicts = np.concatenate([question.verdicts for question in batch])

    def shares(among: np.ndarray) -> np.ndarray:
        masked = np.where(among, scores, -np.inf)
        odds = np.exp(masked - np.repeat(np.maximum.reduceat(masked, starts), sizes))
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    weights = np.repeat([question.example.weight for question in batch], sizes)
    return ((shares(verdicts != 0) - shares(verdicts > 0)) * weights / len(batch)).astype(np.float32)


def _fit_network(questions: list[Question], matrices: list, random: np.random.Generator) -> list[np.ndarray]:
    vectors = random.normal(0, 0.03, (matrices[0].shape[1], HIDDEN + 1)).astype(np.float32)
    output = np.resize(np.float32([0.3, -0.3]), HIDDEN)
    moments = [[np.zeros_like(weights), np.zeros_like(weights)] for weights in (vectors, output)]
    batches = [
        b for _ in range(EPOCHS) for b in np.array_split(random.permutation(len(questions)), len(questions) // BATCH)
    ]
    for step, batch in enumerate(batches, 1):
        inputs = sparse.vstack([matrices[index] for index in batch], format="csr")
        inputs.data = (random.random(inputs.nnz, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        sums = inputs @ vectors
        hidden = np.maximum(sums[:, :-1], 0)
        errors = _score_gradient(hidden @ output + sums[:, -1], [questions[index] for index in batch])
        gradients = inputs.T @ np.column_stack([np.outer(errors, output) * (hidden > 0), errors]), errors @ hidden
        rate = RATE * (1 - step / (len(batches) + 1))
        for weights, gradient, (mean, square) in zip((vectors, output), gradients, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-3) + DECAY * weights)
    return [vectors, output]


def fit(questions: list[Question], seed: int) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The features and weights of one wide network, which averages several narrow ones."""
    questions = [question for question in questions if 1 in question.verdicts]
    pages = defaultdict(set)
    for question in questions:
        for feature in set().union(*question.answers):
            pages[feature].add(question.example.page)
    features = sorted(feature for feature, seen in pages.items() if len(seen) >= MIN_PAGES)
    rows = {feature: row for row, feature in enumerate(features)}
    matrices = [_matrix(question, rows) for question in questions]
    random = np.random.default_rng(seed)
    vectors, outputs = zip(*(_fit_network(questions, matrices, random) for _ in range(NETWORKS)), strict=True)
    skip = np.mean([network[:, -1:] for network in vectors], axis=0)
    return features, np.hstack([*(network[:, :-1] for network in vectors), skip]), np.concatenate(outputs) / NETWORKS


def train(data: Path, out: Path, seed: int, english_model: Path | None = None) -> None:
    """With the folder of spaCy's en_core_web_lg, the word counts are built anew too.

    The features read the package's own word counts, so `out` must then be the package's folder of models.
    """
    if english_model:
        build_words(data, out, english_model)
    features, vectors, output = fit([ask(example) for example in examples(data, seed)], seed)
    names = np.frombuffer("\0".join(features).encode(), np.uint8)
    np.savez_compressed(out / MODEL_FILE, features=names, vectors=vectors.astype(np.float16), output=output)
