"""The places where a page may be naming its owner."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from extractor import wordlists
from extractor.fields.person.words import Word, read_word
from extractor.segment.headings import vocabulary
from extractor.values.names import name_words

MAX_NAME_WORDS = 5
LEADING_NAMES = 8
LEADING_WORDS = 6
MAX_GROUPS = 20
TOP_CHARS = 1500
FOOT_CHARS = 300
MAX_LATE_CUES = 8
IDEOGRAPH = "々\u3400-\u9fff"

_LETTERS = [chr(code) for code in (*range(0xC0, 0x250), *range(0x386, 0x460), *range(0x1E00, 0x1F00))]
_UPPER = "A-Z" + "".join(filter(str.isupper, _LETTERS))
_LOWER = "a-z\u0300-\u036f" + "".join(filter(str.islower, _LETTERS))
_CAPITALISED = re.compile(rf"[{_UPPER}][\w-]+")
_LATE_CUE = re.compile(r"Dr\. |Prof\. |Biography|BIOGRAPHY|I am |name is |©| (?:is an? |received |joined |Professor\b)")
_GAP = re.compile(r" {0,2}|\n")
_NICKNAME_GAPS = {
    (" (", ") "),
    ("(", ") "),
    ("(", ")"),
    (" (", ")"),
    (' "', '" '),
    (' ("', '") '),
    (" “", "” "),
    (" [", "] "),
}
_CREDENTIAL = r"(?:\W{0,3}(?:Ph\.? ?D|M\.? ?D)\b\W?)"
_CJK_RUN = re.compile(
    rf"(?<![{IDEOGRAPH}])[{IDEOGRAPH}]{{1,3}}[ \u3000]{{1,2}}[{IDEOGRAPH}\u3040-\u30ff]{{1,3}}(?![{IDEOGRAPH}])"
)
_CJK_NAME = re.compile(
    rf"(?:(?<![{IDEOGRAPH}])|(?<=我是|我叫|来到|访问|姓名))([{IDEOGRAPH}]{{2,4}}?)"
    rf"(?=[^{IDEOGRAPH}]|$|的|副?教授|博士|老师|研究员|个人|课题组|主页|研究室)"
)
_ADDRESS = re.compile(r"\d .* (?:Street|Road|Avenue|Ave|Drive|Lane|Hall)$")
_NAME_SHAPE = rf"[{_UPPER}][\w-]+(?: [{_UPPER}]\.)?\s[{_UPPER}][\w-]+"
_SET_APART = re.compile(rf"(?:^ *|[:–|] +|I am |I['’]m )({_NAME_SHAPE})(?= ?[\n\t,.(|!–-]|  )", re.MULTILINE)
_LOWER_CASE_START = re.compile(rf"\s*([{_LOWER}]{{2,20}}(?: [{_LOWER}]\.?)? [{_LOWER}-]{{2,20}})\s")


@dataclass(slots=True)
class Token:
    start: int
    end: int
    word: Word


class Mention(NamedTuple):
    """A stretch that may be a name. `rank` counts the full names before it; `form` says how it was cut out."""

    start: int
    end: int
    words: tuple[Word, ...]
    rank: int
    form: tuple[str, ...]


@cache
def _word_pattern() -> re.Pattern[str]:
    prefix = r"(?:Ma?c|D[eiu]|L[ae]|Van|[OD]['’])"
    body = rf"[{_UPPER}](?:[{_LOWER}]+|[{_UPPER}]*(?![{_LOWER}]))"
    degree = r"Ph\. ?D\b|[BM]\.?(?:Sc|Eng|Tech|Phil)\b"
    initials = rf"[{_UPPER}]\.(?:-[{_UPPER}]\.)?"
    word = rf"{prefix}?{body}(?:-(?:{body}|[{_LOWER}]+)){{0,2}}"
    # Passing over the gap within the pattern is quicker than searching from each of its characters.
    return re.compile(rf"[^{_UPPER}]*+({degree}|{initials}|{word})?")


def _may_be_edge(token: Token, early: bool) -> bool:
    """Whether an everyday word may start or end a name, as "Will" and "Page" do."""
    usage = token.word.usage
    if token.word.kind != "X" or token.word.folded in name_words("credentials"):
        return False
    return (
        max(usage.given, usage.family) >= 2
        or (usage.capital <= (5 if early else 3) and usage.organization < 5)
        or usage.personal > 2
    )


def _is_joined(text: str, left: Token, right: Token) -> bool:
    gap = text[left.end : right.start]
    if gap == " " or _GAP.fullmatch(gap):
        return True
    particles = gap.split() if gap[0] == " " and len(gap) < 12 else []
    return bool(particles) and name_words("particles").issuperset(particles)


def _groups(text: str, tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Ranges of tokens that follow one another and may all be parts of names."""
    start = last = -1
    for index in [i for i, token in enumerate(tokens) if token.word.kind in "NI"]:
        if start >= 0 and index == last + 1 and _is_joined(text, tokens[last], tokens[index]):
            last = index
            continue
        if start >= 0:
            yield start, last + 1
        start = last = index
    if start >= 0:
        yield start, last + 1


