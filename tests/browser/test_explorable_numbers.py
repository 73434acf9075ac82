"""Checks each explorable's numbers against statsmodels and scipy, and its charts against both."""

import itertools

import numpy as np
import pytest
from explorable_reader import FOOD, Reader, every_device, number, ols
from playwright.sync_api import expect
from scipy import stats

pytestmark = pytest.mark.browser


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
    x, y = reader.chart(1).runs("emphasis")[0].T
    assert y == pytest.approx(stats.norm.pdf(x), abs=1e-4)


@pytest.mark.parametrize("population", range(4))
def test_clt_bars_hold_exactly_the_shares_that_are_reported(visit, population):
    reader = Reader(visit, "clt")
    reader.choose("Population", population)
    chart = reader.chart(1)
    for size in range(int(reader.slider("Sample size").get_attribute("max")) + 1):
        reader.enter("Sample size", size)
        bars = np.array(chart.runs("fill"))
        left, right, height = bars[:, 0, 0], bars[:, 2, 0], bars[:, 1, 1]
        assert np.all(left[1:] >= right[:-1] - 1e-9)

        def share(low, high, left=left, right=right, height=height):
            return 100 * height @ (right.clip(low, high) - left.clip(low, high))

        below = share(-4, -1.96) + chart.overflow("below") / 50
        above = share(1.96, 5) + chart.overflow("above") / 50
        assert [below, above] == pytest.approx(
            [reader.result("Below"), reader.result("Above")], abs=1e-6
        )
        assert below + share(-1.96, 1.96) + above == pytest.approx(100)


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

    assert len(reader.chart(0).arrows()) == 0
    reader.slide("Intercept", "End")
    assert reader.chart(0).arrows()[:, 0] == pytest.approx(FOOD[:, 0])

    reader.press("Snap to OLS")
    assert reader.notice() == ""
    assert [reader.setting("Intercept"), reader.setting("Slope")] == list(best.params.round(2))
    assert reader.result("SSE of this line") == reader.result("Smallest") == round(best.ssr)

    reader.slide("Ringed point", "Home")
    reader.slide("Its spending", "End")
    reader.slide("Its income", "Home")
    pulled = ols(np.vstack([[0, 800], FOOD[1:]]))
    assert reader.setting("Slope") == round(pulled.params[1], 2)
    assert reader.result("Smallest") == round(pulled.ssr)
    expect(reader.box.locator(".notice")).to_be_visible()
    expect(reader.box.get_by_role("status")).to_contain_text("Data changed: 1 household moved")

    reader.press("Reset")
    assert reader.notice() == ""
    assert reader.result("SSE of this line") == start
    assert reader.chart(0).dots("point") == pytest.approx(FOOD)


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


def test_sampling_accounts_for_every_slope_and_point(visit):
    reader = Reader(visit, "sampling")
    sample, slopes = reader.chart(0), reader.chart(1)
    reader.press("Draw 1,000")
    for name, key in [("Sample size", "Home"), ("Error variance", "End"), ("Spread", "Home")]:
        reader.slide(name, key)
    bars = np.array(slopes.runs("fill"))
    assert [bars[..., 0].min(), bars[..., 0].max()] == pytest.approx([-5, 25])
    beyond = [slopes.overflow("below"), slopes.overflow("above")]
    assert min(beyond) > 0
    assert bars[:, 1, 1].sum() + sum(beyond) == pytest.approx(reader.result("Samples"))
    expect(reader.box.get_by_text("Off the chart", exact=True).last).to_be_visible()

    reader.slide("Spread", "End")
    reader.slide("Sample size", "End")
    hidden = []
    for _ in range(10):
        reader.press("Draw 1")
        hidden.append(len(sample.arrows()))
        assert len(sample.dots("point")) + hidden[-1] == 100
    assert any(hidden)


@pytest.mark.parametrize("kind, drawn", [("sampling", "3,025"), ("coverage", "3,050")])
def test_a_slider_says_when_it_cuts_the_samples(visit, kind, drawn):
    reader = Reader(visit, kind)
    reader.slide("Sample size", "End")
    assert reader.notice() == ""
    for _ in range(3):
        reader.press("Draw 1,000")
    for key in ("Home", "End"):
        reader.slide("Sample size", key)
        assert reader.notice() == f"Cut from {drawn} samples to 2,000 new ones."
    reader.press("Draw 1")
    assert reader.notice() == ""


def test_coverage_shows_whole_intervals_on_an_axis_that_the_level_does_not_move(visit):
    reader = Reader(visit, "coverage")
    chart = reader.chart(0)
    reader.slide("Sample size", "Home")
    axis = chart.axis("y")
    reader.choose("Confidence level", 3)
    assert chart.axis("y") == axis
    ((top, height),) = np.array(chart.attributes("svg", "y", "height"), float)
    pixels = axis(np.array(chart.runs("covers") + chart.runs("misses"))[..., 1])
    assert pixels.shape == (50, 2)
    assert top - 1e-6 <= pixels.min() < pixels.max() <= top + height + 1e-6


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
    assert reader.result("p-value") == (round(p, 4) or 0.0001)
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


@pytest.mark.parametrize("choice, df", list(enumerate([3, 10, 38])))
def test_power_gives_scipys_p_value_and_decision_at_every_t(visit, choice, df):
    sweep = """slider => {
        const rows = [], results = slider.closest(".live").querySelector(".results");
        for (slider.value = slider.min; rows.at(-1)?.[0] !== slider.max; slider.stepUp()) {
            slider.dispatchEvent(new Event("input"));
            const cells = [...results.querySelectorAll("dd")];
            rows.push([slider.value, ...cells.map(e => e.textContent)]);
        }
        return rows;
    }"""
    reader = Reader(visit, "power")
    reader.choose("Degrees of freedom", choice)
    for side, (index, level) in itertools.product((-1, 0, 1), enumerate([0.01, 0.05, 0.1])):
        reader.choose("Alternative", side + 1)
        reader.choose("Significance", index)
        t, critical, shown, decisions, *_ = zip(
            *reader.slider("Observed").evaluate(sweep), strict=True
        )
        t = np.array(t, float)
        p = stats.t.sf(side * t, df) if side else 2 * stats.t.sf(abs(t), df)
        assert list(shown) == [f"{one:.4f}".replace("0.0000", "< 0.0001") for one in p]
        assert list(decisions) == ["Reject" if one <= level else "Do not reject" for one in p]
        assert abs(number(critical[0])) == round(stats.t.isf(level / (1 if side else 2), df), 3)
        assert t.max() == -t.min() > abs(number(critical[0]))


def test_power_marks_a_curve_that_runs_off_the_axis(visit):
    reader = Reader(visit, "power")
    assert len(reader.chart(1).arrows()) == 0
    reader.choose("Degrees of freedom", 0)
    (arrow,) = reader.chart(1).arrows()
    assert arrow == pytest.approx([8, stats.nct.pdf(8, 3, 3)], abs=0.001)
