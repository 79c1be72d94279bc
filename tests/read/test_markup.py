"""HTML and Markdown."""

import pytest

from extractor.errors import LimitError
from extractor.read.text import read_text

PAGE = """<!DOCTYPE html><html><head><title> Mira &amp; her
lab </title><style>p { color: red }</style></head><body>
<nav><a href="/">Home</a></nav><script>var x = "<p>no</p>";</script><template><p>{{name}}</p></template>
<h1>Mira   Okafor</h1><!-- a comment -->
<p>I am at <a href="https://example.edu">Northfield&nbsp;University</a>.<br>Write to
<a href="mailto:mira@example.edu">me</a><i class="material-icons">mail</i><button>Copy</button></p>
<h2>Papers</h2>
<ol reversed><li><p><b>Cold atoms</b><br>In <em>Optics</em></p></li><li>Warm rooms<ul><li>Prize</li></ul></li></ol>
<table><tr><td><p>2019</p></td><td><p>Ph.D.</p></td></tr><tr><td></td><td>B.Sc.</td></tr></table>
<div class="site-footer">Made by hand</div></body></html>"""


def marked(document, kind):
    return [document.text[mark.start : mark.end] for mark in document.marks if mark.kind == kind]


def test_html_is_laid_out_in_lines():
    document = read_text(PAGE)
    assert document.text == (
        "Home\n\nMira Okafor\n\nI am at Northfield University.\nWrite to me\n\nPapers\n\n"
        "  2. Cold atoms\n    In Optics\n\n  1. Warm rooms\n    • Prize\n\n2019\t\tPh.D.\n\nB.Sc.\nMade by hand"
    )
    assert (document.format, document.title) == ("html", "Mira & her lab")
    assert "Northfield\xa0University" in document.original


def test_html_marks():
    document = read_text(PAGE)
    assert marked(document, "heading") == ["Mira Okafor", "Papers"]
    assert marked(document, "item") == ["Cold atoms\n    In Optics", "Warm rooms\n    • Prize", "Prize"]
    assert (marked(document, "bold"), marked(document, "italic")) == (["Cold atoms"], ["Optics"])
    assert (marked(document, "menu"), marked(document, "footer")) == (["Home"], ["Made by hand"])
    assert [mark.url for mark in document.marks if mark.url] == ["/", "https://example.edu", "mailto:mira@example.edu"]


def test_a_link_that_is_only_an_icon_is_kept():
    document = read_text('<html><p>Mira <a href="mailto:m@example.edu"><img src="m.png"></a></p>')
    assert [mark.url for mark in document.marks] == ["mailto:m@example.edu"]


def test_an_address_protected_by_cloudflare_is_decoded():
    code = bytes([0x42, *(byte ^ 0x42 for byte in b"mira@example.edu")]).hex()
    document = read_text(
        f'<html><a href="/cdn-cgi/l/email-protection#{code}"><span data-cfemail="{code}">[email protected]</span></a>'
    )
    assert (document.text, document.marks[0].url) == ("mira@example.edu", "mailto:mira@example.edu")


@pytest.mark.parametrize(
    "markup",
    ["<h1>Mira</h1><p>Physicist</p>", "\ufeff<HTML><P>Mira<P>Physicist", "<html><pre>Mira\n\nPhysicist</pre>"],
)
def test_html_is_known_without_a_doctype(markup):
    assert read_text(markup).text == "Mira\n\nPhysicist"


@pytest.mark.parametrize(
    "opening", ["<div>", "<b>", "<ul><li>", "<table><tr><td>", "<div/>", "<x-y>", "<span><div></span>"]
)
def test_absurd_nesting_is_refused(opening):
    with pytest.raises(LimitError, match="nested more than"):
        read_text("<html>" + opening * 100_000)


def test_a_long_page_with_unclosed_tags_is_not_deep():
    assert read_text("<html><ul>" + "<li><span>paper<br>" * 5000).text.count("paper") == 5000


def test_the_limit_counts_text_and_not_markup():
    assert read_text("<html><script>" + "x" * 1000 + "</script>Mira", max_chars=10).text == "Mira"
    with pytest.raises(LimitError):
        read_text("<html>" + "<p>Mira</p>" * 10, max_chars=10)


MARKDOWN = """---
title: "About Mira"
---
# **Mira Okafor**

![portrait](me.png)

I work at [Northfield](https://example.edu/a_(b) "Home") on *cold*
atoms. See <https://example.org>.

Papers
------

* [[PDF]](a.pdf) Cold atoms  \n  **M. Okafor\\***, J. Berg\\*
1. Warm rooms [ICLR](Oral)

| Year | Degree |
| --- | --- |
| 2019 | Ph.D. |
"""


def test_markdown_reads_as_it_would_be_shown():
    document = read_text(MARKDOWN)
    assert document.text == (
        "Mira Okafor\n\nI work at Northfield on cold atoms. See https://example.org.\n\nPapers\n\n"
        "  • [PDF] Cold atoms\n    M. Okafor*, J. Berg*\n  1. Warm rooms [ICLR](Oral)\n\n"
        "Year\t\tDegree\n2019\t\tPh.D.\n"
    )
    assert (document.format, document.title, document.original) == ("markdown", "About Mira", MARKDOWN)
    start = document.text.index("J. Berg")
    assert document.evidence(start, start + 7).text == "J. Berg"


