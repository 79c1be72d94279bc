"""Prizes, honours and fellowships: all that stand under an awards heading, and those that prose plainly names."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache

from extractor import wordlists
from extractor.document import Document, Region, Span
from extractor.fields.awards_list import MAX_LINE_CHARS, Entry, Listing, is_organization, wording
from extractor.records import Award, DateRange, SectionKind
from extractor.values.dates import find_dates

MAX_TITLE_CHARS = 160
MAX_PLAIN_RUN = 2
MAX_OVERLAPPING = 16

_GRADE = "Senior|Life|Honorary|Elected|Foreign|Distinguished"
_ROLE = re.compile(rf"(?:(?:{_GRADE}) )?(?:Fellow|Member)|Winner|Finalist|Runner-up", re.IGNORECASE)
_PLACING = re.compile(r"(?:Winner|Finalist|Runner-up|Member)$", re.IGNORECASE)
_NO_AWARD = re.compile(
    r"[$€£]|[\d,.]{4,} [a-z]|.{0,12}(?:Talk|Poster|Paper) (?i:presented|accepted)|Last updated|(?:Our|We|My|I) "
)
_CJK_PLACING = re.compile("(?:全国|省级|国家级)?[一二三特]等奖|[金银铜]奖")
_LAST_NOUN = "Award|Prize|Fellowship|Scholarship|Medal|(?<=[A-Z] )Fellow"
_LAST_WORD = re.compile(
    rf"(?:{_LAST_NOUN})s?(?= [A-Z])(?! (?:Award|Winner|Program|Final|Honorable|Nomin|Recip|Runner))"
)
_GIVER = re.compile(r" (at|from|by|of|in) (?:the )?(?=[A-Z])")
_FOR_WORK = r" (?:for|on) (?:[\"“‘']|(?:the|our|my|his|her) |paper|work|[a-z]+ing |[a-z]+(?: [\w-]+){4})"
_QUOTED_WORK = r" [\"“](?=[A-Z]\w+\W+\w+\W+\w)"
_REASON = re.compile(
    rf"{_FOR_WORK}|{_QUOTED_WORK}| to (?:an?|the|visit|attend|study) | (?:[Ss]ponsored|awarded|given)\b"
)
_ACRONYM = re.compile(r"[A-Z][A-Z/&-]{1,11}")
_ENDS_AS_ORGANIZATION = re.compile(
    r"(?:University|College|Institute|Foundation|Province|Society|Council)(?: of(?: [A-Z][\w-]+){1,4})?$"
)
_SECOND_LANGUAGE = re.compile(r"(?<=[a-z)]) (?=[\u3400-\u9fff]{4})")
_NAME_WORD = r"(?:[A-Z][\w'’&/.-]*|\d{4})"
_PROSE_SECTIONS = (SectionKind.HEADER, SectionKind.BIOGRAPHY)
_OWN_SENTENCE = re.compile(r"\b(?:I|[Hh]e|[Ss]he|Dr|Prof|Professor)\b")
_SOMEONE_ELSE = re.compile(r"\b(?:students?|advisees?|[Cc]ongrat\w+|who|whom|which|that|team|group|with)\b")


@lru_cache(maxsize=256)
def _is_award(text: str) -> bool:
    return wording("awards", "nouns", "signs").search(text) is not None


def _without_giver(field: str) -> tuple[str, str | None]:
    """ "Travel Grant from Northfield University" as its title and its giver."""
    for link in _GIVER.finditer(field, 0, MAX_LINE_CHARS * 2):
        title, rest = field[: link.start()], field[link.end() :]
        if not _is_award(title) or _ROLE.fullmatch(title) or wording("awards", "nouns").search(rest):
            continue
        if link[1] in ("from", "by", "at") and wording("awards", "nouns").search(title):
            return title, rest
        if " " in title and len(rest.split()) <= 5 and " in " not in rest and _ENDS_AS_ORGANIZATION.search(rest):
            return title, rest
    return field, None


def _title_and_giver(fields: list[str], details: list[str]) -> tuple[str, str | None]:
    nouns = wording("awards", "nouns")
    ranks = [2 * bool(nouns.search(field)) or int(_is_award(field)) for field in fields]
    # A line that opens with "Best Poster" is not about the grant that it mentions later.
    index = 0 if ranks[0] and not _PLACING.search(fields[0]) else ranks.index(max(ranks))
    if index and nouns.fullmatch(fields[index]) and not _ROLE.fullmatch(fields[index]):
        fields = [*fields[: index - 1], f"{fields[index - 1]}, {fields[index]}", *fields[index + 1 :]]
        index -= 1
    elif index and len(fields[index].split()) > 8 and len(fields[0].split()) > 1 and not is_organization(fields[0]):
        index = 0
    title, others = fields[index], [*fields[index + 1 :], *fields[:index], *details]
    if index and _CJK_PLACING.fullmatch(title):
        return f"{fields[index - 1]}，{title}", None
    if _ROLE.fullmatch(title) and index + 1 < len(fields):
        return f"{title}, {others[0]}", others[0] if is_organization(others[0]) else None
    while (opener := wording("awards", "openers").match(title)) and title[opener.end() :].strip():
        if opener[0] in ("A", "The") or (title[opener.end()] != " " and opener[0].isascii()):
            break
        title = title[opener.end() :].strip()
    title, giver = _without_giver(next(filter(_is_award, _SECOND_LANGUAGE.split(title)), title))
    if (reason := _REASON.search(title)) and _is_award(title[: reason.start()]):
        title = title[: reason.start()]
    bodies = (
        field for field in others if (is_organization(field) and not nouns.search(field)) or _ACRONYM.fullmatch(field)
    )
    return title, giver or next(bodies, None)


def _listed_award(document: Document, listing: Listing, entry: Entry) -> Award | None:
    fields = listing.fields(*entry.head)
    if not fields:
        return None
    title, giver = _title_and_giver(fields, listing.fields(entry.head.end, entry.end))
    sure = _is_award(title)
    if len(title) > MAX_TITLE_CHARS or not (sure or entry.bulleted or entry.date) or _NO_AWARD.match(title):
        return None
    if wording("awards", "signs").fullmatch(title) and not wording("awards", "nouns").search(title):
        return None
    if not sure and not entry.bulleted and (len(title.split()) < 3 or is_organization(title)) and title.isascii():
        return None
    in_lines = document.text.find("\n", listing.span.start, entry.head.start) >= 0 or entry.bulleted
    confidence = (0.9 if in_lines else 0.7) if sure else 0.6
    evidence = [document.evidence(entry.start, entry.end)]
    return Award(title=title, organization=giver, dates=entry.dates(), confidence=confidence, evidence=evidence)


@cache
def _prose_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    subject = r"(?: (?:for|in) [A-Z][\w-]+(?: (?:or |and )?[A-Z][\w-]+){0,4})?"
    title = rf"(?:{_NAME_WORD} ){{1,7}}(?:Award|Prize|Medal|Fellowship|Scholarship)\b{subject}"
    return (
        re.compile("|".join(map(re.escape, wordlists.words("awards", "verbs")))),
        re.compile(rf"\b(?:the|an?|received|won|awarded) (?:(?P<year>\d{{4}}) )?(?P<title>{title})"),
    )


def _prose_awards(document: Document, region: Region) -> Iterator[Award]:
    """Such as "She received the Lakeside Medal in 2019"."""
    text, position = document.text, region.body
    verbs, named = _prose_patterns()
    for verb in verbs.finditer(text, region.body, region.end):
        if verb.start() < position:
            continue
        subject = re.split(r"(?<=[a-z]{3})(?<!Prof)\. |\n", text[max(region.body, verb.start() - 80) : verb.start()])[
            -1
        ]
        if not _OWN_SENTENCE.search(subject) or _SOMEONE_ELSE.search(subject):
            continue
        limit = min(region.end, verb.end() + 400)
        stop = re.search(r"(?<=[a-z\d)]{2})\.\s|\n", text[verb.end() : limit])
        position = verb.end() + stop.start() if stop else limit
        for match in named.finditer(text, verb.start(), position):
            years = (
                find_dates(text, *match.span("year"))
                if match["year"]
                else find_dates(text, match.end(), min(position, match.end() + 16))
            )
            date = years[0] if years and text[match.end() : years[0].start].strip() in ("", "in", "(") else None
            dates = DateRange(start=date.first, end=date.last) if date else DateRange()
            span = (
                Span(min(match.start("title"), date.start), max(match.end(), date.end))
                if date
                else Span(*match.span("title"))
            )
            yield Award(title=match["title"], dates=dates, confidence=0.8, evidence=[document.evidence(*span)])


def _is_taken(span: Span, taken: list[Span]) -> bool:
    """Whether one of the sorted spans covers most of this one, and so its middle. They seldom overlap each other."""
    before = bisect_right(taken, (span.start + span.end) // 2, key=lambda other: other.start)
    return any(
        2 * (min(span.end, other.end) - max(span.start, other.start)) > span.end - span.start
        for other in taken[max(0, before - MAX_OVERLAPPING) : before]
    )


def _same_award(a: Award, b: Award) -> bool:
    shorter, longer = sorted((set(re.findall(r"\w+", award.title.casefold())) for award in (a, b)), key=len)
    return 3 * len(shorter & longer) >= 2 * len(shorter) and (
        not a.dates.start or not b.dates.start or a.dates.start[:4] == b.dates.start[:4]
    )


def _section_awards(document: Document, region: Region, taken: list[Span]) -> list[Award]:
    listing = Listing(document.text, Span(region.body, region.end), _is_award, _LAST_WORD)
    awards = []
    for entry in listing.entries():
        award = _listed_award(document, listing, entry)
        # A prize for a paper cites the paper, and is still a prize.
        if award and (wording("awards", "nouns").search(award.title) or not _is_taken(entry.head, taken)):
            awards.append(award)
    # In a scrape the next heading may have gone unseen, and a run of plain entries at the end is its list.
    last = max((index for index, award in enumerate(awards) if _is_award(award.title)), default=-1)
    scraped = "\n" not in document.text[region.start : region.end].strip()
    return awards[: last + 1] if scraped and len(awards) - last > MAX_PLAIN_RUN else awards


def find_awards(document: Document, regions: list[Region], taken: list[Span]) -> list[Award]:
    """`taken` holds the spans that are already papers, jobs or degrees."""
    taken = sorted(taken)
    sections = [region for region in regions if region.kind is SectionKind.AWARDS]
    awards = [award for region in sections for award in _section_awards(document, region, taken)]
    for region in regions:
        if region.kind in _PROSE_SECTIONS:
            for award in _prose_awards(document, region):
                if repeated := next((other for other in awards[:200] if _same_award(award, other)), None):
                    repeated.evidence += award.evidence
                else:
                    awards.append(award)
    return awards
