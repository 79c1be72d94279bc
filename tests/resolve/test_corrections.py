"""Corrections applied to records that are built by hand, as one model or another might read a page."""

import hashlib
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor import Corrections, InputError, Profile, extract, extract_many, merge_profiles, to_pandas, write_profiles
from extractor.resolve.complete import complete
from extractor.resolve.corrections.pages import sheets_of

JOB = "Lecturer, Lakeside University, since 2019"
VISIT = "Fellow, Harbor Institute, since 2021"
DEGREES = "BSc and MSc from Valmont College"
PAPER = "I. Varga, J. Berg, Li Wen. Cold rooms in the long winters of the north. Rooms, 2020."
OTHER_PAPER = "I. Varga, Jon Berg, W. Lee. Warm rooms. Rooms, 2021."
MISSED = "Early Career Prize, 2019"
TEXT = "\n".join(["🔭 Inés Varga", JOB, VISIT, DEGREES, PAPER, OTHER_PAPER, MISSED])
LECTURER = {"role": "Lecturer", "organization": "Lakeside University", "start": "2019", "ongoing": True}
PROFESSOR = LECTURER | {"role": "Associate Professor"}


def read(text=TEXT, id="pages/index.html", owner="Inés Varga", url=None, **changed):
    def on(words, **values):
        start = text.find(words)
        place = {"start": start, "end": start + len(words), "text": words}
        return [{"confidence": 0.5, "evidence": [place], **values}] if start >= 0 else []

    def authors(*names):
        return [{"name": name} for name in names]

    lists = {
        "affiliations": [
            (
                JOB,
                {"role": "Lecturer", "organization": "Lakeside University", "dates": {"start": "2019", "ongoing": 1}},
            ),
            (VISIT, {"role": "Fellow", "organization": "Harbor Institute", "dates": {"ongoing": True}}),
        ],
        "degrees": [
            (DEGREES, {"name": name, "level": level, "organization": "Valmont College"})
            for name, level in (("BSc", "bachelor"), ("MSc", "master"))
        ],
        "publications": [
            (PAPER, {"title": "Cold rooms", "authors": authors("I. Varga", "J. Berg", "Li Wen")}),
            (OTHER_PAPER, {"title": "Warm rooms", "authors": authors("I. Varga", "Jon Berg", "W. Lee")}),
        ],
        "warnings": [(MISSED, {"code": "unparsed_entry", "message": "Not read"})],
    } | changed
    profile = Profile(
        text=text,
        source={"id": id, "url": url, "sha256": hashlib.sha256(text.encode()).hexdigest()},
        person=next(iter(on(owner or "\0", name=owner)), {}),
        **{of: [fact for words, values in listed for fact in on(words, **values)] for of, listed in lists.items()},
    )
    complete(profile)
    return profile


def said(action, of, words=None, **rest):
    quotes = [{"words": words, "at": TEXT.index(words), "before": "", "after": ""}] if words else []
    return {"action": action, "of": of, "quotes": quotes, **rest}


PROMOTED = said("edit", "affiliations", JOB, was=LECTURER, values=PROFESSOR)
NO_MSC = said("reject", "degrees", DEGREES, was={"name": "MSc", "level": "master"}, shares_words=True)
PRIZE = said("add", "awards", MISSED, values={"title": "Early Career Prize", "end": "2019"})


@pytest.fixture
def save(tmp_path):
    def write(*corrections, pages=None):
        reviews = [
            sheets_of(page)[0].blank_review().model_dump() | {"corrections": list(made)}
            for page, made in pages or [(read(), corrections)]
        ]
        path = tmp_path / "corrections.json"
        path.write_text(json.dumps({"extractor_corrections": 1, "pages": reviews}))
        return path

    return write


@pytest.fixture
def correct(save):
    return lambda profile, *corrections, **more: Corrections.load(save(*corrections, **more)).apply(profile)


def misfits(profile):
    return [warning.message for warning in profile.warnings if warning.code == "unfit_correction"]


