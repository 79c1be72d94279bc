"""DOCX and ODT."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import InputError, LimitError
from extractor.read.content import read_bytes

RELATIONS = """<Relationships>
<Relationship Id="link" Type="x/hyperlink" Target="mailto:mira@example.edu"/>
<Relationship Id="first" Type="x/header" Target="header1.xml"/>
<Relationship Id="later" Type="x/header" Target="header2.xml"/></Relationships>"""
STYLES = """<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="Mine"><w:basedOn w:val="Titre1"/></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/><w:rPr><w:i/></w:rPr></w:style></w:styles>"""
NUMBERING = """<w:numbering><w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/></w:lvl>
<w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>"""


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*runs, properties=""):
    content = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def field(instruction, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def item(text, level=0):
    return p(text, properties=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


@pytest.fixture(scope="session")
def docx(zipped):
    return lambda *body, prologue="": zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"{prologue}<w:document><w:body>{''.join(body)}</w:body></w:document>",
            "word/_rels/document.xml.rels": RELATIONS,
            "word/styles.xml": STYLES,
            "word/numbering.xml": NUMBERING,
            "word/header1.xml": f"<w:hdr>{p('Mira Okafor')}</w:hdr>",
            "word/header2.xml": f"<w:hdr>{p('Okafor ', field('PAGE', '2'))}</w:hdr>",
            "docProps/core.xml": "<cp:coreProperties><dc:title>CV of Mira</dc:title></cp:coreProperties>",
        }
    )


def test_paragraphs_lists_and_tables(docx, marked):
    document = read_bytes(
        docx(
            p("Education", properties='<w:pStyle w:val="Mine"/>'),
            p(run("Ph", "<w:b/>"), run(".D.", "<w:b/>"), ", Lakeside", "<w:r><w:tab/><w:tab/></w:r>", "2019"),
            p("B.Sc.", "<w:r><w:br/></w:r>", run("Northfield", '<w:rStyle w:val="Loop"/><w:b w:val="0"/>')),
            p(),
            *(item("Cold atoms"), item("Prize", 1), item("Warm rooms")),
            f"<w:tbl><w:tr><w:tc>{p('2020')}</w:tc><w:tc>{p('Lecturer')}{p('Elm College')}</w:tc></w:tr></w:tbl>",
        )
    )
    assert document.text == (
        "Education\n\nPh.D., Lakeside\t\t2019\nB.Sc.\nNorthfield\n\n"
        "  3. Cold atoms\n    • Prize\n  4. Warm rooms\n2020\t\tLecturer\nElm College"
    )
    assert [marked(document, kind) for kind in ("heading", "bold", "italic")] == [
        ["Education"],
        ["Ph.D."],
        ["Northfield"],
    ]
    assert (document.format, document.title) == ("docx", "CV of Mira")
    assert document.quote("CV of Mira")[0].text == "CV of Mira"


def test_tracked_changes_count_as_accepted(docx):
    document = read_bytes(
        docx(
            p(
                "<w:del><w:r><w:delText>Assistant</w:delText></w:r></w:del>",
                f"<w:ins>{run('Associate')}</w:ins>",
                properties="<w:rPr><w:del/></w:rPr>",
            ),
            p(" Professor", run(" (hidden)", "<w:vanish/>"), f"<w:moveFrom>{run(' at Elm')}</w:moveFrom>"),
            f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p('Lecturer')}</w:tc></w:tr></w:tbl>",
            p(f"<w:moveTo>{run('at Elm')}</w:moveTo>"),
        )
    )
    assert document.text == "Associate Professor\nat Elm"


def test_headers_text_boxes_and_links(docx, marked):
    box = f"<w:txbxContent>{p('Northfield University')}</w:txbxContent>"
    document = read_bytes(
        docx(
            p(
                f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
                "</mc:AlternateContent></w:r>"
            ),
            p(
                f'<w:hyperlink r:id="link">{run("Write")}</w:hyperlink>',
                " ",
                field(' HYPERLINK "https://a.example" ', "Site"),
            ),
            '<w:sectPr><w:headerReference w:type="default" r:id="later"/>'
            '<w:headerReference w:type="first" r:id="first"/><w:titlePg/></w:sectPr>',
        )
    )
    assert document.text == "Mira Okafor\n\nNorthfield University\n\nWrite Site\n\nOkafor"
    assert [mark.url for mark in document.marks if mark.url] == ["mailto:mira@example.edu", "https://a.example"]
    assert (marked(document, "link"), marked(document, "footer")) == (["Write", "Site"], ["Okafor"])


ODT = """<office:document-content><office:automatic-styles>
<style:style style:name="B"><style:text-properties fo:font-weight="bold"/></style:style>
<text:list-style style:name="L"><text:list-level-style-number text:level="1"/></text:list-style>
</office:automatic-styles><office:body><office:text>
<text:tracked-changes><text:deletion><text:p>Lecturer</text:p></text:deletion></text:tracked-changes>
<text:h text:outline-level="2">Education</text:h>
<text:p><text:span text:style-name="B">Ph.D.</text:span><text:s/>Lakeside<text:tab/>2019<office:annotation>
<text:p>Check</text:p></office:annotation><draw:frame><draw:text-box>
<text:p>Boxed</text:p></draw:text-box></draw:frame></text:p>
<text:list text:style-name="L">
<text:list-item><text:p><text:a xlink:href="https://a.example">Cold atoms</text:a></text:p>
</text:list-item><text:list-item><text:p>Warm rooms</text:p></text:list-item></text:list>
<table:table><table:table-row><table:table-cell><text:p>2020</text:p></table:table-cell>
<table:table-cell><text:p>Reader</text:p></table:table-cell></table:table-row></table:table>
</office:text></office:body></office:document-content>"""
ODT_STYLES = "<s><style:master-page><style:header><text:p>Mira Okafor</text:p></style:header></style:master-page></s>"
ODT_TYPE = "application/vnd.oasis.opendocument.text"


def test_odt(zipped, marked):
    document = read_bytes(zipped({"mimetype": ODT_TYPE, "content.xml": ODT, "styles.xml": ODT_STYLES}))
    assert document.text == (
        "Mira Okafor\n\nEducation\n\nBoxed\nPh.D. Lakeside\t\t2019\n  1. Cold atoms\n  2. Warm rooms\n2020\t\tReader"
    )
    assert [marked(document, kind) for kind in ("heading", "bold", "link")] == [
        ["Education"],
        ["Ph.D."],
        ["Cold atoms"],
    ]


def test_no_entity_is_followed(docx, tmp_path):
    (tmp_path / "private").write_text("private")
    prologue = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    with pytest.raises(InputError, match="document type declaration"):
        read_bytes(docx(p("&e;"), prologue=prologue))


def test_limits(docx):
    with pytest.raises(LimitError, match="10,000 bytes"):
        read_bytes(docx(p("x" * 20_000)), max_bytes=10_000)
    with pytest.raises(LimitError, match="100 characters"):
        read_bytes(docx(p("x" * 200)), max_chars=100)
    with pytest.raises(LimitError, match="nested"):
        read_bytes(docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000))


def test_what_is_no_whole_text_document_says_so(docx, zipped):
    with pytest.raises(InputError, match="cut off"):
        read_bytes(docx(p("Mira"))[:-30])
    with pytest.raises(InputError, match="PowerPoint"):
        read_bytes(zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}))


TAGS = (
    "p r t pPr rPr tbl tr tc hyperlink fldSimple txbxContent del sym br numPr h list list-item table-row note s a span"
)
ATTRIBUTES = [
    "",
    'fldCharType="begin"',
    'fldCharType="separate"',
    'val="-1"',
    'char="D800"',
    'c="99999999"',
    'id="link"',
]
TREES = st.recursive(
    st.sampled_from(["Mira", " ", "\t", item("x", 99), field("PAGE", "1"), "<w:fldChar/>"]),
    lambda inner: st.builds(
        lambda tag, attribute, content: f"<{tag} {attribute}>{''.join(content)}</{tag}>",
        st.sampled_from([*TAGS.split(), "fldChar"]),
        st.sampled_from(ATTRIBUTES),
        st.lists(inner, max_size=4),
    ),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TREES)
def test_any_tree_gives_marks_inside_the_text(docx, zipped, tree):
    for data in (docx(tree), zipped({"mimetype": ODT_TYPE, "content.xml": f"<d><body>{tree}</body></d>"})):
        document = read_bytes(data)
        assert all(0 <= mark.start <= mark.end <= len(document.text) for mark in document.marks)