def test_markdown_marks():
    document = read_text(MARKDOWN)
    assert marked(document, "heading") == ["Mira Okafor", "Papers"]
    assert (marked(document, "bold"), marked(document, "italic")) == (["Mira Okafor", "M. Okafor*"], ["cold"])
    assert marked(document, "item")[0] == "[PDF] Cold atoms\n    M. Okafor*, J. Berg*"
    assert [mark.url for mark in document.marks if mark.url] == [
        "https://example.edu/a_(b)",
        "https://example.org",
        "a.pdf",
    ]


def test_markdown_with_no_hard_breaks_keeps_its_lines():
    document = read_text("## Education\nPh.D., Lakeside, 2019\nB.Sc., Northfield, 2014")
    assert document.text == "Education\nPh.D., Lakeside, 2019\nB.Sc., Northfield, 2014"


def test_a_list_squeezed_into_a_cell_gets_its_lines_back():
    document = read_text("| --- |\n| Awards * Early Career Award, 2021 * Thesis Prize, 2019 |\n")
    assert document.text == "Awards\n  • Early Career Award, 2021\n  • Thesis Prize, 2019\n"


def test_formatting_that_each_paragraph_would_open_again_is_refused():
    with pytest.raises(LimitError, match="never closes"):
        read_text("<html>" + "".join(f"<p><b id={number}>x</p>" for number in range(5000)))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<h1>Mira</h1><noscript><ol><li>Cold atoms</ol></noscript>", "Mira\n\n  1. Cold atoms"),
        ("<label>Mira</label> <label>Okafor</label>", "Mira Okafor"),
        ('<head><script src="a.js"/><title/></head><p>Mira', "Mira"),
        ("<script>$('<script/>'); var no;</script>Mira", "Mira"),
        (
            '<frameset><frame src="a"><noframes><body><h1>Mira</h1>Physicist</body></noframes></frameset>',
            "Mira\n\nPhysicist",
        ),
        ('mira<img alt="@">example<img alt="dot">edu <img alt="Portrait">', "mira@example.edu"),
        ('<img alt="dot"> Write: <img alt="mira@example.edu">', "Write: mira@example.edu"),
        ('<p>Elm College<span style="float: right">2019</span></p>Reader', "Elm College\t\t2019\n\nReader"),
        ('<span class="pull-right">2019</span>Elm College', "2019\t\tElm College"),
        ('Elm College<span class="date">2019</span> (<span class="year">2020</span>)', "Elm College 2019 (2020)"),
        ('<span style="float:left">M</span>ira', "Mira"),
    ],
)
def test_what_a_browser_without_scripts_shows(markup, text):
    assert read_text(f"<html>{markup}").text == text


def test_a_saved_page_says_where_it_came_from():
    assert (
        read_text("<!DOCTYPE html>\n<!-- saved from url=(0018)https://a.example/ -->\n<p>Mira").url
        == "https://a.example/"
    )


def test_a_title_that_the_page_does_not_show_can_be_quoted():
    document = read_text("<html><title>Mira Okafor</title><p>I study bees.")
    (evidence,) = document.quote(document.title)
    assert (document.text, document.original[evidence.start : evidence.end]) == ("I study bees.", "Mira Okafor")


@pytest.mark.parametrize(
    ("matter", "title", "shown"),
    [
        (
            '---\nlayout: about\ntitle: "Mira Okafor"\nsubtitle: Reader, Elm College # so far\n---',
            "Mira Okafor",
            "Reader, Elm College\n\n",
        ),
        ("---\n# Mine\ntitle: about\nname: Mira Okafor\n---", "Mira Okafor", ""),
        (
            "---\norganizations:\n  - name: Elm College\n    url: https://a.example\nsocial:\n  - icon: x\n---",
            None,
            "Elm College\n\n",
        ),
        ('+++\ntitle = "Mira Okafor"\n+++', "Mira Okafor", ""),
    ],
)
def test_front_matter_gives_the_name_and_what_a_theme_prints(matter, title, shown):
    document = read_text(f"{matter}\nI study bees.")
    assert (document.title, document.text) == (title, f"{shown}I study bees.")


@pytest.mark.parametrize(
    "hidden",
    ["<!--\n1. Withdrawn\n-->", "{% comment %}Withdrawn{% endcomment %}", "[//]: # (Withdrawn)", "<style>p {}</style>"],
)
def test_comments_in_markdown_are_not_read(hidden):
    assert (
        read_text(f"# Papers{{% include x %}}\n1. Cold atoms\n{hidden}\n2. Bees").text
        == "Papers\n  1. Cold atoms\n  2. Bees"
    )


@pytest.mark.parametrize("attribute", ["a{}=1", 'a{}=">"'])
def test_a_tag_with_absurdly_many_attributes_is_refused(attribute):
    with pytest.raises(LimitError, match="attributes"):
        read_text("<html><p " + " ".join(map(attribute.format, range(30_000))) + ">Mira")


@pytest.mark.parametrize(("paragraph", "cause"), [("<p>a</p>", "tags"), (f"<p>{'word ' * 10}</p>", "characters")])
def test_far_too_much_html_is_refused_before_it_is_parsed(paragraph, cause, monkeypatch):
    monkeypatch.delattr("extractor.read.html.LexborHTMLParser")
    with pytest.raises(LimitError, match=cause):
        read_text("<html>" + paragraph * (6_000_000 // len(paragraph)), max_chars=10_000)


def test_what_is_not_shown_does_not_count_towards_the_limit():
    assert (
        read_text(f"<html><select>{'<option>A long name</option>' * 20_000}</select>Mira", max_chars=10).text == "Mira"
    )
