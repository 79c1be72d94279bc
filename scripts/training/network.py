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
from extractor.tag.network import join
from extractor.tag.tokens import COLUMN, COLUMNS, WORD_COLUMNS, Ints

IGNORED = -1


@dataclass
class Example:
    """A stretch of tokens with each head's tags. A head that is left out, or a tag that is IGNORED, teaches nothing."""

    features: Ints
    tags: dict[str, Ints]


@dataclass
class Settings:
    heads: dict[str, list[str]]
    extra_columns: tuple[int, ...] = ()  # the sizes of feature columns that the tagger appends
    layers: tuple[int, ...] = (1, 0, 1)  # a convolution's dilation, or 0 for a two-way LSTM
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


class Memory(nn.Module):
    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, size, batch_first=True, bidirectional=True)
        self.leaving = nn.Linear(2 * size, width, bias=False)
        for bias in (self.lstm.bias_ih_l0, self.lstm.bias_ih_l0_reverse):
            bias.data[size : 2 * size] = 1.0  # start by remembering

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        return self.leaving(self.lstm(state)[0])

    def arrays(self) -> dict[str, torch.Tensor]:
        def both_ways(name: str) -> torch.Tensor:
            ways = torch.stack([getattr(self.lstm, name + way).transpose(0, -1) for way in ("_l0", "_l0_reverse")])
            entering, forgetting, candidate, leaving = ways.chunk(4, dim=-1)
            # sigmoid(x) = (1 + tanh(x / 2)) / 2
            return torch.cat([entering / 2, forgetting / 2, leaving / 2, candidate], dim=-1)

        return {
            "entering": both_ways("weight_ih"),
            "recurrent": both_ways("weight_hh"),
            "bias": both_ways("bias_ih") + both_ways("bias_hh"),
            "leaving": self.leaving.weight.T,
        }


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
        self.layers = nn.ModuleList(
            Convolution(width, dilation) if dilation else Memory(width, settings.memory) for dilation in settings.layers
        )
        self.output = nn.Linear(width, sum(map(len, settings.heads.values())))
        # Drawing masks anew takes as long as the network itself; rows are picked from a stock.
        self.masks = (torch.rand(8192, max(width, self.input.in_features)) > settings.dropout) / (1 - settings.dropout)

    def drop(self, state: torch.Tensor) -> torch.Tensor:
        picked = self.masks[:, : state.shape[-1]].index_select(0, torch.randint(8192, (state[..., 0].numel(),)))
        return state * picked.view(state.shape)

    def forward(self, features: Ints) -> torch.Tensor:
        flat = features.reshape(-1, features.shape[2])
        rows, words = torch.from_numpy(flat[:, 1:]) + self.offsets, len(WORD_COLUMNS)
        vectors = torch.from_numpy(lexicon().vectors(flat[:, 0]))
        inputs = torch.cat([vectors, self.embeddings(rows[:, :words]), self.embeddings(rows[:, words:])], 1)
        state = self.input(self.drop(inputs)).view(*features.shape[:2], -1)
        for layer in self.layers:
            state = state + self.drop(layer(state))
        return self.output(state)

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
    """The examples in a new order, as one stream cut into rows: their features and their tags."""
    examples = [examples[number] for number in dice.permutation(len(examples))]
    features = join([example.features for example in examples])
    unknown = [np.full(len(example.features), IGNORED, dtype=np.int32) for example in examples]
    tags = [
        np.stack([example.tags.get(head, nothing) for head in settings.heads], axis=1) - IGNORED
        for example, nothing in zip(examples, unknown, strict=True)
    ]
    # Hiding words teaches the network to read an unseen one from its shape and neighbours.
    chance = dice.random(len(features))
    features[chance < settings.word_dropout, COLUMN["word"]] = 0
    features[chance < settings.word_dropout / 5, 0] = 0
    count = len(features) // settings.row
    order = dice.permutation(count)
    features, stream = (
        part[: count * settings.row].reshape(count, settings.row, -1)[order]
        for part in (features, join(tags) + IGNORED)
    )
    return features, stream


def fit(examples: Callable[[random.Random], Sequence[Example]], settings: Settings, path: Path, seed: int) -> None:
    """Train on what `examples` gives for each epoch, and save the weights."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    chooser, dice = random.Random(seed), np.random.default_rng(seed)
    tagger = Tagger(settings)
    optimizer = torch.optim.AdamW(
        tagger.parameters(), betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True
    )
    sizes = [len(labels) for labels in settings.heads.values()]
    for epoch in range(settings.epochs):
        began, total = time.process_time(), 0.0
        features, tags = _rows(examples(chooser), settings, dice)
        batches = range(0, len(features), settings.rows)
        for start in batches:
            progress = (epoch + start / len(features)) / settings.epochs
            optimizer.param_groups[0]["lr"] = settings.learning_rate * min(
                progress / 0.03 + 0.01, 1, 1.5 * (1 - progress)
            )
            scores = tagger(features[start : start + settings.rows]).flatten(0, 1).split(sizes, dim=1)
            wanted = torch.from_numpy(tags[start : start + settings.rows]).long().flatten(0, 1)
            loss = sum(
                nn.functional.cross_entropy(scores[number], wanted[:, number], ignore_index=IGNORED, reduction="sum")
                * settings.head_weights.get(head, 1.0)
                for number, head in enumerate(settings.heads)
            ) / len(wanted)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
            optimizer.step()
            total += loss.item()
        print(
            f"{path.stem}: epoch {epoch + 1}, {features[..., 0].size} tokens, loss {total / len(batches):.4f},"
            f" {time.process_time() - began:.0f} s",
            flush=True,
        )
    tagger.save(path)
