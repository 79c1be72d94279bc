import io
import re

from selectolax.lexbor import LexborHTMLParser

from extractor import Profile, write_profiles


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_summary_reads_well(varga, written):
    summary = written(varga, "summary")
    assert summary.startswith("Inés Varga\nAssociate Professor, Université de Valmont\n")
    lines = {" ".join(line.split()) for line in summary.splitlines()}
    assert lines >= {
        "2018–2021 Postdoc · Northfield Observatory",
        "2018 PhD, Physics · Lakeside Institute; advised by Jon Berg, Ada Lindqvist",
        "2010 MD · Harbor Medical School (doubtful)",
        "Jon Berg (2); Li Wen (1)",
        "An entry was not read “A line that nobody could parse”",
    }


def test_the_summary_says_what_it_leaves_out(varga, written):
    varga.publications *= 20
    assert "and 30 more" in written(varga, "summary")


def test_a_page_cannot_command_the_terminal(hostile, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    terminal = Terminal()
    write_profiles(hostile, terminal, format="summary")
    plain, styles = re.subn(r"\x1b\[[\d;]*m", "", terminal.getvalue())
    assert styles
    assert plain.replace("\n", "").isprintable()
    assert "[bold]" in plain


def test_repr_is_short(varga, hostile):
    expected = "<Profile 'Inés Varga' source='pages/varga.txt' affiliations=2 degrees=2 publications=2>"
    assert repr(varga) == str(varga) == expected
    assert repr(hostile).isprintable()


def test_the_card_has_a_timeline_with_the_latest_first(varga):
    text = LexborHTMLParser(varga._repr_html_()).text(separator="|")
    assert re.search(r"2021–now\|.*Postdoc.*\|2018–2021\|.*PhD.*\|2018\|.*MD.*\|2010\|", text)
    assert "2 publications · 2 co-authors" in text
    assert "No owner named" in Profile()._repr_html_()


def test_the_card_keeps_markup_as_text(hostile):
    card = LexborHTMLParser(hostile._repr_html_())
    assert {node.tag for node in card.css("body *")} == {"div"}
    assert "<script>" in card.text()
