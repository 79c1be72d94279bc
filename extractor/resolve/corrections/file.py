"""The file of corrections, read and checked whole before any page is."""

import json
import os
from pathlib import Path

from pydantic import BaseModel, ValidationError

from extractor.errors import InputError
from extractor.records import Correction, Profile, Review
from extractor.resolve.corrections.values import FIELDS, TYPE_OF, build_entry, build_person

FORMAT_KEY, FORMAT_VERSION = "extractor_corrections", 1
MAX_BYTES = 200_000_000

_ACTIONS = {
    **dict.fromkeys(TYPE_OF, ("confirm", "edit", "add", "reject")),
    "person": ("confirm", "edit", "reject"),
    "warnings": ("reject",),
    "coauthors": ("same", "different"),
    "pages": ("same", "different"),
}


def read_reviews(path: str | os.PathLike[str]) -> list[Review]:
    name = os.fspath(path)
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"is over the limit of {MAX_BYTES:,} bytes for corrections")
        return _parse(json.loads(data))
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{name}: not a file of corrections: line {error.lineno}: {error.msg}") from None
    except UnicodeDecodeError:
        raise InputError(f"{name}: not a file of corrections: it is not text in UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}") from None


def _parse(content: object) -> list[Review]:
    if not isinstance(content, dict) or FORMAT_KEY not in content or not isinstance(content.get("pages"), list):
        raise ValueError('not a file of corrections: the review page writes one under "Save"')
    if content[FORMAT_KEY] != FORMAT_VERSION:
        raise ValueError(f"this release reads corrections of version {FORMAT_VERSION}; upgrade profile-extractor")
    reviews = []
    for number, page in enumerate(content["pages"], 1):
        where = f"page {number}"
        try:
            review = Review.model_validate(page)
            _refuse_unknown_keys(review)
            for place, correction in enumerate(review.corrections, 1):
                where = f"page {number} ({review.file}), correction {place}"
                correction.unfit = None
                _check(correction)
        except ValidationError as error:
            first = error.errors()[0]
            steps = [str(step + 1 if isinstance(step, int) else step) for step in first["loc"] if step != "dates"]
            raise ValueError(f"{where}: {' '.join(steps[:4])}: {first['msg']}") from None
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from None
        reviews.append(review)
    return reviews


def _refuse_unknown_keys(model: BaseModel) -> None:
    """A slip of the hand must not pass for a correction that says nothing."""
    if model.model_extra:
        raise ValueError(f"unknown key {next(iter(model.model_extra))!r}")


def _check(correction: Correction) -> None:
    action, of = correction.action, correction.of
    for model in (correction, *correction.quotes):
        _refuse_unknown_keys(model)
    if action not in _ACTIONS[of]:
        raise ValueError(f"the action for {of} is one of {', '.join(_ACTIONS[of])}, not {action}")
    if unknown := [name for name in correction.values if name not in FIELDS.get(of, ())]:
        raise ValueError(f"{of} has no value named {unknown[0]!r}")
    if of == "pages" and not correction.pair:
        raise ValueError("it needs a pair: the label that the other page has too")
    if of == "coauthors" and len(set(correction.names)) != 2:
        raise ValueError("it needs two names")
    if of in TYPE_OF and not correction.quotes:
        raise ValueError("it needs quotes: the page's words that it is about")
    if action != "reject" and of == "person":
        build_person(Profile().person, correction.values)
    elif action != "reject" and of in TYPE_OF:
        build_entry(of, correction.values, None)
