"""Finite distributions, with exact chances."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from inspect import isfunction
from itertools import accumulate
from numbers import Real
from operator import mul
from typing import Any, NoReturn, TypeAlias

import sympy as sp

from .._checks import Exact, exact, whole
from .._tables import html_table
from .arithmetic import check_sum, combine, convolve, divide, number, power, real, tidy, together
from .trials import chooser, seeded
from .weights import MAX_VALUES, Ratio, Weights, checked_weight, gather, key_of, lowest, tally

Operand: TypeAlias = "Distribution | Exact"

MAX_TERMS = 10_000
MAX_ROWS = 40  # of the table that a notebook shows
LONG = 30  # characters in a fraction that is better read as a decimal


class Distribution(Mapping[Any, sp.Expr]):
    """The values of a random variable, each with its chance. It reads like a dictionary.

    Give ``{value: weight}``. The weights are scaled to sum to 1, and may hold symbols. A value is
    anything that can be a key: use a tuple for several variables at once. 0.3 means 3/10.

    ``+``, ``-``, ``*``, ``/``, ``**`` and ``abs`` work as they do on random variables. Two
    distributions are always independent, even if they have one name: ``die + die`` rolls two
    dice, while ``2 * die`` doubles one.

    There may be a million values. A sum or difference may take 20 million products, which is
    enough for 1,000 dice, and its chances may run to 50,000 digits. Any other operation may take
    a million pairs of values. With symbols, both limits are 2,000.

    >>> die = y.Distribution.of(range(1, 7))
    >>> die.mean, die.variance, (die + die).p(7)
    (7/2, 35/12, 1/6)
    >>> (2 * die).variance, (die - die).variance, abs(die - die).cdf(1)
    (35/3, 35/6, 4/9)
    >>> y.Distribution({"rain": 0.3, "dry": 0.7}).p("rain")
    3/10
    """

    _weights: Weights  # whole numbers with no common factor, unless there are symbols or roots
    _total: Any
    __array_ufunc__ = None  # or NumPy would add its number to the values, and drop the chances

    def __init__(self, weights: Mapping[Any, Exact]) -> None:
        if not isinstance(weights, Mapping):
            raise ValueError("Give {value: weight, ...}. For a list, use Distribution.of.")
        whole("The number of values", len(weights), 1, MAX_VALUES)
        gathered = gather(
            (value, checked_weight(value, weight)) for value, weight in weights.items()
        )
        kept = {value: weight for value, weight in lowest(gathered).items() if weight != 0}
        if (total := sum(kept.values())) == 0:
            raise ValueError("The weights add up to 0. At least one must be more.")
        with suppress(TypeError, ValueError):  # values that have no order stay as they were given
            kept = {value: kept[value] for value in sorted(kept)}
        kept = {Ratio(x) if type(x) is Fraction else x: weight for x, weight in kept.items()}
        vars(self).update(_weights=kept, _total=total)

    @classmethod
    def of(cls, outcomes: Iterable[Hashable]) -> "Distribution":
        """Up to ten million equally likely outcomes. One that comes twice is twice as likely."""
        if isinstance(outcomes, Mapping) or not isinstance(outcomes, Iterable):
            raise ValueError("Give a list of outcomes. For {value: weight}, leave out the .of.")
        return cls(tally(outcomes))

    def joint(self, *others: "Distribution") -> "Distribution":
        """Independent variables taken together, with tuples as values.

        >>> die = y.Distribution.of(range(1, 7))
        >>> y.Distribution.joint(die, die + die).chance(lambda pair: pair[0] > pair[1])
        5/54
        """
        if not all(isinstance(each, Distribution) for each in (self, *others)):
            raise ValueError("Give the distributions one by one: Distribution.joint(a, b).")
        return Distribution(dict(together(*map(_weights_of, (self, *others)))))

    def p(self, value: Hashable) -> sp.Expr:
        """The chance of this value, which is 0 if it cannot occur."""
        is_several = isinstance(value, Collection | Iterator) and not isinstance(value, str)
        kind = tuple if isinstance(value, tuple) else type(value)  # a named tuple is a tuple
        if (is_several or isfunction(value)) and not any(isinstance(x, kind) for x in self):
            raise ValueError(
                f"p takes one value, such as {next(iter(self))!r}. For an event or several values, "
                "use chance, as in chance(lambda x: x in (1, 2))."
            )
        return self.get(value, sp.S.Zero)

    def chance(self, event: Callable[[Any], object]) -> sp.Expr:
        """The chance that ``event(value)`` is true."""
        return self._share(sum(self._where(event).values()))

    def cdf(self, x: Exact) -> sp.Expr:
        """The chance of a value of x or less."""
        most = real(x)
        return self.chance(lambda value: real(value) <= most)

    def quantile(self, share: Exact) -> Any:
        """The least value whose ``cdf`` is at least this share. For a median, give 0.5."""
        wanted = exact("The share", share)
        if not (wanted.is_comparable and 0 <= wanted <= 1):
            raise ValueError(f"The share must be from 0 to 1, not {share}.")
        values, enough = sorted(self, key=real), wanted * real(self._total)
        so_far = accumulate(real(self._weights[value]) for value in values)
        return next(x for x, weight in zip(values, so_far, strict=True) if weight >= enough)

    def given(self, event: Callable[[Any], object]) -> "Distribution":
        """The distribution once you know that ``event(value)`` is true."""
        if not (weights := self._where(event)):
            raise ValueError("That event has chance 0, so you cannot condition on it.")
        return Distribution(weights)

    def map(self, function: Callable[[Any], Hashable]) -> "Distribution":
        """The distribution of ``function(value)``."""
        _check_function(function, "lambda x: 2 * x")
        return Distribution(gather((function(value), w) for value, w in self._weights.items()))

    @cached_property
    def mean(self) -> sp.Expr:
        """The expectation."""
        return self._mean_power(1)

    @cached_property
    def variance(self) -> sp.Expr:
        """The mean squared distance from the mean."""
        return tidy(self._mean_power(2) - self.mean**2)

    @cached_property
    def sd(self) -> sp.Expr:
        """The standard deviation, which is the square root of the variance."""
        return sp.sqrt(self.variance)

    def sample(self, n: int, *, seed: int | None = None) -> list[Any]:
        """Up to a million independent values, drawn at random. The same seed gives them again."""
        n = whole("The size of the sample", n, 0, MAX_VALUES)
        return chooser(self, seeded(seed))(n)

    def maximum(self, other: Operand) -> "Distribution":
        """The larger of two independent variables, or of a variable and a number."""
        return self._with(other, lambda x, y: max(x, y, key=real))

    def minimum(self, other: Operand) -> "Distribution":
        """The smaller of the two."""
        return self._with(other, lambda x, y: min(x, y, key=real))

    def sum_of(self, n: int) -> "Distribution":
        """The sum of n independent copies, within the limits above and for n up to 10,000."""
        n = whole("The number of copies", n, 0, MAX_TERMS)
        check_sum({0: 1}, self._weights, n)
        return Distribution(convolve({0: 1}, self._weights, n))

    def __add__(self, other: Operand) -> "Distribution":
        """The sum of two independent variables, or of a variable and a number."""
        second = _weights_of(other)
        check_sum(self._weights, second, 1)
        return Distribution(convolve(self._weights, second, 1))

    def __mul__(self, other: Operand) -> "Distribution":
        return self._with(other, mul)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Distribution":
        return self * -1

    def __abs__(self) -> "Distribution":
        return self._with(1, lambda x, _: abs(x))

    def __sub__(self, other: Operand) -> "Distribution":
        return self + -Distribution(_weights_of(other))

    def __rsub__(self, other: Exact) -> "Distribution":
        return -self + other

    def __truediv__(self, other: Operand) -> "Distribution":
        return self._with(other, divide)

    def __rtruediv__(self, other: Exact) -> "Distribution":
        return self._with(other, lambda x, y: divide(y, x))

    def __pow__(self, other: Operand) -> "Distribution":
        return self._with(other, power)

    def __rpow__(self, other: Exact) -> "Distribution":
        return self._with(other, lambda x, y: power(y, x))

    def _refuse_to_compare(self, _other: object) -> NoReturn:
        raise ValueError(
            "Distributions have no order. For an event, use chance: die.chance(lambda x: x > 3), "
            "or (a - b).chance(lambda x: x > 0). For the larger or smaller of two, use "
            "a.maximum(b) or a.minimum(b)."
        )

    def _refuse_to_operate(self, _other: object = None) -> NoReturn:
        raise ValueError(
            "Distributions do not have that operation. Use map: die.map(lambda x: x % 2), or for "
            "two variables Distribution.joint(a, b).map(lambda pair: pair[0] % pair[1]). "
            "For the total of n copies, use sum_of(n)."
        )

    __lt__ = __le__ = __gt__ = __ge__ = _refuse_to_compare
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __round__ = _refuse_to_operate
    __and__ = __or__ = __xor__ = __invert__ = __matmul__ = __rmatmul__ = _refuse_to_operate

    def _with(self, other: Operand, operation: Callable[[Any, Any], Any]) -> "Distribution":
        return Distribution(combine(operation, self._weights, _weights_of(other)))

    def _mean_power(self, k: int) -> sp.Expr:
        return self._share(sum(number(value) ** k * w for value, w in self._weights.items()))

    def _where(self, event: Callable[[Any], object]) -> Weights:
        _check_function(event, "lambda x: x > 3")
        return {value: weight for value, weight in self._weights.items() if event(value)}

    def _share(self, weight: Any) -> sp.Expr:
        return tidy(sp.sympify(weight) / self._total)

    @cached_property
    def _by_key(self) -> Weights:
        return {key_of(value): weight for value, weight in self._weights.items()}

    def __getitem__(self, value: Hashable) -> sp.Expr:
        return self._share(self._by_key[key_of(value)])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Real):
            raise ValueError(f"A distribution is not a number. For that chance, use p({other}).")
        return super().__eq__(other)

    def __array__(self, *_arguments: object, **_options: object) -> NoReturn:
        raise ValueError(
            "NumPy would drop the chances. Use mean, variance, sd, quantile, sample or map, "
            "or for the values alone, list(distribution)."
        )

    def __hash__(self) -> int:
        return hash(frozenset(self._by_key))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A distribution cannot be changed. Make a new one instead.")

    def __repr__(self) -> str:
        return f"Distribution({dict(self)!r})"

    def _repr_html_(self) -> str:
        values, half = list(self), MAX_ROWS // 2
        head = ["value", "chance", "as a decimal"]
        if len(values) <= MAX_ROWS:
            return html_table("The distribution", head, map(self._row, values))
        rows = [*map(self._row, values[:half]), ("…", "", ""), *map(self._row, values[-half:])]
        return html_table(f"The distribution, which has {len(values):,} values", head, rows)

    def _row(self, value: Any) -> tuple[object, ...]:
        if not (p := self[value]).is_number:
            return value, p, ""
        return value, p if len(str(p)) <= LONG else "(long)", f"{p.evalf(20):.4g}"


def _weights_of(operand: Operand) -> Weights:
    """A number is a variable with one value."""
    return (operand if isinstance(operand, Distribution) else Distribution.of([operand]))._weights


def _check_function(function: object, example: str) -> None:
    if not callable(function):
        raise ValueError(f"Give a function of the value, such as {example}, not {function!r}.")
