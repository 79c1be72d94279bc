"""CSL JSON: one array, written an item at a time."""

import json

from extractor.write.citations import BibliographyWriter, Citation, Name
from extractor.write.imprint import CONTAINED
from extractor.write.jsonl import escape_controls


def _name(name: Name) -> dict[str, str]:
    return {"family": name.family, "given": name.given} if name.given else {"literal": name.family}


class CslWriter(BibliographyWriter):
    def start(self) -> None:
        super().start()
        self._separator = "\n"
        self.output.write("[")

    def entry(self, citation: Citation) -> str:
        paper = citation.paper
        item = {
            "id": citation.key,
            "type": citation.type,
            "title": paper.title,
            "author": [_name(name) for name in citation.authors],
            "editor": [_name(name) for name in citation.editors],
            "container-title" if citation.type in CONTAINED else "collection-title": citation.venue,
            "publisher": citation.publisher,
            "genre": citation.genre,
            "issued": citation.date and {"date-parts": [citation.date]},
            "volume": paper.volume,
            "issue": paper.issue,
            "page": "-".join(citation.pages),
            "DOI": paper.doi,
            "archive_location": paper.arxiv and f"arXiv:{paper.arxiv}",
            "ISBN": paper.isbn,
            "ISSN": ", ".join(paper.issns),
            "URL": citation.url,
            "note": ". ".join(citation.notes),
        }
        line = json.dumps({key: value for key, value in item.items() if value}, ensure_ascii=False)
        separator, self._separator = self._separator, ",\n"
        return separator + escape_controls(line)

    def close(self) -> None:
        super().close()
        self.output.write("\n]\n")


WRITER = CslWriter
