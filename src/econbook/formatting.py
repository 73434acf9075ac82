"""The one number formatter, for prose, maths, tables and captions."""

import math
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from numbers import Integral
from typing import SupportsFloat

import numpy as np

MINUS = "−"
# A double holds 15 digits; the last of them carry the noise of the sums that made it.
TRUSTED_DIGITS = 14
# Noise is rounded away only if it lies so many digits beyond the last one shown.
SPARE_DIGITS = 3


class Markdown(str):
    """Text that Quarto inserts as it is, where it would escape a plain string."""

    def _repr_markdown_(self) -> str:
        return str(self)


class Number(Markdown):
    """A formatted number. Self-checks mark by `unrounded`, which is in the units shown."""

    unrounded: Decimal


def fmt(
    value: SupportsFloat,
    digits: int | None = None,
    *,
    sig: int | None = None,
    sci: bool = False,
    comma: bool = False,
    dollars: bool = False,
    percent: bool = False,
    sign: bool = False,
) -> Number:
    """Format a number, rounding halves away from zero.

    `digits` counts decimal places: by default none for an integer and two otherwise.
    `sig` counts significant digits instead, and `sci` writes them as 1.95e-05.
    `comma` separates thousands, as `dollars` also does. `percent` multiplies by 100.
    `sign` writes the plus of a positive number, for a term in an equation.
    """
    if not math.isfinite(value):
        raise ValueError(f"the value is {float(value)}, not a finite number")
    if digits is not None and (sig is not None or sci):
        raise ValueError("give decimal places or significant digits, not both")
    whole = isinstance(value, Integral)
    # The fewest digits that tell the value from its neighbours, in its own precision.
    number = Decimal(str(value if whole or isinstance(value, np.floating) else float(value)))
    if percent:
        number = number.scaleb(2, Context(prec=MAX_PREC))
    unrounded = number
    if sci:
        sig = sig or 3
    elif sig is None and digits is None:
        digits = 0 if whole else 2
    shown = sig or number.adjusted() + 1 + (digits or 0)
    if not whole and shown + SPARE_DIGITS <= TRUSTED_DIGITS:
        number = Context(prec=TRUSTED_DIGITS).plus(number)

    if digits is None:
        number = Context(prec=sig or 3, rounding=ROUND_HALF_UP).plus(number)
        digits = (sig or 3) - 1 - number.adjusted()
    exact = Context(prec=max(number.adjusted() + digits, 0) + 2, rounding=ROUND_HALF_UP)
    number = exact.quantize(number, Decimal(1).scaleb(-digits))

    if sig and sci:
        text = f"{float(abs(number)):.{sig - 1}e}"
    else:
        text = f"{number.copy_abs():{',' if comma or dollars else ''}f}"
    lead = MINUS if number < 0 else "+" if sign else ""
    result = Number(lead + (r"\$" if dollars else "") + text + (r"\%" if percent else ""))
    result.unrounded = unrounded
    return result
