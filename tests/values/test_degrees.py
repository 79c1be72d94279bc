import pytest

from extractor.values.degrees import degree_level, doctorate_kind

LEVELS = {
    "doctorate": "Ph.D|PhD|Ph. D.|doctoral|D.Phil.|Dr. rer. nat.|Dr.-Ing.|medical degree|J.D.|thèse|Doutorado"
    "|博士後期課程|工学博士|Dottorato di ricerca|Laurea honoris causa|honorary degree"
    "|кандидат физико-математических наук|к.т.н.|аспирантура|doktor nauk fizycznych|Doktora|공학박사|석박사 통합과정",
    "master": "S.M.|M.Sc|master’s degree|Dipl.-Ing.|Diplom-Informatiker|M.L.I.S.|MSEE|博士前期課程|硕士研究生|Laurea"
    "|Maestría|thèse de master|Diplôme d'ingénieur|Mestrado do Programa|магистр|mgr inż.|Yüksek Lisans|이학석사",
    "bachelor": "B.Tech|A.B.|undergraduate|BSEE|BMath|MB BS|学士|本科|Licenciatura|Licence"
    "|Laurea triennale|B.A. (Hons)|бакалавр|licencjat|inżynier|Lisans|공학사",
    "other": "Habilitation|Dr. rer. nat. habil.|HDR|Graduate Certificate|High School Diploma|Baccalauréat|Abitur"
    "|dr hab.|Ön Lisans",
    None: "degree|graduate student|post-doctoral fellow|博士后|Pós-doutorado|MIT|Rehabilitation|Universidade do Minho|",
}
KINDS = {
    "research": "PhD|MD/PhD|Doctor of Science|博士|Dr. rer. nat.",
    "professional": "M.D.|JD|DVM|Doctor of Medicine|medical degree|Dr. med.|Pharm.D.",
    "honorary": "honorary doctorate|Dr. h.c.|Doctor honoris causa|名誉博士|Honorary M.D.",
}


def cases(table):
    return [(name, value) for value, names in table.items() for name in names.split("|")]


@pytest.mark.parametrize(("name", "level"), cases(LEVELS))
def test_level(name, level):
    assert degree_level(name) == level


@pytest.mark.parametrize(("name", "kind"), cases(KINDS))
def test_kind(name, kind):
    assert doctorate_kind(name) == kind
