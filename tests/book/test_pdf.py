import re

import pypdf
import pypdfium2
import pytest
from rendered import CHAPTERS, PDF, page, pdf_pages, pdf_text, squeeze, text_of

READER = pypdf.PdfReader(PDF)
MARGIN = 90  # points
HANGING = 4  # punctuation may hang this far into the margin


def structure(node):
    """Every element of the PDF's tree of tags."""
    node = node.get_object()
    if isinstance(node, list):
        for child in node:
            yield from structure(child)
    elif isinstance(node, dict):
        yield node
        if "/K" in node:
            yield from structure(node["/K"])


def test_paper_is_us_letter():
    assert {(page.mediabox.width, page.mediabox.height) for page in READER.pages} == {(612, 792)}


def test_nothing_lies_outside_the_margins():
    outside = set()
    for number, sheet in enumerate(pypdfium2.PdfDocument(PDF), 1):
        text = sheet.get_textpage()
        for index in range(text.count_rects()):
            left, _, right, _ = text.get_rect(index)
            if left < MARGIN - HANGING or right > 612 - MARGIN + HANGING:
                outside.add(number)
    assert outside == set()


def test_every_font_is_one_of_the_books_and_embedded():
    fonts = {}
    for sheet in READER.pages:
        for font in sheet["/Resources"].get("/Font", {}).values():
            descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
            fonts[font["/BaseFont"]] = "/FontFile2" in descriptor or "/FontFile3" in descriptor
    assert all(fonts.values())
    families = {re.sub(r".*\+|-.*", "", name) for name in fonts}
    assert families == {"STIXTwoText", "STIXTwoMath", "SourceSans3", "SourceCodePro"}


def test_bookmarks_name_every_chapter():
    marks = {squeeze(mark.title) for mark in READER.outline if not isinstance(mark, list)}
    assert {text_of(page(stem).find(".//h1")) for stem in CHAPTERS} <= marks


def test_tags_carry_each_figures_alt_text():
    tagged = {
        squeeze(n["/Alt"]) for n in structure(READER.root_object["/StructTreeRoot"]) if "/Alt" in n
    }
    on_site = {squeeze(alt) for stem in CHAPTERS for alt in page(stem).xpath(".//img/@alt")}
    assert on_site - tagged == set()


def test_no_link_leads_to_a_file():
    links = [a.get_object() for sheet in READER.pages for a in sheet.get("/Annots", [])]
    assert len(links) > 500
    addresses = [link["/A"]["/URI"] for link in links if "/URI" in link.get("/A", {})]
    assert [address for address in addresses if not address.startswith("https://")] == []


def test_paper_has_no_folded_code_and_no_talk_of_clicking():
    assert re.findall(r"(?i)\b(?:click|hover|drag)\b|Show the code", "".join(pdf_pages())) == []
    assert "geom_abline(intercept=150" not in pdf_text()


@pytest.mark.parametrize("stem", CHAPTERS)
def test_numbers_match_the_site(stem):
    main = page(stem)
    expected = [text_of(heading) for heading in main.xpath(".//section[@data-number]/*[1]")]
    expected += [text_of(title.getparent()) for title in main.find_class("theorem-title")]
    expected += [text_of(number) for number in main.find_class("equation-number")]
    for caption in main.iter("figcaption"):
        caption = re.match(r"(\w+\.\d+):(\D{0,8})", text_of(caption))
        expected.append(caption[1] + caption[2])
    assert [text for text in expected if text not in pdf_text()] == []
    references = main.xpath(
        ".//a[contains(@class, 'quarto-xref')][not(ancestor::*[@class='feedback'])]"
    )
    assert {text_of(link) for link in references if text_of(link) not in pdf_text()} == set()


@pytest.mark.parametrize("stem", CHAPTERS)
def test_every_solution_and_answer_is_at_the_back(stem):
    back = pdf_text()[pdf_text().index("AppendixFSolutionstoExercises") :]
    main = page(stem)
    labels = [text_of(title) for title in main.find_class("theorem-title")]
    labels += [text_of(check.find_class("box-label")[0]) for check in main.find_class("check")]
    assert [label for label in labels if label not in back] == []


def test_the_index_gives_the_page_that_defines_a_term():
    start = next(i for i, text in enumerate(pdf_pages()) if re.match(r"Index\s*\n", text))
    index = "\n".join(pdf_pages()[start:])
    number = int(re.search(r"normal equations, (\d+)", index)[1])
    assert "arethenormalequations" in squeeze(pdf_pages()[number - 1])
    terms = {text_of(term).lower() for stem in CHAPTERS for term in page(stem).xpath(".//p/strong")}
    assert [term for term in terms if term.removesuffix("s") not in squeeze(index).lower()] == []
    assert "dummyvariable,seeindicatorvariable" in squeeze(index)
    entry = re.search(
        r"Glossary.*?normalequations?[^.]*\..*?\(p\.(\d+)\)", pdf_text().rpartition("AppendixE")[2]
    )
    assert int(entry[1]) == number
