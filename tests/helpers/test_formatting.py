from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from _setup import explore, fmt, table


@pytest.mark.parametrize(
    ("value", "options", "text"),
    [
        (19.60475, {"digits": 4}, "19.6048"),
        (np.nextafter(19.60475, 0), {"digits": 4}, "19.6048"),
        (2.675, {}, "2.68"),
        (0.5, {"digits": 0}, "1"),
        (-2.5, {"digits": 0}, "−3"),
        (-0.001, {}, "0.00"),
        (-0.0, {"sign": True}, "+0.00"),
        (np.int64(40), {}, "40"),
        (10**20 + 1, {}, "100000000000000000001"),
        (np.float32(0.25), {}, "0.25"),
        (999.999, {"comma": True}, "1,000.00"),
        (-1234.5, {"dollars": True}, r"−\$1,234.50"),
        (0.385, {"digits": 0, "percent": True}, r"39\%"),
        (10.2096, {"sign": True}, "+10.21"),
        (1.946e-05, {"sig": 3}, "0.0000195"),
        (1.946e-05, {"sci": True}, "1.95e-05"),
        (0.09996, {"sig": 3}, "0.100"),
        (304505.176, {"sig": 3, "comma": True}, "305,000"),
        (1e-30, {}, "0.00"),
        (1234567890123.45, {}, "1234567890123.45"),
        (1234567890123.45, {"digits": 1}, "1234567890123.5"),
        (1234567890123.46, {"digits": 0}, "1234567890123"),
        (123456789012345.0, {"digits": 0}, "123456789012345"),
        (0.123456789012345, {"sig": 15}, "0.123456789012345"),
        (10**30 + 1, {"percent": True}, "100000000000000000000000000000100\\%"),
        (np.float32(2.675), {}, "2.68"),
        (np.float16(0.1), {"digits": 6}, "0.100000"),
        (Fraction(1, 8), {}, "0.13"),
    ],
)
def test_fmt(value, options, text):
    assert fmt(value, **options)._repr_markdown_() == text


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_fmt_refuses_what_is_not_a_number(value):
    with pytest.raises(ValueError, match="not a finite number"):
        fmt(value)


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, 10**9), st.integers(0, 4))
def test_every_half_rounds_away_from_zero(units, digits):
    half = float(Fraction(2 * units + 1, 2 * 10**digits))
    assert Fraction(fmt(half, digits)) == Fraction(units + 1, 10**digits)
    assert fmt(-half, digits) == "−" + fmt(half, digits)


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, 10**15 - 1), st.integers(0, 6))
def test_a_number_of_up_to_15_digits_keeps_them_all(units, digits):
    assert Fraction(fmt(units / 10**digits, digits)) == Fraction(units, 10**digits)


def test_table_aligns_numbers_and_keeps_text_as_text():
    frame = pd.DataFrame({"name": ["a|*b*"], "$n$": [3], "x": [-0.125]})
    header, rule, row = table(frame, {"x": 2}).splitlines()
    assert header == "| name | $n$ | x |"
    assert [part.strip().endswith(":") for part in rule.split("|")[1:-1]] == [False, True, True]
    assert row == r"| a\|\*b\* | 3 | −0.13 |"


def test_table_refuses_a_missing_value():
    with pytest.raises(ValueError, match="nan"):
        table(pd.DataFrame({"x": [1, np.nan]}))


def test_explore_cannot_close_its_script():
    text = explore(x=np.arange(2), name="</script>")
    assert '{"x":[0,1],"name":"\\u003c/script>"}</script>' in text
