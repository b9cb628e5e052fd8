"""The key to "Digging in a bigger boneyard"."""

from types import SimpleNamespace

import sympy as sp

from yahtzee_lib import Boneyard
from yahtzee_lib.course import Assignment, Formula, Function, Number, Written

U, k = sp.symbols("U k")
R, C = sp.Rational, sp.binomial
POINTS = [{"U": 20 + 3 * i, "k": 2 + i * 5 % 9} for i in range(12)]


def first_player_wins(unseen: int, fitting: int, players: int) -> sp.Expr:
    """The first player makes draws 1, 1 + players, and so on."""
    yard = Boneyard(unseen, fitting)
    return sum(yard.first_fit_on(n) for n in range(1, unseen + 1, players))


def _yard(my: SimpleNamespace) -> Boneyard:
    return Boneyard(my.unseen, my.fitting, my.draws)


def _share(my: SimpleNamespace) -> sp.Rational:
    return R(my.fitting, my.unseen)


def _slip(my: SimpleNamespace, last_chance: sp.Expr) -> sp.Expr:
    """How far out a sum over the draws is, when this is its last term."""
    return last_chance - _yard(my).first_fit_on(my.draws)


def _one_fit(my: SimpleNamespace) -> sp.Expr:
    return k * C(U - k, my.draws - 1) / C(U, my.draws)


def _wait(wanted: sp.Expr) -> sp.Expr:
    return (U + 1) / (wanted + 1)


ASSIGNMENT = Assignment(
    "boneyard",
    {"unseen": range(30, 42), "fitting": range(5, 9), "draws": range(3, 6), "doubles": range(2, 5)},
    [
        Number(
            "last_chance",
            2,
            lambda my: _yard(my).first_fit_on(my.draws),
            lambda my: {
                "The misses do not go back.": (1 - _share(my)) ** (my.draws - 1) * _share(my),
                "That is by that draw, not on it.": 1 - _yard(my).miss_probability(),
            },
        ),
        Number(
            "was_the_first",
            2,
            lambda my: _share(my) / (1 - _yard(my).miss_probability()),
            lambda my: {
                "That ignores what you were told.": _share(my),
                "Divide by the chance of a fit, not of all misses.": (
                    _share(my) / _yard(my).miss_probability()
                ),
            },
            follows=[
                lambda my, last_chance: (
                    _share(my) / (1 - _yard(my).miss_probability() + _slip(my, last_chance))
                )
            ],
        ),
        Number(
            "mean_drawn",
            2,
            lambda my: _yard(my).expected_draws(),
            lambda my: {
                "That has no limit on the draws.": R(my.unseen + 1, my.fitting + 1),
                "When every draw misses, you have still drawn the tiles.": (
                    _yard(my).expected_draws() - my.draws * _yard(my).miss_probability()
                ),
            },
            follows=[
                lambda my, last_chance: (
                    _yard(my).expected_draws() + my.draws * _slip(my, last_chance)
                )
            ],
        ),
        Formula(
            "exactly_one",
            4,
            _one_fit,
            lambda my: {
                "The fit can come in any of the places.": _one_fit(my) / my.draws,
                "The tiles do not go back.": my.draws * k / U * (1 - k / U) ** (my.draws - 1),
            },
            at=POINTS,
        ),
        Formula(
            "wait_for_both",
            4,
            lambda my: _wait(k) + _wait(my.doubles) - _wait(k + my.doubles),
            lambda my: {
                "The two waits run at the same time.": _wait(k) + _wait(my.doubles),
                "That is the wait for either kind.": _wait(k + my.doubles),
            },
            at=POINTS,
        ),
        Function(
            "first_player_wins",
            6,
            first_player_wins,
            (4, 2, 2),
            lambda my: [
                (my.unseen, my.fitting, 2),
                (my.unseen, my.fitting, my.draws),
                (my.unseen, 1, 4),
                (my.unseen, my.unseen - 1, 2),
                (my.unseen, my.doubles, 3),
                (my.fitting + 2, 2, 20),
            ],
        ),
        Written("explanation", 5),
    ],
)
