"""References, the phone, zoom, print and refused storage, in the detail that Chromium shows."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect
from rendered import PROJECT

from econbook.source.project import page_of

pytestmark = pytest.mark.browser
OLS, PROPERTIES = "chapters/06-ols-estimation.html", "chapters/07-ols-properties.html"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# A laptop at 200%.
ZOOMED = {"width": 640, "height": 330}
UNFOLD = "document.querySelectorAll('main details').forEach((d) => (d.open = true))"
UNMARKED = """[...document.querySelectorAll("main *:not(.katex *)")]
  .filter((one) => /auto|scroll/.test(getComputedStyle(one).overflowX))
  .filter((one) => one.scrollWidth > one.clientWidth + 1 && !one.matches(".more-right[tabindex]"))
  .map((one) => one.outerHTML.slice(0, 80))"""
WITHOUT_TARGET = """async () => {
  const links = [...document.querySelectorAll("main a.quarto-xref")];
  const missing = [];
  for (const { href, hash } of links.filter(({ hash }) => /^#(eq|fig|tbl)-/.test(hash))) {
    const targets = await Page.load(Page.beside(new URL(href), "targets.js"));
    if (!targets[hash.slice(1)]) missing.push(href);
  }
  return missing;
}"""


@pytest.mark.parametrize("document", PROJECT.documents)
def test_each_reference_has_a_preview_and_each_frame_shows_that_it_scrolls(visit, document):
    page = visit(page_of(document), **PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate(WITHOUT_TARGET) == []
    page.wait_for_function(f"{UNMARKED}.length === 0", timeout=5000)


def test_a_reference_shows_its_target_on_hover_and_on_focus(visit):
    page = visit(OLS)
    card = page.locator("#reference-card")
    page.locator("main a[href$='#fig-food-scatter']").first.hover()
    expect(card).to_contain_text("Figure\xa06.3:")
    expect(card).to_be_in_viewport(ratio=1)
    page.wait_for_function("document.querySelector('#reference-card img').naturalWidth")
    card.hover()
    page.wait_for_timeout(400)
    expect(card).to_be_visible()
    page.mouse.move(0, 0)
    expect(card).to_be_hidden()

    page.keyboard.press("Tab")
    page.locator("main a[href$='#tbl-food']").first.focus()
    expect(card.locator("table")).to_be_visible()
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()


def test_a_first_tap_previews_and_a_second_follows(visit):
    page = visit(PROPERTIES, **PHONE)
    link = page.locator("main a[href$='06-ols-estimation.html#eq-ols-slope']").first
    link.tap()
    expect(page.locator("#reference-card")).to_contain_text("(6.10)")
    expect(page.locator("#reference-card")).to_be_in_viewport(ratio=1)
    link.tap()
    expect(page.locator("#eq-ols-slope")).to_be_in_viewport()


def test_a_phone_has_contents_and_can_enlarge_a_figure(visit):
    page = visit(PROPERTIES, **PHONE)
    assert page.locator("#quarto-header").bounding_box()["height"] < 56
    expect(page.locator("details.contents")).to_be_in_viewport()
    page.get_by_role("button", name="Contents").tap()
    page.locator("dialog.contents").get_by_text("Exercises").tap()
    expect(page.locator("#exercises > h2")).to_be_in_viewport()
    page.locator("figure img").first.tap()
    assert page.locator("dialog.enlarged img").bounding_box()["width"] > 600
    page.locator("dialog.enlarged .close").tap()
    expect(page.locator("dialog.enlarged")).to_be_hidden()


def test_the_copy_button_covers_no_code_on_a_phone(visit):
    cell = visit(OLS, **PHONE).locator(".code-copy-outer-scaffold:visible").first
    button, line = (cell.locator(one).first.bounding_box() for one in ("button", "code > span"))
    assert button["y"] + button["height"] <= line["y"] + 1


def test_the_menu_fits_a_zoomed_window_and_gives_the_focus_back(visit):
    page = visit("chapters/12-functional-form.html", viewport=ZOOMED)
    page.locator(".quarto-btn-toggle").press("Enter")
    expect(page.locator(".sidebar-title > a")).to_be_focused()
    expect(page.locator(".quarto-color-scheme-toggle")).to_be_in_viewport()
    expect(page.locator("#quarto-sidebar")).to_be_in_viewport(ratio=0.99)
    for _ in range(24):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator("#quarto-sidebar")).to_be_hidden()
    expect(page.locator(".quarto-btn-toggle")).to_be_focused()


def test_a_chapter_prints_the_same_from_light_and_dark_with_no_controls(visit):
    light, dark = (
        pypdfium2.PdfDocument(visit(OLS, color_scheme=scheme).pdf()) for scheme in ("light", "dark")
    )
    text = "".join(sheet.get_textpage().get_text_range() for sheet in dark)
    assert re.findall("Skip to|Show the|Download this|Enlarge|Table of contents", text) == []
    assert "Four points by hand" in text
    assert len(light) == len(dark)
    for one, other in zip(light, dark, strict=True):
        assert one.render().to_pil().tobytes() == other.render().to_pil().tobytes()


def test_a_page_works_when_storage_is_refused(browser, address):
    refuse = (
        "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw 1 }})"
    )
    with browser.new_context(color_scheme="dark") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.add_init_script(refuse)
        page.goto(address + OLS)
        expect(page.locator("body")).to_have_css("background-color", "rgb(20, 25, 29)")
        page.click(".quarto-color-scheme-toggle")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert errors == []


def test_without_javascript_maths_figures_and_contents_show(visit):
    page = visit(OLS, java_script_enabled=False, color_scheme="dark")
    expect(page.locator("#eq-ols-slope .frac-line")).to_be_visible()
    expect(page.locator("#fig-which-line img")).to_have_css("filter", "none")
    expect(page.locator("#TOC").get_by_text("Recap")).to_be_visible()
