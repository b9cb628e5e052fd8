"""Pictures of dice and dominoes."""

from collections import Counter
from collections.abc import Iterable

from markupsafe import Markup

from .._checks import whole
from ..dice.rolls import MAX_FACES
from ..dominoes.tiles import WrittenTile, fits, read_tile, tile_name
from .assets import PIPS
from .view import View


def dice(faces: Iterable[int], held: Iterable[int] = ()) -> View:
    """Dice in the order given. Those in ``held`` are drawn dark.

    >>> show.dice([2, 3, 2, 5, 2], held=[2, 2])
    dice 2, 3, 2, 5, 2, holding 2, 2
    """
    showing = [whole("A face", face, 1, MAX_FACES) for face in faces]
    to_mark = Counter(held)
    if to_mark - Counter(showing):
        raise ValueError(f"You cannot hold {list(to_mark.elements())} from the dice {showing}.")
    if not showing:
        return View(Markup("none"), "no dice")
    label = "dice " + ", ".join(map(str, showing))
    if to_mark:
        label += ", holding " + ", ".join(map(str, to_mark.elements()))
    drawn = Markup()
    for face in showing:
        drawn += _face(face, dark=to_mark[face] > 0)
        to_mark[face] -= 1
    return _picture("yl-dice", drawn, label)


def tiles(written: Iterable[WrittenTile | None], ends: Iterable[int] = ()) -> View:
    """Tiles in the order given. Those that fit ``ends`` are dark, and None lies face down.

    >>> show.tiles(["4-2", (6, 6), None], ends=[4])
    tiles 4-2 (fits), 6-6, face down
    """
    ends = tuple(ends)
    drawn, names = Markup(), []
    for item in written:
        if item is None:
            drawn += Markup('<span class="back"></span>')
            names.append("face down")
        else:
            tile = read_tile(item)
            dark = fits(tile, ends)
            drawn += Markup("<span>{}{}</span>").format(*(_face(half, dark) for half in tile))
            names.append(tile_name(tile) + (" (fits)" if dark else ""))
    if not names:
        return View(Markup("none"), "no tiles")
    return _picture("yl-tiles", drawn, "tiles " + ", ".join(names))


def _face(number: int, dark: bool) -> Markup:
    numeral = number if number >= len(PIPS) else ""
    return Markup('<i class="p{}{}">{}</i>').format(number, " dark" if dark else "", numeral)


def _picture(kind: str, drawn: Markup, label: str) -> View:
    template = Markup('<span class="{}" role="img" aria-label="{}">{}</span>')
    return View(template.format(kind, label, drawn), label)
