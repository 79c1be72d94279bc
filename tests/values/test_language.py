import pytest

from extractor.values.language import detect_language


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("I am a lecturer at the University of Northfield (北野大学) and study frost.", "en"),
        ("Je suis maître de conférences à l'université et mes recherches portent sur le givre.", "fr"),
        ("Soy profesora en la Universidad del Norte y mis intereses son el hielo y los glaciares.", "es"),
        ("Sou professora da Universidade do Norte, com pesquisa em gelo e na neve.", "pt"),
        ("Ich bin Professorin für Physik und leite die Gruppe an der Universität.", "de"),
        ("Sono ricercatrice presso il Dipartimento di Fisica della Università.", "it"),
        ("我是北野大学物理系的副教授，研究方向为冷原子。", "zh"),
        ("北野大学の准教授です。冷却原子について研究しています。", "ja"),
        ("Я работаю доцентом на кафедре физики.", "ru"),
        ("Я працюю доцентом на кафедрі фізики.", None),
        ("Jestem adiunktem w Instytucie Fizyki oraz zajmuję się lodem.", "pl"),
        ("Kuzey Üniversitesi Fizik Bölümü öğretim üyesiyim ve buz üzerine çalışıyorum.", "tr"),
        ("저는 북야대학교 물리학과 부교수입니다.", "ko"),
        ("Mira Okafor", None),
        ("", None),
    ],
)
def test_detect_language(text, code):
    assert detect_language(text) == code
