"""Give Sphinx each chapter as a notebook, and run it again only when it could have changed."""

from pathlib import Path

import jupytext
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .chapters.notebook import notebook_of
from .chapters.source import figures_for, is_chapter


def check_first(_app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Stop at a mistake in the source before anything runs, and with no traceback to bury it."""
    for path in (Path(env.doc2path(page)) for page in pages):
        try:
            if is_chapter(path.read_text(encoding="utf-8-sig", errors="replace")):
                notebook_of(path)
        except ValueError as error:
            raise SystemExit(str(error)) from None


def expand(app: Sphinx, page: str, source: list[str]) -> None:
    if not is_chapter(source[0]):
        return
    path = Path(app.env.doc2path(page))
    source[0] = jupytext.writes(notebook_of(path), "md:myst")
    for needed in _needs(app.env, path):
        app.env.note_dependency(str(needed))


def _needs(env: BuildEnvironment, chapter: Path) -> list[Path]:
    """Its figures, the code that expands it, and the library. No chapter uses the coursework."""
    library = Path(env.srcdir, "yahtzee_lib")
    files = [figures_for(chapter), *Path(__file__).with_name("chapters").glob("*.py")]
    files += [path for path in library.rglob("*") if not path.is_relative_to(library / "course")]
    return [path for path in files if path.suffix in {".py", ".js", ".css"} and path.exists()]


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", check_first)
    app.connect("source-read", expand)
