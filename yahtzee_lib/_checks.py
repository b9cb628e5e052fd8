"""Checks on what readers pass in, with errors in a student's words."""

from fractions import Fraction
from numbers import Integral

import sympy as sp

Exact = int | Fraction | sp.Expr


def whole(name: str, value: object, low: int, high: int) -> int:
    """Return the value as an int, provided that it is a whole number from low to high."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, not {int(value):,}.")
    return int(value)


def exact(name: str, value: object) -> sp.Expr:
    """Return the value as a SymPy expression, provided that nothing in it has been rounded."""
    if isinstance(value, Integral):
        return sp.Integer(int(value))
    if isinstance(value, Fraction):
        return sp.Rational(value.numerator, value.denominator)
    if isinstance(value, sp.Expr) and not value.has(sp.Float, sp.nan, sp.oo, -sp.oo, sp.zoo):
        return value
    raise ValueError(
        f"{name} must be an exact number, not {value!r}. "
        "Write Fraction(1, 6) or Rational(1, 6): Python rounds a plain 1/6."
    )
