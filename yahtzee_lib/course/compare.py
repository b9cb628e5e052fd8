"""Compare answers by value, whichever kind of number or expression holds them."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

import numpy as np
import sympy as sp

DIGITS = 9  # to which a decimal must agree

Point = dict[str, int]  # a value for each symbol, by name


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


def same_number(given: object, wanted: object) -> bool:
    """Whether the two are equal: exactly, or to nine digits if the first holds a decimal."""
    value, target = expression(given), expression(wanted)
    if value is None or target is None or (value := value.doit()).free_symbols:
        return False
    if value.is_Rational:
        return bool(value == target)
    digits = DIGITS if value.has(sp.Float) else 30
    error = abs((value - target).evalf(50))
    return bool(error.is_finite and error * 10**digits <= (abs(target) or 1))


def same_formula(given: object, wanted: sp.Expr, points: list[Point]) -> bool:
    """Whether the two agree at every point. Symbols match by name, whatever their assumptions."""
    formula = expression(given)
    return formula is not None and all(
        same_number(_at(formula, point), _at(wanted, point)) for point in points
    )


def plain_name(symbol: sp.Symbol) -> str:
    """The symbol's name without its typesetting, so that C_2 is C2."""
    return re.sub(r"[_{}]", "", symbol.name)


def _at(formula: sp.Expr, point: Point) -> sp.Expr:
    return formula.subs({s: point.get(plain_name(s), s) for s in formula.free_symbols})
