"""The co-author network of many pages: which papers are one paper, and which names are one person."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, product

from extractor.people.authorship import implied_owner
from extractor.people.career import position_of
from extractor.people.names import names_agree
from extractor.records import Profile, Publication
from extractor.resolve.same import entry_key, same_entry
from extractor.values.names import fold_name
from extractor.values.phrase_table import split_words

# A longer list is a consortium's, whose millions of pairs would bury the rest: only pages' owners are linked to it.
MOST_AUTHORS = 100
_MOST_NAMESAKE_PAPERS = 50
_MOST_COMPARISONS = MOST_AUTHORS**2
# "Editorial" and "Book review" are the titles of many papers in any year.
_FEWEST_TELLING_WORDS = 3


@dataclass(slots=True)
class Node:
    name: str
    source_ids: list[str] = field(default_factory=list)  # of the records that this person owns
    orcid: str | None = None
    employer: str | None = None
    is_settled: bool = False  # a merged record's owner, who is no other record's


@dataclass(slots=True)
class Edge:
    weight: int = 0
    first_year: int | None = None
    last_year: int | None = None

    def count(self, year: int | None) -> None:
        self.weight += 1
        if year:
            self.first_year, self.last_year = min(self.first_year or year, year), max(self.last_year or year, year)


@dataclass(slots=True)
class _Paper:
    entry: Publication  # only what tells a paper from another; pages word venues too freely
    record: int  # the last that listed it
    people: list[int]
    names_authors: bool


class Network:
    """People are numbered as they come. Joining two makes the earlier number stand for both."""

    def __init__(self) -> None:
        self._nodes: list[Node] = []
        self._parents: list[int] = []
        self._owners: dict[str, int] = {}
        self._papers: list[_Paper] = []
        self._records = 0
        self._by_doi: dict[str, _Paper] = {}
        self._by_title: dict[Hashable, list[_Paper]] = defaultdict(list)

    def add(self, profile: Profile) -> None:
        self._records += 1
        owner = self._add_owner(profile)
        fullest = {coauthor.id: coauthor.name for coauthor in profile.coauthors}
        on_page = {} if owner is None else {"owner": owner}
        for paper in profile.publications:
            people = [owner] if owner is not None and implied_owner(profile.person, paper) else []
            for author in paper.authors:
                key = "owner" if author.is_owner else author.coauthor_id or f"name {author.name}"
                if key not in on_page:
                    on_page[key] = self._add_node(Node(fullest.get(key, author.name)))
                people.append(on_page[key])
            self._add_paper(paper, people)

    def nodes(self) -> Iterator[tuple[int, Node, int]]:
        """Each person's number, details and count of papers."""
        papers = Counter(person for paper in self._papers for person in self._roots(paper.people))
        for number, node in enumerate(self._nodes):
            if self._parents[number] == number:
                yield number, node, papers[number]

    def edges(self) -> dict[tuple[int, int], Edge]:
        """The joint papers of each pair."""
        edges: dict[tuple[int, int], Edge] = defaultdict(Edge)
        for paper in self._papers:
            people = sorted(self._roots(paper.people))
            if len(people) <= MOST_AUTHORS:
                pairs = list(combinations(people, 2))
            else:
                owners = [person for person in people if self._nodes[person].source_ids]
                pairs = sorted({(min(pair), max(pair)) for pair in product(owners, people) if pair[0] != pair[1]})
            for pair in pairs:
                edges[pair].count(paper.entry.year)
        return edges

    def _add_node(self, node: Node) -> int:
        self._nodes.append(node)
        self._parents.append(len(self._parents))
        return self._parents[-1]

    def _add_owner(self, profile: Profile) -> int | None:
        person, position = profile.person, position_of(profile)
        if not person.name:
            return None
        employer = position.organization if position else None
        owner = self._add_node(Node(person.name, [profile.source.id], person.orcid, employer, bool(profile.pages)))
        if person.orcid:
            self._join(self._owners.setdefault(person.orcid, owner), owner)
        return owner

    def _add_paper(self, publication: Publication, people: list[int]) -> None:
        doi = publication.doi.casefold() if publication.doi else None
        entry = Publication(title=publication.title, year=publication.year, doi=doi)
        new = _Paper(entry, self._records, people, bool(publication.authors))
        namesakes = self._by_title[entry_key(entry)]
        known = self._by_doi.get(doi or "") or next(
            (old for old in namesakes[-_MOST_NAMESAKE_PAPERS:] if self._is_same(old, new)), None
        )
        if known:
            for pair in self._pair_up(known.people, people):
                self._join(*pair)
            known.people = self._roots(known.people + people)
            known.entry.doi, known.entry.year = known.entry.doi or doi, known.entry.year or entry.year
            known.record = new.record
            known.names_authors |= new.names_authors
        else:
            self._papers.append(known := new)
        if not any(old is known for old in namesakes[-_MOST_NAMESAKE_PAPERS:]):
            namesakes.append(known)
        if doi:
            self._by_doi[doi] = known

    def _is_same(self, old: _Paper, new: _Paper) -> bool:
        """Whether two papers of one title are one. The less the title and year say, the more the authors must."""
        if old.record == new.record or not same_entry(old.entry, new.entry, across_pages=True):
            return False
        pairs = self._pair_up(old.people, new.people)
        if len(pairs) > 1 or any(first == second for first, second in pairs):
            return True
        if old.entry.year != new.entry.year or len(split_words(new.entry.title)) < _FEWEST_TELLING_WORDS:
            return False
        return bool(pairs) or not (old.names_authors and new.names_authors)

    def _pair_up(self, first: list[int], second: list[int]) -> list[tuple[int, int]]:
        """The people whom two lists of one paper's authors both name, where only one pairing is possible."""
        left, right = set(self._roots(first)), set(self._roots(second))
        pairs = [(person, person) for person in left & right]
        left, right = left - right, right - left
        spelled: dict[str, list[int]] = defaultdict(list)
        for person in left:
            spelled[fold_name(self._nodes[person].name)].append(person)
        pairs += _unambiguous([(a, b) for b in right for a in spelled[fold_name(self._nodes[b].name)]])
        left, right = left - {a for a, _ in pairs}, right - {b for _, b in pairs}
        if len(left) * len(right) <= _MOST_COMPARISONS:
            pairs += _unambiguous([pair for pair in product(left, right) if self._may_be_one(*pair)])
        return pairs

    def _may_be_one(self, first: int, second: int) -> bool:
        a, b = self._nodes[first], self._nodes[second]
        if a.is_settled and b.is_settled:
            return False
        if a.orcid and b.orcid:
            return a.orcid == b.orcid
        return fold_name(a.name) == fold_name(b.name) or names_agree(a.name, b.name)

    def _join(self, first: int, second: int) -> None:
        first, second = sorted((self._root(first), self._root(second)))
        if first == second or not self._may_be_one(first, second):
            return
        kept, joined = self._nodes[first], self._nodes[second]
        # The fullest name stays, so that "J. Berg" cannot go on to join Jon Berg to Julia Berg.
        kept.name = max(kept, joined, key=lambda node: (bool(node.source_ids), len(node.name))).name
        kept.source_ids += joined.source_ids
        kept.is_settled |= joined.is_settled
        kept.orcid, kept.employer = kept.orcid or joined.orcid, kept.employer or joined.employer
        self._parents[second] = first

    def _root(self, person: int) -> int:
        while self._parents[person] != person:
            self._parents[person] = self._parents[self._parents[person]]
            person = self._parents[person]
        return person

    def _roots(self, people: list[int]) -> list[int]:
        return list(dict.fromkeys(map(self._root, people)))


def _unambiguous(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    uses = Counter(person for pair in pairs for person in pair)
    return [(a, b) for a, b in pairs if uses[a] == uses[b] == 1]
