"""A LaTeX source to the text that it would print, as near as can be told without running it.

CVs are mostly written in their authors' own macros, which converters such as pylatexenc do not expand.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from extractor.document import Document
from extractor.read.latex_commands import ACCENTS, ENVIRONMENTS, HEAD, MACROS, NUMBERED
from extractor.read.latex_tokens import Tokens, tokenize
from extractor.read.limits import check_chars
from extractor.read.office import Look, Run, finish, set_paragraph
from extractor.read.typesetter import Typesetter

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_LENGTH = re.compile(r" ?=? ?-?[\d.]{1,9} ?(?:pt|em|ex|cm|mm|in)\b")
_SIGNS = {"~": " ", "&": "\t", "$": "", "^": "", "_": "", "\\,": " ", "\\;": " ", "\\ ": " ", "\\>": "\t"}
_SIGNS |= {f"\\{sign}": sign for sign in "%$#_&{}"}
_DEFINERS = ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand")
_ELSEWHERE = ("input", "include", "bibliography", "addbibresource")


def read_latex(source: str, max_chars: int) -> Document:
    check_chars(len(source), max_chars)
    reader = _Reader(Tokens(source), Typesetter(max_chars), has_preamble="\\begin{document}" in source)
    reader.read()
    document = finish(reader.page, "latex", None)
    return replace(document, unread=tuple(reader.unread))


@cache
def _symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db  # type: ignore[import-untyped]

    known = {spec.macroname: spec.simplify_repl for spec in get_default_latex_context_db().iter_macro_specs()}
    return {name: text for name, text in known.items() if isinstance(text, str) and len(text) < 3 and text != "%s"}


@cache
def _built_in() -> dict[str, tuple[str, list[str]]]:
    return {name: (macro.arguments, tokenize(macro.body)) for name, macro in (MACROS | HEAD).items()}


class _Reader:
    def __init__(self, tokens: Tokens, page: Typesetter, has_preamble: bool) -> None:
        self.page = page
        self.unread: list[str] = []
        self._tokens = tokens
        self._in_preamble = has_preamble
        self._own: dict[str, tuple[str, list[str]]] = {}
        self._own_environments: dict[str, tuple[str, list[str], list[str]]] = {}
        self._head: list[str] = []
        self._styles = [Run("")]
        self._lists: list[int | None] = []  # for each open environment, the last number if it counts its items
        self._runs: list[Run] = []
        self._look = Look()

    def read(self) -> None:
        while (token := self._tokens.take()) is not None:
            if token == "{":
                self._styles.append(self._styles[-1])
            elif token == "}":
                del self._styles[max(1, len(self._styles) - 1) :]
            elif token in _SIGNS:
                self._add(_SIGNS[token])
            elif token[0] != "\\":
                self._add(_LIGATURE.sub(lambda pair: _LIGATURES[pair[0]], token))
            else:
                self._command(token[1:].removesuffix("*") or "*")
        self._end_paragraph()

    def _add(self, text: str) -> None:
        if text and not self._in_preamble:
            self._runs.append(self._styles[-1]._replace(text=text))

    def _end_paragraph(self, space_after: bool = False) -> None:
        if any(run.text.strip() for run in self._runs):
            while not self._runs[-1].text.strip():
                self._runs.pop()
            set_paragraph(self.page, self._runs, self._look._replace(space_after=space_after))
            self._look = Look()
        elif space_after and not self._look.depth:
            self.page.block(blank_line=True)
        self._runs = []

    def _command(self, name: str) -> None:
        tokens = self._tokens
        if name in _ACTIONS:
            _ACTIONS[name](self, name)
        elif name in ACCENTS:
            letters = "".join(tokens.argument()).replace("\\i", "i").replace("\\j", "j").strip("{ }")
            tokens.push([letters[0] + ACCENTS[name] + letters[1:]] if letters[:1].isalpha() else [name] * (name == "~"))
        elif macro := _built_in().get(name) if name in MACROS else self._own.get(name) or _built_in().get(name):
            tokens.expand(*macro)
        elif name in ("name", "cventry") and not (name == "name" and tokens.peek() != "{"):
            self._class_command(name)
        elif (symbol := _symbols().get(name)) is not None:
            self._add(symbol)
        else:
            # An unknown command's arguments are mostly the cells of an entry.
            tokens.skip(_LENGTH)
            cells = tokens.groups()
            tokens.push(_cells(cells) if len(cells) > 1 else [token for cell in cells for token in ("{", *cell, "}")])

    def _class_command(self, name: str) -> None:
        """moderncv and Awesome-CV differ in how many arguments these take."""
        self._tokens.optional()
        cells = self._tokens.groups()
        if name == "name":
            self._tokens.push(["\\@head", "{", *(token for cell in cells for token in (*cell, " ")), "}"])
        elif len(cells) == 6:  # dates, title, organization, place, grade, description
            words = [token for cell in cells[1:5] if cell for token in (", ", "{", *cell, "}")][1:]
            self._tokens.push(["\\par", *cells[0], "&", *words, "\\newline", *cells[5], "\\par"])
        else:
            self._tokens.push(["\\par", *_cells(cells[:4]), *(token for cell in cells[4:] for token in cell), "\\par"])

    def _style(self, name: str) -> None:
        style = self._styles[-1]
        if name == "@link":
            self._styles[-1] = style._replace(url=self._verbatim())
        else:
            plain = name == "rm"
            self._styles[-1] = Run(
                "", (style.bold or name == "bf") and not plain, (style.italic or name == "it") and not plain, style.url
            )

    def _verbatim(self) -> str:
        pieces = [piece for token in self._tokens.argument() for piece in self._own.get(token[1:], ("", [token]))[1]]
        return "".join(pieces).replace("\\string", "").replace("\\", "").strip()

    def _break(self, name: str) -> None:
        if name == "par":
            self._end_paragraph(space_after=True)
        elif name == "hfill":
            self._add("\t")
        else:
            self._tokens.optional()
            if self._runs and self._runs[-1].text != "\n" and any(run.text.strip() for run in self._runs[-20:]):
                self._add("\n")

    def _item(self, _: str) -> None:
        self._end_paragraph()
        if (label := self._tokens.optional()) is not None:
            self._look = Look()
            self._tokens.push(["{", *label, "}", "&"])
            return
        if self._lists and self._lists[-1] is not None:
            self._lists[-1] += 1
        self._look = Look(depth=max(1, len(self._lists)), number=self._lists[-1] if self._lists else None)

    def _heading(self, _: str) -> None:
        level = "".join(self._tokens.argument())
        self._look = Look(heading=3 if level == "3" else 2)

    def _keep_for_head(self, _: str) -> None:
        line = ["{", *self._tokens.argument(), "}", "\\newline"]
        if self._in_preamble:
            self._head += line
        else:
            self._tokens.push(line)

    def _environment(self, edge: str) -> None:
        tokens = self._tokens
        name = "".join(tokens.argument())
        if own := self._own_environments.get(name):
            tokens.expand(*((own[0], own[1]) if edge == "begin" else ("", own[2])))
        elif name == "document":
            self._end_paragraph()
            self._in_preamble, self._styles, self._lists, self._look = False, [Run("")], [], Look()
            tokens.push([*self._head, "\\par"]) if edge == "begin" else tokens.skip_to(None)
            self._head = []
        elif name in ("comment", "tikzpicture") and edge == "begin":
            tokens.skip_to(["\\end", "{", name, "}"])
        else:
            self._end_paragraph()
            if edge == "end":
                del self._lists[-1 if _is_list(name) else len(self._lists) :]
                return
            self._lists += [0 if name in NUMBERED else None] * _is_list(name)
            if name == "rSection":
                tokens.expand(*_built_in()["section"])
            else:
                tokens.expand(ENVIRONMENTS.get(name, "o"), [])

    def _define(self, command: str) -> None:
        tokens = self._tokens
        name = "".join(tokens.argument()).strip().lstrip("\\")
        arguments = tokens.parameters() if command.endswith("def") else tokens.declared_arguments()
        if command.endswith("environment"):
            self._own_environments[name] = arguments, tokens.argument(), tokens.argument()
        else:
            self._own[name] = arguments, tokens.argument()

    def _leave_out(self, name: str) -> None:
        if name == "iffalse":
            self._tokens.skip_to(["\\fi"], ["\\else"])
        elif name == "let":
            self._tokens.argument()
            self._tokens.skip(re.compile(" ?= ?"))
            self._tokens.argument()
        elif name == "@verbatim":
            self._add(self._verbatim())
        elif (other := self._verbatim()) and not (self._in_preamble and name == "input"):
            self.unread.append(other[:100])


def _cells(cells: list[list[str]]) -> list[str]:
    return ["\\newline", *(token for cell in cells for token in ("{", *cell, "}", "&")), "\\newline"]


def _is_list(environment: str) -> bool:
    return environment in NUMBERED or "item" in environment or "list" in environment


_ACTIONS: dict[str, Callable[[_Reader, str], None]] = {
    **dict.fromkeys(("bf", "it", "rm", "@link"), _Reader._style),
    **dict.fromkeys(("par", "hfill", "newline", "\\"), _Reader._break),
    **dict.fromkeys(("begin", "end"), _Reader._environment),
    **dict.fromkeys((*_DEFINERS, "def", "gdef", "newenvironment", "renewenvironment"), _Reader._define),
    **dict.fromkeys((*_ELSEWHERE, "iffalse", "let", "@verbatim"), _Reader._leave_out),
    **{"item": _Reader._item, "@heading": _Reader._heading, "@head": _Reader._keep_for_head},
}
