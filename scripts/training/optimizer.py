"""The optimizer of the network's matrices."""

import torch


class Muon(torch.optim.Optimizer):
    """Momentum whose step is made orthogonal (Jordan and others, 2024). Matrices of one shape go through together."""

    def __init__(self, matrices: list[torch.Tensor], weight_decay: float, dtype: torch.dtype) -> None:
        shapes = dict.fromkeys(matrix.shape for matrix in matrices)
        super().__init__([{"params": [m for m in matrices if m.shape == shape]} for shape in shapes], {"lr": 0.0})
        self._weight_decay, self._dtype = weight_decay, dtype

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            slopes = torch.stack([matrix.grad for matrix in group["params"]])
            momentum = group.setdefault("momentum", torch.zeros_like(slopes)).lerp_(slopes, 0.07)
            steps, (rows, columns) = slopes.lerp_(momentum, 0.93), slopes.shape[1:]
            steps = (steps / (steps.norm(dim=(1, 2), keepdim=True) + 1e-7)).to(self._dtype)
            steps = steps.mT.contiguous() if rows > columns else steps
            for _ in range(5):  # Newton and Schulz's iteration
                square = steps @ steps.mT
                steps = torch.baddbmm(
                    steps, torch.baddbmm(square, square, square, beta=-4.775, alpha=2.0315), steps, beta=3.4445
                )
            for matrix, step in zip(group["params"], steps.mT if rows > columns else steps, strict=True):
                matrix.mul_(1 - group["lr"] * self._weight_decay).sub_(
                    step, alpha=group["lr"] * 0.2 * max(rows, columns) ** 0.5
                )
