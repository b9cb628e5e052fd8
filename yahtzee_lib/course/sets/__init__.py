"""The assignments. Each has its text and model answers in NAME.md, and its key in NAME.py."""

from . import boneyard, chase, keeps, project, strategy

ASSIGNMENTS = {
    "chase": chase.ASSIGNMENT,
    "boneyard": boneyard.ASSIGNMENT,
    "keeps": keeps.ASSIGNMENT,
    "strategy": strategy.ASSIGNMENT,
    "project": project.ASSIGNMENT,
}
