"""The verdict on a typed number: R is right, W is wrong, and ? is a request with no mark."""

import random
from decimal import ROUND_HALF_UP, Decimal

import pytest
from rendered import CHAPTERS, ROOT, page

pytestmark = pytest.mark.browser
MARK = """([entries, options, unit, question]) => entries.map((typed) => {
  const { prompt, option } = markNumber(typed, options, unit, question);
  return prompt ? "?" : option?.correct ? "R" : "W";
})"""
SUBMIT = """(check, entries) => entries.map((typed) => {
  check.querySelector("input").value = typed;
  check.querySelector("form").requestSubmit();
  return { "Correct.": "R", "Not quite.": "W" }[check.querySelector(".verdict").textContent] ?? "?";
})"""
SPENDING, RISE = "185.51=185.51243170195437", "64.9=64.87212707001282"
# The answers (the right one first, as shown=unrounded), the unit, the question, and the entries
# that are right, wrong and asked about.
CASES = [
    (
        "0.4=0.4",
        None,
        "80% are clerks. What is the probability of two offers?",
        "0.4|.40|2/5|4 / 10|⅖|40%|40 percent|40 per cent|4e-1|0,4|0.39999999999999997",
        "0.36|0.45|0.41|0.399|0.4000001|0.4%|40|41%|0|-0.4|1/3|$0.4",
        "2/0|2/5/1|0.4 offers|1e999|0.4 constructor",
    ),
    (
        "7=7",
        "dollars",
        "What is the effect, in whole dollars an hour?",
        "7|7.00|$7|7$|14/2|7 dollars|7 Dollars an hour.|$7/hour|USD 7|700 cents",
        "6.5|7.4|7.001|7%|700%|7 cents|$7 hundred|-7",
        "7 dollars a week|7 euros|7k|$7%|7²",
    ),
    ("-1.5=-1.5000000000000002", "none", "", "−3/2|3/-2|-1.50", "1.5|-1.49|-2|-1.5%", "-150%|-1½"),
    ("2.25=2.25 2=2", None, "", "9/4|2.250", "2|2.251|2.20", "2.3|2.25%|$2.25"),
    ("0.50=0.5 0.49=0.4903", None, "", "0.5|1/2|50%", "0.49|0.495|0.504|1|0.5%", ""),
    ("0.00=1e-17", None, "", "0|-0|0.000", "0.001|0.01", ""),
    (
        f"{SPENDING} 185.50=185.5",
        "dollars",
        "",
        "185.51|185.510|185.512|185.5124|185.51243170195437|185.51$|185.51 dollars",
        "185.52|185.50|185.516|185.4|185|185.51%|18551%|1.8551",
        "185.5|186|$185.5|185.514|185.506|185.5129",
    ),
    (
        "0.067=0.06680720126885809",
        "none",
        "",
        "0.0668|6.7%|6.68%|0.066807|67/1000",
        "0|0.066|0.06|0.067%|6.7",
        "0.07|7%|0.0672|1/15",
    ),
    ("2.45=2.449489742783178", None, "", "2.449|2.4495|2.4494", "2.44|2.5", "2.4|2.4493"),
    ("0.57=0.5666666666666667", None, "", "238/420|17/30|56.7%", "0.56|0.57%", "4/7|0.6"),
    (
        f"{RISE} 50.0=50",
        "percent",
        "",
        "64.9|64.9%|64.9 percent|64.87|0.649|0.6487",
        "$64.9|64.9 dollars|0.649%|64.8|0.5|6.49|6490",
        "65%|65|0.65|64.94|64.9 percentage points",
    ),
    (f"{RISE} 0.649=0.64872", "percent", "", "64.9", "0.649%", "0.649"),
    ("0.4=0.4", "percent", "", "0.4|0.4%|0.004", "40%|40", ""),
    ("150=150", "percent", "", "150%", "1.5%", "1.5"),
    ("5=5", "percentage points", "", "5|5 pp|5 percentage points", "$5|6|0.5", "5%|0.05"),
    ("10=10", "hundreds of dollars", "", "10|$1,000|10 hundred dollars", "1000|$11|10%", "$10"),
    ("12=12", "years", "", "12|12 years|12 Year", "13 years", "12 months|$12|12%"),
    ("18700=18671.27", None, "", "18700|18671|18670|18,671.3", "18600|18800", "18690"),
    ("1.95e-05=0.000019459", None, "", "0.0000195|1.946e-5", "1.96e-5|0|0.0001", "2e-5|1.9e-5"),
    # No true value is known.
    ("0.4", None, "", "0.4|0.40|2/5|40%", "0.3|0.46|0.4%", "0.36|0.45"),
    ("7", None, "", "7|7.0", "8|6.4", "6.5|7.4|7%|$7"),
    # No unit is declared.
    (SPENDING, None, "Predict spending, in dollars.", "185.51$", "185.51%", ""),
    (SPENDING, None, "Income is in dollars. What is y?", "185.51", "", "$185.51|185.51%"),
    (RISE, None, "By what percentage is it higher?", "64.9%|0.649", "$64.9", "65%"),
    (RISE, None, "How much higher is it, in %?", "64.9", "60%", "64.9%|0.649|$64.9"),
    ("0.4=0.4", None, "What is the growth rate?", "0.4", "0.5%", "0.4%|40%"),
    ("0.4=0.4", None, "What is the probability, in percent?", "0.4", "", "0.4%|40%"),
    ("0.4=0.4", None, "What is the probability that pay in dollars rises?", "40%", "", "$0.4"),
    ("10=10", None, "What is it, in hundreds of dollars?", "10", "1000", "$10|$1000"),
    ("5=5", None, "By how many percentage points does it rise?", "5|5 pp", "$5", "5%"),
]


