"""What a mouse and a finger do to an explorable. The touches are Chromium's own input."""

import numpy as np
import pytest
from explorable_reader import FOOD, PAINTED, Reader, every_kind, every_pointer, ols
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def centred(reader, part):
    """The part's box, once it has been brought to the middle of the screen."""
    part.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    reader.page.evaluate(PAINTED)
    return part.bounding_box()


def spot(reader, part, share=0.5):
    box = centred(reader, part)
    return np.array([box["x"] + share * box["width"], box["y"] + box["height"] / 2])


def thumb(reader, slider):
    share = slider.evaluate(
        "e => (12 + (e.clientWidth - 24) * (e.value - e.min) / (e.max - e.min)) / e.clientWidth"
    )
    return spot(reader, slider, share)


def assert_only_scrolls(reader, start, offset=(25, -120)):
    before, top = reader.drawn(), reader.page.evaluate("scrollY")
    reader.page.evaluate("window.rest = false; onscrollend = () => (rest = true); 0")
    reader.swipe(start, np.add(start, offset))
    reader.page.wait_for_function(f"rest && Math.abs(scrollY - {top}) > 50")
    assert reader.drawn() == before


@every_kind
def test_a_swipe_scrolls_and_changes_nothing_wherever_it_starts(visit, kind):
    reader = Reader(visit, kind, "touch")
    for slider in reader.box.get_by_role("slider").all():
        assert_only_scrolls(reader, thumb(reader, slider))
        assert_only_scrolls(reader, spot(reader, slider, 0.1), (-10, 120))
    for selector in ["circle.handle", "circle.point", "path.emphasis", "", "fieldset", "button"]:
        within = ".plot " if "." in selector else ""
        for part in reader.box.locator(within + selector or ".plot").all()[:2]:
            assert_only_scrolls(reader, spot(reader, part))


def test_a_tap_allows_one_drag_and_a_touch_elsewhere_withdraws_it(visit):
    reader = Reader(visit, "ols", "touch")
    chart, grip = reader.chart(0), reader.box.locator(".grip")
    expect(reader.box.get_by_text("tap it first")).to_be_visible()
    reader.page.touchscreen.tap(*chart.on_screen(FOOD[37])[0])
    expect(grip).to_be_visible()
    assert reader.notice() == ""
    assert_only_scrolls(reader, chart.on_screen((5, 700))[0])
    expect(grip).to_be_hidden()

    reader.drag(chart, FOOD[37], (35, 50))
    assert "1 household moved" in reader.notice()
    assert_only_scrolls(reader, chart.on_screen((35, 50))[0])


def test_a_finger_drags_a_slider_sideways_unless_the_browser_cancels(visit):
    reader = Reader(visit, "power", "touch")
    expect(reader.box.get_by_text("drag it sideways")).to_be_visible()
    start, before = thumb(reader, reader.slider("Observed")), reader.drawn()
    reader.swipe(start, (1, start[1] + 15), last="touchCancel")
    reader.page.evaluate(PAINTED)
    assert reader.drawn() == before
    reader.swipe(start, (1, start[1] + 15))
    expect(reader.slider("Observed")).to_have_value("-6")


def test_a_mouse_drags_a_slider_and_hands_it_to_the_keyboard(visit):
    reader = Reader(visit, "power")
    slider, mouse = reader.slider("Observed"), reader.page.mouse
    mouse.move(*thumb(reader, slider))
    mouse.down()
    mouse.move(*spot(reader, slider), steps=3)
    mouse.up()
    reader.page.keyboard.press("ArrowRight")
    assert reader.setting("Observed") == 0.05


def test_a_click_beside_a_household_rings_it_without_moving_it(visit):
    reader = Reader(visit, "ols")
    x, y = reader.chart(0).on_screen(FOOD[4])[0]
    reader.page.mouse.move(x - 5, y)
    reader.page.mouse.down()
    reader.page.mouse.move(x - 6, y)
    reader.page.mouse.up()
    assert reader.setting("Ringed point") == 5
    assert reader.chart(0).dots("point") == pytest.approx(FOOD)


@every_pointer
def test_ols_line_and_points_can_be_dragged(visit, device):
    reader = Reader(visit, "ols", device)
    chart = reader.chart(0)
    reader.drag(chart, chart.dots("handle")[0], (0, 100))
    reader.drag(chart, chart.dots("handle")[1], (40, 580))
    assert reader.setting("Intercept") == pytest.approx(100, abs=4)
    assert reader.setting("Slope") == pytest.approx(12, abs=0.2)

    reader.press("Snap to OLS")
    reader.drag(chart, FOOD[37], (35, 50))
    points = chart.dots("point")
    assert points[37] == pytest.approx([35, 50], rel=0.08)
    assert np.delete(points, 37, 0) == pytest.approx(np.delete(FOOD, 37, 0))
    assert reader.setting("Slope") == round(ols(points).params[1], 2)


def test_both_handles_stay_on_the_chart_and_apart(visit):
    reader = Reader(visit, "ols")
    chart = reader.chart(0)
    for intercept, slope in [(0, -20), (0, 0), (800, 20), (800, 0), (1, -1), (400, 20)]:
        reader.enter("Intercept", intercept)
        reader.enter("Slope", slope)
        first, last = chart.on_screen(*chart.dots("handle"))
        assert np.hypot(*np.subtract(first, last)) > 20

    reader.press("Snap to OLS")
    for household in (38, 39, 40):
        reader.enter("Ringed point", household)
        reader.enter("Its spending", 800)
    intercept, slope = ols(chart.dots("point")).params
    assert intercept < 0
    handle = chart.dots("handle")[0]
    assert handle == pytest.approx([-intercept / slope, 0], abs=1e-6)
    reader.drag(chart, handle, handle + np.array([0, 100]))
    assert reader.setting("Intercept") == pytest.approx(intercept + 100, abs=4)


@every_pointer
def test_power_handles_can_be_dragged(visit, device):
    reader = Reader(visit, "power", device)
    for index, name in enumerate(["Observed", "True"]):
        chart = reader.chart(index)
        reader.drag(chart, chart.dots("handle")[0], (-2.5, 0.4))
        assert reader.setting(name) == pytest.approx(-2.5, abs=0.1)