def test_an_edit_is_sure_and_the_rank_and_position_follow(correct):
    profile = correct(read(), PROMOTED)
    for post in (profile.affiliations[0], profile.position):
        assert (post.rank, post.confidence, post.corrected) == ("associate_professor", 1, "edited")
    assert profile.affiliations[0].evidence[0].text == JOB
    row = to_pandas(profile, "people").iloc[0]
    assert (row["role"], row["position_corrected"]) == ("Associate Professor", "edited")


def test_a_link_lasts_as_long_as_its_organization(correct):
    def linked(values):
        job = read().affiliations[0].model_dump(exclude={"evidence"}) | {"institution": {"ror": "r", "name": "L"}}
        return correct(read(affiliations=[(JOB, job)]), PROMOTED | {"values": values}).position.institution

    assert linked(PROFESSOR).ror == "r"
    assert linked(LECTURER | {"organization": "Harbor College"}) is None


def test_the_position_passes_on_or_is_chosen(correct):
    assert correct(read(), said("reject", "affiliations", JOB, was=LECTURER)).position.role == "Fellow"
    values = {"role": "Fellow", "organization": "Harbor Institute", "ongoing": True, "is_main": True}
    chosen = correct(read(), PROMOTED, said("edit", "affiliations", VISIT, values=values))
    assert [job.is_main for job in chosen.affiliations] == [False, True]
    (merged,) = merge_profiles([chosen, read(TEXT + "\nMore", "pages/cv.html")])
    assert (len(merged.pages), merged.position.role) == (2, "Fellow")


def test_a_post_without_an_employer_can_be_given_one(correct):
    bare = [(JOB, {"role": "Lecturer", "dates": {"ongoing": True}})]
    assert correct(read(affiliations=bare), PRIZE).position.role == "Lecturer"
    profile = correct(
        read(affiliations=bare), said("edit", "affiliations", JOB, was={"role": "Lecturer"}, values=LECTURER)
    )
    assert (profile.position.organization, len(profile.affiliations)) == ("Lakeside University", 1)


def test_of_entries_on_the_same_words_only_the_one_meant_goes(correct):
    assert [degree.name for degree in correct(read(), NO_MSC).degrees] == ["BSc"]
    only_bsc = correct(read(degrees=[(DEGREES, {"name": "BSc", "level": "bachelor"})]), NO_MSC)
    assert (len(only_bsc.degrees), misfits(only_bsc)) == (1, [])


def test_an_added_entry_answers_its_warning_and_is_not_doubled_by_a_better_model(correct):
    for profile in (read(), read(awards=[("Early Career Prize", {"title": "Career Prize"})])):
        correct(profile, PRIZE)
        assert [(each.id, each.title, each.corrected) for each in profile.awards] == [
            ("w1", "Early Career Prize", "added")
        ]
        assert profile.warnings == []


@pytest.mark.parametrize(
    "jobs",
    [[], [("Lakeside University, since", {"role": "Tutor", "organization": "Lakeside"})]],
    ids=["missed", "misread"],
)
def test_a_confirmed_entry_outlasts_a_worse_model(correct, jobs):
    (job,) = correct(read(affiliations=jobs), said("confirm", "affiliations", JOB, values=LECTURER)).affiliations
    assert (job.role, job.organization, job.corrected) == ("Lecturer", "Lakeside University", "confirmed")


def test_a_rejection_does_not_fall_on_another_reading(correct):
    profile = read(affiliations=[(JOB, {"role": "Tutor", "organization": "Lakeside University"})])
    correct(profile, said("reject", "affiliations", JOB, was=LECTURER))
    assert len(profile.affiliations) == 1
    assert "now give another entry" in misfits(profile)[0]


@pytest.mark.parametrize("has_text", [True, False])
@pytest.mark.parametrize("text", [TEXT, f"News: we have moved.\n{TEXT}\nLast updated today"])
def test_corrections_hold_in_a_moved_folder_and_a_new_crawl(correct, text, has_text):
    profile = read(text, "/elsewhere/2027/index.html")
    profile.text = profile.text if has_text else None
    correct(profile, PROMOTED, NO_MSC)
    assert (profile.position.role, len(profile.degrees), misfits(profile)) == ("Associate Professor", 1, [])
    (place,) = profile.affiliations[0].evidence
    assert text[place.start : place.end] == JOB


