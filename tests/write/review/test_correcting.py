"""Correcting on the review page, and applying the file that it saves."""

import json

import pytest

from extractor import Corrections, merge_profiles

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

# Drivers cannot all follow a download, so the file is caught as it is handed to the browser.
CATCH_FILE = """() => {
    URL.createObjectURL = (blob) => { window.saved = blob; return "blob:"; };
    HTMLAnchorElement.prototype.click = () => {};
}"""
SELECT = """words => {
    const walker = document.createTreeWalker(document.querySelector("div.words"), NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(words));
    const node = walker.currentNode, start = node.data.indexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@pytest.fixture
def saved(tab, tmp_path):
    """Saves, and gives copies of the profiles with the file applied."""

    def save(*profiles):
        tab.evaluate(CATCH_FILE)
        tab.click("#save")
        (tmp_path / "corrections.json").write_text(tab.evaluate("window.saved.text()"), "utf-8")
        corrections = Corrections.load(tmp_path / "corrections.json")
        return [corrections.apply(profile.model_copy(deep=True)) for profile in profiles]

    return save


@pytest.fixture
def doubtful(varga):
    varga.person.confidence = varga.affiliations[1].confidence = varga.degrees[1].confidence = 0.6
    return varga


def test_the_queue_is_worked_through_by_keyboard(review, doubtful, saved):
    page = review(doubtful)
    expect(page.locator(".doubt .about")).to_have_text(["Owner", "Main job", "Doctorate", "Career", "Left out"])
    expect(page.locator(".doubt q").last).to_have_text("A line that nobody could parse")
    press(page, "q", "c", "q", "e", "Control+a")
    page.keyboard.insert_text("Professor")
    press(page, "Enter")
    expect(page.locator("#next")).to_contain_text("3 to check")
    expect(page.locator(".headline")).to_have_text("Professor, Université de Valmont")
    press(page, "q", "c", "q", "x", "q", "x")
    expect(page.locator("#next")).to_have_text("Nothing to check")
    expect(page.locator(".doubt[aria-current]")).to_contain_text("Left out")
    (profile,) = saved(doubtful)
    assert (profile.person.corrected, profile.position.rank, profile.warnings) == ("confirmed", "professor", [])
    assert [(degree.name, degree.advisors, degree.confidence) for degree in profile.degrees] == [
        ("PhD", ["Jon Berg", "Ada Lindqvist"], 1)
    ]


def test_everything_is_undone_and_work_outlasts_a_reload_and_a_rebuilt_file(review, doubtful, someone):
    page = review(doubtful)
    press(page, "q", "c", "q", "x", "q", "c", "u", "u", "Shift+U")
    expect(page.locator("#save")).to_have_text("Save 2")
    page.reload()
    expect(page.locator(".settled")).to_have_count(2)
    page = review([doubtful, someone("Ada Lund", id="z.txt")])
    page.click(".fact.gone .title")
    press(page, "t")
    expect(page.locator("#save")).to_have_text("Save 1")
    expect(page.locator(".fact.gone")).to_have_count(0)


def test_entries_are_added_from_selected_and_from_typed_words(review, varga, saved):
    varga.awards, varga.affiliations = [], varga.affiliations[1:]
    page = review(varga)
    page.evaluate(SELECT, "Early Career Prize, 2019")
    page.click("#add.primary")
    page.select_option("[name=of]", "awards")
    page.fill("[name=title]", "Early Career Prize")
    press(page, "Enter")
    expect(page.locator("mark.awards")).to_have_text("Early Career Prize, 2019")
    press(page, "a")
    page.keyboard.insert_text("postdoc ... 2021")
    press(page, "Tab", "Tab")
    page.keyboard.insert_text("Postdoc")
    press(page, "Enter")
    expect(page.locator(".fault")).to_contain_text("organization")
    page.fill("[name=organization]", "Northfield Observatory")
    press(page, "Enter")
    (profile,) = saved(varga)
    (award,), job = profile.awards, profile.affiliations[1]
    assert (award.dates.end, award.corrected, job.rank) == ("2019", "added", "postdoc")
    assert varga.text[job.evidence[0].start : job.evidence[0].end] == "Postdoc, Northfield Observatory, 2018-2021"


def test_the_owner_and_coauthors_are_put_right(review, varga, saved):
    page = review(varga)
    page.get_by_label("Say who Jon Berg is").click()
    page.get_by_label("J. Berg is someone else").click()
    page.get_by_label("Say who Li Wen is").click()
    page.keyboard.insert_text("j. b")
    page.click(".choices >> text=J. Berg")
    expect(page.locator(".coauthor")).to_contain_text(["J. Berg · Li Wen", "Jon Berg"])
    press(page, "w", "Control+a")
    page.keyboard.insert_text("Inés Varga Ruiz")
    press(page, "Enter")
    expect(page.locator("h2.title")).to_have_text("Inés Varga Ruiz")
    (profile,) = saved(varga)
    assert profile.person.name == "Inés Varga Ruiz"
    assert [coauthor.variants for coauthor in profile.coauthors] == [["J. Berg", "Li Wen"], ["Jon Berg"]]


def test_a_person_s_pages_stand_together_and_are_corrected_together(review, varga, someone, saved):
    cv = varga.model_copy(deep=True)
    cv.source.id, cv.text = "pages/cv.txt", varga.text + "Curriculum vitae"
    pages = [varga, cv, someone("Ada Lund", id="z.txt")]
    page = review(pages)
    expect(page.locator("#list .row")).to_have_count(2)
    expect(page.locator(".subrow:visible")).to_have_count(2)
    press(page, "]")
    expect(page.locator("#source")).to_contain_text("2 of 2")
    page.click(".fact.awards .title")
    press(page, "x", "m")
    page.fill("#sheet input", "Lund")
    press(page, "Enter")
    (merged,) = merge_profiles(saved(*pages))
    assert [place.page for award in merged.awards for place in award.evidence] == ["z.txt"]
    page.click(".others >> text=Take back")
    page.get_by_label("pages/cv.txt is someone else’s").click()
    assert len(list(merge_profiles(saved(*pages)))) == 3


def test_saved_work_is_loaded_elsewhere_or_comes_with_a_rebuilt_file(review, doubtful, saved, tmp_path):
    press(review(doubtful), "q", "q", "c", "q", "x")
    (corrected,) = saved(doubtful)
    file = tmp_path / "corrections.json"
    before = json.loads(file.read_text("utf-8"))
    assert len(file.read_text("utf-8").splitlines()) == 6

    page = review(doubtful, name="elsewhere.html")
    page.set_input_files("#file", tmp_path / "review.html")
    expect(page.locator("#status")).to_contain_text("was not loaded")
    page.set_input_files("#file", file)
    expect(page.locator(".settled")).to_have_count(2)

    page = review(corrected, name="rebuilt.html")
    expect(page.locator(".others")).to_contain_text("Rejected: PhD, Physics, Lakeside Institute · applied")
    saved()
    after = json.loads(file.read_text("utf-8"))
    assert [len(each["pages"][0]["corrections"]) for each in (before, after)] == [2, 2]
    assert saved(doubtful)[0].degrees == corrected.degrees


def test_a_correction_that_no_longer_fits_is_queued_and_can_be_dropped(review, doubtful, saved):
    press(review(doubtful), "q", "q", "c")
    doubtful.text = doubtful.text.replace("2021 to now", "2021 - 2026")
    page = review(*saved(doubtful))
    page.click(".doubt >> text=A correction was not applied")
    press(page, "x")
    expect(page.locator("#save")).to_have_text("Save")
    expect(page.locator(".settled")).to_have_count(1)
