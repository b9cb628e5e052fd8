"""What an instructor runs: the ``yahtzee-course`` command. Every name in here is internal.

A student's kernel imports ``grading.marking.probe``, so no package on that path imports anything.
"""
