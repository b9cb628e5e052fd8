"""Backward induction in plain loops, compiled by Numba (chapter 9).

``values[card, scored, upper]`` is the mean of the points still to come at the start of a turn.
``scored`` is 1 once extra Yahtzees earn their bonus, and ``upper`` is the capped subtotal. The
upper bonus is paid when the card is full.

A turn is worked in ``worth[keep, u]``, with a column for each subtotal. The columns lie side by
side in memory and every inner loop runs over them, so the processor does several at a time.
"""

import numpy as np
from numba import njit

from .arrays import FIRST_ROLL, ILLEGAL, KEEPS, Arrays, Floats, Ints, Links

compiled = njit(cache=True, nogil=True)


@compiled
def solve_cards(values: Floats, cards: Ints, rules: Arrays) -> None:
    """Fill in the values of these cards, given those of all cards with fewer open boxes."""
    for card in cards:
        worth = np.empty((KEEPS, (rules.highest[card] // 8 + 1) * 8))  # eights go fastest
        for scored in range(2 if can_have_scored(card, rules) else 1):
            score(worth, values, card, scored, 0, rules)
            for _ in range(2):
                average(worth, rules.larger)
                choose(worth, rules.smaller)
            average(worth, rules.larger)
            # A turn starts with nothing held. Past the cap, all subtotals are worth the same.
            for upper in range(values.shape[2]):
                values[card, scored, upper] = worth[0, min(upper, rules.highest[card])]


@compiled
def score(worth: Floats, values: Floats, card: int, scored: int, low: int, rules: Arrays) -> None:
    """Give each last roll the worth of its best box, for the subtotals from ``low`` upwards."""
    best, width = worth[FIRST_ROLL:], worth.shape[1]
    boxes = [box for box in range(len(rules.is_upper)) if card >> box & 1]

    # Most rolls score 0 in most boxes, so find the best place for a 0 once, and start from that.
    # Five alike starts from nothing, since a joker may not be allowed there.
    scratch = np.zeros(width)
    for box in boxes:
        for u in range(width):
            scratch[u] = higher(scratch[u], values[card - (1 << box), scored, low + u])
    for roll, face in enumerate(rules.alike_face):
        for u in range(width):
            best[roll, u] = 0 if face else scratch[u]

    for box in boxes:
        later = values[card - (1 << box)]
        for roll, face in enumerate(rules.alike_face):
            points = rules.alike_points[card, face - 1, box] if face else rules.points[roll, box]
            if points > 0 or (face and points != ILLEGAL):
                gain = float(points + (rules.yahtzee_bonus if face and scored else 0))
                now_scored = 1 if box == rules.yahtzee_box and points > 0 else scored
                upper = min(low + (points if rules.is_upper[box] else 0), rules.threshold)
                start = np.uint64(upper)  # unsigned, so Numba does not test for a negative index
                for u in range(np.uint64(width)):
                    best[roll, u] = higher(best[roll, u], gain + later[now_scored, start + u])


@compiled
def turn_tables(
    values: Floats, card: int, scored: int, low: int, width: int, rules: Arrays
) -> Floats:
    """One turn with its working kept: ``tables[n]`` is each keep's worth with n rerolls left."""
    tables, worth = np.zeros((3, KEEPS, width)), np.zeros((KEEPS, width))
    score(worth, values, card, scored, low, rules)
    for rerolls in range(3):
        if rerolls:
            average(worth, rules.larger)
        for keep in range(KEEPS):
            for u in range(width):
                tables[rerolls, keep, u] = worth[keep, u]
        if rerolls:
            choose(worth, rules.smaller)
    return tables


@compiled
def average(worth: Floats, larger: Links) -> None:
    """Chance's move. A keep is worth the mean of the six keeps that one more die can make."""
    for keep in range(FIRST_ROLL - 1, -1, -1):
        a, b, c, d, e, f = larger[keep]
        for u in range(worth.shape[1]):
            total = worth[a, u] + worth[b, u] + worth[c, u] + worth[d, u] + worth[e, u]
            worth[keep, u] = (total + worth[f, u]) * (1 / 6)


@compiled
def choose(worth: Floats, smaller: Links) -> None:
    """Your move. The best within some dice is to hold them all, or the best within one fewer."""
    for keep in range(1, KEEPS):
        a, b, c, d, e = smaller[keep]
        for u in range(worth.shape[1]):
            best = max(worth[a, u], worth[b, u], worth[c, u], worth[d, u], worth[e, u])
            worth[keep, u] = higher(worth[keep, u], best)


@compiled
def higher(a: float, b: float) -> float:
    """The larger number. Adding 0 keeps the compiler from choosing a slow conditional store."""
    return (a if a > b else b) + 0.0


@compiled
def can_have_scored(card: int, rules: Arrays) -> bool:
    """Whether the game pays for extra Yahtzees, and that box is filled."""
    return rules.yahtzee_box >= 0 and not card >> rules.yahtzee_box & 1
