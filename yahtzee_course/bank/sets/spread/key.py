"""The key to "Bonuses, storms and error bars"."""

from types import SimpleNamespace
from typing import Any

import sympy as sp

from yahtzee_lib import Distribution
from yahtzee_lib.course import Assignment, Formula, Function, Number, Written

n, w = sp.symbols("n w")
R = sp.Rational


def coverage(games: int, p: sp.Expr) -> sp.Expr:
    """Convolve the games. With a share x of wins, the squared standard error is x(1-x)/(n-1)."""
    wins = Distribution({1: p, 0: 1 - p}).sum_of(games)
    return wins.chance(lambda k: bool((k - games * p) ** 2 * (games - 1) <= 4 * k * (games - k)))


def _cases(my: SimpleNamespace) -> list[tuple[Any, ...]]:
    """No interval ends exactly at p, so working in floats costs nothing."""
    return [
        (2, my.storm),
        (12, my.rough),
        (38, my.calm),
        (4 * my.faces + 3, R(1, my.faces)),
        (8, R(3, 7)),
        (120, R(1, 100)),
    ]


def _total_variance(my: SimpleNamespace) -> sp.Expr:
    return R(my.faces**2 - 1, 6)


def _bonus_chance(my: SimpleNamespace) -> sp.Expr:
    return 1 - (1 - R(1, my.faces)) ** 2


def _bonus_variance(my: SimpleNamespace) -> sp.Expr:
    return my.bonus**2 * _bonus_chance(my) * (1 - _bonus_chance(my))


def _together(my: SimpleNamespace) -> sp.Expr:
    """With no bonus, each die has one face fewer, so the total is 1 below its mean on average."""
    return my.bonus * (1 - _bonus_chance(my))


def _payment(my: SimpleNamespace, together: sp.Expr | int) -> sp.Expr:
    return _total_variance(my) + _bonus_variance(my) + 2 * together


def _paid_twice(my: SimpleNamespace) -> sp.Expr:
    """The covariance if each highest face earns a bonus of its own."""
    return my.bonus * (1 - R(1, my.faces))


def _payment_as_read(my: SimpleNamespace, together: sp.Expr) -> sp.Expr:
    """Keep a second bonus that the student has already paid for."""
    if abs(together / _paid_twice(my) - 1) > 1e-9:
        return _payment(my, together)
    bonuses = 2 * my.bonus**2 * R(my.faces - 1, my.faces**2)
    return _total_variance(my) + bonuses + 2 * together


def _variance(my: SimpleNamespace) -> sp.Expr:
    return _payment(my, _together(my))


def _enough(my: SimpleNamespace, variance: sp.Expr) -> sp.Expr:
    return 20 * variance / my.margin**2


def _wrong_counts(my: SimpleNamespace) -> dict[str, sp.Expr]:
    exact = _enough(my, _variance(my))
    slips = {
        "Two standard errors ask for this many, but they approximate and do not guarantee.": (
            sp.ceiling(exact / 5)
        ),
        "The margin is squared in Chebyshev's inequality.": sp.ceiling(exact * my.margin),
    }
    if not exact.is_Integer:
        slips["One more is needed: the bound is still just above 1/20."] = sp.floor(exact)
        slips["She can play only a whole number of games, so round up."] = exact
    return slips


def _late(my: SimpleNamespace) -> sp.Expr:
    return my.calm + my.storm * (my.rough - my.calm)


def _within(my: SimpleNamespace) -> sp.Expr:
    """The binomial variance for each kind of day, averaged over the weather."""
    return n * (my.storm * my.rough * (1 - my.rough) + (1 - my.storm) * my.calm * (1 - my.calm))


def _between(my: SimpleNamespace, gap: sp.Expr) -> sp.Expr:
    """The variance of something that is higher by this much on a stormy day."""
    return my.storm * (1 - my.storm) * gap**2


def _late_variance(my: SimpleNamespace) -> sp.Expr:
    return _within(my) + _between(my, n * (my.rough - my.calm))


def _independent(my: SimpleNamespace) -> sp.Expr:
    return n * _late(my) * (1 - _late(my))


def _net(my: SimpleNamespace, paid: sp.Expr = w) -> sp.Expr:
    """The insurance narrows the gap between the two kinds of day, and changes nothing else."""
    return my.refund**2 * _within(my) + _between(my, my.refund * n * (my.rough - my.calm) - paid)


