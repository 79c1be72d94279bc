"""The options of a run, with their defaults. This module is quick to import."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from extractor.errors import UsageError
from extractor.read.limits import MAX_BYTES, MAX_CHARS

if TYPE_CHECKING:
    from extractor.resolve.corrections import Corrections
    from extractor.resolve.institutions import Registry

TIMEOUT = 120.0


@dataclass(frozen=True, kw_only=True)
class Options:
    min_confidence: float = 0.0
    registry: Registry | None = None
    corrections: Corrections | None = None
    max_bytes: int = MAX_BYTES
    max_chars: int = MAX_CHARS
    timeout: float = TIMEOUT
    text_field: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.min_confidence, int | float) or not 0 <= self.min_confidence <= 1:
            raise UsageError(f"min_confidence must be from 0 to 1, not {self.min_confidence!r}")
        for name in ("max_bytes", "max_chars"):
            require_count(name, getattr(self, name))
        if not isinstance(self.timeout, int | float) or not self.timeout > 0:
            raise UsageError(f"timeout must be a number of seconds above 0, not {self.timeout!r}")
        if self.registry is not None and not hasattr(self.registry, "link"):
            raise UsageError("registry must be a Registry: pass Registry.load(path)")


def require_count(name: str, value: object) -> None:
    if not isinstance(value, int) or value < 1:
        raise UsageError(f"{name} must be a whole number above 0, not {value!r}")
