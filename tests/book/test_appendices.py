"""The preface and the appendices."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import yaml
from rendered import (
    ROOT,
    SITE,
    assert_shown,
    page,
    pdf_text,
    read_page,
    squeeze,
    text_of,
    variables,
)

from econbook.data import Column

TRANSLATION, DATA, NOTATION = "python-for-r-and-stata", "data-sets", "notation"
DICTIONARY = yaml.safe_load((ROOT / "data/dictionary.yml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def preface():
    return read_page(SITE / "index.html").find(".//main")


def test_preface_describes_the_edition_in_hand(preface):
    online = squeeze("In the PDF edition, the answers and the solutions are at the back")
    paper = squeeze("the answers to the self-checks are at the back of the book")
    assert online in text_of(preface)
    assert online not in pdf_text()
    assert paper in pdf_text()
    assert paper not in text_of(preface)


def test_preface_cites_the_textbooks_and_numbers_no_section(preface):
    cited = set(preface.xpath(".//@data-cites"))
    assert cited == {"hgl", "sw", "wooldridge"}
    assert not preface.find_class("header-section-number")


# From running the appendix's own R blocks.
@pytest.mark.parametrize(
    "phrase",
    [
        "std 112.68 6.85",
        "food_exp 1.0000 0.6205",
        "False 240.183 True 326.964",
        "income 10.2096 2.093 4.877 0.000 5.972 14.447",
        "b2: 10.2096 se: 2.0933 sigma: 89.517 R2: 0.385",
        "t = 1.2945 p = 0.2033",
        "mean_ci_lower 258.91 mean_ci_upper 316.31 obs_ci_lower 104.13 obs_ci_upper 471.09",
        "str -2.2798 0.519 -4.389 0.000 -3.301 -1.259",
        "np.log(wage) ~ educ 0.5838 0.0827",
        "wage ~ I(educ**2) 1.8696 0.0243",
        "0.975 2.0244 0.0498 4.0982",
    ],
)
def test_python_agrees_with_r(phrase):
    assert_shown(TRANSLATION, phrase)


@pytest.mark.parametrize(
    "phrase",
    [
        "pandas: 4.0 numpy: 2.67 ddof=1: 4.0",
        "[3.69, 4.39, 4.75] 4.39 33.4",
        "print(10**2, 10 ^ 2) 100 8",
        "use_t=False: -3.2980 to -1.2616 use_t=True: -3.3009 to -1.2587",
        "SSE = 304505 SSR = 190627 SST = 495132",
        "tolist()) [0, 0]",
        "2.0 nan [False, False, True]",
    ],
)
def test_trap_springs(phrase):
    assert_shown(TRANSLATION, phrase)


def test_traps_that_are_only_described():
    names = variables(TRANSLATION)
    bare_power = smf.ols("wage ~ educ**2", data=names.workers).fit()
    assert list(bare_power.params.index) == ["Intercept", "educ"]
    assert len(names.food.loc[0:3]) == 4
    x, y = names.food["income"], names.food["food_exp"]
    assert np.cov(x, y)[0, 1] / np.var(x) == pytest.approx(10.209643 * 40 / 39)
    assert_shown(TRANSLATION, "a slope computed from np.cov and a plain np.var is wrong")


def test_each_task_is_given_in_all_three_languages():
    source = (ROOT / f"chapters/{TRANSLATION}.qmd").read_text(encoding="utf-8")
    order = "".join(re.findall(r"^[#*] (R|Stata|Python)$", source, re.MULTILINE))
    assert re.fullmatch("(RStataPython)+", order)


@pytest.mark.parametrize("name", DICTIONARY)
def test_data_set_is_described_and_can_be_downloaded(name):
    entry, rows = DICTIONARY[name], len(pd.read_csv(ROOT / "data" / f"{name}.csv"))
    assert_shown(DATA, f'{entry["description"]} load("{name}") gives {rows:,} rows')
    for column, about in entry["columns"].items():
        assert_shown(DATA, f"{column} {about['meaning']} {about['unit']}")
    assert_shown(DATA, f"Source. {entry['source']}")
    assert_shown(DATA, f"Terms. {entry['terms']}")
    assert f"../data/{name}.csv" in page(DATA).xpath(".//a/@href")
    assert (SITE / "data" / f"{name}.csv").is_file()
    assert squeeze(f"Download {name}.csv") not in pdf_text()


def test_dictionary_text_is_not_read_as_markdown():
    names = variables(DATA)
    text, escaped = "1. *a* $2 | @b <i> --", r"1. \*a\* \$2 \| \@b \<i\> -\-"
    fields = dict.fromkeys(["title", "description", "source", "terms"], text)
    entry = replace(names.entry, **fields, columns={"rent": Column(text, text)})
    section = names.section("rents", entry, 3)
    assert section.count(escaped) == 6
    assert not re.search(r"^1\. ", section, re.MULTILINE)


def test_notation_points_to_every_chapter_with_formulas():
    linked = {link.split("/")[-1][:2] for link in page(NOTATION).xpath(".//p//a/@href")}
    assert linked >= {f"{number:02}" for number in range(2, 13)}


def test_notation_lists_the_assumptions():
    table = page(NOTATION).get_element_by_id("tbl-lookup-assumptions")
    assert [text_of(row[0]) for row in table.find(".//tbody")] == [f"SR{n}" for n in range(1, 7)]


@pytest.mark.parametrize("stem", [TRANSLATION, DATA, NOTATION])
def test_appendix_adds_nothing_to_the_index(stem):
    assert not page(stem).xpath(".//strong")
