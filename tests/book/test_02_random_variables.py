import csv
from collections import Counter

import numpy as np
import pytest
from monte_carlo import share
from rendered import ROOT, assert_shown, page, text_of, variables

CHAPTER = "02-random-variables"
with (ROOT / "data/wage1.csv").open(encoding="utf-8") as file:
    CARDS = [(int(row["educ"]), float(row["wage"])) for row in csv.DictReader(file)]


@pytest.mark.parametrize(
    "phrase",
    [
        "= 198/526 = 0.3764",
        "= 1 − 0.5970 = 0.4030",
        "= 0.75 − 0.4375 = 0.3125",
        "0.1977 0.3935 0.0532 0.6445",
        "0.0228 0.1977 0.1350 0.3555",
        "0.2205 0.5913 0.1882 1.0000",
        "Only the 99 graduates are still in the running",
        "divides by the 99 graduates and gives 0.72",
        "divides by the 187 well-paid workers and gives 0.38",
        "= 0.1882 × 0.3555 ≈ 0.067",
        "It is in fact 0.135, about twice as much",
        "0.271/0.875 = 0.310",
        "0.0090 0.0585 = 0.154",
        "186/525 = 0.3543",
        "187/525 = 0.3562",
        "0.05 × 0.99 = 0.0495",
        "gives 0.750 at",
        "and 0.583 at",
    ],
)
def test_result_is_where_it_belongs(phrase):
    assert_shown(CHAPTER, phrase)


def test_distributions_match_a_count_of_the_cards():
    v = variables(CHAPTER)
    cells = Counter((wage > 6, (educ >= 12) + (educ >= 16)) for educ, wage in CARDS)
    for (paid, level), count in cells.items():
        in_level = cells[False, level] + cells[True, level]
        assert v.joint[int(paid), level] == pytest.approx(count / len(CARDS))
        assert v.conditional[int(paid), level] == pytest.approx(count / in_level)
    at_most = [sum(educ <= years for educ, _ in CARDS) / len(CARDS) for years in v.cdf.index]
    np.testing.assert_allclose(v.cdf, at_most)


@pytest.mark.parametrize(
    ("name", "probability"),
    [
        ("share_twelve", 198 / 526),
        ("share_between", 5 / 16),
        ("same_card", 71 / 526),
        ("two_cards", 99 / 526 * 187 / 526),
        ("share_high_roll", 20 / 36),
    ],
)
def test_simulated_share_is_near_its_probability(name, probability):
    assert getattr(variables(CHAPTER), name) == share(probability, 10_000)


@pytest.mark.parametrize(("question", "answer"), [("joboffers", "0.4"), ("notwellpaid", "0.31")])
def test_numeric_self_check(question, answer):
    (check,) = [c for c in page(CHAPTER).find_class("check") if question in text_of(c)]
    (right,) = check.find_class("correct")
    assert right.get("data-value") == answer
