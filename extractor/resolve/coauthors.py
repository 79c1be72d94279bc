"""Authors to people: the owner among them, and one co-author for each of the others."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from extractor.records import Author, Coauthor, Person, Profile, Publication
from extractor.values.authors import is_group
from extractor.values.folding import unaccented
from extractor.values.names import split_name
from extractor.values.phrases import pattern_of, set_of
from extractor.values.short_names import is_short_form, short_forms

_NICKNAME = re.compile(r"[(\"“（][^()\"“”（）]{0,30}[)\"”）]")
_WORD = re.compile(r"[^\W_]+")
_MOST_PARTS = 8
# A family name and an initial that more people share than this tell nobody apart.
_MOST_NAMESAKES = 200


class _Name(NamedTuple):
    """A name's words and initials in lower case. Pages write the family name first or last, so order is left out."""

    parts: tuple[str, ...]
    letters: str


@dataclass
class _Person:
    name: _Name
    spellings: list[str] = field(default_factory=list)
    papers: set[int] = field(default_factory=set)


def link_authors(profile: Profile) -> None:
    """Mark the owner in every author list and group the others into `profile.coauthors`.

    Authors that are linked already stay so: filtering the papers changes no one's id.
    """
    authors = [author for paper in profile.publications for author in paper.authors]
    if not all(author.is_owner or author.coauthor_id for author in authors):
        _split_names(authors)
        _mark_owner(profile.person, profile.publications)
        _assign_ids(profile.publications)
    profile.coauthors = _collect(profile.publications)


def _split_names(authors: list[Author]) -> None:
    split = {name: (None, None) if is_group(name) else split_name(name) for name in {a.name for a in authors}}
    for author in authors:
        author.given, author.family = split[author.name]
        author.is_owner, author.coauthor_id = False, None


@lru_cache(maxsize=8192)
def _read(name: str) -> _Name:
    bare = unaccented(_NICKNAME.sub(" ", name))
    words = [word for word in _WORD.findall(bare) if word.casefold() not in set_of("suffixes")] or [name]
    parts: list[str] = []
    for word in words:
        are_initials = word.isupper() and word.isascii() and len(word) <= 3 and not bare.isupper()
        parts += word.casefold() if are_initials else [word.casefold()]
    return _Name(tuple(parts), "".join(parts))


def _same(a: _Name, b: _Name) -> bool:
    return a.letters == b.letters or sorted(a.parts) == sorted(b.parts)


def _abbreviates(one: str, other: str) -> bool:
    return one[0] == other[0] if 1 in (len(one), len(other)) else is_short_form(one, other)


def _fits(a: _Name, b: _Name) -> bool:
    """Whether two spellings can be one person: a whole word in common, and the rest equal or abbreviated."""
    if _same(a, b):
        return True
    short, long = sorted((a.parts, b.parts), key=len)
    if len(short) < 2 or not any(len(part) > 1 and part in long for part in short):
        return False
    rest = list(long)
    for part in sorted(short, key=lambda part: (part not in long, -len(part))):
        partners = [part] if part in rest else [other for other in rest if _abbreviates(part, other)]
        if not partners:
            return False
        rest.remove(partners[0])
    return len(rest) <= 2 and sum(len(part) > 1 for part in rest) <= 1


def _likeness(author: str, owner: str) -> int:
    """How surely a spelling is the owner's: 3 for the same name, 2 for an abbreviation, 1 for a monogram."""
    ours, theirs = _read(author), _read(owner)
    if _same(ours, theirs):
        return 3
    if _fits(ours, theirs):
        return 2 if _keeps_family(ours, owner) else 0
    initials = "".join(part[0] for part in theirs.parts)
    return int(author.isupper() and len(initials) > 1 and ours.letters in (initials, initials[0] + initials[-1]))


@lru_cache(maxsize=64)
def _family_words(name: str) -> frozenset[str]:
    return frozenset(part for part in _read(split_name(name)[1] or name).parts if len(part) > 1)


def _keeps_family(author: _Name, owner: str) -> bool:
    """Mira Okafor may be "M. Okafor" or "Mira O.", but "O. Mira" is someone else."""
    given, *others = _read(owner).parts
    # Of two family names, such as Ruiz López, people often publish under the first.
    family = _family_words(owner).union(part for part in others[-2:-1] if len(part) > 1)
    return not family.isdisjoint(author.parts) or author.parts[0] == given


def _mark_owner(person: Person, papers: list[Publication]) -> None:
    names = [name for name in (person.name, *person.aliases) if name]
    spellings = {author.name for paper in papers for author in paper.authors}
    likeness = {spelling: max((_likeness(spelling, name) for name in names), default=0) for spelling in spellings}
    _mark_best(papers, likeness)
    for paper_set in (papers, [paper for paper in papers if not _has_owner(paper)]):
        if cited_as := _other_spelling(paper_set, person.name):
            unmarked = [paper for paper in papers if not _has_owner(paper)]
            _mark_best(unmarked, {spelling: _likeness(spelling, cited_as) for spelling in spellings})


