"""The owner's name as the record gives it, and the owner's other names."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from extractor import wordlists
from extractor.document import Document, Region, Span
from extractor.fields.person.mentions import IDEOGRAPH, cue_after, cue_before
from extractor.fields.person.owner import choose_owner
from extractor.fields.person.words import read_word, usage_of
from extractor.records import Publication
from extractor.segment.headings import read_heading
from extractor.values.language import detect_language
from extractor.values.names import fold_name, is_cjk_name, name_words, same_person, split_name

MIN_PAPERS = 3
MIN_SHARE_OF_PAPERS = 0.8

_SUFFIX = re.compile(r",? (?:Jr\b\.?|Sr\b\.?|III?\b)")
_NICKNAME = re.compile(r"\s*[(\[\"“]([^()\[\]\"“”]{2,20})[)\]\"”]\s*")
_OTHER_SCRIPT = rf"[{IDEOGRAPH}\u3040-\u30ff\uac00-\ud7af]{{1,4}}(?: ?[{IDEOGRAPH}\u3040-\u30ff\uac00-\ud7af]{{1,4}})"
_OTHER_ALPHABET = r"[\u0370-\u1cff]{2,20}(?: [\u0370-\u1cff]{2,20}){1,2}"
_BETWEEN = r"[\s|｜/,，·(（「\[-]{0,6}"
_SCRIPT_AFTER = re.compile(
    rf"{_BETWEEN}(?:[A-Za-z ]{{0,16}}[:：] ?)?({_OTHER_SCRIPT}|{_OTHER_ALPHABET})(?![^\W\d_a-zA-Z])"
)
_SCRIPT_BEFORE = re.compile(rf"(?<!\w)({_OTHER_SCRIPT}){_BETWEEN}$")
_LATIN_NAME = r"([A-Z][A-Za-z-]+(?:, ?| )[A-Z][A-Za-z-]+)"
_LATIN_AFTER = re.compile(rf"{_BETWEEN}{_LATIN_NAME}(?![A-Za-z])")
_LATIN_BEFORE = re.compile(rf"\b{_LATIN_NAME}{_BETWEEN}$")
_NICKNAME_AFTER = re.compile(r" ?[(（]([A-Z][a-z]{2,12})[)）]")
_CAPITAL = "[A-ZÀ-Þ]"
_SMALL_CAPITALS = rf"{_CAPITAL} {_CAPITAL}{{1,20}}(?: {_CAPITAL}\.)?(?: {_CAPITAL} {_CAPITAL}{{1,20}}){{1,3}}"
_SPACED_CAPITALS = rf"(?:{_CAPITAL}[ \t]{{1,4}}){{5,40}}{_CAPITAL}"
_LETTER_SPACED = re.compile(rf"(?m)^[ \t]{{0,120}}(?:(?P<spaced>{_SPACED_CAPITALS})|(?P<small>{_SMALL_CAPITALS})) *$")
_LOST_APOSTROPHE = re.compile(r" (?:(?:[a-z]+ )?(?:research|areas|interests|work|group|lab|laboratory|expertise))\b")
_GLUED_VERB = re.compile(
    r"(?<=[a-z]{3})(?:(?:is|was)(?= (?:an?|the|currently|Professor)\b)|(?:received|joined|earned|holds)(?= ))"
)


class Name(NamedTuple):
    text: str
    places: list[Span]
    confidence: float


def _repaired(text: str, start: int, end: int) -> Span:
    """Mends what scrapers do to the end of a name: "Okafors research", "Okaforis a professor"."""
    if (verb := _GLUED_VERB.search(text, start, end + 12)) and verb.end() == end:
        return Span(start, verb.start())
    last = text[start:end].split()[-1]
    if last.endswith("s") and _LOST_APOSTROPHE.match(text, end):
        whole, stem = usage_of(fold_name(last)), usage_of(fold_name(last[:-1]))
        if stem.family >= whole.family and text.count(last + " ") <= text.count(last[:-1]) - (text.count(last) > 1):
            return Span(start, end - 1)
    elif (
        last.endswith("s")
        and text[end : end + 2].strip().islower()
        and not (cue_before(text, end) or cue_after(text, end))
    ):
        whole, stem = usage_of(fold_name(last)), usage_of(fold_name(last[:-1]))
        if stem.family > 1 and not whole.family and text.count(last) == 1:
            return Span(start, end - 1)
    suffix = _SUFFIX.match(text, end)
    return Span(start, suffix.end() if suffix else end)


def _from_authors(document: Document, publications: list[Publication]) -> Name | None:
    """The one person who is an author of nearly every paper."""
    lists = [[author.name for author in paper.authors] for paper in publications if paper.authors]
    if len(lists) < MIN_PAPERS:
        return None
    spellings = Counter(name for names in lists for name in dict.fromkeys(names))
    papers = {
        name: sum(any(same_person(name, other) for other in names) for names in lists)
        for name, _ in spellings.most_common(4)
    }
    best = max(papers, key=papers.__getitem__)
    rivals = [name for name in papers if papers[name] >= papers[best] and not same_person(name, best)]
    start = document.text.find(best)
    if rivals or start < 0 or papers[best] < MIN_SHARE_OF_PAPERS * len(lists):
        return None
    return Name(best, [Span(start, start + len(best))], 0.7)


def _is_in_a_paper(document: Document, place: Span, publications: list[Publication]) -> bool:
    start = document.locate(*place).start
    return any(span.start <= start < span.end for paper in publications for span in paper.evidence)


def _latin_beside(text: str, place: Span) -> Span | None:
    match = _LATIN_AFTER.match(text, place.end) or _LATIN_BEFORE.search(text, max(0, place.start - 50), place.start)
    if match and all(read_word(word).kind == "N" for word in match[1].replace(",", " ").split()):
        return Span(*match.span(1))
    return None


def _letter_spaced(text: str) -> Name | None:
    """A name at the head of a PDF, whose small or spaced capitals come out as "M IRA O KAFOR" or "M I R A"."""
    for line in _LETTER_SPACED.finditer(text, 0, 300):
        words = re.split(
            r"\s{2,}|\t" if line["spaced"] else r" (?=\w[ .]\w|\w\. )(?<!^. )", line["spaced"] or line["small"]
        )
        name = " ".join(word.replace(" ", "") for word in words)
        known = any(word.kind == "N" or word.usage.given for word in map(read_word, name.split()))
        if len(words) > 1 and known and not read_heading(name):
            return Name(name, [Span(*line.span(line.lastgroup or 0))], 0.85)
    return None


def find_name(
    document: Document, regions: list[Region], publications: list[Publication], mailboxes: list[str]
) -> Name | None:
    """The owner's name: the model's choice, or else the author of nearly every paper."""
    text = document.text
    if name := _letter_spaced(text):
        return name
    choice = choose_owner(document, regions, mailboxes)
    places = [_repaired(text, mention.start, mention.end) for mention in choice.mentions[:3]]
    if not places or (choice.probability < 0.9 and _is_in_a_paper(document, places[0], publications)):
        return _from_authors(document, publications)
    if is_cjk_name(text[slice(*places[0])]) and detect_language(text) not in ("zh", "ja"):
        # A page in English goes by the name in Latin letters, where it gives both.
        latin = _latin_beside(text, places[0])
        places = [latin, *places] if latin else places
    spelled = " ".join(_NICKNAME.sub(" ", text[slice(*places[0])]).split())
    return Name(spelled, places, choice.probability)


def _is_personal(name: str) -> bool:
    """Whether a few characters of another script beside a name are that name, and not a title or a menu item."""
    if not is_cjk_name(name) or name[0] >= "\uac00":
        return True
    if any(name.endswith(title) for title in name_words("titles")):
        return False
    return (
        " " in name
        or name[:2] in name_words("japanese_families") | name_words("long_families")
        or (name[0] in name_words("families") and len(name) < 4)
    )


def _places_of(name: str, text: str) -> Iterator[Span]:
    end = 0
    while (start := text.find(name, end)) >= 0:
        end = start + len(name)
        yield Span(start, end)


def find_aliases(text: str, name: Name) -> list[str]:
    """Nicknames and names in another script, which stand in or beside the name."""
    aliases = []
    for start, end in dict.fromkeys([*name.places, *islice(_places_of(name.text, text[:3000]), 4)]):
        if nickname := _NICKNAME.search(text, start, end) or _NICKNAME_AFTER.match(text, end):
            word = read_word(nickname[1])
            if nickname.end() <= end or (word.kind == "N" and word.usage.given >= word.usage.organization):
                aliases.append(nickname[1])
        if is_cjk_name(name.text):
            if latin := _latin_beside(text, Span(start, end)):
                aliases.append(text[slice(*latin)])
        else:
            beside = _SCRIPT_AFTER.match(text, end), _SCRIPT_BEFORE.search(text, max(0, start - 16), start)
            aliases += [match[1] for match in beside if match and _is_personal(match[1])]
    for opener in wordlists.words("person", "nickname_openers"):
        if (at := text.find(opener, 0, 3000)) >= 0 and (
            said := re.match(r" [\"“]?([A-Z][a-z]+)\b(?! [A-Z])", text[at + len(opener) :][:30])
        ):
            aliases += [said[1]] if read_word(said[1]).kind == "N" else []
    given, _ = split_name(name.text)
    return [alias for alias in dict.fromkeys(aliases) if alias not in (name.text, given)]
