"""A page's words to lines of text. True columns follow one another; a column of dates stays beside its entries."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from extractor.document import Mark
from extractor.read.capitals import is_letter_spaced


class Word(NamedTuple):
    """A word, or several that stand close on one line. Measures are in points, from the top left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    links: tuple[Mark, ...] = ()  # at their places in `text`


Row = list[Word]

_GAP = 0.9  # in font sizes: wider than a space between words
_PARAGRAPH = 1.75  # in font sizes: baselines further apart have a blank line between them
_FEWEST_ROWS = 6  # of a column
_GUTTERS_TRIED = 8
_WIDEST_LINE = 250
_DATED = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d\d[/.]\d\d|['’]\d\d")
_DATE_LENGTH = 32


def lay_out(words: list[Word]) -> tuple[str, list[Mark]]:
    """The page's text, and its links."""
    if not words:
        return "", []
    letter = max(1.0, sum(word.right - word.left for word in words) / sum(len(word.text) for word in words) * 0.95)
    phrases = [phrase for row in _rows(words) for phrase in _phrases(row)]
    pieces: list[str] = []
    links: list[Mark] = []
    length = 0
    for number, block in enumerate(_blocks(_rows(phrases), depth=3)):
        for space, phrase in _set(block, letter, "\n\n" if number else ""):
            links += shifted(phrase.links, length + len(space))
            pieces += (space, phrase.text)
            length += len(space) + len(phrase.text)
    return "".join(pieces) + "\n", links


def shifted(marks: Iterable[Mark], by: int) -> tuple[Mark, ...]:
    return tuple(mark._replace(start=mark.start + by, end=mark.end + by) for mark in marks)


def _rows(words: list[Word]) -> list[Row]:
    rows: list[Row] = []
    anchor = None
    for word in sorted(words, key=lambda word: word.baseline):
        if anchor is None or word.baseline - anchor.baseline > 0.5 * min(max(word.size, anchor.size), 14):
            rows.append([])
            anchor = word
        elif word.size > 1.15 * anchor.size:  # a superscript came first
            anchor = word
        rows[-1].append(word)
    return [sorted(row, key=lambda word: word.left) for row in rows]


def _phrases(row: Row) -> Iterator[Word]:
    words, right, tracking = [row[0]], row[0].right, _tracking(row)
    for word in row[1:]:
        previous = words[-1]
        size = max(word.size, previous.size)
        if word.text == previous.text and word.left - previous.left < 0.15 * size:
            continue  # drawn twice, for bold
        if word.left - right > _GAP * size + (tracking or 0):
            yield _phrase(words, right, tracking)
            words = []
        words.append(word)
        right = max(right, word.right)
    yield _phrase(words, right, tracking)


def _tracking(words: list[Word]) -> float | None:
    """The usual gap, if these are spaced letters."""
    if len(words) < 5 or not is_letter_spaced([word.text for word in words]):
        return None
    gap = median(word.left - previous.right for previous, word in pairwise(words))
    return gap if gap < _GAP * words[0].size else None


def _phrase(words: list[Word], right: float, tracking: float | None) -> Word:
    tracking = _tracking(words) if tracking is None else tracking
    texts, links, length, reach = [words[0].text], list(words[0].links), len(words[0].text), words[0].right
    for previous, word in pairwise(words):
        if _is_space(previous, word, word.left - reach, tracking):
            texts.append(" ")
            length += 1
        if word.links:
            links += shifted(word.links, length)
        texts.append(word.text)
        length, reach = length + len(word.text), max(reach, word.right)
    main = max(words, key=lambda word: len(word.text))
    return Word("".join(texts), words[0].left, right, main.baseline, main.size, tuple(links))


def _is_space(previous: Word, word: Word, gap: float, tracking: float | None) -> bool:
    """`tracking` is the usual gap in a phrase whose letters are spaced."""
    size = max(word.size, previous.size)
    if tracking is not None:
        return gap > tracking + 0.12 * size
    if abs(word.baseline - previous.baseline) > 1:
        return gap > 0.1 * size
    # In small capitals, a word's first letter is larger than the rest.
    is_initial = len(previous.text) == 1 and word.size < 0.9 * previous.size and (previous.text + word.text).isupper()
    return gap > (0.2 if is_initial else -0.4) * size


def _blocks(rows: list[Row], depth: int) -> Iterator[list[Row]]:
    """Stretches of the page, in reading order."""
    for gutter in _gutters(rows) if depth else ():
        start, end = _longest_clear_run(rows, gutter)
        left = [part for row in rows[start:end] if (part := [word for word in row if word.left < gutter])]
        right = [part for row in rows[start:end] if (part := [word for word in row if word.left >= gutter])]
        if _are_columns(left, right):
            columns = (_rows([word for row in side for word in row]) for side in (left, right))
            for stretch in (rows[:start], *columns, rows[end:]):
                yield from _blocks(stretch, depth - 1)
            return
    if rows:
        yield rows


def _gutters(rows: list[Row]) -> list[float]:
    """Just left of each place where many lines start."""
    starts = sorted(word.left for row in rows for word in row)
    counts = [(len(list(group)), place * 2 - 2.5) for place, group in groupby(starts, key=lambda x: round(x / 2))]
    likely = [(count, place) for count, place in counts if count >= _FEWEST_ROWS / 2 and place > starts[0] + 60]
    return [place for _, place in sorted(likely, reverse=True)[:_GUTTERS_TRIED]]


def _longest_clear_run(rows: list[Row], gutter: float) -> tuple[int, int]:
    best, start = (0, 0), 0
    for index, row in enumerate(rows):
        if any(word.left < gutter < word.right + 2 for word in row):
            start = index + 1
        elif index + 1 - start > best[1] - best[0]:
            best = start, index + 1
    return best


def _are_columns(left: list[Row], right: list[Row]) -> bool:
    """Columns run each at its own pace, or are both full of text. The cells of a table share their lines."""
    fewer, more = sorted((left, right), key=len)
    if len(fewer) < _FEWEST_ROWS:
        return False
    overlap = min(left[-1][0].baseline, right[-1][0].baseline) - max(left[0][0].baseline, right[0][0].baseline)
    if overlap <= 0 or _share_dated(left) > 0.4 or _share_dated(right) > 0.4:
        return False
    baselines = {round(word.baseline) + near for row in more for word in row for near in (-1, 0, 1)}
    level = sum(round(row[0].baseline) in baselines for row in fewer) / len(fewer)
    lengths = [median(sum(len(word.text) for word in row) for row in side) for side in (left, right)]
    if level < 0.6:
        return len(fewer) >= 10 and len(fewer) > len(more) / 4
    cells = sum(len(row) > 1 and len(row[0].text) > 4 for row in left + right) / (len(left) + len(right))
    return cells < 0.2 and len(fewer) > len(more) / 2 and (min(lengths) >= 30 or len(fewer) >= 25)


def _share_dated(rows: list[Row]) -> float:
    texts = [" ".join(word.text for word in row) for row in rows]
    return sum(len(text) <= _DATE_LENGTH and bool(_DATED.search(text)) for text in texts) / len(rows)


def _with_bullets_placed(rows: list[Row]) -> list[Row]:
    """A bullet centred on an entry of two lines belongs to the first."""
    placed: list[Row] = []
    for row in rows:
        if placed and len(row) == 1 and row[0].text in "•◦○●▪■" and row[0].right <= placed[-1][0].left:
            first, *rest = placed[-1]
            placed[-1] = [
                row[0]._replace(text=f"{row[0].text} {first.text}", links=shifted(first.links, len(row[0].text) + 1)),
                *rest,
            ]
        else:
            placed.append(row)
    return placed


def _set(rows: list[Row], letter: float, breaks: str) -> Iterator[tuple[str, Word]]:
    """Each phrase, after the line breaks and spaces that put it in its place."""
    margin = min(row[0].left for row in rows)
    rows = _with_bullets_placed(rows)
    mains = [max(row, key=lambda word: len(word.text)) for row in rows]
    steps = sorted(below.baseline - above.baseline for above, below in pairwise(mains))
    spaced = 1.2 * steps[len(steps) // 4] if len(steps) > 8 else 0  # a double-spaced page has no blank lines
    above = None
    for row, main in zip(rows, mains, strict=True):
        if above and main.baseline - above.baseline > max(spaced, _PARAGRAPH * min(above.size, main.size)):
            breaks += "\n"
        length = 0
        for word in row:
            column = min(_WIDEST_LINE, round((word.left - margin) / letter))
            spaces = max(3 if length else 0, column - length)
            yield breaks + " " * spaces, word
            breaks, length = "", length + spaces + len(word.text)
        breaks, above = "\n", main
