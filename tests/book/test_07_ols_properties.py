import numpy as np
import pytest
from monte_carlo import assert_mean, assert_moments
from rendered import assert_shown, page, variables

CHAPTER = "07-ols-properties"
# The food incomes, from R, and the error's standard deviation in the invented world.
MEAN_X, SUM_XX, SIGMA = 19.60475, 1828.7876, 90
SD_B2 = SIGMA / np.sqrt(SUM_XX)
SD_B1 = SD_B2 * np.sqrt(SUM_XX / 40 + MEAN_X**2)


@pytest.mark.parametrize(
    "phrase",
    [
        "got a slope of 10.21.",
        "sum of w: 0.0000, sum of wx: 1.0000, b2: 10.2096",
        "1,828.79 = 2.10",
        "higher by 1.81 percentage points",
        "1904.83",
        "Covariance −86.83",
        "= 3 + 11/14 = 3.79",
        "is 82.5 for the first and 202.5 for the second",
        "82.5/202.5 = 0.64",
        "formula: -2.2798, alone: -2.2798",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_simulated_estimates_are_least_squares_fits():
    v = variables(CHAPTER)
    slopes, intercepts = np.polyfit(v.x, v.y_sim.T, 1)
    np.testing.assert_allclose(v.b2_sim, slopes, atol=1e-8)
    np.testing.assert_allclose(v.b1_sim, intercepts, atol=1e-8)


def test_ols_is_unbiased_with_the_derived_variances():
    v = variables(CHAPTER)
    assert_moments(v.b1_sim, 80, variance=SD_B1**2)
    assert_moments(v.b2_sim, 10, variance=SD_B2**2)
    products = (v.b1_sim - 80) * (v.b2_sim - 10)
    assert_mean(products, -MEAN_X * SD_B2**2)


def test_table_of_moments_matches_the_matrix_formula():
    v = variables(CHAPTER)
    design = np.column_stack([np.ones(40), v.x])
    matrix = SIGMA**2 * np.linalg.inv(design.T @ design)
    np.testing.assert_allclose(v.moments["Formula"], [matrix[0, 0], matrix[1, 1], matrix[0, 1]])


@pytest.mark.parametrize(
    ("case", "mean", "copies"),
    [("Unrelated", 10, 1), ("Related", 14, 1), ("Related, ten times the data", 14, 10)],
)
def test_omitted_variable_bias(case, mean, copies):
    sd = np.hypot(SIGMA, 4 * 10) / np.sqrt(copies * SUM_XX)
    assert_moments(variables(CHAPTER).omitted[case], mean, variance=sd**2)


@pytest.mark.parametrize(
    ("case", "factor"),
    [
        ("Our world", 1),
        ("Errors twice as large", 2),
        ("Incomes half as spread out", 2),
        ("Four times the data", 0.5),
    ],
)
def test_what_drives_the_variance(case, factor):
    assert_moments(variables(CHAPTER).design_slopes[case], 10, variance=(factor * SD_B2) ** 2)


def test_rival_rules_are_unbiased_but_less_precise():
    v = variables(CHAPTER)
    assert_moments(v.ends_sim, 10, variance=(SIGMA * np.sqrt(2) / (33.40 - 3.69)) ** 2)
    poor, rich = np.sort(v.x).reshape(2, 20).mean(axis=1)
    assert_moments(v.halves_sim, 10, variance=(SIGMA * np.sqrt(2 / 20) / (rich - poor)) ** 2)
    assert v.b2_sim.std() < v.halves_sim.std() < v.ends_sim.std()


@pytest.mark.parametrize("copies", [1, 4, 40])
def test_skewness_fades_with_the_square_root_of_the_sample_size(copies):
    draws = variables(CHAPTER).standardised[f"N = {5 * copies}"]
    assert_moments(draws, 0, variance=1)
    # The errors have skewness 2; the five deviations have cubes 6750 and squares 550 in all.
    skewness = 2 * 6750 / 550**1.5 / np.sqrt(copies)
    assert_mean(draws**3, skewness)


def test_the_two_tails_move_together():
    v = variables(CHAPTER)
    first, second, third = v.above - v.below
    assert first > second > third > 0


def test_leaving_out_income_pushes_the_class_size_slope_down():
    v = variables(CHAPTER)
    assert v.d2 < 0 < v.both["avginc"]
    assert v.alone < v.both["str"] < 0


def test_numeric_self_check():
    answers = page(CHAPTER).xpath(".//*[contains(@class, 'correct')]/@data-value")
    assert answers == ["0.50"]  # 5 / sqrt(25 * 4)
