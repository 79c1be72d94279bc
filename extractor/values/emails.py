"""Email addresses, however a page hides them from robots."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from extractor import wordlists
from extractor.values.names import fold_name

_GENERIC_DOMAINS = (
    "edu|com|org|net|gov|mil|int|info|name|dev|xyz|tech|science|email|cat|eus|team|bio|app|site|online|biz|asia|africa"
    "|quebec|swiss|berlin|wien|scot|wales|bzh|gal|nyc|cern|museum|global|cloud|academy"
)
_COUNTRY_DOMAINS = (
    "a[deilmortuz]|b[adefghjnortwy]|c[acdhilmnoruyz]|d[ekoz]|e[cegstu]|f[ijmor]|g[eghlrt]|h[knrtu]|i[delmnoqrst]"
    "|j[mop]|k[eghrwz]|l[abiktuvy]|m[acdegklnotuwxyz]|n[agilopz]|om|p[aehklrstwy]|qa|r[osuw]|s[adeghiknouvy]"
    "|t[hjnorvwz]|u[agksyz]|v[aen]|ye|z[amw]"
)
_TOP_DOMAIN = re.compile(f"{_GENERIC_DOMAINS}|{_COUNTRY_DOMAINS}")
_GLUED_TOP_DOMAIN = re.compile(rf"(?:{_GENERIC_DOMAINS}|{_COUNTRY_DOMAINS})(?=[A-Z\d]|-|https?$|www$)")
_OPEN, _CLOSE = r"[\[({<⟨【（\"'`“‘_*/|=~-]", r"[\])}>⟩】）\"'’”_*/|=~-]"
_LABEL = r"[A-Za-z0-9]{1,40}(?:-(?!(?i:dot)-)[A-Za-z0-9]{1,30}){0,4}"
_LOCAL_WORD = r"[A-Za-z0-9À-ÿ][A-Za-z0-9À-ÿ_+'-]{0,40}(?: _ [a-z0-9]{1,30})?"
_BACKWARDS = re.compile(r"(?:moc|ude|gro|ten|vog|[a-z]{2}\.(?:ude|ca|moc)|ed|rf|hc|ac|ln|ti|se)\.[\w.-]+@[\w.+-]+")
_GLUED_PHONE = re.compile(r"^\d{0,4}(?:-\d{3,4}){1,3}(?=[A-Za-z])|^(?:E-?mail|Contact)-?(?=[a-z]{3})")
_NO_SPAM = re.compile(r"[._-]?(?:no[._-]?spam|remove[._-]?(?:this|me))", re.IGNORECASE)
_SUBSTITUTION = re.compile(r"(\w+)[\"”]? ?(?:=| with ) ?[\"“]?([A-Za-z][\w.-]+)")
_WRITTEN_HEAD = regex.compile(r"(?r)(?<![\w.-])(?!(?i:e-?)?mail\b)[a-z]{1,20}[._]")
_SPACED_DOMAIN = re.compile(r" ?((?:[a-z]{2,20} ){1,3}(?:edu|com))\b")
_SPACED_AT = re.compile(r" (?:at|AT|At|chez|arroba|the-at-symbol)(?= )")
_SPACE = re.compile(" ")
_PLAIN = re.compile(r"[a-z0-9][a-z0-9._+'-]*@[a-z0-9.-]+")


class FoundEmail(NamedTuple):
    """`doubtful` marks "word at example.org", which is as often a sentence as an address."""

    address: str
    start: int
    end: int
    doubtful: bool = False


class _Grammar(NamedTuple):
    at: re.Pattern[str]
    dot: re.Pattern[str]
    domain: re.Pattern[str]
    local: regex.Pattern[str]
    placeholder: re.Pattern[str]
    template: regex.Pattern[str]


def _any(key: str) -> str:
    return "|".join(map(re.escape, sorted(wordlists.words("contact", key), key=len, reverse=True)))


def _disguised(words: str) -> str:
    return rf"{_OPEN}{{1,2}} ?(?i:{words}) ?{_CLOSE}{{1,2}}"


@cache
def _grammar() -> _Grammar:
    at_words, dot_words = _any("at"), _any("dot")
    # Every form opens with one class, which `re` searches for many times faster than for a choice.
    firsts = "".join({word[0] + word[0].upper() for word in wordlists.words("contact", "at")})
    at = (
        rf"[@＠#★☆{_OPEN[1:-1]}](?:(?<=[@＠#★☆])|{_OPEN}?+ ?(?=[{firsts}@#])(?i:{at_words}|@|a|#) ?{_CLOSE}{{1,2}}"
        r"|(?<=\()(?:at|AT)(?= ))"
    )
    hidden_dot = _disguised(dot_words + r"|\.")
    dot = rf"\s?{hidden_dot}\s?|\s(?i:{dot_words})\s| \. ?|\.|(?<=[a-z])DOT(?=[a-z])"
    name = rf"(?P<given>{_any('given_placeholders')})|(?P<family>{_any('family_placeholders')})"
    name = rf"(?P<initial>first ?(?:name )?initial)|{name}|(?P<first>first)|(?P<last>last)"
    placeholder = rf"(?:my[ _]?|lower ?case ?){{0,2}}(?:{name})"
    slot = rf"[\[({{<⟨\"“$]?{re.sub(r'[?]P<[a-z]+>', '?:', placeholder)}[\])}}>⟩\"”]?"
    return _Grammar(
        at=re.compile(at),
        dot=re.compile(dot),
        domain=re.compile(rf"\s{{0,3}}[\[({{<⟨]?({_LABEL}[\])}}>⟩]?(?:(?:{dot})[\[({{<⟨]?{_LABEL}[\])}}>⟩]?){{1,6}})"),
        local=regex.compile(rf"(?r)((?:{_LOCAL_WORD}(?:{dot})){{0,4}}{_LOCAL_WORD})[\])}}>⟩\"”]?\s{{0,3}}"),
        placeholder=re.compile(placeholder, re.IGNORECASE),
        template=regex.compile(
            rf"(?ri)(?<![a-z])((?:{slot}(?:{dot}|[_-]| ?\+ ?| ?)){{0,2}}{slot})(\d{{0,4}})\s{{0,3}}"
        ),
    )


def _domain(text: str, start: int) -> tuple[str, int, bool] | None:
    """The domain that starts here, its end, and whether its dots were hidden."""
    grammar = _grammar()
    match = grammar.domain.match(text, start) or _SPACED_DOMAIN.match(text, start)
    if not match:
        return None
    labels: list[str] = []
    found, position, hidden = None, match.start(1), False
    dots = grammar.dot if match.re is grammar.domain else _SPACE
    for dot in [*dots.finditer(text, *match.span(1)), None]:
        raw = text[position : dot.start() if dot else match.end(1)]
        label = raw.strip("[](){}<>⟨⟩")
        glued = _GLUED_TOP_DOMAIN.match(label)
        # In "example.edu.In 2019" the address has ended before the last dot.
        whole = _TOP_DOMAIN.fullmatch(label.lower()) and not (found and label.istitle())
        if labels and (whole or glued):
            top = label if whole or not glued else glued[0]
            found = ".".join([*labels, top]).lower(), position + raw.index(top) + len(top), hidden
            if not whole:
                break
        labels.append(label)
        if dot:
            position, hidden = dot.end(), hidden or any(map(str.isalpha, dot[0]))
    return found


def _filled(template: str, given: str, family: str) -> str:
    def value(match: re.Match[str]) -> str:
        name = given if match["initial"] or match["given"] or match["first"] else family
        name = re.sub("[^a-z-]", "", fold_name(name.split()[0] if name is given else name))
        return name[:1] if match["initial"] else name

    grammar = _grammar()
    return re.sub(r"[^a-z._-]", "", grammar.placeholder.sub(value, grammar.dot.sub(".", template)))


def _local(text: str, floor: int, end: int, given: str | None, family: str | None) -> tuple[str, int, bool] | None:
    """The part before the at sign, its start, and whether it was hidden."""
    grammar = _grammar()
    floor = max(floor, end - 100)
    template = grammar.template.match(text, floor, end)
    if template and template[1].lower() not in ("first", "last", "nom", "nome"):
        if not (given and family and fold_name(given + family).isascii()):
            return None
        # "mira.<lastname>" writes one part out.
        head = _WRITTEN_HEAD.match(text, floor, template.start()) or template
        written = "" if head is template else head[0].lower()
        return written + _filled(template[1], given, family) + template[2], head.start(), True
    match = grammar.local.match(text, floor, end)
    if not match:
        return None
    # A dot with a space before it ends a sentence more often than it hides anything.
    written = re.split(r" \. ?", match[1])[-1]
    written = _GLUED_PHONE.sub("", written)
    local = _NO_SPAM.sub("", grammar.dot.sub(".", written.replace(" _ ", "_")))
    return fold_name(local).strip("-_"), match.end(1) - len(written), len(local) < len(written)


def _substituted(text: str, mailbox: str, end: int) -> str:
    """The value of a stand-in that the page explains, as in "x@example.edu, where x = mira"."""
    said = _SUBSTITUTION.search(text, end, end + 60)
    return said[2].lower().rstrip(".") if said and said[1].lower() == mailbox else mailbox


def _addresses(text: str, given: str | None, family: str | None) -> Iterator[FoundEmail]:
    position = 0
    for at in sorted([*_grammar().at.finditer(text), *_SPACED_AT.finditer(text)], key=re.Match.start):
        if at.start() < position:
            continue
        if at.start() and text[at.start() - 1] == " " and at[0] == "@" and text[at.end() : at.end() + 1].isupper():
            continue
        domain = _domain(text, at.end())
        if not domain:
            floor = max(position, at.start() - 60)
            may_be_backwards = at[0][0] != " " and "." in text[floor : at.start()]
            plain = _BACKWARDS.search(text, floor, at.end() + 60) if may_be_backwards else None
            if plain and plain.start() < at.start() < plain.end():
                position = plain.end()
                yield FoundEmail(plain[0].rstrip(".")[::-1], *plain.span())
            continue
        local = _local(text, position, at.start(), given, family)
        # "@name@example.org" is a handle, and "//name@example.org" a web address.
        if not local or text[max(0, local[1] - 1) : local[1]] == "@" or text.endswith("://", 0, local[1]):
            continue
        mailbox = _substituted(text, local[0], domain[1])
        address = f"{mailbox}@{_NO_SPAM.sub('', domain[0]).lstrip('.')}"
        spaced = at[0] in [" at", " At", " chez", "#"] or (at[0] == "@" and text[at.start() - 1].isspace())
        if _PLAIN.fullmatch(address) and not domain[0].startswith("www."):
            position = domain[1]
            yield FoundEmail(address, local[1], domain[1], spaced and not local[2] and not domain[2])


def find_emails(text: str, given: str | None = None, family: str | None = None) -> list[FoundEmail]:
    """The addresses in a text, in lower case. The name fills in such as "firstname.lastname at example.edu"."""
    return list(_addresses(text, given, family))
