"""Coursework. A student's notebook calls ``begin``, and a set's key uses the question types.

Importing this loads no answer key. What an instructor runs is in ``yahtzee_course``.
"""

from ..questions.kinds import Drill, Formula, Function, Number, Written
from .assignment import Assignment
from .sheet import begin

__all__ = ["Assignment", "Drill", "Formula", "Function", "Number", "Written", "begin"]
