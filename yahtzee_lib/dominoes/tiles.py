"""Domino tiles and sets."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement

from .._checks import listed, whole

Tile = tuple[int, int]
WrittenTile = str | Sequence[int]  # (4, 2), "4-2" or "4|2"

MAX_TOP = 18


def domino_set(top: int = 6) -> tuple[Tile, ...]:
    """Every tile of a set up to double-eighteen, each with its larger number first.

    >>> y.domino_set(2)
    ((0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2))
    """
    numbers = range(whole("The top number of the set", top, 0, MAX_TOP) + 1)
    return tuple(sorted(upright(pair) for pair in combinations_with_replacement(numbers, 2)))


def upright(tile: Sequence[int]) -> Tile:
    """The same tile with its larger number first."""
    return max(tile), min(tile)


def tile_name(tile: Tile) -> str:
    """The tile as a player writes it."""
    return f"{tile[0]}-{tile[1]}"


def fits(tile: Tile, ends: Iterable[int]) -> bool:
    """Whether the tile can be played on one of these ends."""
    return any(end in tile for end in ends)


def read_tile(tile: WrittenTile, top: int = MAX_TOP) -> Tile:
    """The tile's two numbers, in the order written."""
    halves: list[object] = []
    if isinstance(tile, str):
        if match := re.fullmatch(r"[\s\[(]*(\d{1,3})\s*[-–−|:,/ ]\s*(\d{1,3})[\s\])]*", tile):
            halves = [int(half) for half in match.groups()]
    elif isinstance(tile, Iterable):
        halves = list(tile)
    if len(halves) != 2:
        raise ValueError(f'{tile!r} is not a tile. Write (4, 2), "4-2" or "4|2".')
    name = f"In a double-{top} set, each number on the tile {halves[0]}-{halves[1]}"
    return whole(name, halves[0], 0, top), whole(name, halves[1], 0, top)


def read_tiles(tiles: Iterable[WrittenTile], top: int = MAX_TOP) -> tuple[Tile, ...]:
    """Each tile's two numbers, in the order written."""
    return tuple(read_tile(tile, top) for tile in listed("the tiles", tiles, '["4-2", "2-6"]'))
