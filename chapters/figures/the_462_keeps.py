from collections import Counter
from collections.abc import Collection

import yahtzee_lib.display as show

Dice = tuple[int, ...]


def draw_collapse(roll: Dice, kept: list[Dice]) -> object:
    merged = Counter(kept)
    in_order = sorted(merged, key=lambda keep: (len(keep), keep))
    return show.stack(
        show.dice(roll),
        f"{len(kept)} masks make {len(merged)} keeps. Beside each is its number of masks.",
        show.row(*(show.row(show.dice(keep, keep), f"×{merged[keep]}\u2003") for keep in in_order)),
    )


def draw_keep_table(table: dict[Dice, Collection[Dice]], rolls: list[Dice]) -> None:
    spots = [(rolls.index(after), i) for i, keep in enumerate(table) for after in table[keep]]
    starts = [sum(len(keep) < size for keep in table) for size in (3, 4, 5)]
    with show.chart(
        "The keep table, with a dot for each entry that is not zero: "
        f"{len(spots) / (len(table) * len(rolls)):.1%} of the grid. "
        "The top row holds nothing, and can lead anywhere. "
        "The dotted lines mark where the keeps of three, four and five dice begin.",
        "A sparse grid of 462 rows by 252 columns. Rows near the top are dense, "
        "and lower bands thin out to a single diagonal line.",
        height=4.6,
        xlabel="roll, in dictionary order",
        ylabel="index of the keep",
        ylim=(466, -5),
        yticks=[0, *starts, 461],
    ) as ax:
        ax.plot(*zip(*spots, strict=True), "s", markersize=0.9, markeredgewidth=0)
        for start in starts:
            ax.axhline(start - 0.5, color="C1", linewidth=0.8, linestyle=":")
