"""The network's arithmetic in PyTorch. `extractor/nlp/operations.py` is the same in NumPy."""

import random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from extractor.nlp.operations import EPSILON, MOST_KEPT, accumulate, forget, turned

ROW_STEP = 256
_MASK_STOCK = 4_000_000
_LEARNT_FROM_NOTHING = 16_000  # the hashed spellings: a word that training never shows must add nothing, not noise


class Remembering(torch.autograd.Function):
    """The slopes of a running average are the same sum, taken from the other end."""

    @staticmethod
    def forward(context, gates, values, opens):
        keep = turned(torch.sigmoid(-gates.float()).numpy()) * np.float32(MOST_KEPT)
        added = turned(values.detach().float().numpy())
        totals, carried = added - keep * added, keep.copy()
        forget(carried, opens)
        accumulate(carried, totals)
        context.saved, context.dtype = (keep, carried, added, totals), gates.dtype
        return torch.from_numpy(turned(totals)).to(gates.dtype)

    @staticmethod
    def backward(context, slopes):
        keep, carried, added, totals = context.saved
        slopes = turned(slopes.float().numpy())
        accumulate(np.roll(carried, -1, axis=0)[::-1], slopes[::-1])
        of_gates = keep * added
        of_gates[1:] -= carried[1:] * totals[:-1]
        of_gates *= slopes
        of_gates *= 1 - keep / np.float32(MOST_KEPT)
        slopes -= slopes * keep
        return *(torch.from_numpy(turned(part)).to(context.dtype) for part in (of_gates, slopes)), None


def _padded(values: torch.Tensor) -> torch.Tensor:
    """In half precision the library compiles a kernel for each shape that it meets, which is slower than to run it."""
    if values.dtype == torch.float32:
        return values
    step = ROW_STEP if len(values) > 2 * ROW_STEP else ROW_STEP // 4
    return functional.pad(values, (0, 0, 0, -len(values) % step)) if len(values) % step else values.contiguous()


def _product(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """In full precision NumPy's library is the quicker, by half on AMD's processors."""
    if left.dtype == torch.float32:
        return torch.from_numpy(left.detach().numpy() @ right.detach().numpy())
    return left @ right


class Multiplying(torch.autograd.Function):
    @staticmethod
    def forward(context, values, weight, bias):
        padded, weight = _padded(values), weight.to(values.dtype)
        context.save_for_backward(padded, weight)
        return _product(padded, weight)[: len(values)].add_(bias.to(values.dtype))

    @staticmethod
    def backward(context, slopes):
        (values, weight), padded = context.saved_tensors, _padded(slopes)
        of_values = _product(padded, weight.T)[: len(slopes)] if context.needs_input_grad[0] else None
        return of_values, _product(values.T, padded).float(), slopes.sum(dim=0).float()


class TorchOperations:
    """Weights are kept in full precision, and the arithmetic is done in `dtype`."""

    def __init__(self, dropout: float, dice: random.Random, dtype: torch.dtype = torch.float32) -> None:
        self.weights: dict[str, nn.Parameter] = {}
        self.dtype, self.dropout, self._dice = dtype, dropout, dice
        # Drawing masks anew takes as long as the network itself, so they are cut from a stock.
        self._masks = ((torch.rand(_MASK_STOCK) >= dropout) / (1 - dropout)).to(dtype)

    def _weight(self, name, make):
        if name not in self.weights:
            self.weights[name] = nn.Parameter(make())
        return self.weights[name]

    def array(self, values):
        return torch.from_numpy(values).to(self.dtype)

    def linear(self, name, values, size):
        inputs = values.shape[1]
        # Few of a table's indicators are set, and a layer starts by changing little.
        spread = 0.15 if name.endswith(("places", "described")) else (0.3 if name.endswith("out") else 1) / inputs**0.5
        weight = self._weight(name, lambda: torch.randn(inputs, size) * spread)
        spans = -torch.linspace(-1, 4, size // 2).repeat(2)  # memories of 1 to 40 steps
        bias = self._weight(f"{name}.bias", lambda: spans if name.endswith("gates") else torch.zeros(size))
        return Multiplying.apply(values, weight, bias)

    def embed(self, name, rows, count, size):
        table = self._weight(
            name, lambda: 0.15 * torch.randn(count, size) * (torch.arange(count) >= _LEARNT_FROM_NOTHING)[:, None]
        )
        return functional.embedding_bag(torch.from_numpy(rows), table, mode="sum").to(self.dtype)

    def convolve(self, name, values, dilation):
        padded = functional.pad(values, (0, 0, dilation, dilation))
        return self.linear(name, self.join([padded[: -2 * dilation], values, padded[2 * dilation :]]), values.shape[1])

    def remember(self, gates, values, opens):
        return Remembering.apply(gates, values, opens)

    def normalize(self, values):
        return Normalizing.apply(values)

    def relu(self, values):
        return values.relu()

    def take(self, values, rows):
        return functional.embedding(torch.from_numpy(rows), values)

    def join(self, parts):
        return torch.cat(list(parts), dim=1)

    def mean(self, values, firsts):
        everyone, starts = torch.arange(len(values)), torch.from_numpy(firsts)
        return functional.embedding_bag(everyone, values.float(), starts, mode="mean").to(self.dtype)

    def share(self, scores, groups):
        odds, groups = scores[:, 0].float().clamp(max=30).exp(), torch.from_numpy(groups)
        totals = torch.zeros(int(groups.max()) + 1 if len(groups) else 0).index_add(0, groups, odds)
        return (odds / (1 + totals[groups])).to(self.dtype)[:, None]

    def drop(self, values):
        if not self.dropout:
            return values
        size = values.numel()
        masks = self._masks if size < _MASK_STOCK else self._masks.repeat(size // _MASK_STOCK + 1)
        start = self._dice.randrange(len(masks) - size)
        return values * masks[start : start + size].view(values.shape)


class Normalizing(torch.autograd.Function):
    """Root mean square, in fewer passes over the values than autograd takes."""

    @staticmethod
    def forward(context, values):
        lengths = torch.linalg.vector_norm(values, dim=1, keepdim=True).float()
        scales = (lengths.square() / values.shape[1] + EPSILON).rsqrt().to(values.dtype)
        result = values * scales
        context.save_for_backward(result, scales)
        return result

    @staticmethod
    def backward(context, slopes):
        result, scales = context.saved_tensors
        return torch.addcmul(slopes, result, (slopes * result).mean(dim=1, keepdim=True), value=-1).mul_(scales)
