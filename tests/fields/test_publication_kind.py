import pytest

from extractor import Publication
from extractor.fields.publications.kind import classify


@pytest.mark.parametrize(
    ("values", "remarks", "heading", "expected"),
    [
        ({"venue": "Science"}, "", "", "article-journal"),
        ({"venue": "Quiet Phys. Chem."}, "", "Selected work", "article-journal"),
        ({"venue": "寒冷研究"}, "", "", "article-journal"),
        ({"venue": "JQPC"}, "", "", "article-journal"),
        ({"venue": "Proceedings of the National Academy of Sciences"}, "", "", "article-journal"),
        ({"venue": "Journal of Publishing Studies"}, "", "", "article-journal"),
        ({"venue": "IEEE QPHYS"}, "", "", "paper-conference"),
        ({"venue": "QPHYS"}, "QPHYS'19", "", "paper-conference"),
        ({"venue": "12th Cold Rooms"}, "", "", "paper-conference"),
        ({"venue": "Cold Rooms"}, "", "Conference papers", "paper-conference"),
        ({"venue": "Cold Rooms", "publisher": "Harbor", "pages": "1-9"}, "", "", "chapter"),
        ({"venue": "Cold Rooms", "editors": ["J. Berg"]}, "", "", "chapter"),
        ({"publisher": "Lakeside University Press"}, "", "", "book"),
        ({"publisher": "Lakeside Institute"}, "", "", "report"),
        ({"publisher": "Lakeside University"}, "PhD thesis", "", "thesis"),
        ({}, "(US 9,123,456)", "", "patent"),
        ({"venue": "Science"}, "submitted to", "", "manuscript"),
        ({"venue": "QPHYS"}, "", "", None),
        ({"venue": "Physics Seminar"}, "", "", None),
        ({}, "", "", None),
    ],
)
def test_types(values, remarks, heading, expected):
    paper = Publication(title="Cold rooms", **values)
    classify(paper, f"{remarks} {paper.venue or ''} {paper.publisher or ''}", heading)
    assert paper.type == expected
