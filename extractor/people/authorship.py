"""Whether a page's owner wrote a paper whose author list does not name them."""

from extractor.records import Author, Person, Publication, PublicationType
from extractor.resolve.coauthors import lists_everyone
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
    if lists_everyone(paper):
        # In a script that we have no spelling of the owner in, any of the authors may be the owner.
        scripts = {is_cjk_name(author.name) for author in paper.authors}
        if scripts.isdisjoint(map(is_cjk_name, names)):
            return None
    return Author(name=person.name, given=person.given, family=person.family, is_owner=True)
