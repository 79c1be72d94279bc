import pytest

from extractor.values.ranks import rank_of

RANKS = {
    "professor": "Professor of Physics|Professor and Chair|Associate Dean and Professor|教授|Catedrática"
    "|Professor Titular",
    "associate_professor": "Assoc. Prof.|Associate Teaching Professor|Reader|准教授|副教授|maître de conférences"
    "|Profesor Titular|Professore associato",
    "assistant_professor": "Clinical Assistant Professor|助理教授|助教|Juniorprofessorin|Professor Adjunto",
    "lecturer": "Senior Lecturer|Teaching Fellow|ATER|講師|Lehrbeauftragte",
    "postdoc": "Post-Doctoral Research Associate|博士后|博士研究員|Postdoktorand|pós-doutorado",
    "researcher": "Research Fellow|Assistant Researcher|Chief Scientist|directrice de recherche|助理研究员"
    "|Visiting Scientist with Prof. Berg",
    "engineer": "Research Engineer|Software Developer|ingénieure de recherche",
    "leadership": "Assistant Director|Co-founder|Head of Department|副院长",
    "assistant": "Graduate Research Assistant|TA|Assistant|studentische Hilfskraft",
    "intern": "Research Scientist Intern|实习生|stagiaire",
    "other": "Consultant|Internist|Member|",
}


@pytest.mark.parametrize(("role", "rank"), [(role, rank) for rank, roles in RANKS.items() for role in roles.split("|")])
def test_rank(role, rank):
    assert rank_of(role)[0] == rank


@pytest.mark.parametrize(
    ("role", "qualifiers"),
    [
        ("Visiting Adjunct Professor", ["visiting", "adjunct"]),
        ("Professor Emerita", ["emeritus"]),
        ("Honorary Fellow", ["honorary"]),
        ("Gastprofessorin", ["visiting"]),
        ("客員准教授", ["visiting"]),
        ("名誉教授", ["emeritus"]),
        ("Professor Adjunto", []),
        ("Associate Professor", []),
    ],
)
def test_qualifiers(role, qualifiers):
    assert rank_of(role)[1] == qualifiers


@pytest.mark.parametrize(
    ("rank", "roles"),
    [
        ("professor", "профессор|profesor zwyczajny|Profesör|교수"),
        ("associate_professor", "доцентом|profesor uczelni|Doçent|Doç. Dr.|부교수"),
        ("assistant_professor", "adiunkt|Yardımcı Doçent|Dr. Öğr. Üyesi|조교수"),
        ("lecturer", "старший преподаватель|starszy wykładowca|Öğretim Görevlisi|docent|시간강사"),
        ("postdoc", "постдок|staż podoktorski|Doktora Sonrası Araştırmacı|박사 후 연구원"),
        ("researcher", "ведущий научный сотрудник|с.н.с.|책임연구원"),
        ("assistant", "ассистент|asystentka|ARAŞTIRMA GÖREVLİSİ|조교"),
        ("leadership", "заведующий кафедрой|kierownik|Bölüm Başkanı|학과장"),
    ],
)
def test_russian_polish_turkish_and_korean_ranks(rank, roles):
    assert {role: rank_of(role)[0] for role in roles.split("|")} == dict.fromkeys(roles.split("|"), rank)


def test_the_language_settles_a_shared_title():
    assert rank_of("助教", "zh")[0] == "assistant"
    assert rank_of("助教", "ja")[0] == "assistant_professor"
    assert rank_of("名誉教授", "zh")[1] == ["honorary"]


@pytest.mark.parametrize(
    ("role", "rank"),
    [
        ("Research Assistant Professor", "assistant_professor"),
        ("Teaching Assistant Professor", "assistant_professor"),
        ("Research Associate Professor", "associate_professor"),
        ("Research Professor", "professor"),
        ("Assistant Professor Associate Chair", "assistant_professor"),
        ("Research Assistant for Professor Berg", "assistant"),
    ],
)
def test_a_professors_grade_counts_inside_a_longer_phrase(role, rank):
    assert rank_of(role)[0] == rank
