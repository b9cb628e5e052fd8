"""Compare every option with yatzy-solver's, in seeded mid-game positions."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import yatzy_solver

import yahtzee_lib as y
from yahtzee_lib.solver.solution import Solution


class Agreement(NamedTuple):
    options: int
    jokers: int
    largest_difference: float


def compare(game: Solution, variant: str, positions: int) -> Agreement:
    """A fifth of the rolls are five alike, to reach the joker rules."""
    other = yatzy_solver.Solver.build(yatzy_solver.Variant(variant))
    names = dict(zip(game.rules.box_names, other.variant.categories, strict=True))
    rng = Random(variant)
    differences, jokers = [], 0
    for _ in range(positions):
        filled = set(rng.sample(list(names), rng.randrange(1, len(names))))
        upper = sum(
            f * rng.randint(0, 5) for f, box in enumerate(list(names)[:6], 1) if box in filled
        )
        scored = "yahtzee" in filled and rng.random() < 0.5
        roll = [rng.randint(1, 6)] * 5 if rng.random() < 0.2 else rng.choices(range(1, 7), k=5)
        rerolls = rng.randrange(3)
        jokers += len(set(roll)) == 1 and "yahtzee" in filled

        text = f"dice {' '.join(map(str, sorted(roll)))} | rolls {rerolls} | upper {upper}"
        text += f" | filled {','.join(names[box] for box in names if box in filled)}"
        if "yahtzee" in filled and game.rules.yahtzee_bonus:
            text += f" | five_of_a_kind {50 * scored}"
        theirs = dict(other.option_values(text))
        ours = {
            f"score {names[o.box]}"
            if o.box
            else f"keep {' '.join(map(str, o.move)) or '-'}": o.value
            for o in game.options(roll, rerolls, names.keys() - filled, upper, scored)
            if len(o.keep or ()) < 5  # it does not list holding everything
        }
        if ours.keys() != theirs.keys():
            raise AssertionError(f"The legal moves differ in: {text}")
        differences += [abs(ours[move] - theirs[move]) for move in ours]
    return Agreement(len(differences), jokers, max(differences))


if __name__ == "__main__":
    for variant, rules in {
        "yatzy-scandinavian": y.YATZY,
        "american+forced-joker": y.YAHTZEE,
        "american": replace(y.YAHTZEE, joker="free"),
        "american+no-bonus": replace(y.YAHTZEE, joker="none", yahtzee_bonus=0),
    }.items():
        print(variant, compare(y.solve(rules), variant, positions=5000))
