import re

import pytest

from extractor.errors import InputError, LimitError
from extractor.read.content import read_bytes


def pdf(*pages, trailer="", annotations=""):
    """Each page is drawing commands, in which /F is Helvetica."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{font}{annotations}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return (
        f"{body}{table}trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF".encode()
    )


def at(x, y, text):
    return f"BT /F 10 Tf {x} {750 - y} Td ({text}) Tj ET\n"


def lines(data):
    return [re.sub(" {3,}", " | ", line.strip()) for line in read_bytes(data).text.split("\n") if line]


ROLES = [f"Fellow of Institute {letter}" for letter in "ABCDEFGHIJKL"]


@pytest.mark.parametrize(("role_x", "date_x", "form"), [(60, 500, "{0} | {1}"), (160, 60, "{1} | {0}")])
def test_a_column_of_dates_stays_beside_its_entries(role_x, date_x, form):
    page = "".join(at(role_x, 12 * row, role) for row, role in enumerate(ROLES))
    page += "".join(at(date_x, 12 * row, 2000 + row) for row in range(len(ROLES)))
    assert lines(pdf(page)) == [form.format(role, 2000 + row) for row, role in enumerate(ROLES)]


@pytest.mark.parametrize("right_step", [12, 17])
def test_true_columns_are_read_one_after_the_other(right_step):
    left = [f"{role}, Department of Physics." for role in ROLES]
    right = [f"Teacher of the Course on Cold Atoms {letter}." for letter in "ABCDEFGHIJKL"]
    page = at(200, 0, "Curriculum Vitae of Mira Okafor, Physicist")
    for row in range(len(left)):
        page += at(60, 30 + 12 * row, left[row]) + at(330, 30 + right_step * row, right[row])
    assert lines(pdf(page)) == ["Curriculum Vitae of Mira Okafor, Physicist", *left, *right]


def test_page_numbers_and_a_stamp_up_the_margin_go():
    stamp = "BT /F 20 Tf 0 1 -1 0 30 700 Tm (DRAFT) Tj ET\n"
    data = pdf(at(60, 0, "Mira Okafor") + stamp + at(300, 700, 1), at(60, 0, "Northfield University") + at(300, 700, 2))
    assert lines(data) == ["Mira Okafor", "Northfield University"]


def test_evidence_points_into_the_text_that_was_read():
    first = "Mira Okafor and Jon Berg. A long study of cold atoms in warm rooms with the help of instru-"
    document = read_bytes(pdf(at(60, 0, first) + at(60, 12, "ments"), trailer="/Info<</Title(CV)>>"))
    start = document.text.index("instruments")
    assert document.evidence(start, start + 11).text == "instru-\nments"
    assert document.format == "pdf"


def test_links_are_marks_even_on_an_icon():
    def link(left, right, url):
        return f"<</Subtype/Link/Rect[{left} 747 {right} 759]/A<</S/URI/URI({url})>>>>"

    links = link(119, 160, "mailto:mira@example.edu") + link(300, 310, "https://orcid.org/0000-0002-1825-0097")
    document = read_bytes(pdf(at(60, 0, "Mira Okafor - write here now"), annotations=f"/Annots[{links}]"))
    assert [(document.text[mark.start : mark.end], mark.url) for mark in document.marks] == [
        ("write here", "mailto:mira@example.edu"),
        ("", "https://orcid.org/0000-0002-1825-0097"),
    ]


def test_an_accent_goes_to_the_letter_below_it():
    assert lines(pdf(at(60, 0, "Gottingen University") + at(69, 0, r"\310"))) == ["Göttingen University"]


def test_spaced_and_small_capitals_are_joined():
    places = (60, 72, 79, 90, 107, 119, 130, 141, 151, 163)
    spaced = "".join(at(x, 0, letter) for x, letter in zip(places, "MIRAOKAFOR", strict=True))
    small = at(60, 30, "E") + "BT /F 8 Tf 68 720 Td (DUCATION) Tj ET\n"
    assert lines(pdf(spaced + small)) == ["MIRA OKAFOR", "EDUCATION"]


PAGE = at(60, 0, "Mira Okafor, Northfield University")
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PAGE)[:-40], "cut off"),
        (pdf(PAGE, trailer=LOCK), "encrypted"),
        (pdf(PICTURE), "only images"),
        (pdf(PICTURE + at(300, 700, "Page 1")), "only images"),
        (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_pdf_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(data)


def test_too_much_text_is_refused():
    with pytest.raises(LimitError, match="50 characters"):
        read_bytes(pdf(PAGE, PAGE), max_chars=50)
