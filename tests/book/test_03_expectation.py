import csv
import statistics

import pytest
from monte_carlo import assert_mean, assert_moments
from rendered import ROOT, assert_shown, page, text_of, variables

CHAPTER = "03-expectation"
with (ROOT / "data/wage1.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))
WAGE = [float(row["wage"]) for row in ROWS]
EDUC = [int(row["educ"]) for row in ROWS]
MEAN, VARIANCE = statistics.fmean(WAGE), statistics.pvariance(WAGE)


@pytest.mark.parametrize(
    "phrase",
    [
        "= 19.60475 and",
        "= 283.5735, and the code has worked out",
        "= 1,828.7876/39 = 46.89",
        "= 18,671.2684/39 = 478.75",
        "46.89 × 12,695.70 = 0.62",
        "= 0.62 says that the tendency is clear",
        "The expected wage is $5.90 an hour",
        "5 + 8 × 5.8961 = 52.17",
        "The variance of the wage is 13.61",
        "4.1430 2.7664 × 3.6896 = 0.406",
        "12 years of schooling earns $5.37 an hour on average, and one with 16 years earns $8.04",
        "0.2205 × 4.0567 + 0.5913 × 5.6107",
        "0.1882 × 8.9480 ≈ 5.90",
        "= 0.81, and the standard deviation is 0.9 offers",
        "or 14.14 minutes",
        "The standard deviation is 20 when",
        ", 14.1 when",
        "Women in the box earn $2.51 an hour less",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_moments_match_the_standard_library():
    v, n = variables(CHAPTER), len(WAGE)
    assert (v.mu, v.sigma2) == pytest.approx((MEAN, VARIANCE))
    assert v.cov_sw == pytest.approx(statistics.covariance(EDUC, WAGE) * (n - 1) / n)
    assert v.r**2 == pytest.approx(0.385002, abs=5e-7)


def test_conditional_moments_add_up_to_the_overall_ones():
    v = variables(CHAPTER)
    assert v.p_level @ v.m_level == pytest.approx(MEAN)
    assert v.within + v.p_level @ (v.m_level - MEAN) ** 2 == pytest.approx(VARIANCE)


@pytest.mark.parametrize(("name", "fraction"), [("divide_by_4", 1), ("divide_by_5", 4 / 5)])
def test_simulated_variance_has_the_mean_that_theory_gives(name, fraction):
    results = getattr(variables(CHAPTER), name)
    assert_mean(results, fraction * VARIANCE)


def test_simulated_wait_has_the_mean_and_variance_that_theory_gives():
    minutes = variables(CHAPTER).minutes
    assert_moments(minutes, 20, variance=60**2 / 18)


def test_counter_examples_are_what_the_figure_says():
    panels = [panel for _, panel in variables(CHAPTER).dots.groupby("case", sort=False)]
    assert [panel["x"].cov(panel["y"]) for panel in panels] == pytest.approx([0, 0, 0])
    groups = [panel.groupby("x")["y"] for panel in panels]
    assert [list(group.mean()) for group in groups] == [[0, 0, 0], [0, 0, 0], [1, 0, 1]]
    assert [list(group.var(ddof=0)) for group in groups] == [[1, 1, 1], [1, 4, 9], [0, 0, 0]]


@pytest.mark.parametrize(("question", "answer"), [("stallholder", "2.25"), ("clerks", "26")])
def test_numeric_self_check(question, answer):
    (check,) = [c for c in page(CHAPTER).find_class("check") if question in text_of(c)]
    (right,) = check.find_class("correct")
    assert right.get("data-value") == answer
