import numpy as np
import pytest
from monte_carlo import assert_mean, share
from rendered import assert_shown, page, text_of, variables
from scipy import stats

CHAPTER = "11-prediction-fit"
PRINTOUT = """\
Linear regression                               Number of obs     =        420
                                                F(1, 418)         =      19.26
                                                Prob > F          =     0.0000
                                                R-squared         =     0.0512
                                                Root MSE          =     18.581

------------------------------------------------------------------------------
             |               Robust
     testscr |      Coef.   Std. Err.      t    P>|t|     [95% Conf. Interval]
-------------+----------------------------------------------------------------
         str |  -2.279808   .5194892    -4.39   0.000    -3.300945   -1.258671
       _cons |    698.933   10.36436    67.44   0.000     678.5602    719.3057
------------------------------------------------------------------------------"""


@pytest.mark.parametrize(
    "phrase",
    [
        "prediction 287.6089, se of mean 14.1780, se(f) 90.6328",
        "287.6089 ± 2.0244 × 14.1780 = [258.91, 316.31]",
        "287.6089 ± 2.0244 × 90.6328 = [104.13, 471.09]",
        "mean_ci_lower 258.91 mean_ci_upper 316.31 obs_ci_lower 104.13 obs_ci_upper 471.09",
        "SST = 495132.16, SSR = 190626.98, SSE = 304505.18",
        "304,505.18 495,132.16 = 0.3850",
        "304,505.18/38 495,132.16/39 = 0.3688",
        "Food spending on income 40 112.68 89.52 0.3850 0.3688",
        "Wage on education 526 3.69 3.38 0.1648 0.1632",
        "Vote share on spending share 173 16.78 6.38 0.8561 0.8553",
        "Education explains 16.5% of the variation",
        "campaign spending explains 85.6% of the variation",
        "−2.2798/0.5195 = −4.39",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombe_sets_give_his_published_figures(number):
    assert_shown(CHAPTER, f"set {number}: b1 = 3.00, b2 = 0.500, se(b2) = 0.118, R-squared = 0.67")


def test_printout_is_statas_character_for_character():
    blocks = [block.text_content().strip("\n") for block in page(CHAPTER).iter("pre")]
    assert PRINTOUT in blocks


@pytest.mark.parametrize("line", [line for line in PRINTOUT.splitlines() if line.strip("-+")])
def test_printout_line_is_in_both_formats(line):
    assert_shown(CHAPTER, line)


@pytest.mark.parametrize(
    ("value", "printed"),
    [(0.5, ".5"), (-0.05194892, "-.0519489"), (10.5, "10.5"), (-100.25, "-100.25")],
)
def test_stata_drops_leading_and_trailing_zeros(value, printed):
    assert variables(CHAPTER).stata_number(value) == printed


def test_coverage_of_a_new_household_matches_theory():
    v = variables(CHAPTER)
    narrow = 2 * stats.t.cdf(2.024394 * 14.178042 / 90.632836, 38) - 1
    for simulated, theory in [(v.in_wide, 0.95), (v.in_narrow, narrow)]:
        assert simulated == share(theory, v.reps)


def test_adjustment_removes_the_r_squared_of_noise():
    v = variables(CHAPTER)
    for draws, theory in [(v.noise_r2, 1 / 39), (v.noise_adjusted, 0)]:
        assert_mean(draws, theory)


def test_extrapolated_intervals_miss_most_of_the_richest_districts():
    v = variables(CHAPTER)
    x, y = v.poorer["avginc"], v.poorer["testscr"]
    line = stats.linregress(x, y)
    sigma = np.std(y - line.slope * x, ddof=2)
    x0 = v.richest["avginc"]
    se = np.sqrt(sigma**2 * (1 + 1 / len(x)) + (line.stderr * (x0 - x.mean())) ** 2)
    error = v.richest["testscr"] - line.intercept - line.slope * x0
    misses = (error.abs() > stats.t.ppf(0.975, len(x) - 2) * se).sum()
    assert misses > len(x0) / 2
    assert_shown(CHAPTER, f"a 95% interval misses {misses} times out of {len(x0)}")


@pytest.mark.parametrize(
    "phrase",
    [
        "= 13, and the margin is twice that",
        "mean rent lies between $1,401 and $1,499",
        "one flat's rent between $1,315 and $1,585",
        "38 × 0.3850/0.6150 = 23.79",
        "so it covers 39% of them",
        "(−2.2798 + 1)/0.5195 = −2.46",
        "19.05 points, barely more",
    ],
)
def test_worked_answer(phrase):
    assert_shown(CHAPTER, phrase)


def test_numeric_self_check_answer_has_the_right_feedback():
    assert "26.0Thevariancesadd" in text_of(page(CHAPTER)).replace("Correct.", "")
