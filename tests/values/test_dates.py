import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.records import DateRange
from extractor.values.dates import find_dates

# Each text is one date from end to end. "..." stands for ongoing.
RANGES = """
from 1990 to 1995 | 1990 1995
between 2009 and 2010 | 2009 2010
1992-93 | 1992 1993
1999-00 | 1999 2000
2009-10 | 2009 2010
2015-19 | 2015 2019
2019/20 | 2019 2020
2005/2006 | 2005 2006
1996--2020 | 1996 2020
2013 ~ 2017 | 2013 2017
2018 - 2016 | 2016 2018
1999 2003 | 1999 2003
19992003 | 1999 2003
05/2018 - 08/2018 | 2018-05 2018-08
8/2002-8/2005 | 2002-08 2005-08
7/94-8/02 | 1994-07 2002-08
04-06/2012 | 2012-04 2012-06
2023.6-2023.8 | 2023-06 2023-08
2023.6-8 | 2023-06 2023-08
2005-08 to 2009-10 | 2005-08 2009-10
2015-09-01 to 2019-06-30 | 2015-09-01 2019-06-30
June - Aug 2019 | 2019-06 2019-08
from June to August 2019 | 2019-06 2019-08
Nov - Feb 2020 | 2019-11 2020-02
March 3-5, 2019 | 2019-03-03 2019-03-05
17 Sept. 2018 - 09 April 2019 | 2018-09-17 2019-04-09
Sep.2008~Jun.2012 | 2008-09 2012-06
Sept '13 - May '15 | 2013-09 2015-05
de 2021 à 2024 | 2021 2024
entre 2016 et 2019 | 2016 2019
março/2019 - novembro/2019 | 2019-03 2019-11
de marzo de 2010 a agosto de 2012 | 2010-03 2012-08
dal 2010 al 2014 | 2010 2014
set 2010 - mag 2014 | 2010-09 2014-05
von Oktober 2001 bis März 2004 | 2001-10 2004-03
2019 年 - 2021 年 | 2019 2021
2019年6月-8月 | 2019-06 2019-08
2019年12月から2022年10月まで | 2019-12 2022-10
平成25年4月〜令和元年9月 | 2013-04 2019-09
maart 2015 – oktober 2018 | 2015-03 2018-10
сентябрь 2015 – июнь 2018 | 2015-09 2018-06
Aug.’2016-Dec.’2020 | 2016-08 2020-12
Sep.’14-Jun.’16 | 2014-09 2016-06
平成20.4～平成25.3 | 2008-04 2013-03
с 2010 по 2015 г. | 2010 2015
с сентября 2010 г. по июнь 2015 г. | 2010-09 2015-06
2010–2015 гг. | 2010 2015
od października 2012 r. do maja 2016 r. | 2012-10 2016-05
X 2012 – VI 2016 | 2012-10 2016-06
IX.2012–II.2016 | 2012-09 2016-02
Eylül 2012 - Haziran 2016 | 2012-09 2016-06
EKİM 2012 - MAYIS 2016 | 2012-10 2016-05
2012-2016 yılları | 2012 2016
2012'den 2016'ya kadar | 2012 2016
2015. 3. ~ 2018. 2 | 2015-03 2018-02
2015년 3월부터 2018년 2월까지 | 2015-03 2018-02
вересень 2015 – червень 2018 | 2015-09 2018-06
2015 — настоящее время | 2015 ...
с 2015 года | 2015 ...
2015 г. – н.в | 2015 ...
2015 - obecnie | 2015 ...
od 2015 roku | 2015 ...
2015 - Devam Ediyor | 2015 ...
2015'ten beri | 2015 ...
2018. 9 ~ 현재 | 2018-09 ...
2015 yılından itibaren | 2015 -
5월 2020 – 9월 2021 | 2020-05 2021-09
7/10-6/24 | 2010-07 2024-06
Sep 1987 - Jun 91 | 1987-09 1991-06
79-84 | 1979 1984
9/89 6/92 | 1989-09 1992-06
87-present | 1987 ...
09/16 – current | 2016-09 ...
2015– | 2015 ...
2019 - Current | 2019 ...
2015.9 to now | 2015-09 ...
8/05-present | 2005-08 ...
Fall 2021 - present | 2021 ...
since 2019 | 2019 ...
seit 2019 | 2019 ...
depuis septembre 2020 | 2020-09 ...
desde 2018 hasta la actualidad | 2018 ...
10/2022 - heute | 2022-10 ...
2015.09-至今 | 2015-09 ...
2009年9月-至今 | 2009-09 ...
2021 年至今 | 2021 ...
2022年4月〜現在 | 2022-04 ...
until 2019 | - 2019
from January 2025 | 2025-01 -
2011年から | 2011 -
"""
LONE = """
2015 | 2015
09.2015 | 2015-09
2015-09 | 2015-09
March 3, 2019 | 2019-03-03
March 3rd, 2019 | 2019-03-03
3 March 2019 | 2019-03-03
25.12.2019 | 2019-12-25
12/25/2019 | 2019-12-25
2/6/2024 | 2024
February 30, 2019 | 2019-02
Summer 2018 | 2018
May of 2004 | 2004-05
Sept '13 | 2013-09
2019 Jun 5 | 2019-06-05
平成25年4月 | 2013-04
２０１５年４月 | 2015-04
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("text", "meaning"), rows(RANGES))
def test_ranges(text, meaning):
    [date] = find_dates(f"Tutor ({text}), Leeds")
    assert f"{date.first or '-'} {'...' if date.ongoing else date.last or '-'}" == meaning
    assert (date.start, date.end, date.lone) == (7, 7 + len(text), False)


@pytest.mark.parametrize(("text", "value"), rows(LONE))
def test_lone_dates(text, value):
    assert find_dates(text) == [(0, len(text), value, value, False, True, False)]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("expected 2026", None, "2026"),
        ("05/2022 (expected)", None, "2022-05"),
        ("2021 - 2026 (expected)", "2021", "2026"),
    ],
)
def test_expected(text, first, last):
    assert find_dates(text) == [(0, len(text), first, last, True, False, True)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Ph.D. '09", ["2009"]),
        ("B.S. in Physics '98", ["1998"]),
        ("PhD in CS 2010", ["2010"]),
        ("in 1971 and 1975, respectively", ["1971", "1975"]),
        ("2015 2016 2017", ["2015", "2016", "2017"]),
        ("- 2015\n- 2016", ["2015", "2016"]),
        ("2019 - Best Paper", ["2019"]),
        ("R. May, 2004", ["2004"]),
        ("Northfield, 1987M.S., Physics", ["1987"]),
        ("Letters 2(4) 338-352 2018", ["2018"]),
        ("Pages 121-130,2011.", ["2011"]),
        ("Berg, J. (2019, March 3). Frost", ["2019-03-03"]),
        ("1992, 1er octobre : nommé", ["1992-10-01"]),
        ("Leeds. Aug 89.", ["1989-08"]),
        ("。于2021在北京", ["2021"]),
        ("Research InternSep. 2020", ["2020-09"]),
        ("Posts\n  6/83    Tutor", ["1983-06"]),
        ("Nature, 2004. 3. Berg, J.", ["2004"]),
        ("Part II 2004", ["2004"]),
        ("конкурс 2004", ["2004"]),
        ("Maybury 2004", ["2004"]),
        ("Commun. Mag. 2019", ["2019"]),
    ],
)
def test_lone_years_in_context(text, values):
    assert [(date.first, date.lone) for date in find_dates(text)] == [(value, True) for value in values]


@pytest.mark.parametrize(
    "text",
    [
        "+1-515-555-1994",
        "(515) 555-2010",
        "+44 20 7946 2001",
        "Room 2010",
        "Building 2014",
        "515-555 2010",
        "In May 60% passed",
        "Nature 12 (79-84)",
        "каб. 2010",
        "Т. 58, № 3. С. 1999–2005",
        "nr 3, s. 1999-2005",
        "2010호",
        "Room H20.4",
        "ソフトの版は R2.3 です",
        "CS 2010",
        "PSYC2013",
        "2001 Elm Street",
        "Springfield, IL 61801-2002",
        "pp. 1999-2005",
        "12(3):1999-2005",
        "IIS-2008123",
        "arXiv:2005.12345",
        "ISSN 1938-4122",
        "https://example.org/2019/05/post",
        "$2000",
        "2000 students",
        "the 1990s",
        "ICLR'24",
        "May I add",
        "3/20",
    ],
)
def test_lookalikes(text):
    assert find_dates(text) == []


@pytest.mark.parametrize("following", [" Visiting Professor", "\nTeaching Fellow"])
def test_a_title_after_present_leaves_the_range_open(following):
    assert find_dates(f"2005 - present{following}")[0].ongoing


def test_only_the_stretch_asked_for_is_read():
    assert find_dates("since 2001 - 2005", 6, 10) == [(6, 10, "2001", "2001", False, True, False)]


def test_japanese_eras_by_their_initials():
    dates = find_dates("職歴\nS63.4～H5.3 北野大学 助手\nH25.4-R2.3 同 准教授\nR2.4～現在 同 教授\nH9.3 博士")
    assert [(date.first, date.last, date.ongoing) for date in dates] == [
        ("1988-04", "1993-03", False),
        ("2013-04", "2020-03", False),
        ("2020-04", None, True),
        ("1997-03", "1997-03", False),
    ]


PIECES = [
    "2015",
    "1999",
    "09",
    "31",
    "0",
    "May ",
    "Fall ",
    "-",
    "/",
    ".",
    " ",
    "'",
    "年",
    "月",
    "平成",
    "since ",
    " to ",
    "now",
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_dates_are_valid_and_in_order(text):
    floor = 0
    for date in find_dates(text):
        assert floor <= date.start < date.end <= len(text)
        assert DateRange(start=date.first, end=date.last) != DateRange()
        floor = date.end
