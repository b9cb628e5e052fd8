"""Follow perfect play from the empty card, carrying chances instead of dice (chapter 10).

Each state has a *pile*: ``pile[upper, rest]`` is the chance of passing through it with that
capped subtotal and that many other points. A turn shares its pile among the next states.
"""

from typing import NamedTuple

import numpy as np

from .._progress import progress
from ..rules import Rules
from .arrays import FIRST_ROLL, ILLEGAL, KEEPS, Arrays, Floats, Ints, cards_by_level
from .kernel import choose, compiled, turn_tables

TIE = 1e-11  # values this close are equal, but for rounding
MAX_BYTES = 2 * 10**9


class Outcome(NamedTuple):
    """What comes of perfect play. Where moves tie, another choice would shift it slightly."""

    #: The chance of each final score that can occur.
    scores: dict[int, float]
    #: The mean of each box, and of "upper_bonus" and "yahtzee_bonus".
    means: dict[str, float]
    #: The chance that each box, and "upper_bonus", ends at 0.
    zeros: dict[str, float]


def follow(rules: Rules, arrays: Arrays, values: Floats) -> Outcome:
    """Push all the chance through the game, one turn at a time."""
    levels, lengths = cards_by_level(rules), _pile_lengths(arrays)
    sizes = 8 * (arrays.highest + 1) * lengths.sum(axis=1)
    if (largest := max(sizes[cards].sum() for cards in levels)) > MAX_BYTES / 2:
        raise ValueError(
            f"The scores of these rules spread over about {2 * largest / 1e9:.1f} GB, and the "
            f"limit is {MAX_BYTES / 1e9:.0f} GB. Use fewer boxes or smaller scores."
        )
    piles: dict[tuple[int, int], Floats] = {(int(levels[-1][0]), 0): np.ones((1, 1))}
    tally = np.zeros((len(rules.boxes), 3))  # each box's mean, chance of 0, and mean bonus

    def pile_at(card: int, scored: int) -> Floats:
        if (card, scored) not in piles:
            piles[card, scored] = np.zeros((arrays.highest[card] + 1, lengths[card, scored]))
        return piles[card, scored]

    for card in progress(np.concatenate(levels[:0:-1]).tolist(), "Following perfect play"):
        for scored in (0, 1):
            if (pile := piles.pop((card, scored), None)) is not None:
                worth, chance = last_rolls(values, card, scored, pile, arrays)
                for box in range(len(rules.boxes)):
                    if card >> box & 1:
                        after = card - (1 << box)
                        flags = (scored, scored or int(box == arrays.yahtzee_box))
                        targets = (pile_at(after, flags[0]), pile_at(after, flags[1]))
                        state = (card, scored, box)
                        share(pile, targets, worth, chance, values, state, tally[box], arrays)
    return _summary(rules, list(piles.values()), tally)


@compiled
def last_rolls(
    values: Floats, card: int, scored: int, pile: Floats, rules: Arrays
) -> tuple[Floats, Floats]:
    """The worth of each roll at the end of the turn, and its chance, for each subtotal."""
    width = len(pile)
    tables = turn_tables(values, card, scored, 0, width, rules)
    chance = np.zeros((KEEPS, width))
    for u in range(width):
        chance[0, u] = 1.0 if pile[u].sum() else 0.0
    for rerolls in range(2, -1, -1):
        for keep in range(FIRST_ROLL):  # roll the free dice one at a time
            for face in range(6):
                larger = rules.larger[keep, face]
                for u in range(width):
                    chance[larger, u] += chance[keep, u] * (1 / 6)
        chance[:FIRST_ROLL] = 0
        if rerolls:  # put dice back in the cup one at a time, until the best keep is left
            held, best = tables[rerolls], tables[rerolls].copy()
            choose(best, rules.smaller)
            for keep in range(KEEPS - 1, 0, -1):
                for u in range(width):
                    if chance[keep, u] and held[keep, u] < best[keep, u] - TIE:
                        die = 0
                        while best[rules.smaller[keep, die], u] < best[keep, u] - TIE:
                            die += 1
                        chance[rules.smaller[keep, die], u] += chance[keep, u]
                        chance[keep, u] = 0
    return tables[0, FIRST_ROLL:], chance[FIRST_ROLL:]


@compiled
def share(
    pile: Floats,
    targets: tuple[Floats, Floats],
    worth: Floats,
    chance: Floats,
    values: Floats,
    state: tuple[int, int, int],
    tally: Floats,
    rules: Arrays,
) -> None:
    """Pass on the part of the pile whose turn ends in this box, and take it out of ``chance``."""
    card, scored, box = state
    later, climbs = values[card - (1 << box)], int(rules.is_upper[box])
    # taken[points, five alike, u] gathers the rolls that move the pile in the same way.
    taken = np.zeros((rules.most[box] + 1, 2, len(pile)))
    for roll, face in enumerate(rules.alike_face):
        points = rules.alike_points[card, face - 1, box] if face else rules.points[roll, box]
        gain = points + (rules.yahtzee_bonus if face and scored else 0)
        now_scored = 1 if box == rules.yahtzee_box and points > 0 else scored
        for u in range(len(pile) if points != ILLEGAL else 0):
            upper = min(u + climbs * points, rules.threshold)
            if chance[roll, u] and gain + later[now_scored, upper] > worth[roll, u] - TIE:
                taken[points, 1 if face and scored else 0, u] += chance[roll, u]
                chance[roll, u] = 0
    for points, extra, u in zip(*np.nonzero(taken)):  # noqa: B905 (Numba has no strict)
        upper, bonus = min(u + climbs * points, rules.threshold), extra * rules.yahtzee_bonus
        source, part = pile[u], taken[points, extra, u]
        target = targets[1 if points else 0][upper, u + points + bonus - upper :]
        for rest in range(min(len(source), len(target))):
            target[rest] += part * source[rest]
        moved = part * source.sum()
        tally[0] += moved * points
        tally[1] += moved * (points == 0)
        tally[2] += moved * bonus


def _pile_lengths(arrays: Arrays) -> Ints:
    """For each card and value of ``scored``, one more than the most that ``rest`` can be."""
    filled = 1 - (np.arange(len(arrays.highest))[:, None] >> np.arange(len(arrays.most)) & 1)
    plain = filled @ arrays.most - arrays.highest + 1
    has_scored = filled[:, arrays.yahtzee_box] * (arrays.yahtzee_box >= 0)
    bonuses = arrays.yahtzee_bonus * (filled.sum(axis=1) - 1)
    return np.stack([plain, has_scored * (plain + bonuses)], axis=1)


def _summary(rules: Rules, piles: list[Floats], tally: Floats) -> Outcome:
    scores: dict[int, float] = {}
    reached = 0.0
    for pile in piles:
        for upper, rest in np.argwhere(pile).tolist():
            earned = upper == rules.upper_threshold
            total = upper + rest + earned * rules.upper_bonus
            scores[total] = scores.get(total, 0.0) + pile.item(upper, rest)
            reached += earned * pile.item(upper, rest)
    means, zeros, bonuses = tally.T.tolist()
    return Outcome(
        dict(sorted(scores.items())),
        dict(zip(rules.box_names, means, strict=True))
        | {"upper_bonus": reached * rules.upper_bonus, "yahtzee_bonus": sum(bonuses)},
        dict(zip(rules.box_names, zeros, strict=True)) | {"upper_bonus": 1 - reached},
    )
