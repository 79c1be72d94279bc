import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import LimitError
from extractor.read.text import read_text

CV = r"""% Template by Jon Berg (jon@templates.example)
\documentclass[11pt]{article}
\usepackage[margin=1in]{geometry}
\titleformat{\section}{\bfseries\large}{}{0em}{}[\titlerule]
\newcommand{\me}{\textbf{L\o{}vik \AA}}
\newcommand{\entry}[3][]{\item #2 \hfill #3}
\begin{document}
\begin{center}{\Large\bf \AA sa L{\o}vik}\\ \href{mailto:asa@example.no}{Write to me}\end{center}
\section*{Employment}
\begin{itemize}
\entry{Ma\^{\i}tre de conf\'erences, Universit\'{e} d'\'Etang}{2020--present}
%\item Lecturer, Elm College
\iffalse \item Reader, Oak College \fi
\end{itemize}
\section{Publications}
\begin{enumerate}
\item \me, M\"uller J, Dvo\v{r}\'ak P, Gon\c calves F. ``Bees \& 50\% of
  wasps''. \emph{J Ecol}~3. \url{https://a.example/x%20y}
\end{enumerate}
\begin{comment} A withdrawn paper \end{comment}
\end{document}
Notes to self"""


def test_a_cv_reads_as_it_would_print(marked):
    document = read_text(CV)
    assert document.text == (
        "Åsa Løvik\nWrite to me\n\nEmployment\n\n  • Maître de conférences, Université d'Étang\t\t2020–present\n\n"
        "Publications\n\n  1. Løvik Å, Müller J, Dvořák P, Gonçalves F. “Bees & 50% of wasps”. J Ecol 3. "
        "https://a.example/x%20y"
    )
    assert marked(document, "heading") == ["Employment", "Publications"]
    assert (marked(document, "bold"), marked(document, "italic")) == (["Åsa Løvik", "Løvik Å"], ["J Ecol"])
    assert [mark.url for mark in document.marks if mark.url] == ["mailto:asa@example.no", "https://a.example/x%20y"]


def test_the_commands_of_classes_for_cvs():
    document = read_text(
        r"""\documentclass{moderncv}\moderncvstyle{casual}\name{Mira}{Okafor}\email{mira@example.edu}
        \begin{document}\makecvtitle\section{Education}
        \cventry{2015--2019}{Ph.D.}{Lakeside University}{Oslo}{}{Cold atoms}
        \job{Reader}{Elm College}\input{papers}\end{document}"""
    )
    assert document.text == (
        "Mira Okafor\nmira@example.edu\n\nEducation\n\n2015–2019\t\tPh.D., Lakeside University, Oslo\nCold atoms\n\n"
        "Reader\t\tElm College"
    )
    assert document.unread == ("papers",)


def test_a_page_that_quotes_latex_is_not_latex():
    assert read_text("Mira Okafor\nStart with \\documentclass{article}, 100% free.").format == "text"


@pytest.mark.parametrize("body", [r"\def\a{\a\a}\a", r"\def\a#1{\a{#1#1}}\a{x}", r"\def\a{word \a}\a"])
def test_a_macro_that_never_ends_is_refused(body):
    with pytest.raises(LimitError):
        read_text(r"\documentclass{article}" + body)


PIECES = r"\begin \end {document} {enumerate} { } [ ] \item \' \c \href"
PIECES += r" \def \newcommand \a #1 % \\ & x \section \name \cventry \let"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "  x", "\n", "\n\n", "\\"]), max_size=25))
def test_any_source_is_read_or_refused(pieces):
    try:
        document = read_text(r"\documentclass{article}" + "".join(pieces))
    except LimitError:
        return
    assert all(0 <= mark.start <= mark.end <= len(document.text) for mark in document.marks)
