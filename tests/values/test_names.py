import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.values.names import same_person, split_name, strip_titles


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Mira Okafor", ("Mira", "Okafor")),
        ("Mira T. Okafor*", ("Mira T.", "Okafor")),
        ("Okafor, M.", ("M.", "Okafor")),
        ("Okafor, Mira T.", ("Mira T.", "Okafor")),
        ("M.T.Okafor", ("M.T.", "Okafor")),
        ("Okafor MT", ("MT", "Okafor")),
        ("Okafor MD", ("MD", "Okafor")),
        ("Okafor M. T.", ("M. T.", "Okafor")),
        ("MT Okafor", ("MT", "Okafor")),
        ("MIRA OKAFOR", ("MIRA", "OKAFOR")),
        ("OKAFOR MT", ("MT", "OKAFOR")),
        ("OKAFOR Mira", ("Mira", "OKAFOR")),
        ("Ruolan LI", ("Ruolan", "LI")),
        ("Qiao Ruolan", ("Ruolan", "Qiao")),
        ("Joris van der Velde", ("Joris", "van der Velde")),
        ("van der Velde J", ("J", "van der Velde")),
        ("Velde, J. van der", ("J.", "van der Velde")),
        ("Livia De Santo", ("Livia", "De Santo")),
        ("Ben Harrow", ("Ben", "Harrow")),
        ("Phil Harrow", ("Phil", "Harrow")),
        ("Tom Harrow, Jr.", ("Tom", "Harrow")),
        ("Harrow, Jr., T.", ("T.", "Harrow")),
        ("Prof. Dr.-Ing. Ute Lindqvist, Ph.D.", ("Ute", "Lindqvist")),
        ("Ruolan (Rose) Qiao", ("Ruolan", "Qiao")),
        ("Ruolan Qiao 乔若兰", ("Ruolan", "Qiao")),
        ("乔若兰", ("若兰", "乔")),
        ("欧阳若兰", ("若兰", "欧阳")),
        ("森川 葉月", ("葉月", "森川")),
        ("森川葉月", ("葉月", "森川")),
        ("한서윤", ("서윤", "한")),
        ("한서윤 교수", ("서윤", "한")),
        ("남궁서윤", ("서윤", "남궁")),
        ("박하늘빛", ("하늘빛", "박")),
        ("Park Seo-yun", ("Seo-yun", "Park")),
        ("Kim Harrow-Jones", ("Kim", "Harrow-Jones")),
        ("Зимина Ольга Петровна", ("Ольга Петровна", "Зимина")),
        ("Ольга Петровна Зимина", ("Ольга Петровна", "Зимина")),
        ("Олег Петрович Зимович", ("Олег Петрович", "Зимович")),
        ("Зимина Ольга", ("Ольга", "Зимина")),
        ("Марина Штерн", ("Марина", "Штерн")),
        ("Зимина О.П.", ("О.П.", "Зимина")),
        ("Morozov Oleg Petrovich", ("Oleg Petrovich", "Morozov")),
        ("Tom Henry Markovich", ("Tom Henry", "Markovich")),
        ("prof. dr hab. inż. Łucja Zimna", ("Łucja", "Zimna")),
        ("Dr. Öğr. Üyesi Işıl Ayaz", ("Işıl", "Ayaz")),
        ("Okafor, J.R.", ("J.R.", "Okafor")),
        ("van Okafor SR", ("SR", "van Okafor")),
        ("Okafor", (None, "Okafor")),
        ("", (None, None)),
        ("...", (None, None)),
    ],
)
def test_split_name(name, parts):
    assert split_name(name) == parts


@pytest.mark.parametrize(
    "other",
    [
        "Qiao, R.",
        "Qiao R",
        "R. Qiao",
        "R.-L. Qiao",
        "Qiao RL",
        "QIAO Ruolan",
        "Qiao Ruolan",
        "Ruo-Lan Qiao",
        "Ruolan Qiao†",
    ],
)
def test_spellings_of_one_person(other):
    assert same_person("Ruolan Qiao", other)
    assert same_person(other, "Ruolan Qiao")


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("Jürgen Köhlbach", "J. Koehlbach", True),
        ("Inés Vidal Roca", "Vidal-Roca, I.", True),
        ("J. Robert Harrow", "Robert Harrow", True),
        ("Ruolan (Rose) Qiao", "Rose Qiao", True),
        ("森川 葉月", "森川葉月", True),
        ("Ruolan Qiao", "Ruoxi Qiao", False),
        ("Ruolan Qiao", "L. Qiao", False),
        ("Mira T. Okafor", "Okafor MK", False),
        ("Mira Okafor", "Okafor", False),
        ("Mira Okafor", "Mira O.", False),
        ("Зимина Ольга Петровна", "О. П. Зимина", True),
        ("Зимина Ольга Петровна", "Зимина О. С.", False),
        ("Işıl Ayaz", "ISIL AYAZ", True),
        ("한서윤", "한 서윤", True),
        ("Wen Xu", "Wen Xue", False),
        ("乔若兰", "乔若溪", False),
        ("", "", False),
    ],
)
def test_same_person(a, b, same):
    assert same_person(a, b) is same
    assert same_person(b, a) is same


def test_strip_titles():
    assert strip_titles("Dr. Mira Okafor, MD, MPH") == "Mira Okafor"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(*[st.text("AJab .,-()'乔・々é", max_size=12)] * 2)
def test_any_text_is_compared_the_same_both_ways(a, b):
    assert same_person(a, b) == same_person(b, a)
