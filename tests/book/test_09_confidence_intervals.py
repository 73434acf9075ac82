import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from monte_carlo import share
from rendered import ROOT, assert_shown, page, text_of, variables
from scipy import stats

CHAPTER = "09-confidence-intervals"
INCOME = pd.read_csv(ROOT / "data/food.csv")["income"].to_numpy()


@pytest.fixture(scope="module")
def v():
    return variables(CHAPTER)


@pytest.mark.parametrize(
    "phrase",
    [
        "38 degrees of freedom: t_c = 2.024394",
        "10 1.812 2.228 3.169 20 1.725 2.086 2.845 38 1.686 2.024 2.712",
        "Normal 1.645 1.960 2.576",
        "10.2096 ± 2.0244 × 2.0933 = [5.97, 14.45]",
        "income 5.972052 14.447233",
        "between $5.97 and $14.45 more on food",
        "the 90% interval is [6.68, 13.74]",
        "the 99% interval is [4.53, 15.89]",
        "+ 2 × 20 × (−85.903157)",
        "287.6089, se 14.1780, interval [258.9069, 316.3108]",
        "287.609 ± 2.0244 × 14.178 = [258.91, 316.31]",
        "between $258.91 and $316.31 on food",
        "comes to 60.31 in place of 14.18",
        "Intercept 678.560192 719.305713 str -3.300945 -1.258671",
        "−2.2798 ± 1.9657 × 0.5195 = [−3.30, −1.26]",
        "between 1.26 and 3.30 points lower",
        "4.0 ± 2.845 × 1.342 = [0.18, 7.82]",
        "the robust interval for the slope, [6.55, 13.87]",
        "its interval, from $29.86 to $72.24",
        "You need about 658 households",
        "[73.16, 115.37]",
        "The probability is about 84%",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


@pytest.mark.parametrize("answer", ["4.11 There are", "2.45 The variance is"])
def test_numeric_self_check_explains_the_right_number(answer):
    assert answer.replace(" ", "") in text_of(page(CHAPTER))


@pytest.mark.parametrize(("robust", "cov_type"), [(False, "nonrobust"), (True, "HC1")])
def test_vectorised_regressions_match_statsmodels(v, robust, cov_type):
    samples = v.y_many[:3]
    fits = [sm.OLS(y, sm.add_constant(INCOME)).fit(cov_type=cov_type) for y in samples]
    slopes, errors = v.slope_and_se(INCOME, samples, robust)
    np.testing.assert_allclose(slopes, [fit.params[1] for fit in fits])
    np.testing.assert_allclose(errors, [fit.bse[1] for fit in fits])


@pytest.mark.parametrize("limit", [1, 1.96, 3.182])
def test_ratio_in_samples_of_five_is_t_with_three_degrees_of_freedom(v, limit):
    theory = 2 * stats.t.cdf(limit, 3) - 1
    assert np.mean(np.abs(v.ratio) <= limit) == share(theory, len(v.ratio))


def test_intervals_cover_at_their_level(v):
    assert v.covers.mean() == share(0.95, len(v.covers))
    assert not v.covers[:100].all(), "the figure needs a miss to show"


def test_second_estimate_falls_inside_less_often(v):
    assert v.inside.mean() == share(2 * stats.t.cdf(2.024394 / 2**0.5, 38) - 1, len(v.inside))


def test_coverage_when_assumptions_fail(v):
    found = v.coverages.set_index(["errors", "N"])
    for n in (40, 400):
        assert found.loc[("lopsided", n), "usual"] == share(0.95, 4000)
        # A bias of 2 makes the pivot a noncentral t.
        pivot = stats.nct(n - 2, 2 * np.sqrt(1828.7876 * n / 40) / 90)
        t_c = stats.t.ppf(0.975, n - 2)
        theory = pivot.cdf(t_c) - pivot.cdf(-t_c)
        assert found.loc[("rising with x", n), "usual"] == share(theory, 4000)

    # These errors make the true variance of the slope the usual one times the kurtosis of x.
    limit = 2 * stats.norm.cdf(1.96 / np.sqrt(stats.kurtosis(INCOME, fisher=False))) - 1
    assert found.loc[("heteroskedastic", 400), "usual"] == share(limit, 4000)
    assert found.loc[("heteroskedastic", 400), "robust"] == share(0.95, 4000)
    assert found.loc[("heteroskedastic", 40), "robust"] < 0.93


def test_intervals_for_two_means_overlap_though_their_difference_is_clear_of_zero(v):
    incomes = np.array([18, 23])
    means = 83.416002 + 10.209643 * incomes
    margins = 2.024394 * 89.517004 * np.sqrt(1 / 40 + (incomes - 19.60475) ** 2 / 1828.7876)
    np.testing.assert_allclose(v.two_means.T, [means - margins, means + margins], atol=1e-4)
    assert v.two_means[1, 0] < v.two_means[0, 1]
    assert [v.gap_low, v.gap_high] == pytest.approx([5 * 5.972052, 5 * 14.447233])
