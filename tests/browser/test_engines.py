"""What must hold in Chromium, Firefox and WebKit alike."""

import base64
import io
import re

import numpy as np
import pypdfium2
import pytest
from engines import ENGINES, start
from PIL import Image
from rendered import SITE
from selenium.webdriver import ActionChains, Keys

pytestmark = pytest.mark.browser
OLS, PROPERTIES = "chapters/06-ols-estimation.html", "chapters/07-ols-properties.html"
ENLARGED = "display: inline-block; flex: none; padding: 8px; font-size: 40px"
PREDICTION = ".check:has([data-value='185.51'])"
# Selenium cannot print in WebKit, so there the page is given its styles for paper.
AS_PRINTED = """
  for (const link of document.querySelectorAll("link[media=screen]")) link.media = "not all";
  for (const sheet of document.styleSheets) for (const { media } of sheet.cssRules) {
    if (media?.mediaText === "print") media.mediaText = "all";
  }"""


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    with start(request.param) as engine:
        yield engine


def ink(engine, element):
    """Which pixels of the element, much enlarged, are inked."""
    engine.run("arguments[0].style.cssText = arguments[1]", element, ENLARGED)
    engine.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
    grey = np.asarray(Image.open(io.BytesIO(element.screenshot_as_png)).convert("L"), dtype=int)
    # WebKit's driver may leave a black line along an edge.
    return abs(grey - np.median(grey))[2:-2, 2:-2] > 60


def bands(inked):
    """The number of separate runs of ink, from top to bottom."""
    return len(re.findall("1+", "".join(str(int(row)) for row in inked.any(axis=1))))


def test_a_bar_stands_clear_of_its_letter(engine, address):
    engine.open(address + OLS)
    assert bands(ink(engine, engine.find("main [data-text^='(x\u0304,'] .katex-accent"))) == 2


def test_the_lines_of_a_derivation_stand_apart_and_line_up(engine, address):
    engine.open(address + OLS)
    derivation = engine.find("#the-slope .equation [data-text*='= ∑xᵢyᵢ − N']")
    signs = (
        "return [...arguments[0].querySelectorAll('.mrel')].map((s) => s.getBoundingClientRect())"
    )
    lefts, tops = zip(*((box["x"], box["y"]) for box in engine.run(signs, derivation)), strict=True)
    assert len(lefts) >= 3
    assert np.ptp(lefts) < 1
    assert np.diff(tops).min() > 25
    left, right = (
        derivation.find_element("css selector", f".col-align-{side}").rect for side in "rl"
    )
    assert left["x"] + left["width"] <= right["x"] + 1


def test_a_boxed_result_has_one_frame_and_the_same_size_everywhere(engine, address):
    engine.open(address + OLS)
    frame = engine.find("#eq-ols-slope .fbox")
    assert frame.rect["width"] == pytest.approx(200, rel=0.03)
    inked = ink(engine, engine.find("#eq-ols-slope .equation-frame"))
    # The long rules are the frame's top and bottom and the fraction's bar, and none is a block.
    ruled = inked.mean(axis=1, keepdims=True) > 0.7
    assert bands(ruled) == 3
    assert ruled.sum() < 14


def test_a_formula_copies_as_text(engine, address):
    engine.open(address + OLS)
    box = engine.run("return document.body.appendChild(document.createElement('textarea'))")
    engine.run("getSelection().selectAllChildren(arguments[0])", engine.find("#eq-ols-slope"))
    ActionChains(engine.driver).key_down(Keys.CONTROL).send_keys("c").key_up(Keys.CONTROL).perform()
    box.send_keys(Keys.CONTROL, "v")
    assert " ".join(engine.until("arguments[0].value", box).split()) == (
        "b₂ = (∑(xᵢ − x\u0304)(yᵢ − y\u0304))/(∑(xᵢ − x\u0304)²) (6.10)"
    )


def test_a_self_check_marks_and_remembers(engine, address):
    engine.open(address + OLS)
    for typed, verdict in [("185.51%", "Not quite"), ("$185.51", "Correct")]:
        entry = engine.find(f"{PREDICTION} input")
        entry.clear()
        entry.send_keys(typed, Keys.ENTER)
        assert verdict in engine.text(f"{PREDICTION} [role=status]")
    engine.open(address + OLS)
    assert "Correct" in engine.text(f"{PREDICTION} [role=status]")


def test_a_tap_previews_a_reference_on_a_phone(engine, address):
    engine.open(address + PROPERTIES, 360, 740)
    assert engine.run("return document.documentElement.scrollWidth <= innerWidth")
    engine.touch(engine.find("main a[href$='#eq-ols-slope']"))
    engine.until("document.querySelector('#reference-card .frac-line')?.offsetWidth")
    assert "(6.10)" in engine.text("#reference-card")


def test_a_swipe_changes_no_explorable(engine, address):
    engine.open(address + OLS, 360, 740)
    before = engine.text(".explorable .results")
    assert "304,505" in before
    for part in ("circle.point", "circle.handle", ".track"):
        engine.touch(engine.find(f".explorable {part}"), down=-80)
        assert engine.text(".explorable .results") == before


def test_a_chapter_prints_black_on_white_from_dark_mode(engine, address):
    engine.open(address + OLS).find(".quarto-color-scheme-toggle").click()
    engine.open(address + OLS)
    colour = "getComputedStyle(document.querySelector('#eq-ols-slope .katex')).color"
    engine.until(f"{colour} === 'rgb(227, 232, 236)'")
    if engine.name == "webkit":
        engine.run(AS_PRINTED)
        engine.until(f"{colour} === 'rgb(28, 36, 41)'")
        text = engine.text("body")
    else:
        sheets = pypdfium2.PdfDocument(base64.b64decode(engine.driver.print_page()))
        text = "".join(sheet.get_textpage().get_text_range() for sheet in sheets)
        grey = np.asarray(sheets[3].render(scale=2).to_pil().convert("L"))
        assert (np.median(grey), (grey < 80).mean() > 0.005) == (255, True)
    engine.run("localStorage.clear()")
    assert "The least squares principle" in text
    assert re.findall("Skip to|Show the|Download this|Table of contents", text) == []


def test_opened_from_disk_the_site_works_in_full(engine):
    engine.open((SITE / PROPERTIES).as_uri())
    assert engine.find("#TOC a").is_displayed()
    assert engine.find(".sidebar-title > a").get_attribute("href") == (SITE / "index.html").as_uri()
    ActionChains(engine.driver).move_to_element(
        engine.find("main a[href$='#eq-ols-slope']")
    ).perform()
    engine.until("document.querySelector('#reference-card .frac-line')?.offsetWidth")
    engine.find(".exercise:last-of-type")
    engine.until("document.querySelector('#TOC .active').textContent === 'Exercises'")

    for mode in ("dark", "light"):
        engine.find(".quarto-color-scheme-toggle").click()
        engine.open((SITE / PROPERTIES).as_uri()).find(f"body.quarto-{mode}")

    engine.find(".search-button").click()
    engine.find(".search input").send_keys("p value")
    engine.until("document.querySelector('.search [role=status]').textContent.includes('results')")
    engine.find(".search ol a").click()
    engine.until("document.readyState === 'complete' && location.hash === '#term-p-value'")
    top = "document.querySelector(':target').getBoundingClientRect().top"
    engine.until(f"{top} > 0 && {top} < innerHeight")
