"""Works each explorable as a reader would, and checks its numbers against statsmodels and scipy."""

import gzip
import itertools
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from rendered import ROOT, SITE
from scipy import stats

pytestmark = pytest.mark.browser

PAGES = {
    "clt": "chapters/04-normal-sampling.html",
    "ols": "chapters/06-ols-estimation.html",
    "sampling": "chapters/07-ols-properties.html",
    "coverage": "chapters/09-confidence-intervals.html",
    "power": "chapters/10-hypothesis-testing.html",
}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
FOOD = pd.read_csv(ROOT / "data" / "food.csv")[["income", "food_exp"]].to_numpy()


def number(text):
    return float(re.search(r"-?[\d.]+", text.replace("−", "-").replace(",", ""))[0])


def ols(points):
    return sm.OLS(points[:, 1], sm.add_constant(points[:, 0])).fit()


class Chart:
    """Reads a chart against its own tick labels."""

    def __init__(self, svg):
        self.svg = svg

    def attributes(self, selector, *names):
        script = "(all, names) => all.map(e => names.map(n => e.getAttribute(n) ?? e[n]))"
        return self.svg.locator(selector).evaluate_all(script, names)

    def axis(self, name):
        """The function from a value to its pixel."""
        ticks = self.attributes(f".{name}-tick", "textContent", name)
        values, pixels = np.vectorize(number)(ticks).T
        return np.poly1d(np.polyfit(values, pixels, 1))

    def values(self, pixels):
        axes = [self.axis("x"), self.axis("y")]
        return (np.array(pixels, float) - [a[0] for a in axes]) / [a[1] for a in axes]

    def dots(self, style):
        return self.values(self.attributes(f"circle.{style}", "cx", "cy"))

    def runs(self, style):
        paths = "".join(d for (d,) in self.attributes(f"path.{style}", "d"))
        return [self.values([p.split(",") for p in run.split("L")]) for run in paths.split("M")[1:]]

    def on_screen(self, *points):
        self.svg.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
        box, across, down = self.svg.bounding_box(), self.axis("x"), self.axis("y")
        return [(box["x"] + across(x), box["y"] + down(y)) for x, y in points]


class Reader:
    """Someone at an explorable with only a mouse, a finger or a keyboard."""

    def __init__(self, visit, kind, device="mouse", **options):
        self.device = device
        self.page = visit(PAGES[kind], **(PHONE if device == "touch" else {}) | options)
        self.page.evaluate("document.fonts.ready")
        self.box = self.page.locator(f'.explorable[kind="{kind}"]')

    def chart(self, index):
        return Chart(self.box.locator(".plot").nth(index))

    def said(self, name):
        """A result, and the note under it."""
        term = self.page.locator("dt", has_text=name)
        return self.box.locator(".results > div", has=term).locator("dd").all_text_contents()

    def result(self, name, part=0):
        return number(self.said(name)[part])

    def slider(self, name):
        return self.box.locator(".slider", has_text=name).get_by_role("slider")

    def setting(self, name):
        return number(self.slider(name).get_attribute("aria-valuetext"))

    def use(self, control, **where):
        if self.device == "keyboard":
            control.press("Space")
        else:
            (control.tap if self.device == "touch" else control.click)(**where)

    def press(self, name):
        self.use(self.box.get_by_role("button", name=name, exact=True))

    def choose(self, group, index):
        self.use(self.box.get_by_role("group", name=group).get_by_role("radio").nth(index))

    def slide(self, name, key):
        """To the slider's "Home" or its "End"."""
        slider = self.slider(name)
        if self.device == "keyboard":
            slider.press(key)
        else:
            x = 3 if key == "Home" else slider.bounding_box()["width"] - 3
            self.use(slider, position={"x": x, "y": 15})

    def drag(self, chart, start, end):
        start, end = chart.on_screen(start, end)
        if self.device == "mouse":
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
            return
        send = self.page.context.new_cdp_session(self.page).send
        for step, (x, y) in enumerate(np.linspace(start, end, 6).tolist()):
            kind = "touchMove" if step else "touchStart"
            send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


every_kind = pytest.mark.parametrize("kind", PAGES)
every_device = pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
every_pointer = pytest.mark.parametrize("device", ["mouse", "touch"])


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


@every_device
def test_clt_matches_the_binomial_distribution(visit, device):
    reader = Reader(visit, "clt", device)
    reader.choose("Population", 3)
    reader.slide("Sample size", "End")
    before = reader.box.locator(".results").text_content()
    reader.press("Draw again")
    assert reader.box.locator(".results").text_content() != before

    total, samples = stats.binom(400, 0.05), 5000
    assert reader.result("Average") == pytest.approx(0.05, abs=0.001)
    for part in (0, 1):
        assert reader.result("Std. deviation", part) == pytest.approx(total.std() / 400, abs=0.001)
    low, high = total.mean() + np.array([-1.96, 1.96]) * total.std()
    for name, tail in [("Below", total.cdf(low)), ("Above", total.sf(high))]:
        assert reader.result(name) / 100 == pytest.approx(tail, abs=4 * np.sqrt(tail / samples))
    bars = reader.chart(1).runs("fill")
    assert sum(np.trapezoid(bar[:, 1], bar[:, 0]) for bar in bars) == pytest.approx(1)
    x, y = reader.chart(1).runs("emphasis")[0].T
    assert y == pytest.approx(stats.norm.pdf(x), abs=1e-4)


