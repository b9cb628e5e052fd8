"""The key to "A panel and a packet of seeds"."""

from collections import Counter
from collections.abc import Sequence
from math import comb, perm, prod
from types import SimpleNamespace

import sympy as sp

from yahtzee_lib.course import Assignment, Formula, Function, Number, Written

p, n = sp.symbols("p n")
R = sp.Rational
POINTS = [{"p": R(1 + 3 * i % 10, 13), "n": 2 + i % 5} for i in range(10)]


def which_bag(bags: Sequence[str], seen: str) -> sp.Expr:
    """Count the ordered draws from each bag that show these colours."""
    colours = Counter(seen).items()
    ways = [prod(perm(bag.count(colour), times) for colour, times in colours) for bag in bags]
    weights = [R(w, perm(len(bag), len(seen))) for w, bag in zip(ways, bags, strict=True) if w]
    return weights[0] / sum(weights) if ways[0] else sp.S.Zero


def _cases(my: SimpleNamespace) -> list[tuple[list[str], str]]:
    mixed = "R" * my.third + "B" * my.second
    return [
        ([mixed, "RRRRB"], "R"),
        (["R" * my.first + "BB", mixed], "RBR"),
        ([mixed + "GG", "RGGGB", "RRGGBB"], "GRGB"),
        ([mixed, "BBBB", mixed, "RRRBB"], "RRB"),
        (["RRRBBG", "RB", "R" * my.seats + "BBB"], "RBRB"),
        (["RBBBB", mixed], "RR"),
    ]


def _volunteers(my: SimpleNamespace) -> int:
    return my.first + my.second + my.third


def _share(my: SimpleNamespace, panels: int) -> sp.Expr:
    return R(panels, comb(_volunteers(my), my.seats))


def _two_and_one(my: SimpleNamespace, others: int) -> sp.Expr:
    """The remaining seats are filled from this many others."""
    return _share(my, comb(my.first, 2) * my.third * comb(others, my.seats - 3))


def _in_turn(my: SimpleNamespace) -> sp.Expr:
    """Fill the seats one at a time, in any of the orders of the three years."""
    one_order = perm(my.first, 2) * my.third * perm(my.second, my.seats - 3)
    return R(comb(my.seats, 2) * (my.seats - 2) * one_order, perm(_volunteers(my), my.seats))


def _miscounts(my: SimpleNamespace) -> dict[str, sp.Expr]:
    """Wrong counts of all the panels, each as the factor that it puts into every chance."""
    totals = {
        "You count the panels that you want without order, so count all panels in that way too.": (
            perm(_volunteers(my), my.seats)
        ),
        "Your count of all panels allows repeats and heeds order. A panel does neither.": (
            _volunteers(my) ** my.seats
        ),
    }
    return {why: 1 / _share(my, total) for why, total in totals.items()}


def _factor_used(my: SimpleNamespace, two_and_one: sp.Expr) -> sp.Expr:
    """Keep a wrong count of all the panels that the student has already paid for."""
    used = (f for f in _miscounts(my).values() if abs(two_and_one / _in_turn(my) / f - 1) < 1e-9)
    return next(used, sp.S.One)


def _missing(my: SimpleNamespace, years: int) -> sp.Expr:
    """The sum of the chances that one named year is missing, or that two are."""
    sizes = [my.first, my.second, my.third]
    left = sizes if years == 2 else [_volunteers(my) - size for size in sizes]
    return _share(my, sum(comb(size, my.seats) for size in left))


def _every_year(my: SimpleNamespace) -> sp.Expr:
    return 1 - _missing(my, 1) + _missing(my, 2)


def _one_third(my: SimpleNamespace) -> sp.Expr:
    return _share(my, my.third * comb(my.first + my.second, my.seats - 1))


def _both(my: SimpleNamespace) -> sp.Expr:
    """The chance of one third-year, with the other seats not all from a single year."""
    alike = comb(my.first, my.seats - 1) + comb(my.second, my.seats - 1)
    return _one_third(my) - _share(my, my.third * alike)


def _all_fail(my: SimpleNamespace, seeds: sp.Expr | int) -> sp.Expr:
    return p * (1 - my.old) ** seeds + (1 - p) * (1 - my.fresh) ** seeds


def _some_sprout(my: SimpleNamespace, old: sp.Expr) -> sp.Expr:
    """The chance that a new seed sprouts, if this is the chance that the packet is old."""
    return 1 - old * (1 - my.old) ** my.more - (1 - old) * (1 - my.fresh) ** my.more


def _figures(my: SimpleNamespace) -> str:
    ana = 1 - _one_third(my) / (1 - _share(my, comb(my.first + my.second, my.seats)))
    bo = 1 - comb(my.first + my.second, my.seats - 1) / comb(_volunteers(my) - 1, my.seats - 1)
    return f"Ana {float(ana):.3f}, Bo {bo:.3f}"