@pytest.mark.parametrize(
    ("line", "reason"),
    [("Lecturer, Lakeside University, 2019 to 2026", "no longer on the page"), (f"Emeritus {JOB}", "line around")],
)
def test_a_changed_line_is_reported_and_left_alone(correct, line, reason):
    job = (line, {"role": "Lecturer", "organization": "Lakeside University"})
    profile = correct(read(TEXT.replace(JOB, line), affiliations=[job]), PROMOTED, NO_MSC)
    assert (profile.affiliations[0].corrected, len(profile.degrees)) == (None, 1)
    (message,) = misfits(profile)
    assert reason in message
    assert "Associate Professor" in message


def test_nobody_else_gets_the_corrections(correct):
    colleague = read(TEXT.replace("Inés Varga", "Ada Lund"), "other/index.html", "Ada Lund")
    namesake = read(f"Inés Varga\n{JOB}\nI study the songs of birds", "other/index.html")
    for profile in (colleague, namesake):
        assert correct(profile, PROMOTED).position.role == "Lecturer"
    assert (len(misfits(colleague)), len(misfits(namesake))) == (0, 1)


def test_a_twin_under_another_name_is_another_page_unless_it_has_no_name(correct):
    pages = [read(TEXT + "\nMore", name) for name in ("pages/cv.pdf", "crawl.jsonl:7")]
    assert [correct(page, PROMOTED).position.corrected for page in pages] == [None, "edited"]


def test_an_address_finds_a_page_in_another_crawl_unless_it_has_a_new_owner(correct):
    pages = [(read(id="2026.jsonl:4", url="http://www.example.org/~iv/"), [PROMOTED])]
    later = {"id": "2027.jsonl:9", "url": "https://example.org/~iv/index.html"}
    assert correct(read(f"Inés Varga\n{JOB}", **later), pages=pages).position.corrected
    successor = read(TEXT.replace("Inés Varga", "Ada Lund"), owner="Ada Lund", **later)
    assert not correct(successor, pages=pages).position.corrected


def test_pages_without_an_owner_are_not_one_for_having_one_text(correct):
    pages = [(read("Not found", "a.html", None), [said("edit", "person", values={"name": "Ada Lund"})])]
    names = [correct(read("Not found", name, None), pages=pages).person.name for name in ("new/a.html", "b.html")]
    assert names == ["Ada Lund", None]


def test_the_owner_is_changed_and_the_authors_follow(correct):
    profile = correct(read(), said("edit", "person", was={"name": "Inés Varga"}, values={"name": "Jon Berg"}))
    assert (profile.person.family, profile.person.confidence, profile.person.corrected) == ("Berg", 1, "edited")
    assert [author.name for author in profile.publications[0].authors if author.is_owner] == ["J. Berg"]
    assert "I. Varga" in [coauthor.name for coauthor in profile.coauthors]


def test_nobody_s_page_is_emptied(correct):
    profile = correct(read(), PRIZE, said("reject", "person"), PROMOTED)
    assert (profile.person.name, profile.position, profile.awards, profile.coauthors) == (None, None, [], [])
    assert [warning.code for warning in profile.warnings] == ["no_owner"]


def test_coauthors_are_joined_and_parted_in_the_merged_record_too(correct):
    verdicts = [
        said("same", "coauthors", names=["Li Wen", "W. Lee"]),
        said("different", "coauthors", names=["Jon Berg", "J. Berg"]),
    ]
    profile = correct(read(), *verdicts)
    for record in (profile.model_copy(deep=True), *merge_profiles([profile, read(TEXT + "\nMore", "pages/cv.html")])):
        assert sorted(each.variants for each in record.coauthors) == [["J. Berg"], ["Jon Berg"], ["Li Wen", "W. Lee"]]


@pytest.mark.parametrize(
    ("action", "other", "count"),
    [("same", read("Ada Lund", "x/a.txt", "Ada Lund"), 1), ("different", read(TEXT + "\nMore", "pages/cv.html"), 2)],
)
def test_verdicts_on_pages_reach_the_merging_through_saved_records(save, tmp_path, action, other, count):
    assert len(list(merge_profiles([read(), other]))) == 3 - count
    path = save(pages=[(page, [said(action, "pages", pair="1-2")]) for page in (read(), other)])
    write_profiles([read(), other], tmp_path / "saved.jsonl")
    corrected = extract_many(tmp_path / "saved.jsonl", corrections=path, jobs=1)
    assert len(list(merge_profiles(corrected))) == count


