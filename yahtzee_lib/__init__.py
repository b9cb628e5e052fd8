"""Exact probability for dice and dominoes: the library behind *Roll, Draw, Decide*.

The names below, and those in ``yahtzee_lib.display``, are the public interface.
"""

from .boneyard import Boneyard
from .chain import AbsorbingChain
from .chase import Chase
from .keeps import KeepTable
from .simulate import estimate, simulate_chase, simulate_draws
from .tiles import domino_set

__all__ = [
    "AbsorbingChain",
    "Boneyard",
    "Chase",
    "KeepTable",
    "domino_set",
    "estimate",
    "simulate_chase",
    "simulate_draws",
]
