"""Rolls, keeps, the chase, and one turn played perfectly."""