def test_a_corrected_entry_wins_in_merging_and_a_merged_record_can_be_corrected(correct):
    values = {"title": "Cold rooms", "authors": ["I. Varga", "J. Berg"]}
    edit = said("edit", "publications", PAPER, values=values)
    other = read(f"Inés Varga\n{PAPER}", "pages/papers.html")
    (early,) = merge_profiles([correct(read(), edit), other])
    late = correct(*merge_profiles([read(), other]), edit)
    for merged in (early, late):
        paper = merged.publications[0]
        assert (paper.corrected, len(paper.authors), len({place.page for place in paper.evidence})) == ("edited", 2, 2)


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.permutations([PROMOTED, NO_MSC, PRIZE, said("reject", "publications", PAPER, was={"title": "Cold rooms"})]))
def test_neither_order_nor_repetition_matters(made):
    review = sheets_of(read())[0].blank_review()
    corrections = Corrections([review.model_validate(review.model_dump() | {"corrections": made})])
    once = corrections.apply(read())
    assert corrections.apply(once.model_copy(deep=True)) == once
    assert [len(each) for each in (once.degrees, once.awards, once.publications, once.warnings)] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (PROMOTED | {"values": PROFESSOR | {"start": "May 2019"}}, r"correction 1: start: String should match"),
        (PROMOTED | {"values": {"rol": "Dean"}}, "no value named 'rol'"),
        (PROMOTED | {"value": {}}, "unknown key 'value'"),
        (PROMOTED | {"quotes": []}, "needs quotes"),
        (PROMOTED | {"action": "same"}, "one of confirm"),
        (PROMOTED | {"action": "drop"}, "corrections 1 action"),
        (said("edit", "person", values={"name": "Ada Lund", "emails": "a@example.org"}), "emails"),
    ],
)
def test_a_faulty_correction_is_named(save, correction, cause):
    with pytest.raises(InputError, match=rf"corrections\.json: page 1.*{cause}"):
        Corrections.load(save(correction))


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b"\xff\xfe\xfa", b'{"extractor_corrections": 2, "pages": []}'])
def test_another_file_is_refused(tmp_path, content):
    (tmp_path / "x.json").write_bytes(content)
    with pytest.raises(InputError, match=r"x\.json: .*corrections"):
        Corrections.load(tmp_path / "x.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_reads_the_same(save, encoding):
    path = save(PROMOTED)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2, ensure_ascii=False), encoding, newline="\r\n")
    assert Corrections.load(path).apply(read()).position.corrected


def test_a_fresh_page_is_corrected_before_it_is_filtered(save):
    profile = extract(TEXT, corrections=save(PROMOTED), min_confidence=1)
    assert profile.position.role == "Associate Professor"


def test_what_is_left_over_is_told(save, tmp_path):
    gone = PRIZE | {"quotes": [{"words": "Late Career Prize"}]}
    path = save(pages=[(read(), [PROMOTED, gone]), (read("Ada Lund", "lund.txt", "Ada Lund"), [PROMOTED])])
    write_profiles(read(), tmp_path / "saved.jsonl", include_text=True)
    with pytest.warns(UserWarning) as caught:
        list(extract_many(tmp_path / "saved.jsonl", corrections=path, jobs=1))
    assert len(caught) == 2
    command = [sys.executable, "-m", "extractor", "saved.jsonl", "--corrections", path.name, "-o", "out.jsonl"]
    for more in ([], ["--resume"]):
        done = subprocess.run(command + more, cwd=tmp_path, capture_output=True, text=True, check=True)
        assert done.stderr.splitlines()[:3] == [
            "extractor: corrections.json: index.html (Inés Varga): not applied, since its words are no longer on the "
            'page: add awards "Early Career Prize"',
            "extractor: corrections.json: lund.txt (Ada Lund): 1 not applied, since the page is not in this run or has "
            "changed too much",
            "extractor: corrections.json: 1 of 3 corrections applied",
        ]
    assert json.loads((tmp_path / "out.jsonl").read_text())["position"]["corrected"] == "edited"
