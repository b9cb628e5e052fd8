"""Checks on what readers pass in, with errors in a student's words."""

import sys
import warnings
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import isfinite, sqrt
from numbers import Integral, Real
from typing import TypeVar

import sympy as sp

T = TypeVar("T")
Exact = int | float | Fraction | sp.Expr

ROUNDING = 1e-15  # the most that a little arithmetic moves a float between 0 and 1


def whole(name: str, value: object, low: int, high: int) -> int:
    """Return the value as an int, provided that it is a whole number from low to high."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, not {int(value):,}.")
    return int(value)


def listed(name: str, items: Iterable[T], example: str) -> list[T]:
    """Return the items as a list, provided that they are not one word or one number."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ValueError(f"Give {name} as a list such as {example}, not {items!r}.")
    return list(items)


def exact(name: str, value: object) -> sp.Expr:
    """Return a chance as a SymPy expression. The float 0.3 is 3/10, and the float 1/6 is 1/6."""
    if isinstance(value, Integral | Fraction):
        value = sp.Rational(Fraction(value))
    elif isinstance(value, Real | Decimal) and not isinstance(value, sp.Expr):
        value = sp.Float(float(str(value)))  # as it prints, which matters for NumPy's float32
    if not isinstance(value, sp.Expr) or value.has(sp.nan, sp.oo, -sp.oo, sp.zoo):
        raise ValueError(f"{name} must be a number or a SymPy expression, not {value!r}.")
    for number in value.atoms(sp.Rational):
        # A float is a fraction over a large power of two. So are a few true chances: only warn.
        if number.q >= 2**48 and number.q.bit_count() == 1:
            meant = _meant(float(number))
            if meant is not None and meant.q.bit_count() > 1:
                warnings.warn(
                    f"{name} has a number that is nearly {meant}, but rounded. If you wrote "
                    f"Rational({meant}), write Rational({meant.p}, {meant.q}), with a comma.",
                    stacklevel=2,
                )
    decimals = {number: _meant(float(number)) for number in value.atoms(sp.Float)}
    for number, meant in decimals.items():
        if meant is None:
            raise ValueError(
                f"{name} must be an exact number or a short decimal, but {number} has been "
                "rounded. Write a fraction, such as Fraction(1, 6) or Rational(1, 6), "
                "and take roots and powers of e with SymPy's sqrt and exp."
            )
    return value.xreplace(decimals)


def _meant(number: float) -> sp.Rational | None:
    """The short decimal or simple fraction that was rounded to this float, if there is one."""
    if not isfinite(number):
        return None
    given, size = Fraction(number), abs(number)
    # A subtraction can leave a small number with a large share of error. That is forgiven only
    # where the candidates lie so far apart that none is likely to fit by accident.
    slight, subtracted = ROUNDING * size, min(ROUNDING * max(1, size), size / 1e11)
    candidates = [
        (Fraction(f"{number:.10g}"), slight),
        (given.limit_denominator(int(10**5 / sqrt(min(1, size or 1)))), slight),
        (Fraction(f"{round(number, 10):.10g}"), subtracted),
        (given.limit_denominator(10**5), subtracted),
    ]
    fitting = [simple for simple, allowed in candidates if abs(simple - given) <= allowed]
    best = min(fitting, key=lambda f: (float(f) != number, f.denominator), default=None)
    return None if best is None else sp.Rational(best)


def printable(result: sp.Expr) -> sp.Expr:
    """Return the result, having raised Python's limit on printed digits if it is too long."""
    bits = max((max(abs(n.p), n.q).bit_length() for n in result.atoms(sp.Rational)), default=0)
    # A digit is over three bits, so this leaves room for some arithmetic on the result.
    if 0 < sys.get_int_max_str_digits() < bits:
        sys.set_int_max_str_digits(bits)
    return result
