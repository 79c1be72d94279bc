"""RIS, with the tags as Zotero and EndNote read them."""

from extractor.records import PublicationType
from extractor.write.citations import BibliographyWriter, Citation, Name
from extractor.write.output import one_line

_TYPES = {
    PublicationType.JOURNAL_ARTICLE: "JOUR",
    PublicationType.CONFERENCE_PAPER: "CONF",
    PublicationType.PREPRINT: "MANSCPT",
    PublicationType.BOOK: "BOOK",
    PublicationType.CHAPTER: "CHAP",
    PublicationType.THESIS: "THES",
    PublicationType.REPORT: "RPRT",
    PublicationType.PATENT: "PAT",
    PublicationType.MANUSCRIPT: "MANSCPT",
    PublicationType.DATASET: "DATA",
    PublicationType.SOFTWARE: "COMP",
}
# RIS has no such types. Zotero reads M2 into its field "extra", where a line of this form sets the type.
_ZOTERO_TYPES = {PublicationType.PREPRINT: "type: preprint", PublicationType.DOCUMENT: "type: document"}


def _name(name: Name) -> str:
    return f"{name.family}, {name.given}" if name.given else name.family


class RisWriter(BibliographyWriter):
    def entry(self, citation: Citation) -> str:
        # Zotero takes GEN and UNPB for journal articles.
        paper, kind = citation.paper, _TYPES.get(citation.type, "MANSCPT")
        fields = [
            ("TY", kind),
            ("ID", citation.key),
            ("TI", paper.title),
            *(("AU", _name(name)) for name in citation.authors),
            *(("A3" if kind == "BOOK" else "A2", _name(name)) for name in citation.editors),
            ("T2", citation.venue if kind != "CONF" else None),
            ("C3", citation.venue if kind == "CONF" else None),
            ("PB", citation.publisher),
            ("M3", citation.genre),
            ("M2", _ZOTERO_TYPES.get(citation.type)),
            ("PY", str(citation.date[0]) if citation.date else None),
            ("DA", "/".join(f"{part:02}" for part in citation.date) if len(citation.date) > 1 else None),
            ("VL", paper.volume),
            ("IS", paper.issue),
            *zip(("SP", "EP"), citation.pages, strict=False),
            ("DO", paper.doi),
            ("AN", paper.arxiv and f"arXiv:{paper.arxiv}"),
            ("SN", paper.isbn or next(iter(paper.issns), None)),
            ("UR", citation.url),
            *(("N1", note) for note in citation.notes),
        ]
        return "".join(f"{tag}  - {one_line(value)}\n" for tag, value in fields if value) + "ER  - \n\n"


WRITER = RisWriter
