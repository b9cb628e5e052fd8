"""The directive that gives a tool a page to itself: ``:::{tool} advisor``."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import yahtzee_lib as y
from yahtzee_lib.display.tools.elements import advisor_for, domino_table, element, game_for
from yahtzee_lib.display.tools.export import GAMES
from yahtzee_lib.display.view import View
from yahtzee_lib.solver.solution import Solution

from .chapters.running import library_files
from .drills import SOURCES, practice
from .pages import static_of

ADVISOR = "chapters/advisor"


@cache
def solved() -> list[Solution]:
    return [y.solve(rules) for _, rules in GAMES.values()]


def progress(app: Sphinx) -> View:
    return element("progress", {}, "Your progress", static_of(app) / "progress_page.js")


TOOLS: dict[str, Callable[[Sphinx], View]] = {
    "advisor": lambda _: advisor_for(solved()),
    "game": lambda _: game_for(solved()),
    "dominoes": lambda _: domino_table(),
    "practice": practice,
    "progress": progress,
}
# Every tool's page is built again when the library changes. These have sources beyond that.
ALSO_NEEDS = {"practice": SOURCES}


class Tool(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        if (name := self.arguments[0]) not in TOOLS:
            raise self.error(f"{name!r} is not a tool. Choose from {list(TOOLS)}.")
        for path in [*library_files(Path(self.env.srcdir)), *ALSO_NEEDS.get(name, [])]:
            self.env.note_dependency(str(path))
        html = f'<div class="yl-page-tool">{TOOLS[name](self.env.app)._repr_html_()}</div>'
        return [nodes.raw("", html, format="html")]


def link_to_the_advisor(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    """A game's review links to the advisor's page, which a notebook does not have."""
    if body := context.get("body"):
        opening = f'<yl-game data-advisor="{context["pathto"](ADVISOR)}" '
        context["body"] = body.replace("<yl-game ", opening)


def setup(app: Sphinx) -> None:
    app.add_directive("tool", Tool)
    app.connect("html-page-context", link_to_the_advisor)
