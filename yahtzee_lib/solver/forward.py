"""Follow perfect play from the empty card, carrying chances instead of dice.

Each state has a *pile*: item n is the chance of passing through it with n points beyond the
subtotal of its standing. A turn shares its pile among the next states.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .._progress import progress
from ..scorecard.rules import Rules
from . import compiled
from .links import FIRST_ROLL, KEEPS, LARGER, OF_SIZE, SMALLER
from .reference import choose, payoffs, turn
from .tables import BARRED, Floats, Ints, Tables, entries_on, levels, standings_of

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


class Piles(NamedTuple):
    """The piles of one level lie end to end in one array. This says where, and what is in them."""

    start: Ints  # [card, standing]
    length: Ints  # [card, standing]
    shift: Ints  # [entry, standing]: how far along the entry moves a pile
    reached: Floats  # [card, standing]: the sum of the pile
    written: Floats  # [entry, standing]: the chance that a game makes that entry from there


def follow(rules: Rules, tables: Tables, values: Floats) -> Outcome:
    """Push all the chance through the game, one turn at a time."""
    piles, (*_, [empty]) = _laid_out(rules, tables), levels(tables)
    ends: Callable[[int, Ints], Floats] = partial(endings, values, tables)
    pass_on = share
    if compiled.available():
        from .compiled.forward import compiled_steps

        ends, pass_on = compiled_steps(values, tables)
    now, piles.reached[empty, 0] = np.ones(1), 1
    for cards, following in progress(_turns(tables), "Following perfect play"):
        onward = np.zeros(piles.length[following].sum())
        for card in progress(cards, "This turn"):
            [standings] = piles.reached[card].nonzero()
            pass_on(now, onward, (card, standings), ends(card, standings), piles, tables)
        now = onward
    return _summary(rules, tables, piles, now)


def endings(values: Floats, tables: Tables, card: int, standings: Ints) -> Floats:
    """[entry, s]: the chance that a perfect turn ends with that entry."""
    paid = payoffs(values, card, standings, tables)
    last, *rerolls = turn(paid, card, tables, rolls=2)
    chance = np.zeros((KEEPS, len(standings)))
    chance[0] = 1
    for held in reversed(rerolls):
        _throw(chance)
        _put_back(chance, held, choose(held))
    _throw(chance)
    entries = entries_on(card, tables)
    first_best = (paid[entries] > last[FIRST_ROLL:, None] - TIE).argmax(axis=1)
    taken, columns = np.zeros(paid.shape), np.arange(len(standings))
    np.add.at(taken, (np.take_along_axis(entries, first_best, 1), columns), chance[FIRST_ROLL:])
    return taken


def _throw(chance: Floats) -> None:
    """Roll the free dice, one at a time."""
    for keeps in OF_SIZE[:5]:
        for larger in LARGER[keeps].T:
            chance[larger] += chance[keeps] / 6
        chance[keeps] = 0


def _put_back(chance: Floats, held: Floats, best: Floats) -> None:
    """Put dice back in the cup, one at a time, until the best keep is left."""
    for keeps in OF_SIZE[:0:-1]:
        enough = best[keeps] - TIE
        die = (best[SMALLER[keeps]] >= enough[:, None]).argmax(axis=1)
        moving = chance[keeps] * (held[keeps] < enough)
        chance[keeps] -= moving
        smaller = np.take_along_axis(SMALLER[keeps], die, 1)
        np.add.at(chance, (smaller, np.arange(chance.shape[1])), moving)


def share(
    now: Floats, onward: Floats, at: tuple[int, Ints], taken: Floats, piles: Piles, tables: Tables
) -> None:
    """Pass a card's piles on to the next level. Numba can compile this as it stands."""
    card, standings = at
    start, length, shift, reached, written = piles
    for s, standing in enumerate(standings):
        pile = now[start[card, standing] :][: length[card, standing]]
        for entry in np.flatnonzero(taken[:, s]):
            to = card - (1 << tables.box[entry]), tables.after[entry, standing]
            room = onward[start[to] + shift[entry, standing] : start[to] + length[to]]
            target = room[: len(pile)]
            target += taken[entry, s] * pile[: len(target)]  # any more of the pile is 0
            reached[to] += taken[entry, s] * reached[card, standing]
            written[entry, standing] += taken[entry, s] * reached[card, standing]


def _turns(tables: Tables) -> list[tuple[Ints, Ints]]:
    return list(pairwise(reversed(levels(tables))))


def _laid_out(rules: Rules, tables: Tables) -> Piles:
    """Make room for the most that each state could have scored, within the limit on memory."""
    subtotal, scored = np.array(standings_of(rules)).T
    boxes = np.arange(len(rules.boxes))
    filled = 1 - (np.arange(len(tables.possible))[:, None] >> boxes & 1)
    most = filled @ [max(box.scores) for box in rules.boxes]
    length = (1 + most - (tables.possible * subtotal).max(axis=1))[:, None]
    length = length + rules.upper_bonus * (subtotal == rules.upper_threshold)
    length += np.outer(filled.sum(axis=1) - 1, rules.yahtzee_bonus * scored)
    length *= tables.possible
    size = 8 * max(length[cards].sum() + length[later].sum() for cards, later in _turns(tables))
    if size > MAX_BYTES:
        raise ValueError(
            f"The scores of these rules spread over about {size / 1e9:.1f} GB, and the "
            f"limit is {MAX_BYTES / 1e9:.0f} GB. Use fewer boxes or smaller scores."
        )
    start = np.zeros_like(length)
    for cards in levels(tables):
        start[cards] = length[cards].cumsum().reshape(len(cards), -1) - length[cards]
    gain = tables.gain.copy()
    gain[BARRED] = 0
    shift = subtotal + gain.astype(int) - subtotal[tables.after]
    return Piles(start, length, shift, np.zeros(length.shape), np.zeros(gain.shape))


def _summary(rules: Rules, tables: Tables, piles: Piles, last: Floats) -> Outcome:
    scores: dict[int, float] = {}
    missed = 0.0
    for standing, (subtotal, _) in enumerate(standings_of(rules)):
        pile = last[piles.start[0, standing] :][: piles.length[0, standing]]
        for rest in np.flatnonzero(pile).tolist():
            scores[subtotal + rest] = scores.get(subtotal + rest, 0.0) + pile.item(rest)
        missed += float(pile.sum()) * (subtotal < rules.upper_threshold)

    def by_box(amounts: Ints) -> dict[str, float]:
        totals = np.bincount(tables.box, amounts * piles.written.sum(axis=1))
        return dict(zip(rules.box_names, totals.tolist(), strict=True))

    upper, yahtzee = (piles.written[:, :, None] * tables.bonuses).sum(axis=(0, 1)).tolist()
    return Outcome(
        dict(sorted(scores.items())),
        by_box(tables.points) | {"upper_bonus": upper, "yahtzee_bonus": yahtzee},
        by_box(tables.points == 0) | {"upper_bonus": missed},
    )
