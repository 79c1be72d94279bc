"""Whether a page's owner wrote a paper whose author list does not name them."""

from functools import cache

from extractor import wordlists
from extractor.records import Author, Person, Publication, PublicationType
from extractor.values.names import is_cjk_name, same_person


def implied_owner(person: Person, paper: Publication) -> Author | None:
    """The owner as an author, if the page lists the paper as theirs without naming them."""
    if not person.name or any(author.is_owner for author in paper.authors):
        return None
    names = [person.name, *person.aliases]
    is_edited = not paper.authors or paper.type == PublicationType.BOOK
    named = [author.name for author in paper.authors] + (paper.editors if is_edited else [])
    if any(same_person(name, other) for name in names for other in named):
        return None
    if paper.authors and not says_with(paper):
        # In a script that we have no spelling of the owner in, any of the authors may be the owner.
        scripts = {is_cjk_name(author.name) for author in paper.authors}
        if scripts.isdisjoint(map(is_cjk_name, names)):
            return None
    return Author(name=person.name, given=person.given, family=person.family, is_owner=True)


def says_with(paper: Publication) -> bool:
    """Whether the page brings in the authors with a word such as "with"."""
    first = paper.authors[0].name.split()[:1] if paper.authors else []
    before = (evidence.text.partition(word)[0] for evidence in paper.evidence for word in first)
    return any(text.casefold().rstrip().rstrip(":：").endswith(_with_words()) for text in before)


@cache
def _with_words() -> tuple[str, ...]:
    return tuple(word.casefold() for word in wordlists.words("papers", "with"))
