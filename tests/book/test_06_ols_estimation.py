import numpy as np
import pandas as pd
import pytest
from lxml import etree
from rendered import ROOT, SITE, assert_shown, page, text_of

CHAPTER = "06-ols-estimation"
FOOD = pd.read_csv(ROOT / "data/food.csv")[["income", "food_exp"]].to_numpy()
BLUE, DARKBLUE, RED = "#2774ae", "#003b5c", "#c8102e"


@pytest.mark.parametrize(
    "phrase",
    [
        "i = 83.42 + 10.21xi",
        "spend, on average, $10.21 more on food",
        "no income spends $83.42 a week",
        "1% more income goes with about 0.71% more spending",
        "= 83.4160 + 10.2096 × 20 = 287.61.",
        "We predict that it spends $287.61 a week",
        "give 287.62, because",
        "18,671.2684 1,828.7876 = 10.209643",
        "283.5735 − 10.209643 × 19.60475 = 83.4160",
        "Mean 283.5735 19.60475",
        "1 115.22 3.69 2 135.98 4.39 ⋮ ⋮ ⋮ 40 375.73 33.40",
        "The solid line has SSE = 304,505",
        "= 347,083. You could try",
        "lowest income in the sample is $369 a week",
        "0.00 -223.025 0.25 -50.816 0.50 -6.324 0.75 67.879 1.00 212.044",
        "Intercept 83.4160 43.4102 1.922 0.0622",
        "income 10.2096 2.0933 4.877 1.95e-05",
        "Residual standard error: 89.52 Degrees of freedom: 38",
        "R-squared: 0.3850, adjusted: 0.3688",
        "F(1, 38): 23.79 p-value of F: 1.946e-05",
        "Intercept -0.904852 educ 0.541359",
        "no schooling earns −$0.90 an hour",
        "= −0.9049 + 0.5414 × 8 = 3.43",
        "4 × 0.5414 = 2.17",
        "Intercept 26.812214 shareA 0.463827",
        "on average, 0.464 percentage points more of the vote",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_sections_and_figures_keep_their_numbers():
    sections = ["least-squares", "deriving", "food-example", "ols-in-python", "recap"]
    for number, label in enumerate(sections, 1):
        assert page(CHAPTER).get_element_by_id(f"sec-{label}").get("data-number") == f"6.{number}"
    for number, label in enumerate(["which-line", "residuals", "food-scatter", "food-fit"], 1):
        caption = page(CHAPTER).get_element_by_id(f"fig-{label}").find(".//figcaption")
        assert text_of(caption).startswith(f"Figure6.{number}:")
    assert "83.42+10.21x" in text_of(caption)


class Figure:
    """A figure's SVG, read back into the units of the data that its dark points should show."""

    def __init__(self, label, data):
        source = page(CHAPTER).get_element_by_id(label).find(".//img").get("src")
        self.svg = etree.parse(SITE / "chapters" / source)
        drawn = self._marks(DARKBLUE)
        self.scales = [np.polyfit(drawn[:, axis], data[:, axis], 1) for axis in (0, 1)]
        np.testing.assert_allclose(self.points(DARKBLUE), data, atol=0.05)

    def _shapes(self, tag, style):
        return [e for e in self.svg.iter(f"{{*}}{tag}") if style in e.get("style", "")]

    def _vertices(self, path):
        words = path.get("d").translate(str.maketrans("MLCz", "    ")).split()
        return np.array(words, dtype=float).reshape(-1, 2)

    def _marks(self, colour):
        style = f"fill: {colour}"
        marks = [(e.get("x"), e.get("y")) for e in self._shapes("use", style)]
        for corners in map(self._vertices, self._shapes("path", style)):
            marks.append((corners.min(axis=0) + corners.max(axis=0)) / 2)
        return np.array(marks, dtype=float)

    def _in_units(self, drawn):
        return np.column_stack([np.polyval(self.scales[axis], drawn[:, axis]) for axis in (0, 1)])

    def points(self, colour):
        return self._in_units(self._marks(colour))

    def lines(self, colour):
        paths = [e for e in self._shapes("path", f"stroke: {colour}") if e.get("clip-path")]
        return [self._in_units(self._vertices(path)) for path in paths]

    def assert_line(self, colour, intercept, slope):
        ((x, y),) = (line.T for line in self.lines(colour))
        np.testing.assert_allclose(y, intercept + slope * x, atol=0.1 if slope > 1 else 0.005)


def test_figure_1_draws_the_ols_line_and_its_rival():
    figure = Figure("fig-which-line", FOOD)
    figure.assert_line(BLUE, 83.416002, 10.209643)
    figure.assert_line(RED, 150, 6)


def test_figure_2_joins_each_point_to_the_line():
    points = np.array([(2, 4.2), (4, 3.4), (6, 7.3), (8, 6.8)])
    figure = Figure("fig-residuals", points)
    figure.assert_line(BLUE, 1.2, 0.8)
    expected = [[(x, y), (x, 1.2 + 0.8 * x)] for x, y in points]
    np.testing.assert_allclose(figure.lines(RED), expected, atol=0.005)


def test_figure_3_marks_the_point_of_the_means():
    marked = Figure("fig-food-scatter", FOOD).points(RED)
    np.testing.assert_allclose(marked, [(19.60475, 283.5735)], atol=0.05)


def test_figure_4_draws_the_fitted_line():
    Figure("fig-food-fit", FOOD).assert_line(BLUE, 83.416002, 10.209643)
