"""Compare answers by value, whichever kind of number or expression holds them."""

import re
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from math import floor, log10
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
import sympy as sp

DIGITS = 9  # to which a decimal must agree, to be right
ROUGH_DIGITS = 3  # and to be right but for rounding
MAX_BITS = 10**6  # of a numerator or denominator

Point = dict[str, int]  # a value for each symbol, by name


class Value(NamedTuple):
    """A finite real number, and whether there was a decimal in the making of it."""

    value: Fraction
    decimal: bool

    def to_sympy(self) -> sp.Expr:
        exact = sp.Rational(self.value.numerator, self.value.denominator)
        return exact.evalf(15) if self.decimal else exact


class Match(Enum):
    """How well a value agrees with another, as the share of the marks that it earns."""

    NONE = 0
    ROUNDED = 0.5
    SAME = 1


def expression(value: object) -> sp.Expr | None:
    """The value in SymPy's terms, or None if it is neither a number nor an expression."""
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        value = value.item()
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | sp.MatrixBase) and len(value) == 1:  # as from sp.solve
        return expression(value[0])
    if isinstance(value, sp.Equality):
        return value.rhs
    if isinstance(value, sp.Expr):
        return value
    if isinstance(value, bool):
        return None
    if isinstance(value, Integral):
        return sp.Integer(int(value))
    if isinstance(value, Fraction):
        return sp.Rational(value.numerator, value.denominator)
    return sp.Float(float(value)) if isinstance(value, Real | Decimal) else None


def value_of(value: object, point: Point | None = None) -> Value | None:
    """What the value comes to at a point. Symbols match by name, whatever they assume."""
    if (found := expression(value)) is None:
        return None
    decimal = found.has(sp.Float)
    found = found.subs({s: (point or {}).get(plain_name(s), s) for s in found.free_symbols}).doit()
    if not (found.is_Rational or (found := found.evalf(50)).is_Float):
        return None
    exact = sp.Rational(found)
    if max(exact.p.bit_length(), exact.q.bit_length()) > MAX_BITS:
        return None
    return Value(Fraction(exact.p, exact.q), decimal)


def match(given: Value | None, wanted: Value | None) -> Match:
    """Whether the given number is the wanted one, a rounding of it, or neither."""
    if given is None or wanted is None:
        return Match.NONE
    error, size = abs(given.value - wanted.value), abs(wanted.value) or 1
    top, bottom = given.value.as_integer_ratio()
    # Rational(1/13) is a fraction of huge numbers that holds a float, and so is all made from it.
    from_a_float = bottom > 1 and max(abs(top), bottom) > 2**40
    if (
        error == 0
        or ((given.decimal or wanted.decimal) and error * 10**DIGITS <= size)
        or (from_a_float and error * 10**12 <= size)
    ):
        return Match.SAME
    terminates = bottom > 1 and pow(10, bottom.bit_length(), bottom) == 0  # as Rational("0.167")
    if (given.decimal or terminates) and _agree_roughly(given.value, wanted.value):
        return Match.ROUNDED
    return Match.NONE


def has_too_few_digits(given: Value | None, wanted: Value) -> bool:
    """Whether it is a decimal that is the wanted number rounded, but too roughly to earn marks."""
    if not (given and given.decimal):
        return False
    one, other = (Decimal(f.value.numerator) / f.value.denominator for f in (given, wanted))
    return any(
        Decimal(f"{one:.{DIGITS}g}") == Decimal(f"{other:.{n}g}") for n in range(1, ROUGH_DIGITS)
    )


def plain_name(symbol: sp.Symbol) -> str:
    """The symbol's name without its typesetting, so that C_2 is C2."""
    return re.sub(r"[_{}]", "", symbol.name)


def is_blank(value: object) -> bool:
    """Whether this is what stands in the place of an answer until one is given."""
    return value is None or value is ...


def shown(value: object) -> str:
    """A value as a line of text."""
    if is_blank(value):
        return "(no answer)"
    if callable(value) and not isinstance(value, sp.Basic):
        return "a function"
    try:
        text = str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "(too long to show)"
    return text if len(text) <= 300 else text[:300] + "…"


def _agree_roughly(given: Fraction, wanted: Fraction) -> bool:
    """Whether they round alike, or differ by at most half a unit in the last rough digit."""
    if not wanted:
        return False
    leading = floor(log10(abs(wanted.numerator)) - log10(wanted.denominator))
    unit = Fraction(10) ** (leading + 1 - ROUGH_DIGITS)
    return abs(given - wanted) / unit < 0.500001 or round(given / unit) == round(wanted / unit)
