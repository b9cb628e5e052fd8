"""The open project, whose five parts the instructor marks by the rubric in its notebook."""

from yahtzee_lib.course import Assignment, Written

PARTS = ("question", "model", "derivation", "checks", "findings")
ASSIGNMENT = Assignment("project", {}, [Written(part, 5) for part in PARTS])
