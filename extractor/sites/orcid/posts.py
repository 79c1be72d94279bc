"""Employment, education and professional activities. Owners file these loosely, so the role decides what each is."""

import re
from functools import cache
from typing import NamedTuple

from extractor.records import (
    Activity,
    ActivityKind,
    Affiliation,
    Award,
    DateRange,
    Degree,
    DegreeLevel,
    DoctorateKind,
    Profile,
    Publication,
    Qualifier,
    Rank,
)
from extractor.sites.orcid.cards import DATE, Card
from extractor.sites.orcid.wording import Wording
from extractor.values.degrees import degree_level, doctorate_kind
from extractor.values.phrase_table import PhraseTable, split_words
from extractor.values.ranks import rank_of
from extractor.wordlists import words

_PLACE = re.compile(r"(?P<organization>.+?) ?: (?P<place>(?:[^:]*, ?)?[A-Z]{2})")
_DATES = re.compile(rf"(?P<first>{DATE})(?P<rest>[^|(]{{0,50}})(?:\| ?|(?=\()|$)")
_HOST = re.compile(r",? (?:with|under|hosted by) (?:Prof(?:essor|\.)? |Dr\.? )+([^(),;]+).*")
_SUBJECT_OF_POST = re.compile(r"(?:(?<=[Pp]rofessor)|(?<=[Ll]ecturer)) (?:of|in|for) (?!(?:the )?[Pp]ractice).*")
_ABBREVIATION = re.compile(r"(?:[A-Z][A-Za-z]{0,3}\. ?){1,3}(?:[A-Z]\b ?)?|[A-Z][a-z]?[A-Z][A-Za-z]{0,3} ")
_TEACHING_RANKS = (Rank.PROFESSOR, Rank.ASSOCIATE_PROFESSOR, Rank.ASSISTANT_PROFESSOR, Rank.LECTURER)

PostEntry = Affiliation | Degree | Award | Activity


class Post(NamedTuple):
    organization: str
    place: str | None
    dates: DateRange
    role: str | None
    department: str | None
    unit: str | None = None  # one named elsewhere than in the field for it


@cache
def _words(key: str) -> PhraseTable[str]:
    return PhraseTable((word, key) for word in words("orcid", key))


def _has(key: str, text: str | None) -> bool:
    return any(_words(key).find(text or ""))


@cache
def _subject_link() -> re.Pattern[str]:
    return re.compile(rf"(?i:,? (?:{'|'.join(words('orcid', 'subject_links'))}) )|[,:] | [-–] ")


def read_dates(text: str, wording: Wording) -> tuple[DateRange, str]:
    """The dates that open a line, and the rest of it. A lone date is an end."""
    if found := _DATES.match(text):
        rest, tail = text[found.end() :], found["rest"].strip()
        if not tail:
            return DateRange(end=found["first"]), rest
        if last := re.search(rf"(?<![\d-]){DATE}$", tail):
            return DateRange(start=found["first"], end=last[0]), rest
        if tail.casefold().endswith(wording.spellings("present")):
            return DateRange(start=found["first"], ongoing=True), rest
    return DateRange(), text


def has_place(card: Card) -> bool:
    return _PLACE.fullmatch(card.head[0].text[:500]) is not None


def read_post(card: Card, wording: Wording) -> Post:
    first, *others = (line.text for line in card.head)
    if card.printed is not None:
        dates, printed = read_dates(card.dates, wording)[0], card.printed
        return with_units(Post(first, printed.get("address"), dates, printed.get("role"), printed.get("department")))
    dates, title = read_dates(" ".join(others), wording)
    placed = _PLACE.fullmatch(first[:500])
    organization, place = (
        (placed["organization"], placed["place"].strip(", ")) if placed else (first.rstrip(": "), None)
    )
    return with_units(Post(organization, place, dates, *_split_department(title)))


def with_units(post: Post) -> Post:
    """Takes a faculty or department out of the organization's name and out of the role."""
    organization, unit = _split_organization(post.organization)
    role, comma, rest = (post.role or "").partition(", ")
    if comma and rank_of(role)[0] != Rank.OTHER and _has("parts", rest) and rank_of(rest)[0] == Rank.OTHER:
        post, unit = post._replace(role=role), rest
    return post._replace(organization=organization, unit=unit)


def _split_organization(name: str) -> tuple[str, str | None]:
    """As in "Elm University Faculty of Law" or "Department of Law, Elm University"."""
    for gap in re.finditer(r", | [-–] | ", name[:300]):
        left, right = name[: gap.start()], name[gap.end() :]
        if _has("universities", left) and _has("parts", right.partition(" ")[0]) and not _has("universities", right):
            return left, right
        is_part_first = gap[0] != " " and _has("parts", left.partition(" ")[0]) and not _has("universities", left)
        if is_part_first and _has("universities", right.partition(",")[0]):
            return right, left
    return name, None


def _split_department(title: str) -> tuple[str | None, str | None]:
    """The last pair of brackets holds the department, unless what it holds belongs to a title: "BSc (Hons)"."""
    depth = 0
    for index in range(len(title) - 1, -1, -1) if title.endswith(")") else ():
        depth += (title[index] == ")") - (title[index] == "(")
        if depth == 0:
            role, inside = title[:index], title[index + 1 : -1].strip()
            if not role or (role.endswith(" ") and not _belongs_to_title(inside)):
                return role.strip() or None, inside or None
            break
    return title or None, None