def _net_from(my: SimpleNamespace, late_variance: sp.Expr) -> sp.Expr:
    return _net(my) + my.refund**2 * (late_variance - _late_variance(my))


def _net_with_own_chance(my: SimpleNamespace, late_variance: sp.Expr) -> sp.Expr:
    """One parcel has variance q(1 - q), which gives away the student's own chance of being late."""
    q = (1 - sp.sqrt(1 - 4 * late_variance.subs(n, 1))) / 2
    return _net_from(my, late_variance) + 2 * my.refund * w * my.storm * n * (q - _late(my))


def _apart(my: SimpleNamespace) -> sp.Expr:
    """The variance of the refunds plus that of the payment."""
    return my.refund**2 * _late_variance(my) + _between(my, w)


def _figures(my: SimpleNamespace) -> str:
    variances = _independent(my), _late_variance(my)
    hers, true = (float(variance.subs(n, 400)) ** 0.5 / 400 for variance in variances)
    return f"hers {hers:.4f}, true {true:.4f}"


ASSIGNMENT = Assignment(
    "spread",
    {
        "faces": [4, 6, 8, 10, 12, 20],
        "bonus": range(5, 13),
        "margin": [R(1, 10), R(1, 4), R(1, 2)],
        "storm": [R(percent, 100) for percent in range(10, 35, 5)],
        "rough": [R(percent, 100) for percent in range(40, 65, 5)],
        "calm": [R(percent, 100) for percent in range(2, 10, 2)],
        "refund": range(3, 8),
    },
    [
        Number(
            "together",
            2,
            _together,
            lambda my: {
                "The dice are independent of each other, but the bonus goes with high totals.": 0,
                "So far you have E[TB]. Subtract the product of the means.": (
                    _together(my) + (my.faces + 1) * my.bonus * _bonus_chance(my)
                ),
                "You have used the bonus's indicator. Multiply by the size of the bonus.": (
                    _together(my) / my.bonus
                ),
                "Two highest faces earn just one bonus.": _paid_twice(my),
            },
        ),
        Number(
            "payment_variance",
            2,
            _variance,
            lambda my: {
                "The total and the bonus are dependent, so their variances do not simply add.": (
                    _payment(my, 0)
                ),
                "The covariance appears twice in the variance of a sum.": (
                    _payment(my, _together(my) / 2)
                ),
                "Two dice have twice the variance of one. One die doubled has four times.": (
                    _variance(my) + _total_variance(my)
                ),
                "Take the square of the mean from this mean of the square.": (
                    _variance(my) + (my.faces + 1 + my.bonus * _bonus_chance(my)) ** 2
                ),
            },
            follows=[_payment, _payment_as_read],
        ),
        Number(
            "games_needed",
            2,
            lambda my: sp.ceiling(_enough(my, _variance(my))),
            _wrong_counts,
            follows=[lambda my, payment_variance: sp.ceiling(_enough(my, payment_variance))],
        ),
        Formula(
            "late_variance",
            4,
            _late_variance,
            lambda my: {
                "The count is not binomial: one late parcel hints at a storm, and so at more.": (
                    _independent(my)
                ),
                "Averaging the two variances misses the gap between the two kinds of day.": (
                    _within(my)
                ),
                "Each pair of parcels gives two covariances, so there are n(n - 1) of them.": (
                    (_late_variance(my) + _independent(my)) / 2
                ),
                "You have the mean of the square. Subtract the square of the mean.": (
                    _late_variance(my) + (n * _late(my)) ** 2
                ),
            },
            at=[{"n": parcels} for parcels in range(2, 32, 3)],
        ),
        Formula(
            "net_variance",
            4,
            _net,
            lambda my: {
                "The refunds and the payment rise together. Include their covariance.": _apart(my),
                "The payment is subtracted, so the covariance comes in with a minus sign.": (
                    _net(my, -w)
                ),
                "Count the covariance twice, as in any sum of two.": (_net(my) + _apart(my)) / 2,
                "Multiplying L by the refund multiplies its variance by the refund squared.": (
                    _net(my) - (my.refund**2 - my.refund) * _late_variance(my)
                ),
            },
            at=[{"n": 2 + 3 * i, "w": 5 + 37 * i % 50} for i in range(10)],
            follows=[_net_from, _net_with_own_chance],
        ),
        Function("coverage", 6, coverage, (6, R(1, 4)), _cases),
        Written("explanation", 5, _figures),
    ],
)
