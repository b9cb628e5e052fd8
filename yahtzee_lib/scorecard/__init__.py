"""Boxes, rules, a card and what writing a box does to it, and the playing of a game."""