def _has_owner(paper: Publication) -> bool:
    return any(author.is_owner for author in paper.authors)


def _mark_best(papers: list[Publication], likeness: dict[str, int]) -> None:
    """The owner is in a list once. Of two spellings that fit, the closer wins, and then the commoner."""
    uses = Counter(author.name for paper in papers for author in paper.authors)
    for paper in papers:
        if candidates := [author for author in paper.authors if likeness[author.name]]:
            max(candidates, key=lambda author: (likeness[author.name], uses[author.name])).is_owner = True


def lists_everyone(paper: Publication) -> bool:
    """Whether the list should hold the owner, which "with A and B" does not."""
    if not paper.authors:
        return False
    first = paper.authors[0].name.split()[0]
    for evidence in paper.evidence:
        before = evidence.text[: max(evidence.text.find(first), 0)][-24:]
        if any(len(before) - found.end() < 9 for found in pattern_of("with").finditer(before)):
            return False
    return True


def _other_spelling(papers: list[Publication], owner: str | None) -> str | None:
    """The name that the owner publishes under, if it is in another script or has another given name."""
    lists = [paper for paper in papers if lists_everyone(paper)]
    unmarked = [paper for paper in lists if not _has_owner(paper)]
    uses = Counter(name for paper in unmarked for name in dict.fromkeys(author.name for author in paper.authors))
    if not uses or len(unmarked) < len(lists) / 2:
        return None
    beside_owner = {author.name for paper in papers if _has_owner(paper) for author in paper.authors}
    family = _family_words(owner) if owner else frozenset()
    ranked = [(name, count) for name, count in uses.most_common() if name not in beside_owner]
    for name, count in ranked:
        if not family.isdisjoint(_read(name).parts) and count >= len(unmarked) / 2:
            return name
    if not ranked or (owner and owner.isascii() and ranked[0][0].isascii() and len(unmarked) < 5):
        return None
    (name, count), runner_up = ranked[0], ranked[1][1] if len(ranked) > 1 else 0
    return name if count >= max(3, 0.6 * len(unmarked)) and count > runner_up else None


def _assign_ids(papers: list[Publication]) -> None:
    papers_of: dict[str, set[int]] = defaultdict(set)
    for number, paper in enumerate(papers):
        for author in paper.authors:
            if not author.is_owner:
                papers_of[author.name].add(number)
    person_of = {name: number for number, person in enumerate(_group(papers_of)) for name in person.spellings}
    ids: dict[int, str] = {}
    for paper in papers:
        for author in paper.authors:
            if not author.is_owner:
                author.coauthor_id = ids.setdefault(person_of[author.name], f"coauthor-{len(ids) + 1}")


def _keys(name: _Name) -> set[str]:
    """What two spellings of one person must share: their letters, or a word and the initial of another."""
    pairs = [(a, b) for a, b in permutations(name.parts[:_MOST_PARTS], 2) if len(a) > 1]
    return {name.letters, *[f"{a} {form[0]}" for a, b in pairs for form in (b, *short_forms(b))]}


def _fullness(spelling: str) -> tuple[int, str]:
    return -len(_read(spelling).letters), spelling


def _group(papers_of: dict[str, set[int]]) -> list[_Person]:
    """Fullest spellings first. A spelling joins a person only if no other fits and they share no paper."""
    people: list[_Person] = []
    index: dict[str, list[int]] = defaultdict(list)
    for spelling in sorted(papers_of, key=_fullness):
        name, papers = _read(spelling), papers_of[spelling]
        keys = _keys(name)
        near = {number for key in keys if len(index[key]) <= _MOST_NAMESAKES for number in index[key]}
        free = [people[number] for number in near if people[number].papers.isdisjoint(papers)]
        fitting = [person for person in free if any(_same(name, _read(other)) for other in person.spellings)]
        fitting = fitting or [person for person in free if _fits(name, person.name)]
        if len(fitting) != 1:
            for key in keys:
                index[key].append(len(people))
            people.append(_Person(name))
            fitting = people[-1:]
        fitting[0].spellings.append(spelling)
        fitting[0].papers |= papers
    return people


def _collect(papers: list[Publication]) -> list[Coauthor]:
    spellings: dict[str, dict[str, None]] = defaultdict(dict)
    joint: dict[str, dict[str, None]] = defaultdict(dict)
    for paper in papers:
        for author in paper.authors:
            if author.coauthor_id and not author.is_owner:
                spellings[author.coauthor_id][author.name] = None
                joint[author.coauthor_id][paper.id] = None
    return [
        Coauthor(id=key, name=min(names, key=_fullness), variants=list(names), publications=list(joint[key]))
        for key, names in spellings.items()
    ]
