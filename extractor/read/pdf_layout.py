"""A page's words to lines of text. True columns follow one another; a column of dates stays beside its entries."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple


class Word(NamedTuple):
    """A word, or several that stand close on one line. Measures are in points, from the top left."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


Row = list[Word]

_GAP = 0.9  # in font sizes: wider than a space between words
_PARAGRAPH = 1.75  # in font sizes: baselines further apart have a blank line between them
_FEWEST_ROWS = 6  # of a column
_GUTTERS_TRIED = 8
_WIDEST_LINE = 250
_DATED = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d\d[/.]\d\d|['’]\d\d")
_DATE_LENGTH = 32


def lay_out(words: list[Word]) -> str:
    if not words:
        return ""
    letter = max(1.0, sum(word.right - word.left for word in words) / sum(len(word.text) for word in words) * 0.95)
    phrases = [phrase for row in _rows(words) for phrase in _phrases(row)]
    return "\n".join(_set(block, letter) for block in _blocks(_rows(phrases), depth=3))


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
    texts, main, left, right = [row[0].text], row[0], row[0].left, row[0].right
    previous = row[0]
    for word in row[1:]:
        size = max(word.size, previous.size)
        if word.text == previous.text and word.left - previous.left < 0.15 * size:
            continue  # drawn twice, for bold
        if word.left - right > _GAP * size:
            yield Word("".join(texts), left, right, main.baseline, main.size)
            texts, main, left = [], word, word.left
        elif word.left - right > (0.1 if abs(word.baseline - previous.baseline) > 1 else -0.4) * size:
            texts.append(" ")
        texts.append(word.text)
        main = word if len(word.text) > len(main.text) else main
        right, previous = max(right, word.right), word
    yield Word("".join(texts), left, right, main.baseline, main.size)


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
            placed[-1] = [row[0]._replace(text=f"{row[0].text} {placed[-1][0].text}"), *placed[-1][1:]]
        else:
            placed.append(row)
    return placed


def _set(rows: list[Row], letter: float) -> str:
    margin = min(row[0].left for row in rows)
    rows = _with_bullets_placed(rows)
    mains = [max(row, key=lambda word: len(word.text)) for row in rows]
    steps = sorted(below.baseline - above.baseline for above, below in pairwise(mains))
    spaced = 1.2 * steps[len(steps) // 4] if len(steps) > 8 else 0  # a double-spaced page has no blank lines
    lines: list[str] = []
    above = None
    for row, main in zip(rows, mains, strict=True):
        if above and main.baseline - above.baseline > max(spaced, _PARAGRAPH * min(above.size, main.size)):
            lines.append("")
        pieces, length = [], 0
        for word in row:
            column = min(_WIDEST_LINE, round((word.left - margin) / letter))
            pieces.append(" " * max(3 if length else 0, column - length) + word.text)
            length += len(pieces[-1])
        lines.append("".join(pieces))
        above = main
    return "\n".join(lines) + "\n"
