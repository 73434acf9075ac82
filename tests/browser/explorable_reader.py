"""Works an explorable as a reader would, and reads what it shows."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from rendered import ROOT

PAGES = {
    "clt": "chapters/04-normal-sampling.html",
    "ols": "chapters/06-ols-estimation.html",
    "sampling": "chapters/07-ols-properties.html",
    "coverage": "chapters/09-confidence-intervals.html",
    "power": "chapters/10-hypothesis-testing.html",
}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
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

    def arrows(self):
        """Where each arrowhead points to on the chart's edge."""
        moves = self.attributes(".arrowhead", "transform")
        tips = [re.search(r"translate\((.*?)\)", move)[1].split(",") for (move,) in moves]
        return self.values(np.reshape(tips, (-1, 2)))

    def overflow(self, side):
        return sum(number(text) for (text,) in self.attributes(f".overflow.{side}", "textContent"))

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
            self.use(slider.locator(".."), position={"x": x, "y": 15})

    def enter(self, name, value):
        self.slider(name).fill(str(value))

    def notice(self):
        return self.box.locator(".notice").text_content()

    def drawn(self):
        """Every setting, mark and result."""
        parts = self.box.locator(".live").locator(".slider, .plot, .results, .notice")
        return parts.evaluate_all("all => all.map(e => e.innerHTML)")

    def swipe(self, start, end, last="touchEnd"):
        send = self.page.context.new_cdp_session(self.page).send
        for step, (x, y) in enumerate(np.linspace(start, end, 9).tolist()):
            kind = "touchMove" if step else "touchStart"
            send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        # A finger that lifts while moving flings, and Chromium spends the next tap to stop that.
        self.page.wait_for_timeout(150)
        send("Input.dispatchTouchEvent", {"type": last, "touchPoints": []})

    def drag(self, chart, start, end):
        start, end = chart.on_screen(start, end)
        if self.device == "mouse":
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
        else:
            self.page.touchscreen.tap(*start)
            self.box.locator(".grip:visible").wait_for()
            self.page.evaluate(PAINTED)
            self.swipe(start, end)


every_kind = pytest.mark.parametrize("kind", PAGES)
every_device = pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
every_pointer = pytest.mark.parametrize("device", ["mouse", "touch"])
