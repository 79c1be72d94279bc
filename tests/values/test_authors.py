import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.values.authors import split_authors

LISTS = [
    ("Mira Okafor, Jon Berg, and Lin Wu", "Mira Okafor|Jon Berg|Lin Wu"),
    ("M. Okafor, J.-P. Berg & L. Wu", "M. Okafor|J.-P. Berg|L. Wu"),
    ("Okafor, M., Berg, J. R., & Wu, L.", "Okafor, M.|Berg, J. R.|Wu, L."),
    ("Okafor, M., J. Berg, and L. Wu", "Okafor, M.|J. Berg|L. Wu"),
    ("Okafor, Mira, Jon Berg, and Lin Wu", "Okafor, Mira|Jon Berg|Lin Wu"),
    ("Okafor, Mira; Van Berg, Jon Erik; Wu, Lin", "Okafor, Mira|Van Berg, Jon Erik|Wu, Lin"),
    ("Okafor, Mira and Berg, Jon", "Okafor, Mira|Berg, Jon"),
    ("Okafor MA, Berg Jr. JW, de la Mora J, Wu L", "Okafor MA|Berg Jr. JW|de la Mora J|Wu L"),
    ("Okafor M., Berg J., Wu L.", "Okafor M.|Berg J.|Wu L."),
    ("Okafor, MA, Berg, JR", "Okafor, MA|Berg, JR"),
    ("Okafor, M. Berg, J., Wu, L.", "Okafor, M.|Berg, J.|Wu, L."),
    ("Jon Berg, Jr., Mira Okafor", "Jon Berg, Jr.|Mira Okafor"),
    ("Mira Okafor*, Jon Berg†1 and Lin Wu ✉", "Mira Okafor|Jon Berg|Lin Wu"),
    ("Mira Okafor* Jon Berg* Lin Wu", "Mira Okafor|Jon Berg|Lin Wu"),
    ("Mira Okafor\nJon Berg", "Mira Okafor|Jon Berg"),
    ("Mira Okafor, Jon\nBerg", "Mira Okafor|Jon Berg"),
    ("with Jon Berg (Northfield) and Prof. Lin Wu (Lakeside, on leave)", "Jon Berg|Lin Wu"),
    ("Lin (Lena) Wu, Jon Berg (* equal contribution)", "Lin (Lena) Wu|Jon Berg"),
    ("Du Lin, Hoa Le, Jon Berg", "Du Lin|Hoa Le|Jon Berg"),
    ("Jon Berg, Sukarman, Lin Wu", "Jon Berg|Sukarman|Lin Wu"),
    ("MO, J. Berg, L. Wu", "MO|J. Berg|L. Wu"),
    ("Okafor M, Berg J; Cold Atom Study Group", "Okafor M|Berg J|Cold Atom Study Group"),
    ("É. Faure et J. Berg", "É. Faure|J. Berg"),
    ("Ana E. Ruiz y Jon Berg", "Ana E. Ruiz|Jon Berg"),
    ("王小明，李华、赵一凡", "王小明|李华|赵一凡"),
    ("山田 花子，森 太郎", "山田 花子|森 太郎"),
    ("Зимина О. П., Лунев Ю.И. и Штерн М.", "Зимина О. П.|Лунев Ю.И.|Штерн М."),
    ("Зимина, ОП, Лунев, ЮИ", "Зимина, ОП|Лунев, ЮИ"),
    ("Ł. Zimna i J. Berg oraz L. Wu", "Ł. Zimna|J. Berg|L. Wu"),
    ("Ayaz, I. ve Berg, J.", "Ayaz, I.|Berg, J."),
    ("한서윤, 박도현 및 이준", "한서윤|박도현|이준"),
    ("J. vd Berg, L. Wu", "J. vd Berg|L. Wu"),
    ("De Santo, Livia, Jon Berg, and Lin Wu", "De Santo, Livia|Jon Berg|Lin Wu"),
    ("Mira Okafor ⓡ Jon Berg", "Mira Okafor|Jon Berg"),
    ("Okafor, M. , J. Berg and L. Wu", "Okafor, M.|J. Berg|L. Wu"),
    ("Mira Okafor - Jon Berg - Lin Wu", "Mira Okafor|Jon Berg|Lin Wu"),
    ("Okafor,, M., Berg, J.", "Okafor, M.|Berg, J."),
    ("Jon Berg, FROST-19 Study Group", "Jon Berg|FROST-19 Study Group"),
    ("", ""),
]


@pytest.mark.parametrize(("text", "names"), LISTS)
def test_a_list_is_split_into_its_names(text, names):
    found = split_authors(text)
    assert "|".join(found.names) == names
    assert not found.truncated


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("M. Okafor et al.", ["M. Okafor"]),
        ("Okafor, M., ... & Wu, L.", ["Okafor, M.", "Wu, L."]),
        ("Okafor, M., (. . . ), Wu, L.", ["Okafor, M.", "Wu, L."]),
        ("Mira Okafor and 12 others", ["Mira Okafor"]),
        ("Зимина О. П. и др.", ["Зимина О. П."]),
        ("Zimna Ł. i in.", ["Zimna Ł."]),
        ("Ayaz, I. vd.", ["Ayaz, I."]),
        ("한서윤 외 3인", ["한서윤"]),
        ("王小明，李华等", ["王小明", "李华"]),
    ],
)
def test_a_list_that_is_cut_short_says_so(text, names):
    assert split_authors(text) == (names, True)


def test_three_thousand_authors():
    assert len(split_authors(", ".join(["Okafor, M.", "Berg, J."] * 1500)).names) == 3000


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("AaBbJ ,.;&()*-\n王…", max_size=60))
def test_every_name_is_tidy(text):
    assert all(name and name == " ".join(name.split()) for name in split_authors(text).names)
