"""Play a strategy with real dice, and measure it against perfect play."""

from collections.abc import Callable
from typing import NamedTuple

from .._progress import progress
from ..probability.estimates import Estimate, estimate
from ..probability.trials import checked_games, seeded
from ..scorecard.play import Move, Situation, legal_move, new_game, play
from .solution import Solution, options_in


class Report(NamedTuple):
    """How a strategy did. Each estimate displays with two standard errors."""

    #: The mean final score.
    score: Estimate
    #: The mean of perfect play, less ``score``.
    gap: Estimate
    #: The mean total that a game's moves lost. It estimates the gap too, with less noise.
    loss: Estimate
    #: The final score of each game.
    scores: list[int]

    def __repr__(self) -> str:
        return f"<score {self.score}, gap {self.gap}, total loss {self.loss}>"


def simulate_strategy(
    strategy: Callable[[Situation], Move],
    game: Solution,
    games: int = 1000,
    *,
    seed: int | None = None,
) -> Report:
    """Play from two to a million games by the rules of the solved ``game``.

    ``strategy`` takes a ``Situation``, and returns the name of a box or the dice to hold.

    >>> game = y.solve(y.YAHTZEE.only("chance"))
    >>> y.simulate_strategy(lambda now: "chance", game, seed=1)
    <score 17.36 ± 0.25, gap 5.97 ± 0.25, total loss 5.94 ± 0.18>
    """
    if not callable(strategy) or not isinstance(game, Solution):
        raise ValueError("Give the strategy, which is a function, and then a game from solve.")
    rng = seeded(seed)
    scores, losses = [], []
    for _ in progress(range(checked_games(games, least=2)), "Playing"):
        now, lost = new_game(game.rules, rng), 0.0
        while now.open_boxes:
            loss = {option.move: option.loss for option in options_in(now, game)}
            move = legal_move(now, strategy(now))
            lost += loss[move]
            now = play(now, move, rng)
        scores.append(now.total)
        losses.append(lost)
    score = estimate(scores)
    gap = Estimate(game.expected_score - score.mean, score.error)
    return Report(score, gap, estimate(losses), scores)
