"""Each explorable's place in its page: on a phone, on paper, and without JavaScript."""

import gzip
import itertools
import re

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from explorable_reader import PAGES, PHONE, Reader, every_kind
from playwright.sync_api import expect
from rendered import SITE

pytestmark = pytest.mark.browser

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
TOP_BAR = 50
COLOURS = (
    r"\b(blue|red|gold|yellow|green|gr[ae]y|black|white|(dark|light|pale?|faint)(e?r|e?st)?)\b"
)


@every_kind
def test_without_javascript_the_figure_shows_and_nothing_asks_for_a_click(visit, kind):
    box = visit(PAGES[kind], java_script_enabled=False).locator(f'[kind="{kind}"]')
    box.scroll_into_view_if_needed()
    expect(box.get_by_role("img")).to_be_visible()
    expect(box.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    assert box.get_by_role("img").get_attribute("alt")
    assert not re.search(r"click|drag|slider|Figure|\{", box.inner_text(), re.IGNORECASE)
    assert len(gzip.compress(box.locator("script").text_content().encode())) < 5000


@every_kind
def test_runs_from_disk_and_starts_the_same_way_each_time(visit, browser, kind):
    served = Reader(visit, kind).box.locator(".results").text_content()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((SITE / PAGES[kind]).as_uri())
        expect(page.locator(".explorable .results")).to_have_text(served)
        expect(page.locator(".explorable img")).to_be_hidden()


@every_kind
@pytest.mark.parametrize("device, scheme", [("mouse", "light"), ("touch", "dark")])
def test_is_accessible_and_fits_the_screen(visit, kind, device, scheme):
    reader = Reader(visit, kind, device, color_scheme=scheme)
    reader.use(reader.box.get_by_text("Things to try"))
    options = {"runOnly": {"type": "tag", "values": WCAG}}
    found = Axe().run(reader.page, context=".explorable", options=options)
    assert found.violations_count == 0, found.generate_report()
    assert reader.box.evaluate("box => box.scrollWidth <= box.clientWidth")
    for control in reader.box.locator("input, button, summary").all():
        size = control.bounding_box()
        assert min(size["width"], size["height"]) >= 24
        assert size["x"] + size["width"] <= reader.page.viewport_size["width"]


@every_kind
def test_every_slider_is_sound_at_both_ends_and_results_are_announced(visit, kind):
    reader = Reader(visit, kind)
    for key, slider in itertools.product(["Home", "End"], reader.box.get_by_role("slider").all()):
        slider.press(key)
        assert not re.search("NaN|undefined|Infinity", reader.box.locator(".live").inner_html())
        assert not re.search(r"-\d", reader.box.locator(".live").text_content())
    first = reader.box.locator("dd").first.text_content()
    expect(reader.box.get_by_role("status")).to_contain_text(first)


@every_kind
def test_controls_charts_and_results_share_one_phone_screen(visit, kind):
    reader = Reader(visit, kind, "touch")
    parts = reader.box.locator(":is(.controls, .buttons, .chart, .results, .notice):visible")

    def height():
        first, last = parts.first.bounding_box(), parts.last.bounding_box()
        return last["y"] + last["height"] - first["y"]

    heights = [height()]
    for button in reader.box.get_by_role("button", name="Draw 1,000").all() * 2:
        button.click()
    for key, slider in itertools.product(["Home", "End"], reader.box.get_by_role("slider").all()):
        slider.press(key)
        heights.append(height())
    assert max(heights) <= PHONE["viewport"]["height"] - TOP_BAR


@every_kind
def test_words_name_no_colour_and_symbols_are_plain_html(visit, kind):
    box = Reader(visit, kind).box
    labels = box.locator("[alt], [aria-label]").evaluate_all(
        "all => all.map(e => e.alt ?? e.ariaLabel)"
    )
    assert not re.search(COLOURS, " ".join([box.text_content(), *labels]), re.IGNORECASE)
    expect(box.locator(".live math")).to_have_count(0)
    assert all(letters.isalpha() for letters in box.locator(".symbol i").all_text_contents())


def test_a_symbol_has_italic_letters_and_upright_digits(visit):
    box = Reader(visit, "sampling").box
    symbols = box.locator(".symbol").evaluate_all("all => all.map(e => e.innerHTML)")
    assert {"<i>N</i>", "<i>σ</i><sup>2</sup>", "<i>s</i><sub><i>x</i></sub>"} <= set(symbols)
    expect(box.locator(".symbol i").first).to_have_css("font-family", "KaTeX_Math, serif")


@every_kind
def test_paper_gets_the_static_figure(visit, kind):
    reader = Reader(visit, kind)
    page = reader.page
    # With the rest of the chapter gone, whatever is drawn in the PDF is the figure.
    reader.box.evaluate("box => document.body.replaceChildren(box)")

    def printed():
        sheets = list(pypdfium2.PdfDocument(page.pdf()))
        marks = sum(len(list(sheet.get_objects())) for sheet in sheets)
        return marks, "".join(sheet.get_textpage().get_text_range() for sheet in sheets)

    marks, text = printed()
    assert "Things to try" not in text
    reader.box.locator("img").evaluate("image => image.remove()")
    assert marks > printed()[0] + 20
