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
