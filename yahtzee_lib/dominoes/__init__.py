"""Tiles, the boneyard, positions and matches."""
