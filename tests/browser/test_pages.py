import pytest
from axe_playwright_python.sync_playwright import Axe
from fontTools.ttLib import TTFont
from playwright.sync_api import expect
from rendered import PROJECT, SITE

from bench.weight import LIMIT_KB, transferred
from econbook.source.project import page_of

pytestmark = pytest.mark.browser
PAGES = [page_of(name) for name in PROJECT.documents]
OLS = "chapters/06-ols-estimation.html"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"width": 360, "height": 740}


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(200)
    return page


def violations(page):
    found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]}).response
    return [(v["id"], node["html"][:120]) for v in found["violations"] for node in v["nodes"][:3]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_no_accessibility_violation(visit, path, scheme):
    page = unfold(visit(path, color_scheme=scheme))
    expect(page.locator(f"body.quarto-{scheme}")).to_be_attached()
    assert violations(page) == []


@pytest.mark.parametrize("path", PAGES)
def test_a_phone_does_not_scroll_sideways(visit, path):
    page = unfold(visit(path, viewport=PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_no_accessibility_violation_on_a_phone(visit):
    assert violations(unfold(visit(OLS, viewport=PHONE))) == []


@pytest.mark.parametrize("path", PAGES)
def test_the_small_fonts_hold_every_character(visit, path):
    page = unfold(visit(path))
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [url for url in loaded if "bootstrap-icons.woff" in url] == []
    fonts = [
        *SITE.glob("site_libs/*/econbook-fonts/*.woff2"),
        *SITE.glob("site_libs/*/*/KaTeX_Ma*"),
    ]
    known = {code for font in fonts for code in TTFont(font).getBestCmap()}
    page.add_style_tag(content=".katex { display: none !important }")
    text = page.inner_text("body")
    assert {letter for letter in text if ord(letter) not in known and not letter.isspace()} == set()


def test_maths_is_mathml_that_a_screen_reader_is_given(visit):
    page = visit(OLS)
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = [node["role"]["value"] for node in tree if not node["ignored"]]
    assert roles.count("MathMLMath") > 100
    assert "MathMLFraction" in roles


def test_the_switch_darkens_the_page_and_its_figures(visit):
    page = visit(OLS)
    figure = page.locator("#fig-which-line img")
    expect(figure).to_have_css("filter", "none")
    page.locator(".quarto-color-scheme-toggle").press("Enter")
    expect(figure).not_to_have_css("filter", "none")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 25, 29)")


def test_the_keyboard_reaches_the_text_the_menu_and_a_solution(visit):
    page = visit(OLS)
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the text")
    page.locator(".sidebar-item-toggle").first.press("Enter")
    expect(page.locator("#quarto-sidebar a[href*='01-introduction']")).to_be_hidden()
    page.locator(".worked-solution > summary").nth(1).press("Enter")
    expect(page.get_by_text("The sample mean is itself")).to_be_visible()


def test_chapter_6_is_light(browser):
    assert 100 < transferred(browser, SITE, OLS).total() <= LIMIT_KB
