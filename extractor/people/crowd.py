"""Many pages, kept on disk and sorted into people. docs/people.md states the rules."""

import hashlib
import json
import pickle
import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter

from pydantic import ValidationError

from extractor.ledger import Ledger, Scratch, as_bytes, as_text
from extractor.people.clues import Clues, Kind, Proof, clues_of, proofs_of
from extractor.people.given import page_ids, rename_pages, sources_of
from extractor.people.names import names_agree
from extractor.people.sites import MENU, sites_of
from extractor.read.saved import SavedText, as_json, mark_text_as_saved
from extractor.records import Profile
from extractor.resolve.coauthors import lists_everyone
from extractor.resolve.corrections.verdicts import page_verdicts

# Told how many of how many pages are merged.
Progress = Callable[[int, int], None]

# A name that more people share than this, along with a paper or an address, tells nobody apart.
_MOST_NAMESAKES = 200
_NUMBER = re.compile(r"\d{1,18}")
_SCHEMA = """
CREATE TABLE records (number INTEGER PRIMARY KEY, has_saved_text, json);
CREATE TABLE pages (number INTEGER PRIMARY KEY, sort_key, ids);
CREATE TABLE clues (number INTEGER PRIMARY KEY, pickled);
CREATE TABLE proofs (kind, key, number, has_name);
CREATE TABLE sites (key, number, is_top);
CREATE TABLE named (number INTEGER PRIMARY KEY, ids);
CREATE TABLE people (first, rank, number);
"""


