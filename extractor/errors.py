"""The errors that we raise on purpose. Each message is one line that names the cause."""

from dataclasses import dataclass


class ExtractorError(Exception):
    """The base of every error that the library raises on purpose."""


class InputError(ExtractorError):
    """A file is missing, unreadable or not what it should be."""


class LimitError(InputError):
    """A document is larger, or takes longer, than the limits allow."""


class OutputError(ExtractorError):
    """The output cannot be written."""


class UsageError(ExtractorError, ValueError):
    """An argument is wrong."""


class MissingExtraError(ExtractorError, ImportError):
    """An optional package is needed, and the message says how to install it."""


@dataclass(frozen=True)
class Failure:
    """A page that gave no record. `id` is the `source.id` that it would have had, and leads the error's message."""

    id: str
    error: ExtractorError
