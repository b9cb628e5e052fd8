"""The open project, whose five parts the instructor marks by the rubric in its notebook."""

from ..questions import Assignment, Written

PARTS = ("question", "model", "derivation", "checks", "findings")
ASSIGNMENT = Assignment({}, [Written(part, 5) for part in PARTS])
