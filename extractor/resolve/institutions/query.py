"""One affiliation string: its terms and places, and whether a stretch of it can be a whole name."""

from extractor.resolve.institutions.index import Index
from extractor.resolve.institutions.organization import Organization
from extractor.resolve.institutions.places import Place, find_places
from extractor.resolve.institutions.spellings import Form
from extractor.resolve.institutions.terms import Term, read_terms, term_of, term_set
from extractor.wordlists import words

_MOST_CHARACTERS = 600
_COMMON = 0.006  # a term is common from this share of the count of the commonest


class Query:
    """Positions count terms. The name lies in the first `length`, and the rest is the entry's location."""

    def __init__(self, text: str, location: str | None, index: Index) -> None:
        self.index = index
        named = read_terms(text[:_MOST_CHARACTERS])
        self.length = len(named)
        self.terms = [self._expanded(term) for term in named] + read_terms((location or "")[:_MOST_CHARACTERS])
        self.texts = [term.text for term in self.terms]
        self.places = find_places(self.terms, index)

    def _expanded(self, term: Term) -> Term:
        """An abbreviation becomes the commonest word of the registry that starts so."""
        if not term.dotted or len(term.text) < 3 or term.written.isupper():
            return term
        whole, count = self.index.completion(term.text)
        return term._replace(text=whole) if count > 10 * self.index.count(term.text) + 10 else term

    def is_edge(self, position: int) -> bool:
        """Whether a clause starts or ends here."""
        return position in (0, len(self.terms)) or self.terms[position].opens

    def clause_end(self, position: int) -> int:
        return next(index for index in range(position, len(self.terms) + 1) if self.is_edge(index))

    def is_place(self, start: int, end: int) -> bool:
        return any(place.start <= start and end <= place.end for place in self.places)

    def are_places(self, start: int, end: int) -> bool:
        return all(self.is_place(index, index + 1) for index in range(start, end))

    def places_within(self, start: int, end: int) -> list[Place]:
        return [place for place in self.places if start <= place.start and place.end <= end]

    def universities(self) -> list[int]:
        """Where the name says "university", leaving out addresses such as "University Road"."""
        return [
            index
            for index in range(self.length)
            if self.texts[index] == term_of("university")
            and term_set("streets").isdisjoint(self.texts[index + 1 : self.clause_end(index + 1)][:1])
        ]

    def is_address(self, place: Place) -> bool:
        """Whether the place stands in an address, and not in the midst of some other name."""
        if place.kind == "city":
            starts = self.is_edge(place.start) or self.texts[place.start - 1].isdigit()  # after its postcode
            return starts and self.are_places(place.start, self.clause_end(place.end))
        ends = self.is_edge(place.end) or self.texts[place.end].isdigit()
        return ends and (self.is_edge(place.start) or not self.terms[place.start].after_link)

    def may_reorder(self, start: int, end: int) -> bool:
        """Across a comma, words are reordered only where the part after it is a place: "Tech. Univ., Berlin"."""
        cuts = [index for index in range(start + 1, end) if self.terms[index].opens]
        return end - start > 1 and (not cuts or (len(cuts) == 1 and self.is_place(cuts[0], end)))

    def is_generic(self, start: int, end: int) -> bool:
        """Like "Institute of Physics" or "Technical University": anyone might bear the name."""
        texts = self.texts[start:end]
        if any(
            start < place.end <= end and len(place.key) > 3 and place.key not in term_set("kinds")
            for place in self.places
        ):
            return False
        if texts[0] in term_set("units") and len(texts) <= 3:
            return True
        common = max(_COMMON * self.index.commonest, 20)
        return all(text.isascii() and self.index.count(text) >= common for text in texts)

    def is_namesake(self, start: int, end: int, organization: Organization) -> bool:
        """Whether the organization's own domain is this name, as mit.edu is "MIT"."""
        written = "".join(term.written for term in self.terms[start:end]).lower()
        return any(domain.partition(".")[0] == written for domain in organization.domains)

    def is_whole_name(self, start: int, end: int, organization: Organization, form: Form) -> bool:
        """Whether the words on either side leave the name standing, and do not make it another."""
        if form == Form.ACRONYM and not all(sum(map(str.isupper, term.written)) > 1 for term in self.terms[start:end]):
            return start == 0 and end == self.length and len(self.terms[0].written) > 3
        is_slight = form >= Form.ACRONYM or end - start == 1
        rest = self.texts[end : self.clause_end(end)]
        if form == Form.SHORT:  # "Stanford" alone, or "Stanford Law School" anywhere
            if (start or rest) and {term_of("school"), term_of("lab")}.isdisjoint(rest):
                return False
        elif start and is_slight and self.is_place(start, end):
            return False
        if not self.is_edge(start) and self.clause_end(start) < end:
            return False
        return self._starts_cleanly(start, organization, is_slight) and self._ends_cleanly(end, organization, is_slight)

    def _starts_cleanly(self, start: int, organization: Organization, is_slight: bool) -> bool:
        opening = max(index for index in range(start + 1) if self.is_edge(index))
        before = self.texts[opening:start]
        if all(text in organization.terms or text.isdigit() or (len(text) == 1 and text.isascii()) for text in before):
            return True
        if is_slight:
            return False
        if self.terms[start].after_break or (self.terms[start - 1].dotted and len(before[-1]) > 4):
            return True
        return not term_set("units").isdisjoint(before) and term_of("university") not in before

    def _ends_cleanly(self, end: int, organization: Organization, is_slight: bool) -> bool:
        closing = self.clause_end(end)
        for index in range(end, closing):
            term = self.terms[index]
            is_tail = term.text in term_set("tails") or term.text in term_set("legal_forms")
            is_own_word = term.text in organization.terms and term.text not in term_set("kinds")
            if term.after_link and not (is_own_word or self.is_place(index, index + 1) or (is_tail and index > end)):
                return False
            if not is_slight and self._opens_part_or_address(index, closing):
                return True
            if not (is_tail or is_own_word or self._is_branch(index, organization)):
                starts_next_name = not (term_set("kinds") | term_set("units")).isdisjoint(self.texts[index:closing])
                return not is_slight and term.after_break and starts_next_name
        return True

    def _opens_part_or_address(self, index: int, closing: int) -> bool:
        text = self.texts[index]
        if text.isdigit():
            return len(text) > 2  # but "Paris 1" is not "Paris"
        if text in term_set("units"):
            return True
        if not text.isascii():  # Chinese and Japanese write the faculty straight after the university
            return "".join(self.texts[:index]).endswith(tuple(words("institutions", "unspaced_kinds")))
        ends_in_country = any(place.end == closing and place.kind != "city" for place in self.places)
        return ends_in_country and any(place.start == index and place.end < closing for place in self.places)

    def _is_branch(self, index: int, organization: Organization) -> bool:
        """A company's name with a city after it is that company. A university's is often another university."""
        if self.terms[index].after_hyphen and "company" not in organization.types and self.is_place(index - 1, index):
            return False  # "Paris-Saclay" is not Paris
        return any(
            place.start <= index < place.end
            and place.is_in_country_of(organization)
            and (place.kind != "city" or "education" not in organization.types)
            for place in self.places
        )
