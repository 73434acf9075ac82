import numpy as np
import pytest
from monte_carlo import assert_mean
from rendered import assert_shown, page, text_of, variables

CHAPTER = "05-simple-regression"


@pytest.fixture(scope="module")
def v():
    return variables(CHAPTER)


@pytest.mark.parametrize(
    "phrase",
    [
        "100 + 8 × 20 = 260 dollars on average",
        "300 − 260 = 40 dollars",
        "0.8 × 2 + 0.2 × (−2) = 1.2",
        "0.5 × 4 + 1.2 − (−1.2) = 4.4",
        "college causes only 2.",
        "4 = 1.10 dollars an hour, when its effect is 0.50",
        "earn $2.67 an hour more than those with 12",
        "5.8 fewer years of experience",
        "Sum of squared residuals SSE SSR SSR",
        "Regression (explained) sum of squares SSR ESS SSE",
        "Total sum of squares SST TSS SST",
        "600 + 20 × 50 = 1,600",
        "1,450 − 1,600 = −150",
        ") = 0.067. A mean needs",
        "= 0.25.",
        "from $1.53 at 10 years to $4.24 at 16",
        "would give 4% of the workers a negative wage. None of the 198",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_numeric_check_pairs_each_number_with_its_feedback():
    options = {e.get("data-value"): e for e in page(CHAPTER).xpath(".//*[@data-value]")}
    assert "correct" in options["-30"].get("class").split()
    assert "Thatisitsresidual" in text_of(options["10"])
    assert "Checkthesign" in text_of(options["30"])


@pytest.mark.parametrize("row", ["Interceptβ1β0β0", "Slopeβ2β1β1", "Erroreiuiui", "SamplesizeNnn"])
def test_notation_table(row):
    assert row in text_of(page(CHAPTER).get_element_by_id("tbl-model-notation"))


def test_town_has_the_stated_mean_and_spread(v):
    assert_mean(v.near_20["y"], 260)
    assert_mean(v.town["e"] ** 2, 1600)


def test_figure_measures_errors_and_residuals_from_the_right_lines(v):
    errors, residuals = (g["y"] - g["line"] for _, g in v.both.groupby("panel", sort=False))
    np.testing.assert_allclose(errors, v.eight["e"])
    assert [residuals.sum(), residuals @ v.eight["x"]] == pytest.approx([0, 0], abs=1e-8)


@pytest.mark.parametrize(
    ("world", "school", "college"), [("lottery", 8, 10), ("choice", 6.8, 11.2), ("hidden", 9, 9)]
)
def test_mean_wages_in_each_economy(v, world, school, college):
    people = getattr(v, world)
    assert_mean(people["e"], 0)
    assert_mean(people["educ"] == 16, 0.5)
    assert_mean(people.loc[people["educ"] == 12, "wage"], school)
    assert_mean(people.loc[people["educ"] == 16, "wage"], college)


def test_each_panel_shows_the_failure_it_names(v):
    fine, mean, spread, runs = v.patterns.values()
    assert abs(np.corrcoef(v.grid, fine)[0, 1]) < 0.2
    assert np.corrcoef(v.grid, mean)[0, 1] > 0.7
    assert spread[50:].std() > 1.5 * spread[:50].std()
    assert np.corrcoef(runs[1:], runs[:-1])[0, 1] > 0.7
    assert abs(np.corrcoef(v.grid, runs)[0, 1]) < 0.2
