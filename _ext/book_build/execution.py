"""Give Sphinx each chapter as a notebook, and run it again only when it could have changed."""

from pathlib import Path

import jupytext
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from .chapters.notebook import notebook_of
from .chapters.source import figures_for, is_chapter


class ChapterError(SphinxError):
    category = "Mistake in a chapter"


def expand(app: Sphinx, page: str, source: list[str]) -> None:
    if not is_chapter(source[0]):
        return
    path = Path(app.env.doc2path(page))
    try:
        source[0] = jupytext.writes(notebook_of(path), "md:myst")
    except ValueError as error:
        raise ChapterError(str(error)) from None
    for needed in _needs(app.env, path):
        app.env.note_dependency(str(needed))


def _needs(env: BuildEnvironment, chapter: Path) -> list[Path]:
    """Its figures, the code that expands it, and the library. No chapter uses the coursework."""
    library = Path(env.srcdir, "yahtzee_lib")
    files = [figures_for(chapter), *Path(__file__).with_name("chapters").glob("*.py")]
    files += [path for path in library.rglob("*") if not path.is_relative_to(library / "course")]
    return [path for path in files if path.suffix in {".py", ".js", ".css"} and path.exists()]


def setup(app: Sphinx) -> None:
    app.connect("source-read", expand)
