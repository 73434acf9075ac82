import numpy as np
import pandas as pd
import pytest
from monte_carlo import share
from rendered import ROOT, assert_shown, page, text_of, variables
from scipy import stats

CHAPTER = "10-hypothesis-testing"
SD_SLOPE = 90 / np.sqrt(1828.7876)


@pytest.fixture(scope="module")
def v():
    return variables(CHAPTER)


def exact_power(slope, n=40):
    """The power of the one-sided test of 5.5, from the noncentral t distribution."""
    shift = (slope - 5.5) / SD_SLOPE * np.sqrt(n / 40)
    return stats.nct.sf(stats.t.ppf(0.95, n - 2), n - 2, shift)


@pytest.mark.parametrize(
    "phrase",
    [
        "t = 2.24990, critical value = 1.6860",
        "10.2096 − 5.5 2.0933 = 2.250",
        "Slope 5.5, one-sided: p = 0.0152",
        "Its critical value would be 2.429",
        "t = 1.29446, critical value = 2.0244",
        "10.2096 − 7.5 2.0933 = 1.294",
        "Slope 7.5, two-sided: p = 0.2033",
        "income = 5.5: t = 2.250, p = 0.0303",
        "Intercept: t = 1.922, p = 0.0622",
        "income: t = 4.877, p = 1.95e-05",
        "takes the grocer's statistic to 2.60",
        "t = -4.3886, one-sided p = 7.2e-06",
        "at 0.05 from 5.97 to 14.45",
        "ran from $258.91 to $316.31",
        "t = 2.653, p = 0.0116",
        "By hand: F = 23.7888, p = 1.946e-05",
        "statsmodels: F = 23.7888, p = 1.946e-05",
        "495,132 − 304,505 304,505/38 = 23.79",
        "for the California schools is 19.26",
        "higher by 4.6 points, with a 95% interval from 2.5 to 6.6",
        "interval runs from −7.97 to 0.37",
        "p = 0.0311",
        "45/95 = 0.47",
        "F = 1.6756, t squared = 1.6756",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


@pytest.mark.parametrize("answer", ["−1.5 The standard error is the", "0.985 You need the area"])
def test_self_check_explains_the_right_number(answer):
    assert answer.replace(" ", "") in text_of(page(CHAPTER))


def test_robust_statistic_passes_the_one_percent_critical_value(v):
    assert v.t_shop_robust == pytest.approx((10.209643 - 5.5) / 1.809077)
    assert v.t_shop < stats.t.ppf(0.99, 38) < v.t_shop_robust


def test_size_is_the_significance_level(v):
    assert v.size == share(0.05, 10_000)


def test_choosing_the_side_afterwards_doubles_the_size(v):
    assert v.peeking_size == share(0.10, 10_000)


def test_simulated_power_matches_theory(v):
    assert v.power == share(exact_power(10), 10_000)


def test_approximate_power_curves_are_close_to_the_exact_ones(v):
    for curve, n in zip(v.power_curves, [40, 160], strict=True):
        np.testing.assert_allclose(curve["p"], exact_power(curve["b"], n), atol=0.01)


def test_planned_sample_has_the_power_asked_for(v):
    # The planned sample keeps the sample variance of income, whose divisor is N - 1.
    shift = 2 / SD_SLOPE * np.sqrt((v.n_needed - 1) / 39)
    df = v.n_needed - 2
    assert stats.nct.sf(stats.t.ppf(0.95, df), df, shift) == pytest.approx(0.8, abs=0.005)


def test_vote_exercise_matches_a_sandwich_worked_by_hand(v):
    votes = pd.read_csv(ROOT / "data/vote1.csv")
    n, y = len(votes), votes["voteA"].to_numpy()
    design = np.column_stack([np.ones(n), votes["shareA"] - 50])
    weights = np.linalg.pinv(design)
    estimates = weights @ y
    errors = np.sqrt(n / (n - 2) * weights**2 @ (y - design @ estimates) ** 2)
    found = [v.even_test.tvalue.item(), v.slope_test.tvalue.item()]
    np.testing.assert_allclose(found, (estimates - [50, 0.5]) / errors, atol=1e-8)
