"""The key to "A battery and a ladder"."""

from types import SimpleNamespace
from typing import Any

import sympy as sp

from yahtzee_lib import AbsorbingChain
from yahtzee_lib.course import Assignment, Formula, Function, Number, Written

n = sp.Symbol("n")
R = sp.Rational
POINTS = [{"n": levels} for levels in range(2, 12)]


def bold_play(coins: int, goal: int, p: sp.Expr, limit: int) -> sp.Expr:
    """An absorption probability of the chain whose state is your wealth."""
    stakes = {i: min(i, goal - i, limit) for i in range(1, goal)}
    chain = AbsorbingChain({i: {i + stake: p, i - stake: 1 - p} for i, stake in stakes.items()})
    return chain.absorption_probabilities(coins)[goal]


def _cases(my: SimpleNamespace) -> list[tuple[Any, ...]]:
    return [
        (my.start, my.full, my.up, 1),
        (my.start, my.full, my.up, 20),
        (my.start, 13, R(1, 2), 3),
        (my.full, 17, R(18, 37), 4),
        (1, my.full, 1 - my.down, 2),
        (my.start + 10, 19, my.down, 5),
    ]


def _powers(r: sp.Expr, terms: int) -> sp.Expr:
    return sum(r**k for k in range(terms))


def _reach(start: int, goal: int, r: sp.Expr) -> sp.Expr:
    return _powers(r, start) / _powers(r, goal)


def _ratio(my: SimpleNamespace) -> sp.Expr:
    """An hour with no change decides nothing, so only this ratio matters."""
    return my.down / my.up


def _dips(my: SimpleNamespace, r: sp.Expr) -> sp.Expr:
    """The chance of being down to 1 before the battery is full."""
    return 1 - _reach(my.start - 1, my.full - 1, r)


def _close_call(my: SimpleNamespace, r: sp.Expr) -> sp.Expr:
    return _dips(my, r) * _reach(1, my.full, r)


def _ratio_used(my: SimpleNamespace, fills: sp.Expr) -> sp.Expr:
    """Keep a wrong ratio that the student has already paid for."""
    slips = [1 / _ratio(my), (1 - my.up) / my.up, sp.S.One]
    used = (r for r in slips if abs(_reach(my.start, my.full, r) / fills - 1) < 1e-9)
    return next(used, _ratio(my))


def _empty(my: SimpleNamespace) -> sp.Expr:
    """Each level's stationary chance is up / down times that of the one below."""
    return 1 / _powers(1 / _ratio(my), my.full + 1)


def _clear_run(my: SimpleNamespace, years: sp.Expr = n) -> sp.Expr:
    """The chance of this many years without a claim, from level 0."""
    return (1 - my.risky) * (1 - my.careful) ** (years - 1)


def _round_trip(my: SimpleNamespace) -> sp.Expr:
    """The mean return time to level 0: a year there, and perhaps a wait for a claim."""
    return 1 + (1 - my.risky) / my.careful


def _top_share(my: SimpleNamespace) -> sp.Expr:
    return _clear_run(my) / my.careful / _round_trip(my)


def _climb(my: SimpleNamespace) -> sp.Expr:
    """The round trips from 0 until one reaches the top, less that trip's stay there."""
    return _round_trip(my) / _clear_run(my) - 1 / my.careful


def _misreadings(my: SimpleNamespace) -> dict[str, SimpleNamespace]:
    return {
        "The two chances of a claim have changed places. Level 0 is the risky one.": (
            SimpleNamespace(risky=my.careful, careful=my.risky)
        ),
        "You are given the chances of a claim, which sends her down and not up.": (
            SimpleNamespace(risky=1 - my.risky, careful=1 - my.careful)
        ),
    }


def _as_read(my: SimpleNamespace, top_share: sp.Expr) -> SimpleNamespace:
    """Keep a misreading that the student has already paid for."""
    misread = _misreadings(my).values()
    used = (read for read in misread if abs((_top_share(read) / top_share).subs(n, 3) - 1) < 1e-9)
    return next(used, my)


def _figures(my: SimpleNamespace) -> str:
    back, wait = (float(mean.subs(n, 4)) for mean in (1 / _top_share(my), _climb(my)))
    return f"return time {back:.2f}, her wait {wait:.2f}"


