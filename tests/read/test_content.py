"""The bytes of one document."""

import gzip
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import InputError, LimitError
from extractor.read.content import read_bytes

WESTERN = "José Müller\nProfesseur à l’Université de Nordval – “cold atoms”\n"
CHINESE = "王小岚，北岭大学计算机系教授，博士生导师。\n2010年获得博士学位。\n"
JAPANESE = "山川 花子\n北嶺大学 情報工学科 准教授\n2010年に博士号を取得しました。\n"
ENGLISH = "I am a professor of physics at Northfield University.\n" * 5


DETECTED = [
    *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
    (WESTERN, "macintosh"),
    *((CHINESE, name) for name in ("gbk", "utf-8", "utf-16", "utf-16-le")),
    *((JAPANESE, name) for name in ("shift_jis", "euc-jp")),
    ("王小嵐，北嶺大學資訊工程學系教授，研究機器學習。\n", "big5"),
    ("김하늘 교수는 북령대학교 물리학과에서 연구합니다.\n", "euc-kr"),
    *(("Мира Окафор, профессор физики\n", name) for name in ("windows-1251", "koi8-r")),
    ("Łucja Żółkiewska, Wydział Fizyki, Poznań, Śląsk\n", "windows-1250"),
    ("Jiří Dvořák, docent, Přírodovědecká fakulta, Univerzita v Brně\n", "windows-1250"),
    ("Ayşe Yıldız, Doçent, Fizik Bölümü, Kuzey Üniversitesi. Araştırma alanları\n", "windows-1254"),
    ("מירה כהן, פרופסור לפיזיקה באוניברסיטה\n", "windows-1255"),
    ("ليلى حسن، أستاذة الفيزياء في الجامعة\n", "windows-1256"),
    ("สมชาย ใจดี อาจารย์ภาควิชาฟิสิกส์ มหาวิทยาลัย\n", "tis-620"),
    ("Zoë Okafor\n" + ENGLISH, "windows-1252"),
    ("Mira’s page\n" + ENGLISH, "windows-1252"),
    ("Informação e Computação, São Paulo\n", "windows-1252"),
]
# Too few letters outside ASCII to tell the encoding by.
DECLARED = [
    ("Xiaolan Wang (王小岚)\n" + ENGLISH, "gbk"),
    ("Hanako Yamakawa (山川花子)\n" + ENGLISH, "shift_jis"),
    ("Mira’s “cold atoms” — Université de Nordval, 2019–2021\n" + ENGLISH, "gbk"),
    ("Ayşe Yıldız\n" + ENGLISH, "windows-1254"),
    ("Mira Lecœur\n" + ENGLISH, "iso-8859-15"),
]


def declaring(label, text):
    return f'<html><meta charset="{label}"><pre>{text}</pre>'


@pytest.mark.parametrize("label", [None, "utf-8", "nonsense", "hex"])
@pytest.mark.parametrize(("text", "encoding"), DETECTED)
def test_an_encoding_is_found_with_no_declaration_or_an_impossible_one(text, encoding, label):
    page = declaring(label, text) if label else text
    assert read_bytes(page.encode(encoding)).text.strip() == text.strip()


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        *((text, encoding, encoding) for text, encoding in DETECTED + DECLARED),
        ("Zhe Li (李喆)\n" + ENGLISH, "gbk", "gb2312"),
        ("김똠하\n" + ENGLISH, "cp949", "windows-949"),
        ("Mira’s page\n" + ENGLISH, "cp1252", "iso-8859-1"),
    ],
)
def test_a_true_declaration_holds_in_the_page_and_from_the_server(text, encoding, label):
    assert read_bytes(declaring(label, text).encode(encoding)).text.strip() == text.strip()
    assert read_bytes(text.encode(encoding), charset=label).text.strip() == text.strip()


@pytest.mark.parametrize("label", ["iso-8859-1", "gb2312", "shift_jis", "utf-16"])
@pytest.mark.parametrize("text", [WESTERN, CHINESE])
def test_a_page_saved_again_as_utf8_is_read_whatever_it_still_declares(text, label):
    assert read_bytes(declaring(label, text).encode()).text.strip() == text.strip()
    assert read_bytes(text.encode(), charset=label).text == text


def test_japanese_in_seven_bits():
    assert read_bytes(JAPANESE.encode("iso-2022-jp")).text == JAPANESE


def test_utf8_with_a_pasted_windows_character():
    data = WESTERN.encode() * 5 + "Hélène".encode() + " and Zoë wrote".encode("cp1252")
    assert read_bytes(data).text == WESTERN * 5 + "Hélène and Zoë wrote"


def test_the_original_is_the_file_as_python_decodes_it():
    data = b"\xef\xbb\xbfMira\r\nOkafor"
    assert read_bytes(data).original == data.decode()


def test_gzip_is_unpacked():
    assert read_bytes(gzip.compress(gzip.compress(WESTERN.encode()))).text == WESTERN


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (random.Random(0).randbytes(5000), "binary"),
        (bytes(5000), "binary"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "image"),
        (b"PK\x03\x04rest", "ZIP"),
        (b"Salted__12345678", "encrypted"),
        (gzip.compress(ENGLISH.encode())[:-12], "cut off"),
        (gzip.compress(ENGLISH.encode())[:-8] + bytes(8), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(data)


def test_the_limit_counts_unpacked_bytes():
    assert read_bytes(gzip.compress(b"x" * 1000), max_bytes=1000).text == "x" * 1000
    with pytest.raises(LimitError, match="1,000 bytes"):
        read_bytes(gzip.compress(b"x" * 1_000_000) * 5000, max_bytes=1000)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"%PDF-1.4\n%%EOF", b"<html>", b"Mira " * 30]), st.binary())
def test_any_bytes_give_a_document_or_a_one_line_error(start, rest):
    try:
        document = read_bytes(start + rest)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert "\0" not in document.text
