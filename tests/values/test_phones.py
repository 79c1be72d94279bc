import pytest

from extractor.values.phones import find_phones


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Phone: 515-555-0168 Fax: 515-555-0258", ["515-555-0168"]),
        ("Tel: +44 (0)1632 960 587, room 4", ["+44 (0)1632 960 587"]),
        ("(519) 555-0167 ext. 353", ["(519) 555-0167 ext. 353"]),
        ("(734) 555-01043713 North Building", ["(734) 555-0104"]),
        ("Northfield, NY 14853 (607) 555-0121", ["(607) 555-0121"]),
        ("电话：010-55550123", ["010-55550123"]),
        ("+1 212 555 0100 (fax)", []),
        ("Journal 12(3): 1021-1034, 2015-2019", []),
        ("doi:10.1000/555-555-0123", []),
        ("ISBN 978-0-00-000000-2", []),
    ],
)
def test_find_phones(text, numbers):
    phones = find_phones(text)
    assert [phone.number for phone in phones] == numbers
    assert [text[phone.start : phone.end] for phone in phones] == numbers
