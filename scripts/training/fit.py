"""Train the network."""

import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from extractor.nlp.decode import tag_count
from extractor.nlp.network import Network
from extractor.nlp.scheme import LAYERS, LINK_OUTPUTS, TRAITS, WHOSE
from training.examples import UNKNOWN, Example, batch_of, example_of, obscured
from training.labels import Labelled
from training.operations import ROW_STEP, TorchOperations
from training.optimizer import Muon

LOSS_WEIGHTS = {
    "person": 2,
    "career": 2,
    "papers": 0.7,
    "imprint": 0.5,
    "whose": 16,
    "traits": 1,
    "alone": 0.3,
    "links": 1.2,
}
_OUTER = ("head", "spellings", "places", "links.rivals")  # tables and outputs, which Muon does not suit
_WAITING = 6000  # examples


@dataclass(frozen=True)
class Settings:
    layers: tuple[str, ...] = ("convolution1", "memory", "convolution2", "lines", "memory", "convolution1")
    width: int = 128
    tokens: int = 110_000_000
    jobs: int = 1
    batch: int = 3500  # tokens, for each job
    learning_rate: float = 4e-3
    weight_decay: float = 0.06
    dropout: float = 0.15
    half_precision: bool = False  # quicker on a processor that has bfloat16, and far slower on others


def _binary(scores: torch.Tensor, answers: np.ndarray) -> torch.Tensor:
    wanted = torch.from_numpy(answers)
    return functional.binary_cross_entropy_with_logits(
        scores.float(), wanted.clamp(min=0), (wanted >= 0).float(), reduction="sum"
    )


def _choice(scores: torch.Tensor, answers: np.ndarray) -> torch.Tensor:
    return functional.cross_entropy(scores.float(), torch.from_numpy(answers), ignore_index=UNKNOWN, reduction="sum")


def losses(network: Network, batch: Example) -> dict[str, torch.Tensor]:
    state = network.encode(batch.features, batch.opens)
    found = {
        layer: _choice(network.tags(layer, state, tag_count(len(kinds))), tags)
        for (layer, kinds), tags in zip(LAYERS.items(), batch.tags, strict=True)
    }
    found["whose"] = _choice(network.whose(state, batch.features["gap_before"], len(WHOSE)), batch.whose)
    if batch.candidates:
        mentions = network.mentions(state, batch.candidates)
        alone, links = network.links(mentions, batch.candidates, len(LINK_OUTPUTS))
        found["traits"] = _binary(network.traits(mentions, len(TRAITS)), batch.traits)
        found["alone"], found["links"] = _binary(alone, batch.links[:, :1]), _binary(links, batch.links)
    return found


def _examples(pages: Iterator[Labelled], dice: random.Random) -> Iterator[Example]:
    """To make an example costs half as much as to learn from it, so each is shown again, much later."""
    waiting = []
    for page in pages:
        if example := example_of(page, dice):
            yield obscured(example, dice)
            waiting.append(example)
        if len(waiting) > _WAITING:
            yield obscured(waiting.pop(dice.randrange(len(waiting))), dice)


def batches(pages: Iterator[Labelled], size: int, dice: random.Random) -> Iterator[Example]:
    examples, tokens = [], 0
    for example in _examples(pages, dice):
        examples.append(example)
        tokens += len(example.opens)
        if tokens >= size and any(example.candidates for example in examples):
            yield batch_of(examples, ROW_STEP)
            examples, tokens = [], 0


class _Team:
    """Processes that each learn from their own pages, and share their slopes before every step."""

    def __init__(self, size: int, weights: Sequence[torch.Tensor]) -> None:
        self._weights, self._sizes = weights, [weight.numel() for weight in weights]
        self._slopes = torch.zeros(2, size, sum(self._sizes) + 1).share_memory_()
        self._barrier, self._turn = multiprocessing.get_context("fork").Barrier(size), 0

    def share(self, member: int, tokens: int) -> int:
        """Give every weight the mean of the members' slopes. Returns the number of tokens that they have read."""
        # Two tables take turns, so that nobody writes to the one that another is still reading.
        self._turn = 1 - self._turn
        table = self._slopes[self._turn]
        torch.cat(
            [*(weight.grad.flatten() for weight in self._weights), torch.tensor([float(tokens)])], out=table[member]
        )
        self._barrier.wait(timeout=600)
        totals = table.sum(dim=0)
        slopes = totals[:-1].div_(max(float(totals[:-1].norm()), len(table)))  # no longer than 1
        for weight, part in zip(self._weights, slopes.split(self._sizes), strict=True):
            weight.grad = part.view_as(weight)
        return round(float(totals[-1]))


def _learn(network: Network, stream: Iterator[Example], settings: Settings, team: _Team, member: int) -> None:
    weights = network.do.weights
    inner = [name for name, weight in weights.items() if weight.dim() == 2 and not name.startswith(_OUTER)]
    outer = [weight for name, weight in weights.items() if name not in inner]
    optimizers = [
        Muon([weights[name] for name in inner], settings.weight_decay, network.do.dtype),
        torch.optim.AdamW(outer, betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True),
    ]
    seen, reported, totals, began = 0, 0, Counter(), time.monotonic()
    while seen < settings.tokens:
        batch = next(stream)
        found = losses(network, batch)
        (sum(LOSS_WEIGHTS[name] * loss for name, loss in found.items()) / settings.batch).backward()
        rate = settings.learning_rate * min(seen / 200_000 + 0.05, 1, 1.3 * (1 - seen / settings.tokens))
        seen += team.share(member, len(batch.opens))
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate
            optimizer.step()
            optimizer.zero_grad()
        totals.update({name: loss.item() for name, loss in found.items()})
        if not member and seen - reported > settings.tokens / 20:
            shown = " ".join(
                f"{name} {1000 * settings.jobs * total / (seen - reported):.1f}" for name, total in totals.items()
            )
            print(f"{seen:,} tokens, {time.monotonic() - began:.0f} s; loss in 1,000 tokens: {shown}", flush=True)
            reported, totals = seen, Counter()


def fit(
    pages: Callable[[random.Random], Iterator[Labelled]], settings: Settings, seed: int, start: dict | None = None
) -> dict[str, np.ndarray]:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    dice = random.Random(seed)
    operations = TorchOperations(settings.dropout, dice, torch.bfloat16 if settings.half_precision else torch.float32)
    operations.weights = {name: torch.nn.Parameter(torch.tensor(weight)) for name, weight in (start or {}).items()}
    network = Network(operations, settings.layers, settings.width)
    losses(network, next(batches(pages(dice), settings.batch, dice)))  # makes the weights
    team = _Team(settings.jobs, list(operations.weights.values()))

    def work(member: int) -> None:
        dice.seed(f"{seed} {member}")
        _learn(network, batches(pages(dice), settings.batch, dice), settings, team, member)

    others = [
        multiprocessing.get_context("fork").Process(target=work, args=(n,), daemon=True)
        for n in range(1, settings.jobs)
    ]
    for process in others:
        process.start()
    work(0)
    for process in others:
        process.join()
    return {name: weight.detach().numpy() for name, weight in operations.weights.items()}
