import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.values.folding import fold, unaccented
from extractor.values.names import fold_name
from extractor.values.phrase_table import split_words
from extractor.values.wording import key_words

WORDS = {
    "Łódź": "lodz",
    "Tromsø": "tromso",
    "Işık": "isik",
    "İZMİR": "izmir",
    "Gießen": "giessen",
    "Ærø": "aero",
    "Đặng": "dang",
    "Þórður": "thordur",
    "ﬁeld": "field",
    "Ｔｏｋｙｏ": "tokyo",
    "Королёв": "королев",
    "서울": "서울",
    "がく": "がく",
}


@pytest.mark.parametrize(("word", "folded"), WORDS.items())
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_comparison_folds_alike(word, folded, form):
    word = unicodedata.normalize(form, word)
    assert fold(word) == fold_name(word) == "".join(key_words(word)) == "".join(split_words(word)).lower() == folded


def test_unaccented_keeps_the_case():
    assert unaccented("Łódź, ÅRHUS") == "Lodz, ARHUS"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(max_codepoint=0x4FF), max_size=20))
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)
