from extractor.document import Span
from extractor.fields.activities import find_activities
from extractor.read.text import read_text
from extractor.segment.sections import find_sections

PAGE = """Mira Okafor

Teaching
• PHY 201: Optics, Northfield University, Fall 2021
• Teaching Assistant, Tarn College, 2015-2016

Professional Activities
Reviewer, Frost Letters, 2019 - present
Member, Polar Society

Invited Talks
“Why windows freeze first”, Lakeside Institute, March 2022
Please write to me if you want the slides.

Grants
2020-2023 Cold rooms for warm atoms, Northern Science Foundation
"""


def activities(page, taken=()):
    document = read_text(page)
    found = find_activities(document, find_sections(document), list(taken))
    return [(a.kind, a.title, a.organization, a.dates.start, a.dates.ongoing) for a in found]


def test_each_kind():
    assert activities(PAGE) == [
        ("teaching", "PHY 201: Optics", "Northfield University", "2021", False),
        ("teaching", "Teaching Assistant", "Tarn College", "2015", False),
        ("service", "Reviewer, Frost Letters", None, "2019", True),
        ("membership", "Member", "Polar Society", None, False),
        ("talk", "Why windows freeze first", "Lakeside Institute", "2022-03", False),
        ("funding", "Cold rooms for warm atoms", "Northern Science Foundation", "2020", False),
    ]


def test_what_is_already_a_job_is_left():
    start = read_text(PAGE).text.index("Teaching Assistant")
    titles = [title for _, title, *_ in activities(PAGE, [Span(start, start + 43)])]
    assert titles[:2] == ["PHY 201: Optics", "Reviewer, Frost Letters"]


def test_courses_in_a_one_line_scrape():
    page = "I study the growth of frost on cold windows. " * 8 + "Courses Taught PHY 201 Optics PHY 305 Cold Atoms"
    assert [title for _, title, *_ in activities(page)] == ["PHY 201 Optics", "PHY 305 Cold Atoms"]
