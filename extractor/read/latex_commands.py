"""What LaTeX's own commands, and those of the usual classes for CVs, do to the text."""

from typing import NamedTuple


class Macro(NamedTuple):
    arguments: str  # "m" for each that must be there, "o" for each in brackets that may be
    body: str


def _all(names: str, arguments: str, body: str = "") -> dict[str, Macro]:
    return dict.fromkeys(names.split(), Macro(arguments, body))


# Bodies use the few commands that the reader knows itself: \bf, \it, \rm, \par, \item, \hfill and those with an @.
MACROS = {
    **_all("textbf", "m", r"{\bf #1}"),
    **_all("textit emph textsl", "m", r"{\it #1}"),
    **_all("bfseries", "", r"\bf"),
    **_all("itshape em slshape sl", "", r"\it"),
    **_all("normalfont", "", r"\rm"),
    **_all("textsc textrm textsf texttt textup textnormal text mathrm underline uline mbox hbox fbox", "m", "{#1}"),
    **_all("MakeUppercase uppercase textsuperscript textsubscript ensuremath nolinkurl", "m", "{#1}"),
    **_all("makebox framebox", "oom", "{#3}"),
    **_all("textcolor colorbox", "omm", "{#3}"),
    **_all("raisebox scalebox foreignlanguage hyperlink hypertarget", "mm", "{#2}"),
    **_all("parbox", "ooomm", "{#5}"),
    **_all("multicolumn multirow resizebox", "mmm", "{#3}"),
    **_all("enquote", "m", "“#1”"),
    **_all("footnote thanks", "om", " (#2)"),
    **_all("href", "omm", r"{\@link{#2}#3}"),
    **_all("url", "m", r"{\@link{#1}\@verbatim{#1}}"),
    **_all("doi", "m", r"doi:\@verbatim{#1}"),
    **_all("chapter section cvsection", "om", r"\par\@heading2 #2\par"),
    **_all("subsection subsubsection cvsubsection", "om", r"\par\@heading3 #2\par"),
    **_all("paragraph", "om", r"\par{\bf #2} "),
    **_all("centerline leftline rightline", "m", r"\newline #1\newline"),
    **_all("bibitem", "om", r"\item"),
    **_all("newblock nobreakspace space thinspace enspace", "", " "),
    **_all("quad qquad hfil dotfill tab", "", r"\hfill"),
    **_all("hspace", "m", " "),
    **_all("linebreak tabularnewline", "o", r"\newline"),
    **_all("smallskip medskip bigskip newpage clearpage", "", r"\par"),
    **_all("LaTeX", "", "LaTeX"),
    **_all("TeX", "", "TeX"),
    **_all("vspace label ref pageref color pagestyle thispagestyle phantom cline faIcon nocite index", "om"),
    **_all("includegraphics cite usepackage documentclass geometry hypersetup bibliographystyle setlist", "om"),
    **_all("pagenumbering setstretch linespread extracolsep urlstyle selectlanguage cmidrule", "om"),
    **_all("lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot fancyhf", "om"),
    **_all("setlength addtolength setcounter addtocounter fontsize rule markboth", "omm"),
    **_all("addcontentsline definecolor makecvfooter", "mmm"),
    **_all("titlerule printbibliography makecvheader", "o"),
    # moderncv and Awesome-CV
    **_all("cvitem cvline", "omm", r"\newline #2\hfill #3\newline"),
    **_all("cvlistitem", "om", r"\item #2"),
}

# The head of the page, which classes take before \begin{document} and print later.
HEAD = {
    **_all("author firstname familyname position title", "om", r"\@head{#2}"),
    **_all("email homepage phone mobile", "om", r"\@head{#2}"),
    **_all("orcid", "m", r"\@head{#1}"),
}
# What follows \begin{…} and is not text.
ENVIRONMENTS = {
    **dict.fromkeys(("tabular", "longtable", "array", "minipage", "supertabular", "multicols", "spacing"), "oom"),
    **dict.fromkeys(("tabularx", "tabular*", "tabulary", "list", "adjustwidth", "wrapfigure"), "omom"),
    **dict.fromkeys(("thebibliography", "otherlanguage", "hangparas"), "m"),
}
NUMBERED = frozenset(("enumerate", "etaremune", "thebibliography", "compactenum", "revnumerate"))
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvckdb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0323\u0331",
        strict=True,
    )
)
