"""The HTML that puts each tool on a page."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ...solver.solution import Solution
from ..assets import HOME, script, style
from ..view import View
from .export import about_dominoes, about_game

TOOLS = HOME / "tools"


def element(name: str, about: dict[str, Any], text: str, module: Path | None = None) -> View:
    """The element ``yl-name``, after the module that defines it, which is usually ``name.js``."""
    html = Markup(
        '{0}{1}<yl-{2} class="yl-tool" data-lm-suppress-shortcuts="true" data-about="{3}">'
        "<noscript>This needs JavaScript.</noscript></yl-{2}>"
    )
    loaded = style(TOOLS / "tools.css"), script(module or TOOLS / f"{name}.js")
    return View(html.format(*loaded, name, json.dumps(about, separators=(",", ":"))), text)


def advisor_for(games: Iterable[Solution]) -> View:
    about = {"games": [about_game(game) for game in games]}
    return element("advisor", about, "An advisor for any scorecard")


def game_for(games: Iterable[Solution], seed: object = None) -> View:
    about = {"games": list(map(about_game, games)), "seed": None if seed is None else str(seed)}
    return element("game", about, "A game to play")


def domino_table() -> View:
    return element("dominoes", about_dominoes(), "A domino table")
