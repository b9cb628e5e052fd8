"""Exact probability for dice and dominoes: the library behind *Roll, Draw, Decide*.

The names below, and those in ``yahtzee_lib.display``, are the public interface.
"""

from .boneyard import Boneyard
from .chain import AbsorbingChain
from .chase import Chase
from .keeps import KeepTable
from .match import simulate_fives_and_threes
from .position import Position
from .rules import YAHTZEE, YATZY, Rules
from .simulate import estimate, simulate_chase, simulate_draws
from .solver.game import solve
from .strategy import simulate_strategy
from .tiles import domino_set
from .turn import best_turn

__all__ = [
    "YAHTZEE",
    "YATZY",
    "AbsorbingChain",
    "Boneyard",
    "Chase",
    "KeepTable",
    "Position",
    "Rules",
    "best_turn",
    "domino_set",
    "estimate",
    "simulate_chase",
    "simulate_draws",
    "simulate_fives_and_threes",
    "simulate_strategy",
    "solve",
]
