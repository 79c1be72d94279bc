import pytest

from extractor import extract


def page(body):
    return extract(f"Ada Quillfeather\n\n{body}\n")


def jobs(profile):
    return [(j.role, j.organization, j.dates.start, j.dates.end, j.dates.ongoing) for j in profile.affiliations]


def degrees(profile):
    return [(d.level, d.organization, d.dates.end) for d in profile.degrees]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "She received her B.S. and M.S. degrees from Rice University in 2004 and 2006, respectively.",
            [("bachelor", "Rice University", "2004"), ("master", "Rice University", "2006")],
        ),
        (
            "I got my MSc and PhD from Lund University and Ghent University in 2011 and 2016, respectively.",
            [("master", "Lund University", "2011"), ("doctorate", "Ghent University", "2016")],
        ),
        (
            "Education\nDPhil, Oxford, 2012-16\nBA, Trinity College Dublin, Oct '08 – June '12",
            [("doctorate", "Oxford", "2016"), ("bachelor", "Trinity College Dublin", "2012-06")],
        ),
        (
            "She earned an M.D. and a Ph.D. from Yale University in 1999.",
            [("doctorate", "Yale University", "1999"), ("doctorate", "Yale University", "1999")],
        ),
    ],
)
def test_degrees_are_paired_with_their_places_and_dates(text, expected):
    assert degrees(page(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "I have been a Lecturer at Cardiff University since 2019.",
            [("Lecturer", "Cardiff University", "2019", None, True)],
        ),
        ("In 2012 I was a research intern at Nokia.", [("research intern", "Nokia", "2012", "2012", False)]),
        (
            "She joined Brown University in 1993, where she is now Professor of Chemistry.",
            [("Professor", "Brown University", "1993", None, True)],
        ),
        (
            "She was a visiting scientist at CERN (2005) and Fermilab (2008).",
            [
                ("visiting scientist", "CERN", "2005", "2005", False),
                ("visiting scientist", "Fermilab", "2008", "2008", False),
            ],
        ),
        (
            "Experience\nData Scientist, Spotify, Spring 2022 - present\nIntern, Bosch, 04-06/2016",
            [("Data Scientist", "Spotify", "2022", None, True), ("Intern", "Bosch", "2016-04", "2016-06", False)],
        ),
    ],
)
def test_jobs(text, expected):
    assert jobs(page(text)) == expected


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("I am a postdoc in CSAIL at MIT.", "CSAIL"),
        ("I am a Research Scientist in TensorCraft at Intel.", "TensorCraft"),
        ("I am a Lecturer in Physics at Cardiff University.", None),
        ("I am a Lecturer in AI at Cardiff University.", None),
    ],
)
def test_a_name_between_role_and_employer_is_a_unit_but_a_subject_is_not(text, unit):
    assert [job.unit for job in page(text).affiliations] == [unit]


def test_a_fact_stated_three_times_is_one_entry_with_three_pieces_of_evidence():
    profile = page(
        "Assistant Professor\nTulane University\n\nAbout\nI am an Assistant Professor at Tulane University.\n\n"
        "Experience\nAssistant Professor, Tulane University, 2020 - present"
    )
    assert jobs(profile) == [("Assistant Professor", "Tulane University", "2020", None, True)]
    assert len(profile.affiliations[0].evidence) == 3


@pytest.mark.parametrize(
    "other",
    [
        "My student Ivo Lantern got his PhD from Kyoto University in 2020 and is now a Lecturer at Bath University.",
        "Alumni\nIvo Lantern (PhD 2020, now Research Scientist at Google)\nSu Peng (MSc 2021, now Engineer at Intel)",
        "I am a Fellow of the Royal Society of Chemistry and an Associate Editor of Chemical Reviews.",
    ],
)
def test_other_peoples_careers_and_societies_are_not_the_owners(other):
    profile = page(f"I am a Professor at Durham University.\n\n{other}")
    assert (jobs(profile), degrees(profile)) == ([("Professor", "Durham University", None, None, True)], [])


def test_a_job_with_no_employer_is_left_out_with_a_warning():
    profile = page("She was promoted to Associate Professor in 2011.")
    assert (jobs(profile), [warning.code for warning in profile.warnings]) == ([], ["unparsed_entry"])
    assert "Associate Professor" in profile.warnings[0].evidence[0].text


def test_two_years_for_one_doctorate_give_a_warning():
    profile = page("I received my PhD from McGill University in 2014.\n\nEducation\nPhD, McGill University, 2015")
    assert (len(profile.degrees), [warning.code for warning in profile.warnings]) == (1, ["contradiction"])


@pytest.mark.parametrize(
    ("lines", "main"),
    [
        (
            ["Professor, Rice University, 2001 - present", "Chief Scientist, Siemens, 2015 - present"],
            ["Rice University"],
        ),
        (
            ["Visiting Professor, Rice University, 2022 - present", "Lecturer, Lund University, 2015 - present"],
            ["Lund University"],
        ),
        (["Research Intern, Adobe, 2023 - present", "Research Engineer, Siemens, 2020 - present"], ["Siemens"]),
        (
            ["Postdoctoral Fellow, Rice University, 2016 - present", "Lecturer, Lund University, 2019 - present"],
            ["Lund University"],
        ),
        (["Research Intern, Adobe, 2023 - present", "Research Engineer, Siemens, 2018 - 2020"], []),
    ],
)
def test_the_main_job(lines, main):
    profile = page("\n".join(["Experience", *lines]))
    assert len(profile.affiliations) == 2
    assert [job.organization for job in profile.affiliations if job.is_main] == main


def test_an_advisor_spelled_once_with_a_slip_is_one_person():
    profile = page(
        "I am a PhD student at Lund University, advised by Prof. Henrietta Wolstenholme.\n\n"
        "Education\nPhD, Lund University, 2021 - present\nAdvisor: Henrietta Wolstenhomle"
    )
    assert [len(degree.advisors) for degree in profile.degrees] == [1]


@pytest.mark.parametrize(
    "aside", ["During my PhD, I interned at Siemens.", "Before my Ph.D., I graduated from Tongji University."]
)
def test_a_passing_word_of_the_doctorate_is_no_second_one(aside):
    profile = page(f"I received my PhD from Lund University in 2020. {aside}")
    assert degrees(profile) == [("doctorate", "Lund University", "2020")]