ASSIGNMENT = Assignment(
    "conditioning",
    {
        "first": range(10, 16),
        "second": range(6, 10),
        "third": range(3, 6),
        "seats": range(5, 8),
        "fresh": [R(percent, 100) for percent in (72, 74, 76, 78, 82, 84, 86, 88, 92, 94)],
        "old": [R(percent, 100) for percent in range(10, 50, 5)],
        "more": range(2, 8),
    },
    [
        Number(
            "two_and_one",
            2,
            _in_turn,
            lambda my: {
                "Only second-years may fill the other seats.": (
                    _two_and_one(my, _volunteers(my) - 3)
                ),
                "Choose the two first-years together, or each pair is counted twice.": (
                    2 * _two_and_one(my, my.second)
                ),
                "The second-years must be chosen too.": _share(my, comb(my.first, 2) * my.third),
                "You have counted the panels. Now divide by the number of all panels.": (
                    _in_turn(my) / _share(my, 1)
                ),
                **{why: factor * _in_turn(my) for why, factor in _miscounts(my).items()},
            },
        ),
        Number(
            "every_year",
            2,
            _every_year,
            lambda my: {
                "A panel from a single year has been taken off twice. Put it back once.": (
                    1 - _missing(my, 1)
                ),
                "You have the chance that some year is missing. Take the complement.": (
                    1 - _every_year(my)
                ),
                "The overlaps were taken off twice already, so they must be added.": (
                    1 - _missing(my, 1) - _missing(my, 2)
                ),
                "Picking one from each year, and then the rest, makes each panel many times.": (
                    _share(
                        my,
                        my.first * my.second * my.third * comb(_volunteers(my) - 3, my.seats - 3),
                    )
                ),
            },
            follows=[
                lambda my, two_and_one: _factor_used(my, two_and_one) * _every_year(my),
                lambda my, two_and_one: 1 - _factor_used(my, two_and_one) * (1 - _every_year(my)),
            ],
        ),
        Number(
            "lone_third",
            2,
            lambda my: _both(my) / _every_year(my),
            lambda my: {
                "This was the chance before you heard the news.": _one_third(my),
                "So far you have the chance of both events. Divide by that of the news.": _both(my),
                "Some panels with one third-year lack another year. Do not count those.": (
                    _one_third(my) / _every_year(my)
                ),
                "You have turned the condition round: it is every year that is given.": (
                    _both(my) / _one_third(my)
                ),
            },
            follows=[
                lambda my, two_and_one, every_year: (
                    (_both(my) - _in_turn(my) + two_and_one) / every_year
                ),
                lambda my, two_and_one, every_year: (
                    _factor_used(my, two_and_one) * _both(my) / every_year
                ),
            ],
        ),
        Formula(
            "none_sprout",
            4,
            lambda my: _all_fail(my, n),
            lambda my: {
                "The seeds share a packet, so take the power within each case, and then add.": (
                    _all_fail(my, 1) ** n
                ),
                "You have the chance that every seed sprouts.": (
                    p * my.old**n + (1 - p) * my.fresh**n
                ),
                "The opposite of all sprouting is that at least one fails. Here all must fail.": (
                    1 - p * my.old**n - (1 - p) * my.fresh**n
                ),
                "It is the old packet that has chance p.": _all_fail(my, n).subs(p, 1 - p),
            },
            at=POINTS,
        ),
        Formula(
            "second_try",
            4,
            lambda my: 1 - _all_fail(my, n + my.more) / _all_fail(my, n),
            lambda my: {
                "The failures are evidence that the packet is old. Update p first.": (
                    _some_sprout(my, p)
                ),
                "You have the chance that the new seeds all fail too.": (
                    _all_fail(my, n + my.more) / _all_fail(my, n)
                ),
                "A good start: this is the chance that the packet is old. Now sow the seeds.": (
                    p * (1 - my.old) ** n / _all_fail(my, n)
                ),
                "The first failures are given, so divide by their chance.": (
                    _all_fail(my, n) - _all_fail(my, n + my.more)
                ),
                "The new seeds share a packet too. Take the power within each case.": (
                    1 - (_all_fail(my, n + 1) / _all_fail(my, n)) ** my.more
                ),
            },
            at=POINTS,
            follows=[
                lambda my, none_sprout: 1 - none_sprout.subs(n, n + my.more) / none_sprout,
                lambda my, none_sprout: 1 - _all_fail(my, n + my.more) / none_sprout,
                lambda my, none_sprout: (
                    (_all_fail(my, n) - _all_fail(my, n + my.more)) / none_sprout
                ),
                lambda my, none_sprout: _some_sprout(my, p * (1 - my.old) ** n / none_sprout),
                lambda my, none_sprout: _some_sprout(
                    my, 1 - (1 - p) * (1 - my.fresh) ** n / none_sprout
                ),
            ],
        ),
        Function("which_bag", 6, which_bag, (["RRRB", "RRBB"], "RR"), _cases),
        Written("explanation", 5, _figures),
    ],
)