ASSIGNMENT = Assignment(
    "ruin",
    {
        "full": range(7, 15, 2),
        "start": range(2, 7),
        "up": [R(percent, 100) for percent in (32, 36, 40, 44)],
        "down": [R(percent, 100) for percent in (20, 25, 30)],
        "risky": [R(percent, 100) for percent in range(20, 32)],
        "careful": [R(percent, 100) for percent in range(5, 15)],
    },
    [
        Number(
            "fills",
            2,
            lambda my: _reach(my.start, my.full, _ratio(my)),
            lambda my: {
                "An hour with no change is not a step down. Compare the two chances of moving.": (
                    _reach(my.start, my.full, (1 - my.up) / my.up)
                ),
                "The ratio r is upside down: it is the chance of a fall over that of a rise.": (
                    _reach(my.start, my.full, 1 / _ratio(my))
                ),
                "Only a fair walk gives the start over the goal.": R(my.start, my.full),
                "You have the chance that it is empty first.": (
                    1 - _reach(my.start, my.full, _ratio(my))
                ),
            },
        ),
        Number(
            "close_call",
            2,
            lambda my: _close_call(my, _ratio(my)),
            lambda my: {
                "You have got down to 1. The battery must still fill from there.": (
                    _dips(my, _ratio(my))
                ),
                "This is the recovery from 1. Multiply by the chance of getting there.": (
                    _reach(1, my.full, _ratio(my))
                ),
                "For the first leg, the lower wall is at 1 and not at 0.": (
                    (1 - _reach(my.start, my.full, _ratio(my))) * _reach(1, my.full, _ratio(my))
                ),
                "You are not told that it fills, so there is nothing to divide by.": (
                    _close_call(my, _ratio(my)) / _reach(my.start, my.full, _ratio(my))
                ),
            },
            follows=[
                lambda my, fills: fills - _reach(my.start - 1, my.full - 1, _ratio(my)),
                lambda my, fills: _close_call(my, _ratio_used(my, fills)),
            ],
        ),
        Number(
            "power_cuts",
            2,
            lambda my: _empty(my) * my.down,
            lambda my: {
                "The battery is empty this often. For a cut, the hut must also need a unit.": (
                    _empty(my)
                ),
                "Count the levels again: both empty and full are among them.": (
                    my.down / _powers(1 / _ratio(my), my.full)
                ),
                "Rises are likelier than falls, so the higher levels should get more weight.": (
                    my.down / _powers(_ratio(my), my.full + 1)
                ),
            },
            follows=[lambda my, fills: my.down / _powers(1 / _ratio_used(my, fills), my.full + 1)],
        ),
        Formula(
            "top_share",
            4,
            _top_share,
            lambda my: {
                "She can stay at the top, so its balance equation has two terms flowing in.": (
                    _clear_run(my) / _round_trip(my)
                ),
                "The top is not like a middle level: with no claim, she stays there.": (
                    _clear_run(my) / (_round_trip(my) - _clear_run(my, n + 1) / my.careful)
                ),
                "You have the top's weight beside level 0's. Scale all the weights to total 1.": (
                    _clear_run(my) / my.careful
                ),
                "Level 0 has its own chance of a claim.": (1 - my.careful) ** n,
                "Of the n steps to the top, one is from level 0. Check your power.": (
                    _top_share(my) * (1 - my.careful)
                ),
                **{why: _top_share(read) for why, read in _misreadings(my).items()},
            },
            at=POINTS,
        ),
        Formula(
            "climb",
            4,
            _climb,
            lambda my: {
                "A return time starts from the top. She starts from 0.": 1 / _top_share(my),
                "You have counted her attempts, and most of them last more than a year.": (
                    1 / _clear_run(my)
                ),
                "An attempt can fail early, and then takes fewer than n years.": n / _clear_run(my),
                "The year of the claim is spent at the top, and is no part of the climb.": (
                    _climb(my) + 1
                ),
            },
            at=POINTS,
            follows=[
                lambda my, top_share: (1 / top_share - 1) / my.careful,
                lambda my, top_share: _climb(_as_read(my, top_share)),
            ],
        ),
        Function("bold_play", 6, bold_play, (1, 3, R(2, 5), 2), _cases),
        Written("explanation", 5, _figures),
    ],
)
