"""BibTeX, in UTF-8."""

import re

from extractor.records import DegreeLevel, PublicationType
from extractor.values.degrees import degree_level
from extractor.write.citations import LIST_CUT, BibliographyWriter, Citation, Name
from extractor.write.output import one_line

# The entry type, and the field that holds the venue.
_TYPES = {
    PublicationType.JOURNAL_ARTICLE: ("article", "journal"),
    PublicationType.CONFERENCE_PAPER: ("inproceedings", "booktitle"),
    PublicationType.BOOK: ("book", "series"),
    PublicationType.CHAPTER: ("incollection", "booktitle"),
    PublicationType.THESIS: ("phdthesis", "school"),
    PublicationType.REPORT: ("techreport", "institution"),
    PublicationType.MANUSCRIPT: ("unpublished", "howpublished"),
}
_MONTHS = dict(enumerate(("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"), 1))
# BibTeX counts a brace even after a backslash, so braces are spelled out.
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)
_URL_ESCAPES = str.maketrans({character: f"%{ord(character):02X}" for character in "\\{}^ "})
_SPLITS_A_NAME = re.compile(r",|(?:^| )and(?: |$)", re.IGNORECASE)


def _text(text: str | None) -> str:
    return one_line(text or "").translate(_ESCAPES)


def _verbatim(text: str | None) -> str:
    return one_line(text or "").translate(_URL_ESCAPES)


def _name(name: Name) -> str:
    if name.given is None:
        return f"{{{_text(name.family)}}}"
    parts = (_text(name.family), _text(name.given))
    return ", ".join(f"{{{part}}}" if _SPLITS_A_NAME.search(part) else part for part in parts)


def _thesis_type(citation: Citation) -> tuple[str, str | None]:
    """BibTeX has no plain thesis, so where the level is not one of its two, `type` overrides the wording."""
    paper = citation.paper
    around_title = " ".join([paper.venue or "", *(place.text.replace(paper.title, " ") for place in paper.evidence)])
    level = degree_level(around_title)
    if level == DegreeLevel.MASTER:
        return "mastersthesis", None
    if level == DegreeLevel.BACHELOR:
        return "mastersthesis", "Bachelor's thesis"
    return "phdthesis", None if level == DegreeLevel.DOCTORATE else "Thesis"


class BibtexWriter(BibliographyWriter):
    def entry(self, citation: Citation) -> str:
        paper = citation.paper
        kind, venue_field = _TYPES.get(citation.type, ("misc", "howpublished"))
        wording = None
        if citation.type == PublicationType.THESIS:
            kind, wording = _thesis_type(citation)
        authors = [_name(name) for name in citation.authors]
        notes = [note for note in citation.notes if note != LIST_CUT]
        fields = {
            "author": " and ".join([*authors, "others"] if authors and paper.authors_truncated else authors),
            "editor": " and ".join(map(_name, citation.editors)),
            "title": f"{{{_text(paper.title)}}}",  # the second pair of braces keeps the capitals
            venue_field: _text(citation.venue),
            "type": wording,
            "publisher": _text(paper.publisher),
            "volume": _text(paper.volume),
            "number": _text(paper.issue),
            "pages": "--".join(map(_text, citation.pages)),
            "year": str(citation.date[0]) if citation.date else None,
            "doi": _verbatim(paper.doi),
            "eprint": _verbatim(paper.arxiv),
            "archiveprefix": paper.arxiv and "arXiv",
            "isbn": _text(paper.isbn),
            "issn": _text(", ".join(paper.issns)),
            "url": _verbatim(citation.url),
            "note": _text(". ".join(notes)) or ("Unpublished" if kind == "unpublished" else None),
        }
        if venue_field in ("school", "institution") and not citation.venue:
            fields[venue_field] = fields.pop("publisher")
        lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value]
        if len(citation.date) > 1 and citation.date[1] in _MONTHS:
            lines.append(f"  month = {_MONTHS[citation.date[1]]}")
        return f"@{kind}{{{citation.key},\n" + ",\n".join(lines) + "\n}\n\n"


WRITER = BibtexWriter
