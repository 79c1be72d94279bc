"""A LaTeX source as a stack of tokens, onto which macros are expanded."""

import re

from extractor.deadline import check_time
from extractor.errors import LimitError

_TOKEN = re.compile(
    r"(?P<address>\\(?:url|href)\{[^{}\s\\#]{1,2000}+\})"  # in which % starts no comment
    r"|(?P<comment>%.*+(?:\n[ \t]*+(?!\n)|(?=\n))?)"
    r"|(?P<word>\\[a-zA-Z@]++\*?)[ \t]*+(?:\n[ \t]*+(?!\n))?"
    r"|(?P<par>\n(?:[ \t]*+\n)++[ \t]*+)|(?P<space>\n[ \t]*+|\\\n)"
    r"|\\\\\*?|\\.|#\d|[{}\[\]&~$^_]|[^%\\\n#{}\[\]&~$^_]++"
)
_BLANKS = re.compile(r"[ \t]++")
_WORK_ALLOWED, _WORK_A_TOKEN = 100_000, 30
_LONGEST_OPTION = 200  # tokens


def tokenize(source: str) -> list[str]:
    tokens: list[str] = []
    after_comment = False
    for token in _TOKEN.finditer(source.replace("\r\n", "\n").replace("\r", "\n")):
        kind = token.lastgroup
        if kind == "address":
            command, _, address = token[0][:-1].partition("{")
            tokens += (command, "{", address, "}")
        elif kind == "word":
            tokens.append(token["word"])
        elif kind in ("par", "space"):
            tokens.append("\\par" if kind == "par" or after_comment else " ")
        elif kind is None:
            tokens.append(_BLANKS.sub(" ", token[0]))
        after_comment = kind == "comment"
    return tokens


class Tokens:
    def __init__(self, source: str) -> None:
        self._stack = tokenize(source)[::-1]
        self._work_left = _WORK_ALLOWED + _WORK_A_TOKEN * len(self._stack)

    def take(self) -> str | None:
        return self._stack.pop() if self._stack else None

    def peek(self) -> str | None:
        """The next token that is not a space."""
        return next((token for token in reversed(self._stack[-8:]) if token != " "), None)

    def push(self, tokens: list[str]) -> None:
        self._spend(len(tokens))
        self._stack += reversed(tokens)

    def _spend(self, work: int) -> None:
        check_time()
        self._work_left -= work + 1
        if self._work_left < 0:
            raise LimitError("the LaTeX has a macro that never stops expanding")

    def _pass_spaces(self) -> None:
        while self._stack and self._stack[-1] == " ":
            self._stack.pop()

    def _until(self, closer: str) -> list[str]:
        taken, depth = [], 0
        while (token := self.take()) is not None and (depth or token != closer):
            depth += (token == "{") - (token == "}" and depth > 0)
            taken.append(token)
        return taken

    def argument(self) -> list[str]:
        """A group without its braces, a command, or one character."""
        self._pass_spaces()
        if self.peek() == "}":
            return []
        if (token := self.take()) == "{":
            return self._until("}")
        if token is None or token[0] in "\\#":
            return [token] if token else []
        token = token.lstrip(" ")
        self._spend(len(token) // 1000)
        self._stack += filter(None, [token[1:]])
        return [token[0]]

    def optional(self) -> list[str] | None:
        if self.peek() != "[" or "]" not in self._stack[-_LONGEST_OPTION:]:
            return None
        self._pass_spaces()
        self.take()
        return self._until("]")

    def groups(self) -> list[list[str]]:
        found = []
        while self.peek() == "{":
            found.append(self.argument())
        return found

    def expand(self, arguments: str, body: list[str]) -> None:
        values = {
            f"#{number}": self.argument() if kind == "m" else self.optional() or []
            for number, kind in enumerate(arguments, 1)
        }
        self._spend(sum(len(piece) // 20 for value in (body, *values.values()) for piece in value))
        for token in reversed(body):
            self.push(values.get(token, [token]))

    def declared_arguments(self) -> str:
        r"""After the name in \newcommand: their number, and a default that makes the first optional."""
        count = "".join(self.optional() or []).strip()
        arguments = "m" * int(count) if count in list("123456789") else ""
        return arguments if self.optional() is None else "o" + arguments[1:]

    def parameters(self) -> str:
        r"""After the name in \def."""
        count = 0
        while self._stack and self._stack[-1] != "{":
            count += self._stack.pop().startswith("#")
        return "m" * min(count, 9)

    def skip(self, pattern: re.Pattern[str]) -> None:
        if self._stack and (found := pattern.match(self._stack[-1])):
            self._stack += filter(None, [self._stack.pop()[found.end() :]])

    def skip_to(self, *endings: list[str] | None) -> None:
        """Drop all up to and with the first of these."""
        while self._stack:
            for ending in endings:
                if ending and self._stack[-1] == ending[0] and self._stack[: -len(ending) - 1 : -1] == ending:
                    del self._stack[-len(ending) :]
                    return
            self._stack.pop()