@every_device
def test_ols_scores_a_line_snaps_and_resets(visit, device):
    reader, best = Reader(visit, "ols", device), ols(FOOD)
    start = reader.result("SSE of this line")
    reader.slide("Intercept", "Home")
    reader.slide("Slope", "End")
    residuals = FOOD[:, 1] - 20 * FOOD[:, 0]
    assert reader.result("SSE of this line") == round(residuals @ residuals)
    assert reader.result("Sum of residuals") == pytest.approx(residuals.sum(), abs=0.051)
    assert [a[1] - b[1] for a, b in reader.chart(0).runs("residual")] == pytest.approx(residuals)

    reader.press("Snap to OLS")
    assert [reader.setting("Intercept"), reader.setting("Slope")] == list(best.params.round(2))
    assert reader.result("SSE of this line") == reader.result("Smallest") == round(best.ssr)

    reader.slide("Ringed point", "Home")
    reader.slide("Its spending", "End")
    reader.slide("Its income", "Home")
    pulled = ols(np.vstack([[0, 800], FOOD[1:]]))
    assert reader.setting("Slope") == round(pulled.params[1], 2)
    assert reader.result("Smallest") == round(pulled.ssr)

    reader.press("Reset")
    assert reader.result("SSE of this line") == start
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


def test_a_finger_on_an_empty_part_of_a_chart_scrolls_the_page(visit):
    reader = Reader(visit, "ols", "touch")
    chart = reader.chart(0)
    chart.on_screen()
    top = reader.page.evaluate("scrollY")
    reader.drag(chart, (8, 750), (8, 400))
    reader.page.wait_for_function(f"scrollY < {top}")
    assert chart.dots("point") == pytest.approx(FOOD)


@every_device
def test_sampling_matches_the_variance_formula(visit, device):
    reader = Reader(visit, "sampling", device)
    reader.slide("Sample size", "End")
    reader.slide("Error variance", "Home")
    reader.slide("Spread", "End")
    reader.press("Start again")
    points = reader.chart(0).dots("point")
    assert len(points) == 100
    assert points[:, 0].std(ddof=1) == pytest.approx(10)
    assert reader.result("Latest slope") == round(ols(points).params[1], 2)

    reader.press("Draw 1,000")
    sd = np.sqrt(1000 * ols(points).normalized_cov_params[1, 1])
    assert reader.result("Samples") == 1001
    assert sum(bar[1, 1] for bar in reader.chart(1).runs("fill")) == pytest.approx(1001)
    assert reader.result("Std. deviation", 1) == round(sd, 2)
    assert reader.result("Std. deviation") == pytest.approx(sd, rel=0.1)
    assert reader.result("Average slope") == pytest.approx(10, abs=4 * sd / np.sqrt(1000))


@every_device
def test_coverage_matches_the_t_distribution(visit, device):
    reader = Reader(visit, "coverage", device)
    reader.choose("Confidence level", 1)
    reader.slide("Sample size", "Home")
    covering, missing = (reader.chart(0).runs(style) for style in ("covers", "misses"))
    assert all(low[1] <= 10 <= high[1] for low, high in covering)
    assert not any(low[1] <= 10 <= high[1] for low, high in missing)
    assert reader.result("Misses") == len(missing) == 50 - len(covering)

    for _ in range(4):
        reader.press("Draw 1,000")
    for rule, critical in enumerate([stats.t.ppf(0.95, 3), stats.norm.ppf(0.95)]):
        reader.choose("Critical value", rule)
        exact = 1 - 2 * stats.t.sf(critical, 3)
        error = np.sqrt(exact * (1 - exact) / 4050)
        assert reader.result("Critical value") == round(critical, 3)
        assert reader.result("Coverage", 1) == round(100 * exact, 1)
        assert reader.result("Coverage") / 100 == pytest.approx(exact, abs=4 * error)


def assert_test_is_right(reader, side, level, df):
    """`side` is -1 or 1 for a one-sided test, and 0 for a two-sided one."""
    t, shift = reader.setting("Observed"), reader.setting("True")
    signs = [side] if side else [-1, 1]
    critical = stats.t.isf(level / len(signs), df)
    p = stats.t.sf(side * t, df) if side else 2 * stats.t.sf(abs(t), df)
    power = sum(stats.nct.sf(critical, df, sign * shift) for sign in signs)
    assert reader.result("Critical value") == round((side or 1) * critical, 3)
    assert reader.result("p-value") == pytest.approx(p, abs=1e-4)
    assert reader.said("Decision") == ["Reject" if p <= level else "Do not reject"]
    assert reader.result("Power") == round(power, 3)
    x, y = reader.chart(1).runs("curve")[0].T
    assert y == pytest.approx(stats.nct.pdf(x, df, shift), abs=0.002)


@every_device
def test_power_matches_the_noncentral_t_distribution(visit, device):
    reader = Reader(visit, "power", device)
    assert_test_is_right(reader, 0, 0.05, 38)
    reader.choose("Significance", 0)
    reader.choose("Degrees of freedom", 0)
    for end in (None, "Home", "End"):
        if end:
            reader.slide("Observed", end)
            reader.slide("True", end)
        for side in (-1, 0, 1):
            reader.choose("Alternative", side + 1)
            assert_test_is_right(reader, side, 0.01, 3)


@every_pointer
def test_power_handles_can_be_dragged(visit, device):
    reader = Reader(visit, "power", device)
    for index, name in enumerate(["Observed", "True"]):
        chart = reader.chart(index)
        reader.drag(chart, chart.dots("handle")[0], (-2.5, 0.4))
        assert reader.setting(name) == pytest.approx(-2.5, abs=0.1)
    assert_test_is_right(reader, 0, 0.05, 38)