def expected(right, wrong, asked):
    groups = {"R": right, "W": wrong, "?": asked}
    return {typed: verdict for verdict, group in groups.items() for typed in group if typed}


@pytest.fixture(scope="module")
def marker(browser):
    with browser.new_page() as blank:
        for name in ("entry", "units", "marking"):
            blank.add_script_tag(path=ROOT / f"_extensions/econbook/html/{name}.js")
        yield blank


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]} {case[1] or case[2]}")
def test_verdicts(marker, case):
    answers, unit, question, *groups = case
    options = [
        dict(zip(("shown", "unrounded"), answer.split("="), strict=False), correct=place == 0)
        for place, answer in enumerate(answers.split())
    ]
    wanted = expected(*(group.split("|") for group in groups))
    verdicts = marker.evaluate(MARK, [list(wanted), options, unit, question])
    assert dict(zip(wanted, verdicts, strict=True)) == wanted


def sweep(check, chance):
    """Entries and their verdicts, worked out in decimal arithmetic."""
    (answer,) = check.find_class("correct")
    shown, truth = Decimal(answer.get("data-value")), Decimal(answer.get("data-unrounded"))
    places, words = -shown.as_tuple().exponent, check.text_content()
    step, exact = Decimal(1).scaleb(-places), abs(truth - shown) < Decimal("1e-12")

    def rounded(digits):
        return truth.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)

    right = [shown, f"{shown}e0", "{}/{}".format(*shown.as_integer_ratio())]
    right += [rounded(places + more) for more in range(1, 7)]
    wrong = [-shown, *(shown + step * chance.choice([-1, 1]) * n for n in range(1, 30))]
    asked = [rounded(places - 1)] if places > 1 or abs(shown) > 10 else []
    asked = [short for short in asked if places and short != shown]
    for _ in range(40):
        miss = shown + step * Decimal(chance.randint(-49, 49)) / 100
        if abs(miss - truth) >= step / 10 and miss != shown:
            (wrong if exact else asked).append(miss)
    if "dollars" in words:
        right += [f"${shown}", f"{shown}$", f"{shown} dollars"]
        wrong += [f"{shown}%", f"{shown * 100}%"]
    elif "what percentage" in words:
        right += [f"{shown}%", f"{shown} percent", shown / 100]
        wrong += [f"${shown}", f"{shown / 100}%"]
    elif abs(shown) <= 1:
        right.append(f"{shown * 100}%")
        wrong.append(f"{shown}%")
    return expected(*(map(str, group) for group in (right, wrong, asked)))


@pytest.mark.parametrize("stem", CHAPTERS)
def test_every_numeric_check_of_the_book(visit, stem):
    live = visit(f"chapters/{stem}.html").locator(".check.numeric").all()
    assert live
    for check, source in zip(live, page(stem).find_class("numeric"), strict=True):
        wanted = sweep(source, random.Random(stem))
        assert dict(zip(wanted, check.evaluate(SUBMIT, list(wanted)), strict=True)) == wanted
