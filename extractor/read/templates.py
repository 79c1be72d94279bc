"""What a site's source holds and its pages do not show: front matter, comments and template tags."""

import re
from collections.abc import Iterator

from extractor.read.draft import Draft, Edit

_FRONT_MATTER = re.compile(r"(---|\+\+\+) *+\n(?=(?:(?:#.*+)?\n)*+[\w-]++ ?[:=])((?s:.{1,30000}?))\n\1 *+(?:\n|\Z)")
_SETTING = re.compile(r"^(?P<indent> *+)(?P<dash>- ++)?(?:(?P<key>[\w-]++) *+(?::(?!\S)|=) *+)?(?P<value>.*+)", re.M)
_VALUE = re.compile(r"\"([^\"]*+)\"|'(.*)'|(?![\[{|>#])((?:[^ ]| (?!#))*+)")
# Settings that the usual themes for academics print on the page, and the parts of them that they do not.
_SHOWN = frozenset(("subtitle", "role", "position", "organizations", "bio", "email", "education", "interests"))
_NOT_SHOWN = frozenset(("url", "icon", "icon_pack", "link"))

_HIDDEN_START = re.compile(r"<!--|<(script|style)\b[^<>]{0,500}+>|\{%-? ?comment ?-?%\}", re.IGNORECASE)
_HIDDEN_ENDS = {
    "<!": re.compile("-->"),
    "{%": re.compile(r"\{%-? ?endcomment ?-?%\}"),
    **{tag: re.compile(f"</{tag}>", re.IGNORECASE) for tag in ("script", "style")},
}
_LINK_AS_COMMENT = re.compile(r"^\[(?://|comment)\]: *+(?:#|<>).*+\n?", re.MULTILINE)
_TEMPLATE_TAG = re.compile(r"\{%[^{}\n]{0,500}?%\}|\{\{[ <%][^{}\n]{0,500}+\}\}|\{:[ .#a-z][^{}\n]{0,200}+\}")


def has_front_matter(text: str) -> bool:
    return bool(_FRONT_MATTER.match(text))


def strip_front_matter(draft: Draft) -> str | None:
    """Returns the name that it gives, or else its title. What a theme would print stays, an entry a line."""
    if not (matter := _FRONT_MATTER.match(draft.text)):
        return None
    settings: dict[str, str] = {}
    edits: list[Edit] = []
    done, section, between = 0, "", ""
    for line in _SETTING.finditer(draft.text, *matter.span(2)):
        written = _VALUE.match(line["value"])
        value = written[written.lastindex or 0].rstrip() if written else ""
        top = bool(line["key"] and not line["indent"] and not line["dash"])
        if top:
            section = line["key"].lower()
            settings.setdefault(section, value)
        if top or line["dash"] or not line["key"]:
            between = "\n\n" if done else ""
        if written and value and section in _SHOWN and line["key"] not in _NOT_SHOWN:
            start = line.start("value") + written.start(written.lastindex or 0)
            edits.append((done, start, between))
            done, between = start + len(value), ", "
    draft.apply([*edits, (done, matter.end(), "\n\n" if done else "")])
    given, family = settings.get("first_name"), settings.get("last_name")
    return settings.get("name") or (f"{given} {family}" if given and family else settings.get("title")) or None


def strip_comments(draft: Draft) -> None:
    text = draft.text
    if "<" in text or "{%" in text:
        draft.apply(_hidden(text))
    if "]:" in text:
        draft.replace(_LINK_AS_COMMENT, "")


def strip_template_tags(draft: Draft) -> None:
    """A tag inside a link's target goes too, which leaves the path that follows it."""
    if "{" in draft.text:
        draft.replace(_TEMPLATE_TAG, "")


def _hidden(text: str) -> Iterator[Edit]:
    position, unclosed = 0, set()
    while opening := _HIDDEN_START.search(text, position):
        kind, position = (opening[1] or opening[0][:2]).lower(), opening.end()
        if kind not in unclosed and (closing := _HIDDEN_ENDS[kind].search(text, position)):
            start, position = opening.start(), closing.end()
            whole_lines = text[start - 1 : start] in ("", "\n") and text[position : position + 1] == "\n"
            yield start, position + whole_lines, ""
        else:
            unclosed.add(kind)
