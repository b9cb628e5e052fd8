from collections import Counter
from collections.abc import Callable

import sympy as sp

import yahtzee_lib.display as show


def draw_patterns(
    faces: dict[str, int], orderings: Callable[[str], int], ways: dict[str, int]
) -> object:
    example = dict(zip("abcde", [6, 2, 5, 1, 3], strict=True))
    rows = [
        [
            show.row(show.dice(example[letter] for letter in shape), shape),
            faces[shape],
            orderings(shape),
            show.fmt(ways[shape]),
        ]
        for shape in ways
    ]
    total = ["total", sum(faces.values()), "", show.fmt(sum(ways.values()))]
    head = ["pattern", "faces", "orders", "rolls"]
    return show.table("Choices of faces × orders = ordered rolls", head, [*rows, total])


def pattern_chances(sides: int) -> dict[str, sp.Rational]:
    def count(shape: str) -> sp.Integer:
        sizes = Counter(shape).values()
        alike = sp.prod(sp.factorial(groups) for groups in Counter(sizes).values())
        return (
            sp.ff(sides, len(sizes)) / alike * sp.factorial(5) / sp.prod(map(sp.factorial, sizes))
        )

    shapes = ["aaaaa", "aaaab", "aaabb", "aaabc", "aabbc", "aabcd", "abcde"]
    return {shape: count(shape) / sides**5 for shape in shapes}
