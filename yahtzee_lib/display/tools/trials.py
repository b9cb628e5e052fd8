"""Experiments: a game to play once and then a thousand times, beside its exact answer.

The game is a Python function. It is asked about every state and every roll, and the script
follows that table with dice or tiles of its own.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..._checks import whole
from ...dice.rolls import Dice, multisets
from ...dominoes.tiles import Tile
from ...solver.solution import Solution
from ..view import View
from .elements import element
from .export import about_game, packed

MAX_STATES = 2_000
MAX_BARS = 40
SHORT_TAIL = 3
TAIL = 0.003  # the bar at each end takes in the values beyond it, up to this chance


@dataclass(frozen=True)
class Trial:
    """A game of chance for ``experiment``, with up to 2,000 states.

    ``step(state, roll)`` returns what the roll adds to the result, and the next state, or None
    at the end. It may return the dice to hold as well. A word in place of a number is the
    result itself, and None throws the game away.

    >>> wait = show.Trial(lambda state, roll: (1, None if 6 in roll else state), pieces=1)
    >>> chances = {n: (5 / 6) ** (n - 1) / 6 for n in range(1, 50)}
    >>> show.experiment(wait, chances, "rolls", "Roll until you get a six.", mean=6)
    Experiment: Roll until you get a six.
    """

    #: The rules of the game. It is given the roll in increasing order, or else one tile.
    step: Callable[[Any, Any], tuple[Any, ...]]
    #: The state before the first roll.
    start: Hashable = 0
    #: How many dice are rolled, up to five, or the tiles to draw from without replacement.
    pieces: int | Sequence[Tile] = 5
    #: The dice that are held before the first roll.
    held: Dice = ()
    #: What to tell the reader in each state.
    says: Callable[[Any], str] | None = None
    #: Whether one press plays the whole game, rather than one step.
    at_once: bool = False

    @classmethod
    def chase(cls, held: Dice = ()) -> "Trial":
        """Count the rolls to five alike, holding the commonest face."""

        def step(state: int, roll: Dice) -> tuple[int, int | None, Dice]:
            face = max(roll, key=lambda face: (roll.count(face), face))
            return 1, None if roll.count(face) == 5 else state, (face,) * roll.count(face)

        return cls(step, held=held)


def experiment(
    trial: Trial | Solution,
    exact: Mapping[Any, Any],
    label: str,
    caption: str,
    mean: Any = None,
    event: tuple[str, Iterable[Any]] | None = None,
) -> View:
    """Let the reader play a trial, or watch a solved game, and see the results settle.

    ``exact`` has the chance of each result, and ``label`` says what the results count. If it
    stops short of a long tail, give the ``mean``. To follow a chance instead of the mean, give
    the ``event`` as its name and its results.
    """
    if not isinstance(trial, Trial | Solution):
        raise ValueError(f"An experiment needs a Trial or a solved game, not {trial!r}.")
    if not isinstance(exact, Mapping) or not 0.9 < sum(map(float, exact.values())) < 1 + 1e-9:
        raise ValueError("The exact chances must be {result: chance, ...}, and add up to about 1.")
    chances = {result: float(chance) for result, chance in exact.items()}
    in_words = any(isinstance(result, str) for result in chances)
    about = {"label": label, "caption": caption} | (_words if in_words else _numbers)(chances)
    if event:
        hits = [result for result in event[1] if result in chances]
        about |= {"event": event[0], "hits": hits, "exact": sum(chances[hit] for hit in hits)}
    elif mean is not None:
        about["exact"] = float(mean)
    elif in_words or sum(chances.values()) < 1 - 1e-9:
        raise ValueError("These chances do not give a mean, so give the mean, or an event.")
    else:
        about["exact"] = sum(result * chance for result, chance in chances.items())
    if isinstance(trial, Solution):
        about["game"] = about_game(trial)
    else:
        about["trial"] = _tabulated(trial)
    return element("experiment", about, f"Experiment: {caption}")


def _words(chances: dict[Any, float]) -> dict[str, Any]:
    return {"names": list(chances), "bars": list(chances.values())}


def _numbers(chances: dict[Any, float]) -> dict[str, Any]:
    """Bars of equal width, from ``low``. ``under`` and ``over`` say that there are more results."""
    results, below, kept = sorted(map(int, chances)), 0.0, []
    for result in results:
        if below + chances[result] > TAIL and below < 1 - TAIL:
            kept.append(result)
        below += chances[result]
    # A tail of only a few results is shown whole.
    first = results[0] if kept[0] - results[0] <= SHORT_TAIL else kept[0]
    last = results[-1] if results[-1] - kept[-1] <= SHORT_TAIL else kept[-1]
    widths = (step * 10**power for power in range(9) for step in (1, 2, 5))
    width = next(width for width in widths if last // width - first // width < MAX_BARS)
    low = first // width * width
    bars = [0.0] * ((last - low) // width + 1)
    for result in results:
        bars[min(max(result - low, 0) // width, len(bars) - 1)] += chances[result]
    bars[-1] += max(1 - below, 0)
    over = below < 1 - 1e-9 or results[-1] >= low + width * len(bars)
    return {"low": low, "width": width, "bars": bars, "under": results[0] < low, "over": over}


def _tabulated(trial: Trial) -> dict[str, Any]:
    """``rows[state][roll]`` is what the step returns, with the states numbered from 0."""
    if isinstance(trial.pieces, int):
        rolls: Sequence[Any] = multisets(whole("The number of dice", trial.pieces, 1, 5), 6)
        pieces: dict[str, Any] = {"dice": trial.pieces, "held": trial.held}
    else:
        rolls = list(trial.pieces)
        pieces = {"tiles": rolls}
    states, numbers, rows = [trial.start], {trial.start: 0}, []
    for state in states:  # the list grows as new states are met
        row = {}
        for roll in rolls:
            gain, after, *hold = trial.step(state, roll)
            if after is not None and numbers.setdefault(after, len(states)) == len(states):
                states.append(after)
            gain = gain if isinstance(gain, str | None) else int(gain)
            row["".join(map(str, roll))] = [gain, None if after is None else numbers[after], *hold]
        rows.append(row)
        if len(states) > MAX_STATES:
            raise ValueError(f"A trial may have up to {MAX_STATES:,} states, and this has more.")
    says = list(map(trial.says, states)) if trial.says else []
    return pieces | {"atOnce": trial.at_once, "table": packed({"rows": rows, "says": says})}
