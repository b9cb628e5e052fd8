"""Exact arithmetic on the values of distributions, and its limits."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import comb, gcd, lcm, log10, prod
from numbers import Real
from typing import Any

import sympy as sp

from .._checks import exact, printable
from .._progress import progress
from .sparse import size
from .weights import MAX_VALUES, Ratio, Weights, gather, plain

MAX_PRODUCTS = 20_000_000
MAX_SYMBOLIC_PRODUCTS = 2_000
MAX_DIGITS = 50_000
MAX_EXPONENT = 10_000
SHORT = 300  # terms; in several symbols, a longer formula can take minutes to factor


def number(value: Any) -> Any:
    """The value, ready for exact arithmetic."""
    value = Fraction(value) if isinstance(value, Ratio) else plain(value)  # which is quicker
    return value if isinstance(value, int | Fraction) else exact("For arithmetic, a value", value)


def real(value: Any) -> Any:
    """The value, ready to be compared with another."""
    value = plain(value)
    if isinstance(value, Real) or (isinstance(value, sp.Expr) and value.is_comparable):
        return value
    raise ValueError(f"Only numbers can be put in order, and not {value!r}.")


def divide(top: Any, bottom: Any) -> Any:
    """The exact quotient."""
    if bottom == 0:
        raise ValueError("That could divide by 0. Rule it out first, with given(lambda x: x != 0).")
    return plain(sp.sympify(top) / sp.sympify(bottom))


def power(base: Any, exponent: Any) -> Any:
    """The exact power."""
    if abs(real(exponent)) > MAX_EXPONENT:
        raise ValueError(f"An exponent may be up to {MAX_EXPONENT:,}, not {exponent}.")
    result = sp.sympify(base) ** abs(sp.sympify(exponent))
    return divide(1, result) if exponent < 0 else plain(result)


def tidy(result: sp.Expr) -> sp.Expr:
    """A formula in factors, if that is quick."""
    symbols = len(result.free_symbols)
    quick = symbols == 1 or (symbols > 1 and size(result) <= SHORT)
    return printable(sp.factor(result) if quick else result)


def convolve(first: Weights, other: Weights, times: int) -> Weights:
    """The weights of the first variable plus so many copies of the other, all independent."""
    totals = [(number(value), weight) for value, weight in first.items()]
    steps = [(number(value), weight) for value, weight in other.items()]
    for _ in progress(range(times), "Adding") if times > 1 else range(times):
        moved: Weights = {}
        for total, weight in totals if times > 1 else progress(totals, "Adding"):
            for step, share in steps:
                moved[total + step] = moved.get(total + step, 0) + weight * share
        totals = [(total, w if type(w) is int else sp.expand(w)) for total, w in moved.items()]
    return _in_kind(dict(totals), first, other)


def together(*variables: Weights) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each combination of the values of independent variables, with its weight."""
    numeric = all(type(w) is int for weights in variables for w in weights.values())
    limit = MAX_VALUES if numeric else MAX_SYMBOLIC_PRODUCTS
    if (count := prod(map(len, variables))) > limit:
        raise ValueError(f"That has {count:,} combinations of values, and the limit is {limit:,}.")
    return zip(
        product(*variables), map(prod, product(*(v.values() for v in variables))), strict=True
    )


def combine(operation: Callable[[Any, Any], Any], first: Weights, second: Weights) -> Weights:
    """The weights of ``operation(x, y)``, for independent variables."""
    ready = ({number(value): w for value, w in each.items()} for each in (first, second))
    results = gather((operation(*pair), weight) for pair, weight in together(*ready))
    return _in_kind(results, first, second)


def _in_kind(results: Weights, *sources: Weights) -> Weights:
    """Decimals go back as decimals. Where some results are fractions, all are."""
    if any(isinstance(value, float) for weights in sources for value in weights):
        return gather((float(x) if isinstance(x, Fraction) else x, w) for x, w in results.items())
    if any(isinstance(value, Fraction) for value in results):
        return {Fraction(x) if isinstance(x, int) else x: w for x, w in results.items()}
    return results


def check_sum(first: Weights, other: Weights, times: int) -> None:
    """Refuse at once a sum that would take too long."""
    products = times * len(first) * len(other) * _mean_totals(other, times)
    numeric = all(type(w) is int for w in (*first.values(), *other.values()))
    limit = MAX_PRODUCTS if numeric else MAX_SYMBOLIC_PRODUCTS
    if products > limit:
        raise ValueError(f"That sum would take more than the limit of {limit:,} products.")
    if numeric and log10(sum(first.values())) + times * log10(sum(other.values())) > MAX_DIGITS:
        raise ValueError(f"That sum's chances would run past the limit of {MAX_DIGITS:,} digits.")


def _mean_totals(weights: Weights, times: int) -> int:
    """A bound on the mean number of different totals, as the copies are added one by one."""
    values = [number(value) for value in weights]
    if times <= 1:
        return 1
    bound = comb(times + len(values) - 1, times - 1) // times  # if no two multisets sum alike
    if all(isinstance(value, int | Fraction) for value in values):
        scale = lcm(*(value.denominator for value in values))
        gaps = [int((value - values[0]) * scale) for value in values]
        bound = min(bound, (times - 1) * (max(gaps) - min(gaps)) // (2 * gcd(*gaps) or 1) + 1)
    return bound
