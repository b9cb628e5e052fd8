"""Read the values and weights of a distribution, and check them."""

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import gcd, lcm, log10
from numbers import Real
from typing import Any

import numpy as np
import sympy as sp
from sympy.logic.boolalg import BooleanAtom

from .._checks import Exact, exact

Weights = dict[Any, Any]  # from values to weights

MAX_VALUES = 1_000_000
MAX_OUTCOMES = 10_000_000
MAX_SCALED_DIGITS = 100_000_000  # of all the weights, over their common denominator


def plain(value: Any) -> Any:
    """One form for a number however it is written: 0.5, Fraction(1, 2) or Rational(1, 2)."""
    if isinstance(value, np.bool_ | BooleanAtom):
        return bool(value)
    if isinstance(value, Real | sp.Float) and not isinstance(value, int | Fraction):
        with suppress(ValueError):  # a float that has been rounded stays as it is
            fraction = value if isinstance(value, sp.Rational) else exact("A value", value)
            return fraction.p if fraction.q == 1 else Fraction(fraction.p, fraction.q)
    return value


def _reading_decimals(name: str) -> Any:
    """Fraction's method of this name, for operands that may be floats."""
    method = getattr(Fraction, name)

    def exactly(*operands: Any) -> Any:
        result = method(*(plain(x) if isinstance(x, float) else x for x in operands))
        return Ratio(result) if type(result) is Fraction else result

    return exactly


class Ratio(Fraction):
    """A fraction to which 0.6 is 3/5. Python's own would make the event ``x <= 0.6`` miss 3/5."""

    __lt__, __le__, __eq__ = map(_reading_decimals, ["__lt__", "__le__", "__eq__"])
    __gt__, __ge__, __abs__ = map(_reading_decimals, ["__gt__", "__ge__", "__abs__"])
    __add__, __radd__, __neg__ = map(_reading_decimals, ["__add__", "__radd__", "__neg__"])
    __sub__, __rsub__, __pow__ = map(_reading_decimals, ["__sub__", "__rsub__", "__pow__"])
    __mul__, __rmul__ = map(_reading_decimals, ["__mul__", "__rmul__"])
    __truediv__, __rtruediv__ = map(_reading_decimals, ["__truediv__", "__rtruediv__"])
    __hash__, __repr__ = Fraction.__hash__, Fraction.__str__


def key_of(value: Any) -> Any:
    """What equal values share."""
    try:
        hash(value)
    except TypeError:
        raise ValueError(f"{value!r} cannot be a value. Use a tuple for a list or set.") from None
    return plain(value)


def checked_weight(value: Hashable, weight: Exact) -> Any:
    """The weight as an exact number or expression, provided that it is not negative."""
    name = f"The weight of {value!r}"
    checked: Any = weight if type(weight) is int else exact(name, weight)
    is_fraction = isinstance(checked, int | sp.Rational)  # SymPy is slow to find even its sign
    if checked.numerator < 0 if is_fraction else checked.is_nonnegative is False:
        raise ValueError(f"{name} must be 0 or more, not {checked}.")
    return checked


def gather(pairs: Iterable[tuple[Any, Any]]) -> Weights:
    """Add up the weights of equal values. Each keeps the form in which it first came."""
    forms: dict[Hashable, Any] = {}
    weights: Weights = {}
    for value, weight in pairs:
        key = key_of(value)  # for a float, this has lost any small error of arithmetic
        form = forms.setdefault(key, float(key) if isinstance(value, float) else value)
        weights[form] = weights.get(form, 0) + weight
    return weights


def tally(outcomes: Iterable[Any]) -> Weights:
    """How often each comes. They are read in batches, so that a long list need not be held."""
    rest, counts, seen = iter(outcomes), Counter[Any](), 0
    while batch := list(islice(rest, 100_000)):
        try:
            counts.update(batch)
        except TypeError:
            counts.update(map(key_of, batch))  # which names the outcome that cannot be a value
        if (seen := seen + len(batch)) > MAX_OUTCOMES or len(counts) > MAX_VALUES:
            raise ValueError(
                f"Give at most {MAX_OUTCOMES:,} outcomes, with at most {MAX_VALUES:,} values."
            )
    if not counts:
        raise ValueError("Give at least one outcome.")
    return counts


def lowest(weights: Weights) -> Weights:
    """Fractions as whole numbers in the same proportion, with no common factor."""
    if not all(isinstance(w, int | sp.Rational) for w in weights.values()):
        return weights
    scale = 1
    for denominator in {w.denominator for w in weights.values()}:
        if log10(scale := lcm(scale, denominator)) * len(weights) > MAX_SCALED_DIGITS:
            raise ValueError(
                "Over their common denominator, these weights would run past the limit of "
                f"{MAX_SCALED_DIGITS:,} digits in all. Give fewer values, or round the weights."
            )
    counts = {value: w.numerator * (scale // w.denominator) for value, w in weights.items()}
    common = gcd(*counts.values()) or 1
    return {value: count // common for value, count in counts.items()}