class Crowd:
    """Add every page, and then ask for the people. Memory grows by a few bytes a page.

    Pages are numbered as they come, but all that is decided goes by their `rank`, which does not depend on that.
    """

    def __init__(self) -> None:
        self._scratch = Scratch(_SCHEMA, cache_megabytes=64)
        self._parents = array("q")
        self._ranks = array("q")

    def __len__(self) -> int:
        return len(self._parents)

    def add(self, profile: Profile) -> None:
        number, run = len(self), self._scratch.run
        verdicts = list(page_verdicts(profile))
        clues = clues_of(profile, frozenset(label for label, same in verdicts if not same))
        proofs = {*proofs_of(profile, clues), *(Proof(Kind.VERDICT, label) for label, same in verdicts if same)}
        sites = {site for page in sources_of(profile) for site in sites_of(page, profile.person.name)}
        data = as_bytes(as_json(profile))
        natural = _NUMBER.sub(lambda digits: digits[0].zfill(18), profile.source.id)
        sort_key = as_bytes(f"{natural}\0{profile.source.sha256}\0") + _hash(data)
        run("INSERT INTO records VALUES (?, ?, ?)", number, isinstance(profile.text, SavedText), zlib.compress(data, 1))
        run("INSERT INTO pages VALUES (?, ?, ?)", number, sort_key, json.dumps(page_ids(profile)))
        run("INSERT INTO clues VALUES (?, ?)", number, pickle.dumps(clues))
        self._scratch.run_many(
            "INSERT INTO proofs VALUES (?, ?, ?, ?)",
            ((int(proof.kind), _hash(as_bytes(proof.key)), number, proof.has_name) for proof in proofs),
        )
        self._scratch.run_many(
            "INSERT INTO sites VALUES (?, ?, ?)",
            ((as_bytes(key), number, is_top and bool(clues.names)) for key, is_top in sites),
        )
        self._parents.append(number)

    def ids(self) -> Iterator[str]:
        """The pages' ids as `people` gives them, with repeats numbered."""
        self._name_pages()
        for (names,) in self._scratch.run("SELECT ids FROM named"):
            yield from json.loads(names).values()

    def pages(self) -> Iterator[Profile]:
        """Not merged, and in the order in which they came."""
        self._name_pages()
        return (self._load_named(number) for number in range(len(self)))

    def people(self, progress: Progress | None = None) -> Iterator[list[Profile]]:
        """Each person's pages. Both come in the order of the pages' ids."""
        if progress:
            progress(0, len(self))
        self._rank()
        self._join_by_proofs()
        self._join_by_sites()
        self._name_pages()
        rows = ((self._ranks[self._root(number)], rank, number) for number, rank in enumerate(self._ranks))
        self._scratch.run_many("INSERT INTO people VALUES (?, ?, ?)", rows)
        done = 0
        for _, group in groupby(self._scratch.run("SELECT * FROM people ORDER BY first, rank"), itemgetter(0)):
            pages = [self._load_named(number) for _, _, number in group]
            yield pages
            done += len(pages)
            if progress:
                progress(done, len(self))

    def close(self) -> None:
        self._scratch.close()

    def _name_pages(self) -> None:
        if self._scratch.value("SELECT 1 FROM named LIMIT 1"):
            return
        with closing(Ledger()) as ids:
            for number, names in self._scratch.run("SELECT number, ids FROM pages ORDER BY sort_key"):
                unique = {name: ids.unique(name) for name in json.loads(names)}
                self._scratch.run("INSERT INTO named VALUES (?, ?)", number, json.dumps(unique))

    def _load_named(self, number: int) -> Profile:
        profile = self._load(number)
        rename_pages(profile, json.loads(self._scratch.value("SELECT ids FROM named WHERE number = ?", number)).get)
        return profile

    def _rank(self) -> None:
        self._ranks = array("q", self._parents)
        for rank, (number,) in enumerate(self._scratch.run("SELECT number FROM pages ORDER BY sort_key")):
            self._ranks[number] = rank

    def _join_by_proofs(self) -> None:
        rows = self._scratch.run("SELECT kind, key, number, has_name FROM proofs ORDER BY kind, key")
        for (kind, _), group in groupby(rows, itemgetter(0, 1)):
            holders = [(number, has_name) for _, _, number, has_name in group]
            if len(holders) < 2 or len(roots := self._roots(number for number, _ in holders)) < 2:
                continue
            people = {root: self._clues(root) for root in roots}
            if kind == Kind.ADDRESS and not _have_one_name(people.values()):
                people = {root: people[root] for root in self._roots(number for number, named in holders if named)}
            self._join_those_that_fit(people, Kind(kind))

    def _join_those_that_fit(self, people: dict[int, Clues], kind: Kind) -> None:
        """Those we know most about go first. One who fits two of them joins neither."""
        kept: dict[int, Clues] = {}
        index: dict[str, set[int]] = defaultdict(set)
        for root, clues in sorted(people.items(), key=lambda person: person[1].fullness(), reverse=True):
            keys = {""} if kind <= Kind.ORCID else clues.keys()
            near = {other for key in keys if len(index[key]) <= _MOST_NAMESAKES for other in index[key]}
            fitting = [other for other in near if _fits(clues, kept[other], kind)]
            if len(fitting) == 1:
                clues = kept[fitting[0]].joined(clues)
                self._join([fitting[0], root], clues)
                root = fitting[0]
            kept[root] = clues
            for key in keys:
                index[key].add(root)

    def _join_by_sites(self) -> None:
        """Inner folders go first, so that one person's folder is settled before the one that holds it."""
        rows = self._scratch.run("SELECT key, number, is_top FROM sites ORDER BY key DESC")
        for key, group in groupby(rows, itemgetter(0)):
            numbers, is_top = array("q"), False
            for _, number, says_top in group:
                numbers.append(number)
                is_top |= says_top
            if is_top and len(numbers) > 1:
                self._join_site(self._roots(numbers), by_menu=key.startswith(MENU.encode()))

    def _join_site(self, roots: list[int], *, by_menu: bool) -> None:
        owner, members, doubtful = None, [], []
        for root in roots:
            clues = self._clues(root)
            if clues.is_doubtful:
                doubtful.append(root)
            elif owner is None or _share_a_site(owner, clues, by_menu):
                owner = owner.joined(clues) if owner else clues
                members.append(root)
            else:
                return
        if owner is None:
            # Pages that are all in doubt, and agree, have an owner after all.
            named = {root: clues for root in doubtful if (clues := self._clues(root)).names}
            if not named or not _have_one_name(named.values()):
                return
            members, owner = [next(iter(named))], next(iter(named.values()))
        for root in doubtful:
            clues = self._clues(root)
            if root == members[0] or owner.rules_out(clues) or clues.is_repeat:
                continue
            if owner.has_name_of(clues) or self._may_be_written_by(root, owner, needs_proof=by_menu):
                owner = owner.joined(clues)
                members.append(root)
        self._join(members, owner)

    def _may_be_written_by(self, number: int, owner: Clues, *, needs_proof: bool) -> bool:
        papers = filter(lists_everyone, self._load(number).publications)
        authors = {author.name for paper in papers for author in paper.authors}
        if not authors:
            return not needs_proof
        return any(names_agree(author, name) for author in authors for name in owner.names)

    def _load(self, number: int) -> Profile:
        is_saved, packed = self._scratch.run(
            "SELECT has_saved_text, json FROM records WHERE number = ?", number
        ).fetchone()
        data = zlib.decompress(packed)
        try:
            profile = Profile.model_validate_json(data)
        except ValidationError:  # half of a surrogate pair
            profile = Profile.model_validate(json.loads(as_text(data)))
        return mark_text_as_saved(profile) if is_saved else profile

    def _clues(self, root: int) -> Clues:
        clues: Clues = pickle.loads(self._scratch.value("SELECT pickled FROM clues WHERE number = ?", root))
        return clues

    def _join(self, numbers: list[int], clues: Clues) -> None:
        """The first by rank stands for them all."""
        first, *rest = self._roots(numbers)
        for root in rest:
            self._parents[root] = first
        if rest:
            self._scratch.run("UPDATE clues SET pickled = ? WHERE number = ?", pickle.dumps(clues), first)

    def _root(self, number: int) -> int:
        while self._parents[number] != number:
            self._parents[number] = self._parents[self._parents[number]]
            number = self._parents[number]
        return number

    def _roots(self, numbers: Iterable[int]) -> list[int]:
        return sorted(set(map(self._root, numbers)), key=self._ranks.__getitem__)


def _hash(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=10).digest()


def _have_one_name(people: Iterable[Clues]) -> bool:
    first, *rest = sorted(people, key=lambda clues: clues.fullness()[-1], reverse=True)
    return all(first.has_name_of(other) or first.has_other_script(other) for other in rest)


def _fits(one: Clues, other: Clues, kind: Kind) -> bool:
    if kind == Kind.VERDICT:
        return not one.unlike & other.unlike
    if kind != Kind.ORCID and not one.has_name_of(other):
        return False
    return not one.rules_out(other) and (kind != Kind.DOCTORATE or one.shares_doctorate(other))


def _share_a_site(one: Clues, other: Clues, by_menu: bool) -> bool:
    named_as_a_site = not by_menu and one.is_site_page and other.is_site_page
    if not (
        one.has_name_of(other) or (named_as_a_site and (one.has_other_script(other) or one.has_part_of_name(other)))
    ):
        return False
    return not (one.rules_out(other, in_one_site=named_as_a_site) or one.looks_like_a_namesake(other, by_menu=by_menu))
