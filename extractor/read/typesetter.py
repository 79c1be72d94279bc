"""Sets the text of HTML elements in lines. Spaces and breaks are owed, and paid only when more text comes."""

import re

from extractor.document import Mark
from extractor.read.draft import MarkKind
from extractor.read.limits import check_chars

CELL_GAP = "\t\t"
_HTML_SPACE = " \t\n\r\f"
_SPACES = re.compile(r" [ \t\n\r\f]+|[\t\n\r\f][ \t\n\r\f]*")
_DEEPEST_INDENT = 8


class Typesetter:
    def __init__(self, max_chars: int) -> None:
        self.marks: list[Mark] = []
        self.open_marks: list[tuple[MarkKind, int, str | None]] = []
        self.preformatted = 0
        self._max_chars = max_chars
        self._pieces: list[str] = []
        self._length = 0
        self._mark_starts: list[int] = []  # shorter than `open_marks` until the newest have some text
        self._lists: list[tuple[int | None, int]] = []  # the next number, if any, and the step
        self._items = 0
        self._row_starts: list[int] = []
        self.breaks = 0  # owed
        self._gap = ""
        self._cell_is_new = False
        self._words_apart = False
        self._bullet = ""

    @property
    def list_depth(self) -> int:
        return max(1, len(self._lists))

    @property
    def is_in_a_word(self) -> bool:
        return bool(self._length and not self.breaks and not self._gap)

    def text(self) -> str:
        return "".join(self._pieces)

    def write(self, text: str) -> None:
        words = text.strip(_HTML_SPACE)
        if self.preformatted:
            words = text.rstrip("\n")
        elif not words:
            if text and not self._gap:
                self._gap = " "
            return
        else:
            if text[0] != words[0] and not self._gap:
                self._gap = " "
            if "\n" in words or "  " in words or "\t" in words or "\r" in words or "\f" in words:
                words = _SPACES.sub(" ", words)
        breaks, length = self.breaks, self._length
        if words and not (words.isspace() and (breaks or not length)):
            if breaks or not length:
                owed = self._line_start()
            else:
                owed = self._gap
                if self._words_apart and not owed and words[0].isalnum() and self._pieces[-1][-1].isalnum():
                    owed = " "
            self._cell_is_new = self._words_apart = False
            self._pieces.append(owed + words)
            length += len(owed)
            if waiting := len(self.open_marks) - len(self._mark_starts):
                self._mark_starts += [length] * waiting
            self._length = length = length + len(words)
            self._gap = " " if text[-1] != words[-1] else ""
            if length > self._max_chars:
                check_chars(length, self._max_chars)
        if self.preformatted and text.endswith("\n"):
            self.breaks += len(text) - len(words)

    def _line_start(self) -> str:
        owed = ("\n" if self.breaks == 1 else "\n\n") if self._length else ""
        if self._lists or self._items:
            owed += "  " * min(max(len(self._lists), self._items), _DEEPEST_INDENT)
            owed += self._bullet or ("  " if self._items else "")
        self.breaks, self._bullet = 0, ""
        return owed

    def line_break(self) -> None:
        self.breaks += 1

    def tab(self) -> None:
        """What follows stands apart on the same line."""
        self._gap = CELL_GAP

    def keep_words_apart(self) -> None:
        """A space, if a word would otherwise run into the next."""
        self._words_apart = True

    def block(self, blank_line: bool) -> None:
        # A block that starts a cell stays beside the cell before it, and one that starts an item beside its bullet.
        if self.breaks <= blank_line and (self.breaks or not self._cell_is_new):
            self.breaks = 1 + blank_line

    def open_row(self) -> None:
        self._row_starts.append(self._length)

    def open_cell(self) -> None:
        if self._row_starts and self._length > self._row_starts[-1]:
            # Only a short cell, such as a date, shares its line with the next. Long ones are a page's columns.
            beside = not self.breaks or self._length - self._row_starts[-1] <= 40
            self.breaks, self._gap = (0, CELL_GAP) if beside else (self.breaks, "")
            self._cell_is_new = beside

    def close_row(self) -> None:
        self._row_starts.pop()
        self.breaks, self._gap = max(self.breaks, 1), ""
        self._cell_is_new = False

    def open_list(self, first_number: int | None, step: int) -> None:
        self._lists.append((first_number, step))

    def close_list(self) -> None:
        self._lists.pop()

    def open_item(self, value: int | None) -> None:
        number, step = self._lists[-1] if self._lists else (None, 1)
        if number is not None:
            number = number if value is None else value
            self._lists[-1] = (number + step, step)
        self._items += 1
        self.breaks = max(self.breaks, 1)
        self._bullet = "• " if number is None else f"{number}. "

    def close_item(self) -> None:
        self._items -= 1
        self._bullet = ""

    def open_mark(self, kind: MarkKind, level: int = 0, url: str | None = None) -> None:
        self.open_marks.append((kind, level, url))

    def close_mark(self) -> None:
        start = self._mark_starts.pop() if len(self._mark_starts) == len(self.open_marks) else self._length
        kind, level, url = self.open_marks.pop()
        self.marks.append(Mark(kind, start, self._length, level, url))
