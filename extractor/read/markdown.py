"""Markdown to the text that it would show, with marks for headings and list items."""

import re
from collections.abc import Iterator
from itertools import islice

from extractor.document import Mark
from extractor.read.draft import Draft, Edit
from extractor.read.markdown_inline import strip_escapes, strip_inline_markup, strip_tags
from extractor.read.templates import has_front_matter, strip_comments, strip_front_matter, strip_template_tags
from extractor.read.typesetter import CELL_GAP

# Each sign of Markdown, after a string that is quicker to look for.
_SIGNS = (
    ("](", re.compile(r"\]\((?:https?:|mailto:|[#/.]|[\w/-]{1,200}+\.[a-z]{2,4}\b)")),
    ("# ", re.compile(r"^#{1,6} +[^\s#]", re.MULTILINE)),
    ("**", re.compile(r"\*\*(?<![\w*]\*\*)\w[^*\n]{0,300}+(?<! )\*\*")),
    ("\n===", re.compile(r"\w\n={3,}\n")),
    ("\n---", re.compile(r"\n\n\w[^\n]{1,60}+\n-{3,}\n")),
    ("---", re.compile(r"\| ?:?-{3,80}+:? ?\|")),
)
_PREFIX = re.compile(
    r"(?P<quote>(?: {0,3}> ?)*+)(?P<indent>[ \t]*+)"
    r"(?:(?P<bullet>(?:[*+-](?: ++|$))++)|(?P<number>\d{1,3}[.)] ++)|(?P<definition>: {3}))?"
    r"(?P<hashes>#{1,6}(?: ++|$))?"
)
_RULE = re.compile(r" *+(?:(?:[-*_=] *+){3,}+|```\w*+|~~~\w*+|\|[-:| ]*+)")
_CELL_BORDER = re.compile(
    r"(?<! ) *+(?<!\\)\|(?:[| ]|:?-{3,}+:?)*+(?P<first_bullet>\* (?=[^|]{20}))?"
    r"|(?<! ) ++(?:(?P<bullet>\*)|(?<![a-z,] )(?P<number>\d{1,3})\.) ++"
    r"|(?<! ) {2,}+"
)
_SHORT_CELL = 100
_HARD_BREAK = re.compile(r"\S {2,}+\n *+[^\s|]")
_BROKEN_SENTENCE = re.compile(r"\n(?<=[\w,)]\n) {0,4}+[a-z]++ [a-z]")
_BLANK_LINES = re.compile(r"(?<=\n\n)\n+|\A\n+")


def markdown_signs(text: str, enough: int = 2) -> int:
    # One character is found several times faster than two.
    likely = (sign for hint, sign in _SIGNS if hint.strip()[0] in text and hint in text)
    return sum(len(list(islice(sign.finditer(text), enough))) for sign in likely)


def is_markdown(text: str) -> bool:
    return text.startswith("# ") or has_front_matter(text) or markdown_signs(text) >= (2 if len(text) > 1000 else 1)


def strip_markdown(draft: Draft) -> str | None:
    """Returns the name or title that the front matter gives, if any."""
    title = strip_front_matter(draft)
    strip_comments(draft)
    strip_template_tags(draft)
    joins_lines = _has_soft_breaks(draft.text)
    strip_inline_markup(draft)
    draft.apply(_blocks(draft, joins_lines))
    if "<" in draft.text:
        strip_tags(draft)
    strip_escapes(draft)
    draft.replace(_BLANK_LINES, "")
    return title


def _has_soft_breaks(text: str) -> bool:
    """Some writers mean a bare line break as a space, as CommonMark does. Others mean every break."""
    runs_of_blank_lines = text.count("\n\n\n\n") > 1  # as markdownify leaves them
    return runs_of_blank_lines or bool(_HARD_BREAK.search(text)) or len(_BROKEN_SENTENCE.findall(text)) > 2


def _blocks(draft: Draft, joins_lines: bool) -> Iterator[Edit]:
    following = 0
    open_end: int | None = None  # where the line before ends, if this one may continue it
    alone: tuple[int, int] | None = None  # the line before, if an underline would make it a heading
    item = None  # which of the marks is the item that an indented line belongs to
    for line in draft.text.split("\n"):
        start, following = following, following + len(line) + 1
        end, content = following - 1, line.rstrip()
        previous_end, above = open_end, alone
        open_end = alone = None
        if not content or _RULE.fullmatch(content):
            if above and content.startswith(("===", "---")):
                draft.marks.append(Mark("heading", *above, level=1 if content[0] == "=" else 2))
            yield start, end + (content[:1] == "|" and following <= len(draft.text)), ""
            continue
        if _is_row(content):
            yield from _cells(content, start)
            continue
        prefix = _PREFIX.match(content)
        assert prefix is not None  # every part of it is optional
        body, last = start + prefix.end(), start + len(content.removesuffix("\\"))
        margin = "  " + prefix["indent"] if prefix["indent"] and item is not None else ""
        if prefix["bullet"] or prefix["number"]:
            item = len(draft.marks)
            draft.marks.append(Mark("item", body, last, level=1 + len(prefix["indent"]) // 2))
            margin = "  " + prefix["indent"] + (prefix["number"] or "• ")
        elif not prefix["hashes"] and not prefix["definition"] and previous_end is not None:
            start, margin = previous_end, " "
        elif not margin:
            item = None
        if item is not None:
            draft.marks[item] = draft.marks[item]._replace(end=last)
        if prefix["hashes"]:
            last = max(body, start + len(content.rstrip("#").rstrip())) if content.endswith("##") else last
            draft.marks.append(Mark("heading", body, last, level=len(prefix["hashes"].strip())))
        elif joins_lines and end - last < 2 and content[-1] != "\\":
            open_end = end
        if not prefix[0] and not above and len(content) < 100:
            alone = body, last
        if body > start:
            yield start, body, margin
        elif margin:
            yield start, start + 1, margin + content[0]
        yield last, end, ""


def _is_row(line: str) -> bool:
    """A row of a table, or the first or last line of one that a scraper broke."""
    opens, closes = line.lstrip(" *").startswith("| "), line.endswith("|")
    return (line[0] == "|" and closes) or (opens and (closes or len(line) > 200)) or (closes and len(line) > 200)


def _cells(row: str, start: int) -> Iterator[Edit]:
    """A cell cannot hold a line break, so scrapers leave a run of spaces for one, and set a list on one line."""
    line_start, number, broken = 0, 1, False
    for border in _CELL_BORDER.finditer(row):
        if border["bullet"] or border["first_bullet"]:
            between = "\n  • "
        elif border.start() == 0 or border.end() == len(row):
            between = ""
        elif "|" in border[0]:
            # Only a short cell, such as a date, shares its line with the next. Long ones are a page's columns.
            between = (
                CELL_GAP if border.start() - line_start <= _SHORT_CELL and "-" not in border[0] and not broken else "\n"
            )
        elif border["number"]:
            if int(border["number"]) not in (1, number):
                continue
            between, number = f"\n  {border['number']}. ", int(border["number"]) + 1
        else:
            between = "\n"
        yield start + border.start(), start + border.end(), between
        line_start, broken = border.end(), "|" not in border[0]
