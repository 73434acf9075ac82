import numpy as np
import pytest
from monte_carlo import assert_mean, spread
from rendered import assert_shown, page, variables

CHAPTER = "08-variance-prediction"
# The food incomes, from R, and the error's standard deviation in the invented world.
MEAN_X, SUM_XX, SIGMA = 19.60475, 1828.7876, 90


@pytest.mark.parametrize(
    "phrase",
    [
        "304,505.176 38 = 8,013.2941",
        "8,013.2941 = 89.5170",
        "1,884.4423 = 43.4102",
        "4.3818 = 2.0933",
        "Intercept 43.410163 income 2.093264",
        "−19.60475 × 4.381752 = −85.9032",
        "income -85.903157 4.381752",
        "201.0169 = 14.1780",
        "8,013.2941 + 201.0169 = 90.6328",
        "se of the mean: 14.1780 se of the forecast: 90.6328",
        "robust standard error is 1.8091, against the usual 2.0933",
        "income 10.209643 2.093264 1.809077",
        "The slope is −2.2798, with a robust standard error of 0.5195",
        "str -2.279808 0.479826 0.519489",
        "the residuals are 1.0, −1.5, 1.0, −1.5, 1.0",
        "the robust standard error is 0.46",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_hand_calculations_match_r():
    v = variables(CHAPTER)
    assert v.sigma2_hat == pytest.approx(8013.2941, abs=5e-5)
    assert v.cov_b1_b2 == pytest.approx(-85.903157, abs=1e-6)
    variances = [v.var_b1, v.var_b2, v.robust_var, v.var_mean, v.var_forecast]
    expected = [43.410163, 2.093264, 1.809077, 14.178042, 90.632836]
    assert np.sqrt(variances) == pytest.approx(expected, abs=1e-6)


def test_sse_is_a_scaled_chi_square_with_38_degrees_of_freedom():
    scaled = variables(CHAPTER).sse_sim / SIGMA**2
    assert_mean(scaled, 38)
    assert_mean((scaled - 38) ** 2, 2 * 38)


def test_standard_errors_track_the_spread_of_the_slope():
    v = variables(CHAPTER)
    assert_mean(v.se_sim**2, SIGMA**2 / SUM_XX)
    assert_mean((v.b2_sim - 10) ** 2, SIGMA**2 / SUM_XX)


def test_predictions_and_forecast_errors_have_the_derived_variances():
    v = variables(CHAPTER)
    of_the_mean = SIGMA**2 * (1 / 40 + (20 - MEAN_X) ** 2 / SUM_XX)
    assert_mean(v.predicted_sim, 280)
    assert_mean((v.predicted_sim - 280) ** 2, of_the_mean)
    assert_mean(v.forecast_errors, 0)
    assert_mean(v.forecast_errors**2, SIGMA**2 + of_the_mean)


def exact_variances(x, sd):
    """The slope's variance, and the means of its usual and HC1 estimators, by matrices."""
    n = len(x)
    design = np.column_stack([np.ones(n), x])
    solver = np.linalg.pinv(design)
    variances = np.broadcast_to(sd, n) ** 2
    squared_residuals = (np.eye(n) - design @ solver) ** 2 @ variances
    weights = solver[1] ** 2
    return (
        weights @ variances,
        weights.sum() * squared_residuals.sum() / (n - 2),
        weights @ squared_residuals * n / (n - 2),
    )


@pytest.mark.parametrize(
    ("world", "middle", "rise"),
    [("Constant", 90, 0), ("Noisy at the ends", 15, 10), ("Noisy in the middle", 165, -10)],
)
def test_three_worlds_agree_with_theory(world, middle, rise):
    x = np.linspace(5, 35, 200)
    actual, usual, robust = np.sqrt(exact_variances(x, middle + rise * abs(x - 20)))
    found = variables(CHAPTER).trial[world]
    assert found["actual sd"] == spread(actual, 4000)
    # The mean of a square root lies a little below the square root of the mean.
    assert found["usual se"] == pytest.approx(usual, rel=0.01)
    assert found["robust se"] == pytest.approx(robust, rel=0.01)


def test_robust_errors_are_too_small_in_a_small_sample():
    v = variables(CHAPTER)
    x = np.linspace(5, 35, 10)
    actual, _, robust = exact_variances(x, 15 + 10 * abs(x - 20))
    assert_mean((v.few_b2 - 10) ** 2, actual)
    assert_mean(v.few_robust**2, robust)
    assert v.few_robust.mean() < 0.9 * v.few_b2.std()


def test_exercise_answers():
    v = variables(CHAPTER)
    by_formula = np.sqrt(8013.2941 * (1 / 40 + (30 - MEAN_X) ** 2 / SUM_XX))
    assert v.se_at_30 == pytest.approx(by_formula)
    assert [v.shop_xx, v.shop_mean, v.shop_se_b1] == pytest.approx([400, 10, 3.113247])
    assert v.shifted_fit.bse["Intercept"] == pytest.approx(14.178042)
    shrunk = np.sqrt(38 / 78) * np.array([2.093264, 1.809077])
    assert [v.twice.bse["income"], v.twice.HC1_se["income"]] == pytest.approx(shrunk)


def test_numeric_self_check():
    answers = page(CHAPTER).xpath(".//*[contains(@class, 'correct')]/@data-value")
    assert answers == ["1.20"]  # sqrt(360 / 10 / 25)
