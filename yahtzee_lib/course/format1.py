"""The choices and forms of format 1's sets, whose notebooks do not carry their own.

Notebooks that were handed out depend on every value here, and on its place. Never change one.
"""

from typing import Any

from sympy import Rational as R

OUTLINES: dict[str, dict[str, Any]] = {
    "chase": {
        "choices": {"faces": range(7, 19), "roll": range(4, 10), "fee": range(2, 10)},
        "forms": {
            "first_pair": {},
            "last_die": {},
            "pair_step": {"symbols": ["n", "C2", "C3"]},
            "from_pair": {"symbols": ["n"]},
            "mean_cost": {"example": ({0: {0: R(5, 6), 1: R(1, 6)}}, {0: 2}, 0), "gives": 12},
            "whole_game": {},
        },
    },
    "boneyard": {
        "choices": {
            "unseen": range(30, 42),
            "fitting": range(5, 9),
            "draws": range(3, 6),
            "doubles": range(2, 5),
        },
        "forms": {
            "last_chance": {},
            "was_the_first": {},
            "mean_drawn": {},
            "exactly_one": {"symbols": ["U", "k"]},
            "wait_for_both": {"symbols": ["U", "k"]},
            "first_player_wins": {"example": (4, 2, 2), "gives": R(2, 3)},
        },
    },
    "keeps": {
        "choices": {"dice": range(6, 10), "faces": range(10, 21), "some": range(2, 5)},
        "forms": {
            "large_keeps": {},
            "many_ones": {},
            "no_repeats": {},
            "few_faces": {"symbols": ["n", "d"]},
            "table_band": {"symbols": ["n", "d"]},
            "count_keeps": {"example": ([2, 3, 2, 5, 2], 2), "gives": 4},
        },
    },
    "strategy": {
        "choices": {
            "faces": range(9, 17),
            "fee": (R(1, 4), R(1, 3), R(2, 5), R(1, 2), R(3, 5), R(2, 3), R(3, 4)),
            "rolls": range(4, 7),
        },
        "forms": {
            "two_rolls": {},
            "many_rolls": {},
            "rule_step": {"symbols": ["n", "t", "W"]},
            "rule_value": {"symbols": ["n", "t"]},
            "lower_die": {},
            "card_value": {"example": ([1, 2], 6), "gives": R(45, 4)},
        },
    },
    "project": {"choices": {}, "forms": {}},
}
