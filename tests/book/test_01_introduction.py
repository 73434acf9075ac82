import csv
from statistics import fmean, median

import numpy as np
import pytest
from monte_carlo import assert_mean, assert_moments
from rendered import PROJECT, ROOT, assert_shown, page, variables

from econbook.source.document import read_document

CHAPTER = "01-introduction"


def rows(name):
    with (ROOT / "data" / f"{name}.csv").open() as file:
        return [{key: float(cell) for key, cell in row.items()} for row in csv.DictReader(file)]


def gap(districts):
    small = [row["testscr"] for row in districts if row["str"] < 20]
    large = [row["testscr"] for row in districts if row["str"] >= 20]
    return fmean(small) - fmean(large)


SCHOOLS = rows("caschool")


@pytest.mark.parametrize(
    "phrase",
    [
        "shows 420 school districts",
        "The 238 districts with small classes have a mean score of 657.35",
        "the 182 with large classes have a mean of 649.98",
        "657.35 − 649.98 = 7.37 points",
        "averages $16,300 in those districts, against $14,000",
        "20.0% of students on average are still learning English, against 12.5%",
        "the mean, $5.90, well above the median, $4.65",
        "within the bands are 0.7, 2.8 and 4.1 points",
        "make up 73% of the band with few English learners, and only 44%",
        "12 years: 198 workers, mean wage 5.37 16 years: 68 workers, mean wage 8.04 Gap: 2.67",
        "so the gap is −6.40 dollars an hour",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_imports_that_are_explained_are_the_ones_that_run():
    setup = read_document(PROJECT, "chapters/_setup.qmd").cells[0].code
    cells = read_document(PROJECT, f"chapters/{CHAPTER}.qmd").cells
    assert setup in [cell.code for cell in cells if not cell.options.get("code-fold")]
    assert_shown(CHAPTER, "print them again." + setup)


@pytest.mark.parametrize(("name", "column"), [("means", "elpct"), ("by_income", "avginc")])
def test_gaps_within_thirds(name, column):
    ordered = sorted(SCHOOLS, key=lambda row: row[column])
    expected = [gap(ordered[start : start + 140]) for start in (0, 140, 280)]
    assert list(getattr(variables(CHAPTER), name)["gap"]) == pytest.approx(expected)


def test_coin_recovers_the_effect_with_the_spread_of_a_difference_in_means():
    gaps = variables(CHAPTER).coin_gaps
    sd = np.std([row["testscr"] for row in SCHOOLS], ddof=1) * np.sqrt(4 / len(SCHOOLS))
    assert_moments(gaps, 5, variance=sd**2)


def test_favouring_the_rich_adds_a_head_start():
    middle = median(row["avginc"] for row in SCHOOLS)
    rich = fmean(row["testscr"] for row in SCHOOLS if row["avginc"] > middle)
    poor = fmean(row["testscr"] for row in SCHOOLS if row["avginc"] <= middle)
    head_start = (0.7 * rich + 0.3 * poor) - (0.3 * rich + 0.7 * poor)
    gaps = variables(CHAPTER).money_gaps
    assert_mean(gaps, 5 + head_start)


def test_winners_by_spending():
    races = rows("vote1")
    more = fmean(row["voteA"] > 50 for row in races if row["shareA"] > 50)
    less = fmean(row["voteA"] > 50 for row in races if row["shareA"] <= 50)
    assert_shown(CHAPTER, f"A won {more:.1%} of the races in which A spent more, and {less:.1%}")


def test_numeric_self_checks():
    checks = page(CHAPTER).find_class("numeric")
    answers = [check.find_class("correct")[0].get("data-value") for check in checks]
    assert answers == ["7", "0.57"]
