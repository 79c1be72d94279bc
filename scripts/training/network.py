"""The taggers' network in PyTorch: training it, and saving it for `extractor.tag.network`."""

import json
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch import nn

from extractor.tag.lexicon import lexicon
from extractor.tag.network import accumulate, join
from extractor.tag.tokens import COLUMN, COLUMNS, WORD_COLUMNS, Ints

IGNORED, UNLABELLED = -1, -2  # a tag that teaches nothing, and one that is left to the teacher
TEACHERS_SHARE = 0.5  # of the lesson, where there is a label too


@dataclass
class Example:
    """A stretch of tokens with each head's tags. A head that is left out is IGNORED."""

    features: Ints
    tags: dict[str, Ints]


@dataclass
class Settings:
    heads: dict[str, list[str]]
    extra_columns: tuple[int, ...] = ()  # the sizes of feature columns that the tagger appends
    layers: tuple[int, ...] = (1, 0, 1)  # a convolution's dilation, or 0 for a two-way memory
    lstm: bool = False  # as the memory; it is too slow to ship, so only a teacher may have one
    width: int = 128
    memory: int = 80
    embedding: int = 32
    epochs: int = 10
    learning_rate: float = 4e-3
    dropout: float = 0.15
    word_dropout: float = 0.2
    weight_decay: float = 0.05
    row: int = 128
    rows: int = 12
    head_weights: dict[str, float] = field(default_factory=dict)

    @property
    def columns(self) -> list[int]:
        return [*COLUMNS.values(), *self.extra_columns]


