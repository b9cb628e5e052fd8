"""Exact probability for dice and dominoes: the library behind *Roll, Draw, Decide*.

The names below, and those in ``yahtzee_lib.display``, are the public interface.
"""

from .dice.chase import Chase
from .dice.keeps import KeepTable
from .dice.simulate import simulate_chase
from .dice.turn import best_turn
from .dominoes.boneyard import Boneyard
from .dominoes.match import simulate_fives_and_threes
from .dominoes.position import Position
from .dominoes.simulate import simulate_draws
from .dominoes.tiles import domino_set
from .probability.chain import AbsorbingChain
from .probability.distribution import Distribution
from .probability.estimates import estimate
from .probability.markov import MarkovChain
from .scorecard.rules import YAHTZEE, YATZY, Rules
from .solver.solution import load_solution, solve
from .solver.strategy import simulate_strategy

__all__ = [
    "YAHTZEE",
    "YATZY",
    "AbsorbingChain",
    "Boneyard",
    "Chase",
    "Distribution",
    "KeepTable",
    "MarkovChain",
    "Position",
    "Rules",
    "best_turn",
    "domino_set",
    "estimate",
    "load_solution",
    "simulate_chase",
    "simulate_draws",
    "simulate_fives_and_threes",
    "simulate_strategy",
    "solve",
]
