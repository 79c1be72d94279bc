"""The review page, in a real browser."""

import shutil

import pytest

from extractor import write_profiles

sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = sync_api.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def tab():
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser.new_page(viewport={"width": 1300, "height": 600})
        browser.close()


@pytest.fixture
def review(tab, tmp_path):
    """Opens profiles. Every test also checks that the page raised no error and asked for nothing but itself."""
    target, events = tmp_path / "review.html", []

    def record(event):
        events.append(getattr(event, "url", event))

    def show(profiles):
        write_profiles(profiles, target)
        tab.goto(target.as_uri())
        return tab

    for kind in ("request", "pageerror", "console"):
        tab.on(kind, record)
    yield show
    for kind in ("request", "pageerror", "console"):
        tab.remove_listener(kind, record)
    assert set(events) == {target.as_uri()}


def test_the_text_is_whole_and_each_fact_is_marked_by_kind(review, varga):
    page = review(varga)
    assert page.text_content("#text") == varga.text
    facts = {"person": [varga.person], "job": varga.affiliations, "degree": varga.degrees, "paper": varga.publications}
    for kind, entries in (facts | {"award": varga.awards, "activity": varga.activities}).items():
        assert set(page.locator(f"mark.{kind}").all_text_contents()) == {entry.evidence[0].text for entry in entries}
    expect(page.locator("#pages")).to_be_hidden()


def test_clicking_either_side_shows_its_partner(review, varga):
    varga.text += "\n" * 100
    page = review(varga)
    page.click("mark.award")
    expect(page.locator(".fact.selected")).to_contain_text("Early Career Prize")
    expect(page.locator(".fact.selected")).to_be_in_viewport()
    page.evaluate("document.getElementById('text').scrollTop = 9999")
    page.click(".fact.degree >> text=PhD, Physics")
    expect(page.locator("mark.selected")).to_contain_text("Lakeside Institute")
    expect(page.locator("mark.selected")).to_be_in_viewport()


def test_facts_that_share_words_are_reached_in_turn(review, varga):
    varga.awards[0].evidence = varga.degrees[1].evidence
    page = review(varga)
    titles = set()
    for _ in range(2):
        page.click("mark >> text=Lakeside")
        titles.add(page.text_content(".fact.selected .title"))
    assert titles == {"PhD, Physics", "Early Career Prize"}


def test_doubts_and_charts_lead_to_the_text(review, varga):
    page = review(varga)
    expect(page.locator(".doubt")).to_contain_text(["not read · “A line that nobody could parse”", "MD"])
    expect(page.locator(".doubts")).to_be_in_viewport()
    expect(page.locator("button.stage .when")).to_have_text(["2021–now", "2018–2021", "2018", "2010"])
    for control, marked in [
        (page.locator(".doubt").first, ["nobody could parse"]),
        (page.locator("button.stage").first, ["Valmont"]),
        (page.get_by_label("2022: 1 paper"), ["Warm rooms"]),
        (page.get_by_label("Jon Berg: 2 papers"), ["DNA", "Warm rooms"]),
    ]:
        control.click()
        expect(page.locator("mark.selected")).to_have_count(len(marked))
        expect(page.locator("mark.selected")).to_contain_text(marked)


def test_the_keyboard_alone_will_do(review, varga):
    page = review(varga)
    for key in "jjjko":
        page.keyboard.press(key)
    expect(page.locator("mark:focus")).to_contain_text("Postdoc")
    for key in ("Tab", "Enter", "o"):
        page.keyboard.press(key)
    expect(page.locator(".fact.selected:focus")).to_contain_text("PhD")


def test_a_record_without_its_text_shows_its_evidence(review, varga):
    varga.text = None
    page = review(varga)
    expect(page.locator("#text")).to_contain_text("--include-text")
    page.click(".fact.award")
    expect(page.locator("mark.selected")).to_have_text("Early Career Prize, 2019")


def test_a_thousand_pages_are_searched_and_drawn_one_at_a_time(review, varga):
    def numbered(number):
        return varga.model_copy(update={"person": varga.person.model_copy(update={"name": f"Inés N{number}x"})})

    page = review(map(numbered, range(1000)))
    expect(page.locator("#found")).to_have_text("1,000 pages")
    assert page.locator("body :not(script)").count() < 1500
    page.keyboard.press("n")
    expect(page.locator("h2.title")).to_have_text("Inés N1x")
    page.keyboard.press("/")
    page.keyboard.insert_text("ines lakeside n987x")
    page.keyboard.press("Enter")
    expect(page.locator(".row")).to_have_count(1)
    expect(page.locator("h2.title")).to_have_text("Inés N987x")
    page.go_back()
    expect(page.locator("h2.title")).to_have_text("Inés N1x")


def test_a_page_s_text_never_runs(review, hostile):
    page = review([hostile, hostile])
    page.click(".fact.paper .title")
    assert page.evaluate("window.ran") is None
    assert page.text_content("#text") == hostile.text.replace("\ud800", "\ufffd")
    assert page.locator("img, script:not([data-source])").count() == 1
    assert set(page.eval_on_selector_all("a", "links => links.map(link => link.protocol)")) == {"https:"}


def test_light_and_dark(review, varga):
    page = review(varga)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("#page")).to_have_css("background-color", "rgb(23, 26, 32)")
    page.click("#theme")
    expect(page.locator("#page")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_no_pages(review):
    expect(review([]).locator("#record")).to_contain_text("no pages")
