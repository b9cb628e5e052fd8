"""Coursework. A student's notebook calls ``begin``, and an instructor runs ``yahtzee-course``.

What ``begin`` needs does not import nbgrader, so that it runs wherever the book does.
"""

from .sheet import begin

__all__ = ["begin"]
