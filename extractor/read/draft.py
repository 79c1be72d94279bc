"""Text under repair, which remembers where each of its characters came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, overload

from extractor.deadline import check_time
from extractor.document import Document, Format, Mark, Metadata, as_line

Edit = tuple[int, int, str]  # start, end, and what stands there instead
MarkKind = Literal["heading", "item", "bold", "italic", "link", "menu", "footer"]


class _Pass:
    """The edits of one pass, as stretches of the text before it and after it."""

    def __init__(self) -> None:
        self.old_starts: list[int] = []
        self.old_ends: list[int] = []
        self.new_starts: list[int] = []
        self.new_ends: list[int] = []

    def source(self, index: int, last: bool) -> int:
        """The first, or last, old character behind a new one."""
        edit = bisect_right(self.new_starts, index) - 1
        if edit < 0:
            return index
        if index >= self.new_ends[edit]:
            return index - self.new_ends[edit] + self.old_ends[edit]
        return self.old_ends[edit] - 1 if last else self.old_starts[edit]

    def moved(self, offset: int) -> int:
        """Where a place between two old characters is now."""
        edit = bisect_left(self.old_starts, offset) - 1
        if edit < 0:
            return offset
        return self.new_ends[edit] + max(0, offset - self.old_ends[edit])


class _Offsets(Sequence[int]):
    """The start, or end, of each character's source. Few are ever asked for, so they are worked out on demand."""

    def __init__(self, passes: Sequence[_Pass], length: int, ends: bool) -> None:
        self._passes = passes[::-1]
        self._length = length
        self._ends = ends

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[int]: ...
    def __getitem__(self, index: int | slice) -> int | Sequence[int]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._length)[index]]
        offset = range(self._length)[index]
        for one_pass in self._passes:
            offset = one_pass.source(offset, self._ends)
        return offset + self._ends


class Draft:
    """`text` and `marks` change with each pass; `original` never does."""

    def __init__(self, original: str, marks: Iterable[Mark] = ()) -> None:
        self.original = original
        self.text = original
        self.marks = list(marks)
        self._passes: list[_Pass] = []

    def apply(self, edits: Iterable[Edit]) -> None:
        """Make edits, given in order. One that replaces nothing, or overlaps the one before, is ignored."""
        check_time()
        text, done, length = self.text, 0, 0
        pieces: list[str] = []
        this = _Pass()
        for start, end, replacement in edits:
            if start < done or end <= start:
                continue
            pieces += (text[done:start], replacement)
            length += start - done
            if not end - start == len(replacement) == 1:
                this.old_starts.append(start)
                this.old_ends.append(end)
                this.new_starts.append(length)
                this.new_ends.append(length + len(replacement))
            length += len(replacement)
            done = end
        if pieces:
            self.text = "".join(pieces) + text[done:]
        if this.old_starts:
            self._passes.append(this)
            moved = this.moved
            self.marks = [
                Mark(kind, moved(start), moved(end), level, url) for kind, start, end, level, url in self.marks
            ]

    def replace(self, pattern: re.Pattern[str], replacement: str | Callable[[str], str]) -> None:
        """Replace each match with a string, or with what a function makes of the matched text."""
        if isinstance(replacement, str):
            self.apply((*match.span(), replacement) for match in pattern.finditer(self.text))
        else:
            changes = ((match, replacement(match[0])) for match in pattern.finditer(self.text))
            self.apply((*match.span(), new) for match, new in changes if new != match[0])

    def finish(self, format: Format, title: str | None = None, metadata: Metadata | None = None) -> Document:
        text, passes = self.text, self._passes
        if format == "text" and not passes and not self.marks:
            return Document(self.original, text, title=title)
        marks = filter(None, (_trimmed(mark, text) for mark in self.marks))
        original, metadata = self.original, metadata or Metadata()
        if format not in ("text", "markdown"):
            # Here the original is our own reading of the file, so it can hold what the file says and does not show.
            unshown = [title] if title and title not in original else []
            original = "\n\n".join([original, *unshown, *map(as_line, metadata.people), *map(as_line, metadata.papers)])
        return Document(
            original=original,
            text=text,
            starts=_Offsets(passes, len(text), ends=False) if passes else None,
            ends=_Offsets(passes, len(text), ends=True) if passes else None,
            marks=tuple(sorted(marks, key=lambda mark: (mark.start, -mark.end))),
            title=title,
            format=format,
            metadata=metadata,
        )


def _trimmed(mark: Mark, text: str) -> Mark | None:
    """A mark without the space around it. Only a link, which may be a bare icon, is kept when it holds no text."""
    start, end = mark.start, mark.end
    if start < end and not text[start].isspace() and not text[end - 1].isspace():
        return mark
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    if start == end and mark.kind != "link":
        return None
    return Mark(mark.kind, start, end, mark.level, mark.url)
