import pytest

from extractor.segment.headings import read_heading

HEADINGS = {
    "education": "학력|학력 사항|Образование|Wykształcenie|EĞİTİM BİLGİLERİ|Formação acadêmica/titulação"
    "|EDUCATION/TRAINING",
    "employment": "주요 경력|Опыт работы|Doświadczenie zawodowe|İş Deneyimi|Atuação Profissional"
    "|B. Positions, Scientific Appointments, and Honors|External positions|Research History",
    "publications": "대표논문|논문 Publications|Основные публикации|Wybrane publikacje|YAYINLAR|書籍等出版物"
    "|Artigos completos publicados em periódicos|C. Contributions to Science|TITLE\tCITED BY\tYEAR",
    "awards": "수상 경력|Награды и премии|Nagrody i wyróżnienia|Ödüller ve Burslar",
    "people": "People also viewed|Similar Profiles|Coauthor Index|Top co-authors|Аспиранты|Yönetilen Tezler",
    None: "Research is|서울대학교|Московский университет",
}


@pytest.mark.parametrize(("text", "kind"), [(t, kind) for kind, texts in HEADINGS.items() for t in texts.split("|")])
def test_heading(text, kind):
    wording = read_heading(text)
    assert (wording and wording.kind) == kind
