import numpy as np
import pandas as pd
import pytest
from monte_carlo import assert_mean, near
from rendered import ROOT, assert_shown, page, text_of, variables
from scipy import stats

CHAPTER = "12-functional-form"
FOOD, WAGES, SCHOOLS = (
    pd.read_csv(ROOT / f"data/{name}.csv") for name in ["food", "wage1", "caschool"]
)


@pytest.mark.parametrize(
    "phrase",
    [
        "b1 = -97.1864, b2 = 132.1658",
        "Intercept -97.186419 np.log(income) 132.165844",
        "= 0.3565 and the line has",
        "= −97.19 + 132.17 ln(x)",
        "spend about $1.32 more a week",
        "is $13.22 per $100. At $3,000 it is only $4.41",
        "Intercept 0.583773 educ 0.082744",
        "= 0.5838 + 0.0827 × educ",
        "a wage that is about 8.3% higher",
        "For one year this gives 8.6%. For four years it gives 39.2%",
        "As recorded 83.42 10.21 2.093 4.88 0.385",
        "Income in dollars 83.42 0.1021 0.02093 4.88 0.385",
        "Spending in cents 8342 1021 209.3 4.88 0.385",
        "at the 5% level is 5.99",
        "= 82 percent",
        "JB is 2.5, which is below 5.99",
        "it is 25.0, and we do",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_prediction_in_dollars():
    fitted = 0.583773 + 0.082744 * WAGES["educ"]
    variance = np.var(np.log(WAGES["wage"]) - fitted, ddof=2)
    plain = np.exp(0.583773 + 0.082744 * 12)
    assert_shown(CHAPTER, f"plain {plain:.2f}, corrected {plain * np.exp(variance / 2):.2f}")


def test_log_wage_model_fits_better_in_dollars_too():
    fitted = 0.583773 + 0.082744 * WAGES["educ"]
    variance = np.var(np.log(WAGES["wage"]) - fitted, ddof=2)
    misses = WAGES["wage"] - np.exp(fitted + variance / 2)
    share = 1 - np.mean(misses**2) / np.var(WAGES["wage"])
    assert variables(CHAPTER).dollar_r2 == pytest.approx(share, abs=1e-5)
    assert share > 0.164758
    assert_shown(CHAPTER, f"That gives {share:.4f}, so in this sample")


def test_elasticity_and_quadratic_slope():
    elasticity = np.polyfit(np.log(FOOD["income"]), np.log(FOOD["food_exp"]), 1)[0]
    assert_shown(CHAPTER, f"1% more income goes with {elasticity:.2f}% more spending")
    square = np.polyfit(WAGES["educ"] ** 2, WAGES["wage"], 1)[0]
    assert_shown(CHAPTER, f"2 × {square:.5f} × 8 = {16 * square:.2f}")


def test_indicator_slope_is_the_difference_in_means():
    men, women = WAGES.groupby("female")["wage"].mean()
    assert variables(CHAPTER).gap_fit.params.tolist() == pytest.approx([men, women - men])
    assert_shown(CHAPTER, f"women earned ${men - women:.2f} an hour less")


@pytest.mark.parametrize(
    ("name", "x", "y", "rejects"),
    [
        ("food", FOOD["income"], FOOD["food_exp"], False),
        ("wage", WAGES["educ"], WAGES["wage"], True),
        ("log wage", WAGES["educ"], np.log(WAGES["wage"]), True),
    ],
)
def test_jarque_bera_agrees_with_scipy(name, x, y, rejects):
    resid = y - np.polyval(np.polyfit(x, y, 1), x)
    skewness, kurtosis = stats.skew(resid), stats.kurtosis(resid, fisher=False)
    jb, p = stats.jarque_bera(resid)
    assert_shown(CHAPTER, f"{name}: S = {skewness:.3f}, K = {kurtosis:.3f}, JB = {jb:.2f}")
    assert (p < 0.05) == rejects


def test_jarque_bera_size_agrees_with_a_separate_simulation():
    v = variables(CHAPTER)
    design = np.column_stack([np.ones(len(FOOD)), FOOD["income"]])
    errors = np.random.default_rng(0).normal(size=(len(FOOD), 100_000))
    resid = errors - design @ np.linalg.pinv(design) @ errors
    size = np.mean(stats.jarque_bera(resid, axis=0).pvalue < 0.05)
    se = np.sqrt(size * (1 - size) * (1 / 100_000 + 1 / len(v.errors)))
    assert v.jb_size == near(size, se)
    assert v.jb_size < 0.05
    assert v.jb_size != near(0.05, se)


def test_lognormal_simulation_matches_theory():
    draws = variables(CHAPTER).stretched
    assert_mean(draws, np.exp(0.125))


def test_english_learners_account_for_about_half_of_the_slope():
    design = np.column_stack([np.ones(len(SCHOOLS)), SCHOOLS[["str", "elpct"]]])
    slope = np.linalg.lstsq(design, SCHOOLS["testscr"], rcond=None)[0][1]
    assert slope / -2.279808 == pytest.approx(0.5, abs=0.05)
    assert_shown(CHAPTER, f"goes from −2.28 to −{-slope:.2f}")
    _, size, learners = variables(CHAPTER).multiple.params
    link = np.polyfit(SCHOOLS["str"], SCHOOLS["elpct"], 1)[0]
    assert size + learners * link == pytest.approx(-2.279808)


def test_income_takes_the_class_size_coefficient_towards_zero():
    design = np.column_stack([np.ones(len(SCHOOLS)), SCHOOLS[["str", "elpct"]]])
    income, scores = np.log(SCHOOLS["avginc"]).to_numpy(), SCHOOLS["testscr"].to_numpy()
    assert (np.linalg.pinv(design) @ income)[1] < 0
    design = np.column_stack([design, income])
    weights, df = np.linalg.pinv(design), len(scores) - 4
    resid = scores - design @ weights @ scores
    slope, se = weights[1] @ scores, np.sqrt(len(scores) / df * weights[1] ** 2 @ resid**2)
    p = 2 * stats.t.sf(abs(slope) / se, df)
    assert variables(CHAPTER).multiple.params["str"] < slope < 0
    assert p > 0.05
    assert_shown(CHAPTER, f"str: {slope:.2f}, p = {p:.2f}")


def test_numeric_self_check_answer_has_the_right_feedback():
    assert "64.9Thepriceismultiplied" in text_of(page(CHAPTER)).replace("Correct.", "")
