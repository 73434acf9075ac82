from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from monte_carlo import assert_moments, assert_share, near
from rendered import ROOT, assert_shown, page, text_of, variables

CHAPTER = "04-normal-sampling"
WAGES = pd.read_csv(ROOT / "data/wage1.csv")["wage"].to_numpy()
PHI = NormalDist().cdf


@pytest.fixture(scope="module")
def v():
    return variables(CHAPTER)


def exact_cdf(size, z):
    """The cdf of the standardised mean wage, by convolving the population in whole cents."""
    population = np.bincount(np.round(100 * WAGES).astype(int)) / len(WAGES)
    length = size * len(population)
    totals = np.fft.irfft(np.fft.rfft(population, length) ** size, length)
    limit = 100 * (size * WAGES.mean() + z * WAGES.std() * size**0.5)
    return totals[np.arange(length) <= limit].sum()


@pytest.mark.parametrize(
    "phrase",
    [
        "mean 654, sd 19, z = 1.3684, area = 0.9144",
        "(1.3684) = 0.914",
        "1.282, 1.645, 1.96 , 2.576",
        "654 + 1.282 × 19 ≈ 678",
        "with probability 0.68, and within three with probability 0.997",
        "0.6 × 10 × 12 = 72",
        "55 + 0.72 × (80 − 60) = 69.4 in the final, with a standard deviation of 12",
        "= 9.6. To check",
        "only 1.2 standard deviations above it",
        "Quantile 3.182 2.571 2.228 2.042 1.984 1.960",
        "theory: mean 5.896, sd 0.738",
        "= 0.72 dollars an hour of the population mean",
        "0.9772 − 0.1587 ≈ 0.819",
        "30 + 2.326 × 5 = 41.6",
        "with mean 60 and variance 50",
        ") = 0.079.",
        "60 + 0.5 × (79 − 55) = 72",
        "0.72 = 93.3",
        "rounding up gives 1,068 voters",
        "takes 5,556 voters",
        "t with 4 degrees of freedom: 0.122",
        "= 0.606. So most",
        "a probability of 0.24 to something impossible",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_numeric_check_pairs_each_number_with_its_feedback():
    options = {e.get("data-value"): e for e in page(CHAPTER).xpath(".//*[@data-value]")}
    assert "correct" in options[f"{1 - PHI(1.5):.3f}"].get("class").split()
    assert "totheleftof13" in text_of(options[f"{PHI(1.5):.3f}"])
    assert "dividedbythevariance" in text_of(options[f"{1 - PHI(0.75):.3f}"])


def test_strips_add_up_to_the_normal_cdf(v):
    assert v.area == pytest.approx(PHI(26 / 19), abs=5e-5)


def test_slice_of_the_bivariate_normal(v):
    assert_moments(v.kept, 69.4, variance=9.6**2)
    assert_moments(v.final, 55, variance=144)


def test_relatives_match_printed_tables(v):
    assert_moments(v.v_draws, 5, variance=10)
    for draws, quantile in [(v.v_draws, 11.0705), (v.t_draws, 2.0150), (v.f_draws, 6.6079)]:
        assert_share(draws <= quantile, 0.95)


def test_sample_mean_is_unbiased_with_variance_over_n(v):
    assert_moments(v.means, WAGES.mean(), variance=WAGES.var() / 25)


def test_running_means_close_in(v):
    assert v.running[:, -1] == near([WAGES.mean()] * 3, WAGES.std() / 100)


@pytest.mark.parametrize("size", [1, 5, 25, 100])
def test_standardised_means_follow_their_exact_distribution(v, size):
    draws = v.clt[f"N = {size}"].to_numpy()
    assert_moments(draws, 0, variance=1)
    for z in [-1, 0, 1.96]:
        assert_share(draws <= z, exact_cdf(size, z))


def test_long_tail_shows_at_25_and_the_middle_is_normal_at_100(v):
    left, right = v.clt["N = 25"] < -1.96, v.clt["N = 25"] > 1.96
    assert left.mean() < 0.02 < 0.03 < right.mean()
    assert_share(v.clt["N = 100"].abs() <= 1.96, 0.95)


def test_small_sample_ratio_is_t_with_four_degrees_of_freedom(v):
    assert_share(np.abs(v.ratios) > 2.7764, 0.05)


def test_rare_defaults(v):
    assert_share(v.shares == 0, 0.995**100)
