import sympy as sp

import yahtzee_lib as y
import yahtzee_lib.display as show


def draw_any_chase(dice: int, faces: int) -> object:
    chase = y.Chase(dice, faces)
    mean, deviation = float(chase.expected_rolls()), float(sp.sqrt(chase.chain.variance(0)))
    return show.stack(
        f"Mean {mean:.2f} rolls, standard deviation {deviation:.2f}.",
        show.bars({f"over by roll {n}": chase.within(n) for n in (3, 5, 10, 15, 20, 30)}),
    )