def _without_nicknames(text: str, tokens: list[Token]) -> list[Token]:
    """Makes "Rose" of 'Ruolan (Rose) Qiao' a part of the gap, by stretching the word before it."""
    kept = tokens[:2]
    for token in tokens[2:]:
        if text[kept[-1].end] in ')"”]' and kept[-2].word.kind in "NI" and token.word.kind in "NI":
            gaps = text[kept[-2].end : kept[-1].start], text[kept[-1].end : token.start]
            if gaps in _NICKNAME_GAPS:
                kept[-2:] = [Token(kept[-2].start, kept[-1].end + len(gaps[1].rstrip()), kept[-2].word)]
        kept.append(token)
    return kept


@cache
def _cue_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What stands before a name is matched outward from it, so the first pattern is for reversed text."""

    def group(key: str, step: int = 1) -> str:
        return f"(?P<{key}>{'|'.join(re.escape(word[::step]) for word in wordlists.words('person', key))})"

    before = "|".join(group(key, -1) for key in ("addresses", "introductions", "labels"))
    copyright_notice = rf"(?:{'by '[::-1]})?[\W\d]{{0,16}}(?P<copyright>©|{'Copyright'[::-1]})"
    after = rf"{group('verbs')}|(?P<past>[a-z]{{3,12}}ed)|(?:\w++ )?{group('roles')}|(?P<possessive>['’]s)"
    return (
        re.compile(rf"\W{{0,3}}(?:{before})\b|{copyright_notice}"),
        re.compile(rf"(?P<credential>{_CREDENTIAL})?,?\s?(?:(?:{after})\b)?"),
    )


def cue_before(text: str, start: int) -> str | None:
    """The kind of wording before a place that suggests a person, such as "Dr." or "I am"."""
    cue = _cue_patterns()[0].match(text[max(0, start - 30) : start][::-1])
    return cue.lastgroup if cue else None


def cue_after(text: str, end: int) -> str | None:
    """The kind of wording after a place that suggests a person, such as "received" or "'s"."""
    cue = _cue_patterns()[1].match(text, end)
    return cue.lastgroup if cue else None


def _is_cued(text: str, start: int, end: int) -> bool:
    if text[start - 1] == "\n" and text[end : end + 2].lstrip(" ")[:1] in "\n(,":
        return True
    return bool(cue_before(text, start) or cue_after(text, end))


def _cuts(text: str, tokens: list[Token], first: int, last: int, rank: int) -> Iterator[Mention]:
    """Every way to cut a name out of a group."""
    early = first < LEADING_WORDS
    low = first - bool(
        first and _may_be_edge(tokens[first - 1], early) and _is_joined(text, *tokens[first - 1 : first + 1])
    )
    high = last + (
        last < len(tokens) and _may_be_edge(tokens[last], early) and _is_joined(text, *tokens[last - 1 : last + 1])
    )
    starts = range(low, last)
    for start in starts if len(starts) <= 2 * MAX_NAME_WORDS else [*starts[:MAX_NAME_WORDS], *starts[-MAX_NAME_WORDS:]]:
        for end in range(max(start, first) + 1, min(start + MAX_NAME_WORDS, high) + 1):
            head, tail = tokens[start], tokens[end - 1]
            if head is tail and last - first > 1 and not (start == first and text[head.start - 2] == "."):
                continue
            if tail.word.kind == "I" or (start < first and end > last) or text[tail.end - 1] in ')"”]':
                continue
            if _ADDRESS.search(text, max(0, head.start - 2), tail.end):
                continue
            words = tuple([token.word for token in tokens[start:end]])
            form = [f"left{max(-1, min(start - first, 2))}", f"right{max(-1, min(last - end, 2))}"]
            if len({word.folded for word in words}) < len(words):
                form.append("repeats")
            if start > first and tokens[start - 1].word.folded == words[-1].folded:
                form.append("echo")
            if end < last and tokens[end].word.folded == words[0].folded:
                form.append("echo")
            yield Mention(head.start, tail.end, words, rank, tuple(form))
    inverted = last - first == 1 and rank < 4 and last < len(tokens) and tokens[last].word.kind == "N"
    if inverted and text[tokens[first].end : tokens[last].start] in (", ", ","):
        words = tokens[last].word, tokens[first].word
        yield Mention(tokens[first].start, tokens[last].end, words, rank, ("inverted",))


def _everyday_names(text: str) -> Iterator[Mention]:
    """Names made of everyday words, such as "Will Strong", where they stand alone near the top or are introduced."""
    for match in islice(_SET_APART.finditer(text, 0, TOP_CHARS // 3), LEADING_NAMES):
        words = tuple(map(read_word, match[1].split()))
        usages = [word.usage for word in words if word.kind != "I"]
        plausible = usages and (usages[0].given or usages[0].personal > 2 or usages[-1].family > 1)
        if plausible and not any(word.kind == "T" or word.folded in vocabulary().kinds for word in words):
            yield Mention(*match.span(1), words, 0, ("left0", "right0", "everyday"))


def _cjk_mentions(text: str) -> Iterator[tuple[int, int, str]]:
    for match in _CJK_NAME.finditer(text, 0, 1500):
        known = match[1][0] in name_words("families") and len(match[1]) < 4
        if match[1] in vocabulary().all_words:
            continue
        if known or match[1][:2] in name_words("long_families") or match[1][:2] in name_words("japanese_families"):
            yield *match.span(), "cjk"
    for match in _CJK_RUN.finditer(text, 0, 1500):
        if not any(part in vocabulary().all_words or part[0] in "年月日" for part in match[0].split()):
            yield *match.span(), "cjk_spaced"


def _stretches(text: str, words: list[str]) -> list[tuple[int, int]]:
    """The parts of a page that are worth reading: its top and foot, and the surroundings of cues and of some words."""
    if len(text) <= TOP_CHARS + FOOT_CHARS:
        return [(0, len(text))]
    places = [match.start() for match in islice(_LATE_CUE.finditer(text, TOP_CHARS), MAX_LATE_CUES)]
    places += [place for word in words if (place := text.find(word.title(), TOP_CHARS)) > 0]
    spans = [(0, TOP_CHARS)]
    for start, end in sorted([*((place - 40, place + 50) for place in places), (len(text) - FOOT_CHARS, len(text))]):
        if start <= spans[-1][1] + 30:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    # No stretch ends within a word.
    return [(start, space if (space := text.find(" ", end, end + 25)) > 0 else end) for start, end in spans]


def find_mentions(text: str, mailboxes: str) -> tuple[list[Mention], Counter[str]]:
    """The likely places of the owner's name, and how often the page has each repeated word that may be a name.

    These are the first names of the page, names in telling company, and names that it repeats or has in an address.
    """
    written = Counter(" ".join(_CAPITALISED.findall(text)).lower().split())
    counts: Counter[str] = Counter()
    for spelling, count in written.items():
        if count > 1 and (word := read_word(spelling.title())).kind == "N":
            counts[word.folded] += count
    frequent = [word for word, _ in counts.most_common(3)]
    in_address = [word for word in written if len(word) > 3 and word in mailboxes] if mailboxes else []
    tokens = [
        Token(match.start(1), match.end(), read_word(match[1]))
        for span in _stretches(text, frequent + in_address[:4])
        for match in _word_pattern().finditer(text, *span)
        if match[1]
    ]
    tokens = _without_nicknames(text, tokens)
    mentions: list[Mention] = []
    seen: Counter[tuple[str, ...]] = Counter()
    rank = groups = 0
    for first, last in _groups(text, tokens):
        folded = tuple(token.word.folded for token in tokens[first:last] if token.word.kind == "N")
        if not folded or seen[folded] >= 3:
            continue
        wanted = rank < LEADING_NAMES and (last - first > 1 or first < LEADING_WORDS or tokens[first].word.usage.given)
        wanted = wanted or (
            not seen[folded]
            and (last - first > 1 or rank < LEADING_NAMES)
            and any(w in frequent or (len(w) > 3 and w in mailboxes) for w in folded)
        )
        if wanted or _is_cued(text, tokens[first].start, tokens[last - 1].end):
            mentions += _cuts(text, tokens, first, last, rank)
            seen[folded] += 1
            groups += 1
            if groups >= MAX_GROUPS:
                break
        rank += last - first > 1
    cut = {(mention.start, mention.end) for mention in mentions}
    mentions += [mention for mention in _everyday_names(text) if (mention.start, mention.end) not in cut]
    if line := _LOWER_CASE_START.match(text):
        words = tuple(read_word(word.title()) for word in line[1].split())
        if all(word.kind in "NI" or word.usage.given + word.usage.family > 1 for word in words):
            mentions.append(Mention(*line.span(1), words, 0, ("left0", "right0")))
    if not text.isascii():
        for index, (start, end, form) in enumerate(sorted(_cjk_mentions(text))[:12]):
            name = "".join(text[start:end].split())
            usual = name[0] in name_words("families") or name[:2] in name_words("japanese_families")
            word = read_word(name)._replace(kind="C", looks=(form, f"size{len(name)}", f"usual{usual}"))
            counts[word.folded] = text.count(text[start:end])
            mentions.append(Mention(start, end, (word,), index, (form,)))
    return mentions, counts
