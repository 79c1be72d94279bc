"""Reading the review page: the text, the record, the charts, the list and the search."""

from itertools import pairwise

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect


def test_the_text_is_whole_and_each_fact_is_marked_by_kind(review, varga):
    page = review(varga)
    assert page.text_content("#text") == varga.text
    lists = {of: getattr(varga, of) for of in ("affiliations", "degrees", "publications", "awards", "activities")}
    for kind, entries in (lists | {"person": [varga.person]}).items():
        assert set(page.locator(f"mark.{kind}").all_text_contents()) == {entry.evidence[0].text for entry in entries}
    expect(page.locator("#finder")).to_be_hidden()


def test_clicking_either_side_shows_its_partner(review, varga):
    varga.text += "\n" * 100
    page = review(varga)
    page.click("mark.awards")
    expect(page.locator(".fact.selected")).to_contain_text("Early Career Prize")
    expect(page.locator(".fact.selected")).to_be_in_viewport()
    page.evaluate("document.getElementById('text').scrollTop = 9999")
    page.click(".fact.degrees >> text=PhD, Physics")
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


def test_charts_lead_to_the_text(review, varga):
    page = review(varga)
    expect(page.locator("button.stage .when")).to_have_text(["2021–now", "2018–2021", "2018", "2010"])
    for control, marked in [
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
    page.click(".fact.awards")
    expect(page.locator("mark.selected")).to_have_text("Early Career Prize, 2019")


def test_a_thousand_people_are_searched_and_drawn_one_at_a_time(review, someone):
    page = review((someone(f"Inés N{number}x", id=f"{number}.txt") for number in range(1000)), merge=False)
    expect(page.locator("#found")).to_have_text("1,000 people")
    assert page.locator("body :not(script)").count() < 1500
    page.keyboard.press("n")
    expect(page.locator("h2.title")).to_have_text("Inés N1x")
    page.keyboard.press("/")
    page.keyboard.insert_text("ines northfield n987x")
    page.keyboard.press("Enter")
    expect(page.locator("#list .row")).to_have_count(1)
    expect(page.locator("h2.title")).to_have_text("Inés N987x")
    page.evaluate("history.back()")
    expect(page.locator("h2.title")).to_have_text("Inés N1x")


def test_a_link_opens_its_person_or_says_that_they_are_gone(review, someone):
    ada, bo, cy = map(someone, ("Ada Lund", "Bo Lindqvist", "Cy Oyelaran-Smith"))
    page = review([ada, bo, cy])
    page.click("#list >> text=Bo Lindqvist")
    address = page.evaluate("location.hash")
    expect(review([bo, cy], address).locator("h2.title")).to_have_text("Bo Lindqvist")
    expect(review([ada, cy], address).locator("#record")).to_contain_text("not in this file")


def test_search(review, someone):
    page = review(
        [
            someone("Ada Oliver", school="University of Leeds", id="li/1.txt"),
            someone("Wen Li Park", id="li/2.txt"),
            someone("Wen Li", employer="University of Leeds", id="li/3.txt"),
            someone("Søren Weiß", id="li/4.txt"),
            someone("Łucja O’Neill-Yıldız", id="li/5.txt"),
            someone("李文", id="li/6.txt"),
        ],
        merge=False,
    )
    for query, names in {
        "Li, Wen": ["Wen Li", "Wen Li Park"],
        "li": ["Wen Li Park", "Wen Li"],
        "S. Weiss": ["Søren Weiß"],
        "Soren": ["Søren Weiß"],
        "lucja o'neill yildiz": ["Łucja O’Neill-Yıldız"],
        "university of leeds": ["Wen Li", "Ada Oliver"],
        "李": ["李文"],
        "Oliv": ["Ada Oliver"],
        "liver": [],
    }.items():
        page.fill("#search", query)
        assert page.locator("#list .title").all_text_contents() == names, query


@pytest.mark.parametrize("width", [1280, 390])
def test_the_timeline_is_legible_and_has_a_scale(review, varga, width):
    varga.affiliations[1].organization = "The Very Long Name of the Royal Institute of Technology of Valmont-sur-Lac"
    page = review(varga, width=width)
    fits = "nodes => nodes.map(n => n.scrollWidth <= n.clientWidth && n.getBoundingClientRect().right <= innerWidth)"
    assert page.eval_on_selector_all(".stage .label", fits) == [True] * 4
    assert page.locator(".axis span:visible").all_text_contents() == ["2010", "2015", "2020"]


def test_a_doubtful_main_job_is_marked_everywhere(review, varga, someone):
    varga.affiliations[1].confidence = 0.46
    page = review([varga, someone("Ada Lund", id="z.txt")])
    for place in (".headline", "#list .row", ".stage.affiliations"):
        expect(page.locator(place).first).to_contain_text("doubtful")


def test_filter_search_and_theme_outlast_leaving_and_reloading(review, varga, someone):
    settled = someone("Inés Lund")
    settled.degrees = []
    page = review([varga, settled, someone("Ada Lund")])
    page.fill("#search", "ines")
    page.check("#only-doubts")
    page.click("#theme")
    page.evaluate("addEventListener('unload', () => {})")  # no driver can follow a page back out of the cache
    for come_back in (lambda: (page.goto("about:blank"), page.go_back()), page.reload):
        come_back()
        expect(page.locator("#list .title")).to_have_text(["Inés Varga"])
        expect(page.locator("#only-doubts")).to_be_checked()
        expect(page.locator("#page")).to_have_css("background-color", "rgb(23, 26, 32)")


def test_a_phone_shows_the_whole_citation(review, varga):
    page = review(varga, width=390)
    page.click(".fact.publications .title")
    expect(page.locator(".details blockquote")).to_have_text(varga.publications[0].evidence[0].text)
    expect(page.locator(".details blockquote")).to_be_in_viewport(ratio=1)
    page.click("text=Show in the page")
    expect(page.locator("mark.selected")).to_be_in_viewport(ratio=1)
    assert page.locator("#text").bounding_box()["height"] > 400


def test_a_long_list_is_all_within_reach(review, page_of):
    names = [f"Ada {a.upper()}{b}berg" for a in "bcdfghjklm" for b in "aeiou"]
    papers = [
        {"title": f"Rooms {n}", "year": 1980 + n % 40, "authors": ["I. Varga", names[n % 50]]} for n in range(440)
    ]
    page = review(page_of("Inés Varga", *papers, {"title": "Undated"}), width=390)
    boxes = page.eval_on_selector_all(".count", "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())")
    assert len(boxes) == 40
    assert all(right["left"] - left["right"] > 4 for left, right in pairwise(boxes))
    expect(page.locator(".years h3")).to_contain_text("1 without a year")
    page.click("text=Show all 50")
    expect(page.locator(".coauthor")).to_have_count(50)
    page.keyboard.insert_text("mub")
    expect(page.locator(".coauthor")).to_have_count(1)


def test_a_page_s_text_never_runs_nor_reorders(review, hostile, tmp_path):
    page = review([hostile, hostile], merge=False)
    page.click(".fact.publications .title")
    page.keyboard.press("c")
    assert page.evaluate("window.ran") is None
    assert page.text_content("#text") == hostile.text.replace("\ud800", "\ufffd").replace("\u202e", "\ufffd")
    assert "\u202e" not in page.evaluate("document.documentElement.outerHTML") + (tmp_path / "review.html").read_text()
    assert page.locator("img, script:not([type='application/json'])").count() == 1
    assert set(page.eval_on_selector_all("a", "links => links.map(link => link.protocol)")) <= {"https:", "file:"}


def test_no_folder_above_the_pages_is_in_the_file(varga, written):
    varga.source.id = "/home/secret/pages/varga.txt"
    assert "secret" not in written(varga, "html")


def test_no_pages(review):
    expect(review([]).locator("#record")).to_contain_text("no pages")
