import pytest
from hypothesis import given
from hypothesis import strategies as st
from input_files import FIXTURES, RIVER, docx, error_of, read, text_of, write, zipped

from readability.analysis import Analyzer


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("river-*")), ids=lambda path: path.name)
def test_one_text_from_real_producers(path):
    """All but Chromium's also hold a footnote and a block of code."""
    expected, found = (Analyzer("en").analyze([text]) for text in (RIVER, text_of(path)))
    assert found.words(0) == expected.words(0)
    assert found.sentence_lengths.tolist() == expected.sentence_lengths.tolist()


def test_a_web_page_gives_only_its_prose(tmp_path):
    page = """<html><head><title>Site</title><style>p {}</style></head><body class="has-sidebar">
    <header><p>Our site</p></header><nav>Home</nav><div class="cookie-banner">We use them.</div>
    <ul><li><a href="/a">About</a></li><li><a href="/b">Shop</a></li></ul>
    <div class="with-sidebar"><h1><a href="/">Otters</a></h1>
    <p>They <b>sw</b>im<sup><a href="#n">1</a></sup> in the
       <a href="/r">river</a> on the 4<sup>th</sup>&nbsp;day.<!-- note --><script>x()</script></p>
    <p hidden>Secret.</p><pre><code>swim()</code></pre>
    <ul><li>Fish<li>Frogs</ul>One<br>line<br><br>Next.
    <table><tr><td>Mass<td>9<tr><td>A cell may hold a passage.</table></div>
    <aside>See also</aside><footer>Imprint</footer>"""
    assert text_of(write(tmp_path / "a.html", page)).split("\n\n") == [
        *("Otters", "They swim in the river on the 4th day.", "Fish", "Frogs"),
        *("One\nline", "Next.", "A cell may hold a passage."),
    ]


def test_the_main_part_of_a_page_wins(tmp_path):
    page = "<p>Sign up!</p><h1>Otters</h1><article><p>They swim in the river.</p></article>"
    assert text_of(write(tmp_path / "a.html", page)) == "Otters\n\nThey swim in the river."


def test_a_page_in_the_encoding_that_it_declares(tmp_path):
    page = '<meta charset="iso-8859-1"><p>It’s a café.'.encode("cp1252")
    assert read(write(tmp_path / "a.html", page), encodings=())[0].text == "It’s a café."


def test_markdown(tmp_path):
    source = (
        "---\ntitle: Notes\n---\n# Otters\n\nThey *swim*[^1] in the\n[river](http://x.org)."
        " ![A map](m.png)\n\n```\ncode()\n```\n\n- [x] Fish\n- Frogs\n\n| a | b |\n|-|-|\n| 1 | 2 |"
        "\n\n[^1]: A note.\n"
    )
    expected = "Otters\n\nThey swim in the river.\n\nFish\n\nFrogs"
    assert text_of(write(tmp_path / "a.md", source.replace("\n", "\r\n"))) == expected


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_word_document_as_it_looks_on_the_page(tmp_path):
    box = f"<w:r><w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent></w:r>"
    body = f"""
    <w:p><w:pPr><w:pStyle w:val="Verzeichnis1"/></w:pPr>{run("Otters 3")}</w:p>
    <w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{run("A we")}{box}{run("ll")}
      <w:r><w:noBreakHyphen/></w:r><w:ins>{run("fed")}</w:ins><w:del>{run("known")}</w:del>
      <w:r><w:tab/><w:instrText>PAGE</w:instrText></w:r>{run("secret", "<w:vanish/>")}
      {run("otter.", '<w:vanish w:val="0"/>')}{run("2", '<w:vertAlign w:val="superscript"/>')}</w:p>
    <w:tbl><w:tr><w:tc><w:p>{run("Name")}</w:p></w:tc><w:tc><w:p>{run("It swims.")}</w:p></w:tc>
    </w:tr></w:tbl>"""
    styles = '<w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>'
    expected = "In a box.\n\nA well-fed otter.\n\nIt swims."
    assert text_of(docx(tmp_path / "a.docx", body, styles)) == expected


def test_a_document_that_is_all_short_cells_is_still_read(tmp_path):
    assert text_of(write(tmp_path / "a.html", "<table><td>I see a cat</table>")) == "I see a cat"


def test_entities_do_not_reach_other_files(tmp_path):
    other = write(tmp_path / "other.txt", "private")
    body = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    body += "<document><p><t>Hi &e;</t></p></document>"
    assert text_of(zipped(tmp_path / "a.docx", {"word/document.xml": body})) == "Hi"


BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
    "b/p.opf": """<package><item id="1" href="z%201.html" media-type="application/xhtml+xml"/>
        <item id="2" href="a.html" media-type="application/xhtml+xml"/>
        <itemref idref="1"/><itemref idref="2"/></package>""",
    "b/z 1.html": '<?xml version="1.0"?><html><head><title/></head><body><p>Café.</p></body>',
    "b/a.html": '<p>Two<span epub:type="pagebreak" title="2"/> more.</p>',
}


def test_a_book_is_read_in_the_order_of_its_spine(tmp_path):
    assert text_of(zipped(tmp_path / "a.epub", BOOK)) == "Café.\n\nTwo more."


def test_locked_and_foreign_archives(tmp_path):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="b/a.html"/></e>'}
    assert "DRM" in error_of(zipped(tmp_path / "a.epub", BOOK | lock))
    parts = {"mimetype": "opendocument.text", "META-INF/manifest.xml": "<encryption-data/>"}
    assert "password" in error_of(zipped(tmp_path / "a.odt", parts))
    assert "Unpack it" in error_of(zipped(tmp_path / "a.zip", {"a.txt": "Hi."}))


@given(st.sampled_from(sorted(FIXTURES.glob("*-*"))), st.randoms(use_true_random=False))
def test_a_damaged_file_never_raises(tmp_path_factory, original, random):
    data = bytearray(original.read_bytes())
    for _ in range(5):
        data[random.randrange(len(data))] = random.randrange(256)
    assert len(read(write(tmp_path_factory.getbasetemp() / original.name, bytes(data)))) == 1
