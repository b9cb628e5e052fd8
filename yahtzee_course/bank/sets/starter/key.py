"""The key to "Waiting for a high roll". Keep this folder to yourself.

Each question here has an answer cell in set.md, tagged with its name. Reach the answer here by
another route than the model answer there: `yahtzee-course release` checks that the two agree.
"""

from itertools import count

import sympy as sp

from yahtzee_lib.course import Assignment, Formula, Function, Number, Written

R = sp.Rational
n = sp.Symbol("n")


def rolls_needed(faces: int, high: int) -> int:
    """Count the sequences of rolls that have no high roll."""
    low = faces - high
    return next(k for k in count(1) if 2 * low**k <= faces**k)


ASSIGNMENT = Assignment(
    # These two fix each student's numbers. Never change them after release.
    name="starter",
    choices={
        "faces": range(12, 61),
        "high": range(2, 6),
        "rolls": range(3, 10),
    },
    questions=[
        Number(
            "miss",
            points=1,
            answer=lambda my: 1 - R(my.high, my.faces),
            mistakes=lambda my: {
                "You found the chance of a high roll.": R(my.high, my.faces),
            },
        ),
        Number(
            "at_least_one",
            points=2,
            answer=lambda my: 1 - (1 - R(my.high, my.faces)) ** my.rolls,
            mistakes=lambda my: {
                "These chances do not add.": my.rolls * R(my.high, my.faces),
            },
            # To go on correctly from a wrong `miss` costs no more marks.
            follows=[lambda my, miss: 1 - miss**my.rolls],
        ),
        Formula(
            "mean_wait",
            points=2,
            answer=lambda my: n / my.high,
            mistakes=lambda my: {"Count the last roll.": n / my.high - 1},
            at=[{"n": faces} for faces in range(6, 16)],
        ),
        Function(
            "rolls_needed",
            points=2,
            reference=rolls_needed,
            example=(6, 1),
            cases=lambda my: [(my.faces, my.high), (2, 1), (9, 2), (36, 1)],
        ),
        Written(
            "explanation",
            points=3,
            figures=lambda my: f"{my.faces / my.high:.3g} rolls",
        ),
    ],
)