class Convolution(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.dilation, self.linear = dilation, nn.Linear(3 * width, width)

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        padded = nn.functional.pad(state, (0, 0, self.dilation, self.dilation))
        return self.linear(
            torch.cat([padded[:, : -2 * self.dilation], state, padded[:, 2 * self.dilation :]], 2)
        ).relu()

    def arrays(self) -> dict[str, torch.Tensor]:
        return {"kernel": torch.stack(self.linear.weight.T.chunk(3)), "bias": self.linear.bias}


class Accumulation(torch.autograd.Function):
    """`accumulate`, whose slopes are the same sum taken from the other end."""

    @staticmethod
    def forward(context, keep: torch.Tensor, added: torch.Tensor) -> torch.Tensor:
        totals = added.clone()
        accumulate(keep.detach().numpy(), totals.detach().numpy())
        context.save_for_backward(keep, totals)
        return totals

    @staticmethod
    def backward(context, slopes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        keep, totals = context.saved_tensors
        slopes = slopes.clone(memory_format=torch.contiguous_format)
        accumulate(keep.roll(-1, 1).numpy()[:, ::-1], slopes.numpy()[:, ::-1])
        return slopes * nn.functional.pad(totals[:, :-1], (0, 0, 1, 0)), slopes


class Memory(nn.Module):
    """The first half of the memory runs forward, and the second backward."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.keeping, self.adding = nn.Linear(width, 2 * size), nn.Linear(width, 2 * size)
        self.leaving = nn.Linear(2 * size, width, bias=False)
        self.keeping.bias.data = torch.linspace(0, 4, size).repeat(2)  # memories of 2 to 50 tokens

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        def turned(values: torch.Tensor) -> torch.Tensor:
            forward, backward = values.chunk(2, dim=2)
            return torch.cat([forward, backward.flip(1)], dim=2)

        keep = self.keeping(state).sigmoid()
        return self.leaving(turned(Accumulation.apply(turned(keep), turned((1 - keep) * self.adding(state)))))

    def arrays(self) -> dict[str, torch.Tensor]:
        arrays = {"leaving": torch.stack(self.leaving.weight.T.chunk(2))}
        for name, linear, sign in (("forgetting", self.keeping, -1), ("adding", self.adding, 1)):
            arrays[name] = sign * torch.stack(linear.weight.T.chunk(2, dim=1))
            arrays[f"{name}_bias"] = sign * linear.bias.view(2, 1, -1)
        return arrays


class Lstm(nn.Module):
    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, size, batch_first=True, bidirectional=True)
        self.leaving = nn.Linear(2 * size, width, bias=False)
        for bias in (self.lstm.bias_ih_l0, self.lstm.bias_ih_l0_reverse):
            bias.data[size : 2 * size] = 1.0  # start by remembering

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        return self.leaving(self.lstm(state)[0])


class Tagger(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, width = settings, settings.width
        self.offsets = torch.tensor(np.cumsum([0, *settings.columns[:-1]]))
        self.embeddings = nn.EmbeddingBag(sum(settings.columns), settings.embedding, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.2)
        # A word that training never shows must add nothing, rather than noise.
        self.embeddings.weight.data[: sum(WORD_COLUMNS.values()) - WORD_COLUMNS["shape"]] = 0
        self.input = nn.Linear(lexicon().width + 2 * settings.embedding, width)
        memory = Lstm if settings.lstm else Memory
        self.layers = nn.ModuleList(
            Convolution(width, dilation) if dilation else memory(width, settings.memory) for dilation in settings.layers
        )
        self.output = nn.Linear(width, sum(map(len, settings.heads.values())))
        # Drawing masks anew takes as long as the network itself; rows are picked from a stock.
        self.masks = (torch.rand(8192, max(width, self.input.in_features)) > settings.dropout) / (1 - settings.dropout)

    def drop(self, state: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return state
        picked = self.masks[:, : state.shape[-1]].index_select(0, torch.randint(8192, (state[..., 0].numel(),)))
        return state * picked.view(state.shape)

    def forward(self, features: Ints) -> list[torch.Tensor]:
        """For each head, the log probabilities of its labels, with a row for each token."""
        flat = features.reshape(-1, features.shape[2])
        rows, words = torch.from_numpy(flat[:, 1:]) + self.offsets, len(WORD_COLUMNS)
        vectors = torch.from_numpy(lexicon().vectors(flat[:, 0]))
        inputs = torch.cat([vectors, self.embeddings(rows[:, :words]), self.embeddings(rows[:, words:])], 1)
        state = self.input(self.drop(inputs)).view(*features.shape[:2], -1)
        for layer in self.layers:
            state = state + self.drop(layer(state))
        sizes = [len(labels) for labels in self.settings.heads.values()]
        return [head.log_softmax(1) for head in self.output(state).flatten(0, 1).split(sizes, dim=1)]

    def save(self, path: Path) -> None:
        tensors = {"embeddings": self.embeddings.weight}
        for name, linear in (("input", self.input), ("output", self.output)):
            tensors |= {name: linear.weight.T, f"{name}_bias": linear.bias}
        for number, layer in enumerate(self.layers):
            tensors |= {f"{name}{number}": tensor for name, tensor in layer.arrays().items()}
        settings = {"heads": self.settings.heads, "layers": self.settings.layers, "columns": self.settings.columns}
        arrays = {name: tensor.detach().contiguous().numpy().astype(np.float16) for name, tensor in tensors.items()}
        np.savez(path, settings=np.frombuffer(json.dumps(settings).encode(), dtype=np.uint8), **arrays)


def _rows(examples: Sequence[Example], settings: Settings, dice: np.random.Generator) -> tuple[Ints, Ints]:
    """The examples in a new order, as one stream cut into rows: their features, and a column of tags for each head."""
    examples = [examples[number] for number in dice.permutation(len(examples))]
    features = join([example.features for example in examples])
    tags = np.full((len(features), len(settings.heads)), IGNORED, dtype=np.int32)
    start = 0
    for example in examples:
        stop = start + len(example.features)
        for column, head in enumerate(settings.heads):
            tags[start:stop, column] = example.tags.get(head, IGNORED)
        start = stop + 1
    count = len(features) // settings.row
    order = dice.permutation(count)
    features, tags = (part[: count * settings.row].reshape(count, settings.row, -1)[order] for part in (features, tags))
    return features, tags


def _with_hidden_words(features: Ints, share: float, dice: np.random.Generator) -> Ints:
    """Hiding words teaches the network to read an unseen one from its shape and neighbours."""
    features, chance = features.copy(), dice.random(features.shape[:2])
    features[chance < share, COLUMN["word"]] = 0
    features[chance < share / 5, 0] = 0
    return features


@torch.no_grad()
def _targets(features: Ints, tags: Ints, settings: Settings, teacher: Tagger | None) -> list[torch.Tensor]:
    """For each head, the probabilities to learn, scaled by the head's weight."""
    opinions, targets = teacher(features) if teacher else None, []
    for number, (head, labels) in enumerate(settings.heads.items()):
        column = torch.from_numpy(tags[..., number].reshape(-1, 1))
        wanted = (column == torch.arange(len(labels))).float()
        if opinions:
            wanted = wanted.lerp(opinions[number].exp(), (column == UNLABELLED) + (column >= 0) * TEACHERS_SHARE)
        targets.append(wanted * settings.head_weights.get(head, 1.0))
    return targets


def fit(
    examples: Callable[[random.Random], Sequence[Example]], settings: Settings, seed: int, teacher: Tagger | None = None
) -> Tagger:
    """Train on what `examples` gives for each epoch.

    A network that also learns from a larger `teacher` can be much smaller, and so quicker, for the same accuracy.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    chooser, dice = random.Random(seed), np.random.default_rng(seed)
    tagger = Tagger(settings)
    optimizer = torch.optim.AdamW(
        tagger.parameters(), betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True
    )
    for epoch in range(settings.epochs):
        began, total = time.process_time(), 0.0
        features, tags = _rows(examples(chooser), settings, dice)
        batches = range(0, len(features), settings.rows)
        for start in batches:
            progress = (epoch + start / len(features)) / settings.epochs
            optimizer.param_groups[0]["lr"] = settings.learning_rate * min(
                progress / 0.03 + 0.01, 1, 1.5 * (1 - progress)
            )
            batch = slice(start, start + settings.rows)
            found = tagger(_with_hidden_words(features[batch], settings.word_dropout, dice))
            wanted = _targets(features[batch], tags[batch], settings, teacher)
            loss = -sum((ours * target).sum() for ours, target in zip(found, wanted, strict=True)) / len(found[0])
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
            optimizer.step()
            total += loss.item()
        print(
            f"epoch {epoch + 1} of {settings.epochs}: {features[..., 0].size} tokens, loss {total / len(batches):.4f},"
            f" {time.process_time() - began:.0f} s",
            flush=True,
        )
    return tagger.eval()