def _belongs_to_title(inside: str) -> bool:
    if len(inside.split()) > 3 or _has("units", inside):
        return False
    is_abbreviation = " " not in inside.replace(". ", "") and len(inside) < 12 and degree_level(inside) is not None
    is_title = rank_of(inside)[0] in (Rank.POSTDOC, *_TEACHING_RANKS)
    return is_abbreviation or is_title or _has("notes", inside)


def entries_of(post: Post, type_: str) -> list[PostEntry]:
    role = post.role or ""
    if type_ == "distinction" and role:
        dates = post.dates if post.dates.start else DateRange(start=post.dates.end, end=post.dates.end)
        return [Award(title=role, organization=post.organization, dates=dates, confidence=0.97)]
    if type_ == "education":
        return [_affiliation(post, 0.85) if _is_job(role) else _degree(post)]
    if type_ == "employment" and _is_student(role):
        also_employed = re.search(r"[/&,;]| and ", role) and rank_of(role)[0] != Rank.OTHER
        return [_degree(post, 0.8), *([_affiliation(post, 0.6)] if also_employed else [])]
    if type_ == "employment" or (type_ == "invited" and not _has("speakers", role)):
        return [_affiliation(post, 0.98 if type_ == "employment" else 0.92)]
    kinds = {"membership": ActivityKind.MEMBERSHIP, "service": ActivityKind.SERVICE, "invited": ActivityKind.TALK}
    kind = kinds.get(type_, ActivityKind.OTHER)
    title = post.role or post.department
    return [Activity(kind=kind, title=title, organization=post.organization, dates=post.dates, confidence=0.95)]


def file_entry(profile: Profile, entry: PostEntry | Publication) -> None:
    if isinstance(entry, Affiliation):
        profile.affiliations.append(entry)
    elif isinstance(entry, Degree):
        profile.degrees.append(entry)
    elif isinstance(entry, Publication):
        profile.publications.append(entry)
    elif isinstance(entry, Award):
        profile.awards.append(entry)
    else:
        profile.activities.append(entry)


def _is_job(role: str) -> bool:
    """Whether something filed under education is a post: a postdoc, a visit, a residency."""
    rank, qualifiers = rank_of(role)
    if Qualifier.VISITING in qualifiers or (rank == Rank.POSTDOC and degree_level(role) is None):
        return True
    return degree_level(role) is None and (rank not in (Rank.OTHER, Rank.ENGINEER) or _has("trainees", role))


def _is_student(role: str) -> bool:
    """Whether something filed under employment is the study for a degree."""
    level, (rank, qualifiers) = degree_level(role), rank_of(role)
    if Qualifier.VISITING in qualifiers or rank in (Rank.POSTDOC, Rank.INTERN, Rank.LEADERSHIP, *_TEACHING_RANKS):
        return False
    if _has("students", role):
        return level is not None or (rank == Rank.OTHER and len(role.split()) <= 2)
    if level != DegreeLevel.DOCTORATE or doctorate_kind(role) != DoctorateKind.RESEARCH:
        return False
    if not re.match(r"Ph\.? ?D|D\.?Phil|Do[cu]?t+ora", role, re.IGNORECASE):
        return False
    return rank == Rank.OTHER or ("," not in role and _has("doctoral_posts", role) and "ssistant" not in role)


def _affiliation(post: Post, confidence: float) -> Affiliation:
    role, advisors = post.role, []
    if role and (host := _HOST.search(role)):
        role, advisors = role[: host.start()], [host[1].strip()]
    if role and " and " not in role.partition(" of ")[0]:
        role = _SUBJECT_OF_POST.sub("", role)
    return Affiliation(
        role=role,
        organization=post.organization,
        unit=post.department or post.unit,
        location=post.place,
        dates=post.dates,
        advisors=advisors,
        confidence=confidence,
    )


def _degree(post: Post, confidence: float = 0.98) -> Degree:
    name, subject = _split_subject(post.role or "")
    level = degree_level(name) or degree_level(post.role or "")
    department = post.department
    if level is None and department and (level := degree_level(department)):
        # The degree stands where the department should: "Physics (PhD programme)".
        name, subject = _split_subject(department)
        subject, department, confidence = subject or post.role, None, 0.8
    is_unit = bool(subject) or _has("units", department)
    if level is None:
        # Study with no level stated is kept, as `other`, and we say how little we know.
        level, confidence = DegreeLevel.OTHER, 0.5
    return Degree(
        level=level,
        kind=doctorate_kind(name) if level == DegreeLevel.DOCTORATE else None,
        name=name or None,
        field=subject or (None if is_unit else department),
        organization=post.organization,
        unit=department if department and is_unit and department != subject else post.unit,
        location=post.place,
        dates=post.dates,
        confidence=confidence,
    )


def _split_subject(title: str) -> tuple[str, str | None]:
    """A degree's name and subject: "Ph.D. in Physics", "MSc Physics", "Physics, MSc"."""
    if link := _subject_link().search(title):
        name, subject = title[: link.start()], title[link.end() :]
        if degree_level(name) and "(" not in name.rpartition(")")[2]:
            is_degree = len(subject.split()) == 1 and degree_level(subject) == degree_level(name)
            return (title, None) if is_degree or _has("notes", subject) else (name, subject)
        if degree_level(subject) and not degree_level(name):
            return subject, name
    if (short := _ABBREVIATION.match(title)) and degree_level(short[0].strip()):
        subject = title[short.end() :].strip()
        is_subject = subject[:1].isupper() and len(split_words(subject)[0]) > 3 and not degree_level(subject)
        if is_subject and not any(_has(key, subject) for key in ("students", "doctoral_posts", "notes")):
            return short[0].strip(), subject
    return title, None
