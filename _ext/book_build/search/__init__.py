"""Search by Pagefind, in place of Sphinx's own. _static/search.js is the reader's side of it."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from ..caching import made
from ..index import when_read
from .records import records_of

HIGHLIGHTER = "_static/sphinx_highlight.js"
SPHINX_FILES = (HIGHLIGHTER, "_static/searchtools.js", "_static/language_data.js", "searchindex.js")
# Pagefind's own interfaces, and its stemmer for unknown languages.
UNUSED = shutil.ignore_patterns("*-ui.*", "*-highlight.js", "wasm.unknown.*")
BUNDLES = 16  # a reader fetches the passages in at most this many files


def switch_off_sphinx_search(app: Sphinx) -> None:
    cast(StandaloneHTMLBuilder, app.builder).search = False


def drop_highlighter(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    scripts = context["script_files"]
    scripts[:] = [script for script in scripts if script.filename != HIGHLIGHTER]


def search_page(_app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {"title": "Search"}, "search.html"


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    for name in SPHINX_FILES:
        Path(app.outdir, name).unlink(missing_ok=True)
    inputs: list[Path | str] = [when_read(app.env), *sorted(Path(__file__).parent.glob("*.py"))]
    made(Path(app.outdir, "pagefind"), inputs, lambda to: _index(app.env, to))


def _index(env: BuildEnvironment, to: Path) -> None:
    """Pagefind's Python API takes 0.1 s for each record, so its program reads them as files."""
    if not (records := dict(records_of(env))):  # Pagefind would take that for an error
        return
    with TemporaryDirectory() as folder:
        for address, html in records.items():
            path = Path(folder, address)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(html, encoding="utf-8")
        options = ["--site", folder, "--glob", "**/*#*", "--max-fragments", str(BUNDLES)]
        subprocess.run([sys.executable, "-m", "pagefind", "--silent", *options], check=True)
        shutil.copytree(Path(folder, "pagefind"), to, ignore=UNUSED, dirs_exist_ok=True)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", switch_off_sphinx_search)
    app.connect("html-page-context", drop_highlighter)
    app.connect("html-collect-pages", search_page)
    app.connect("build-finished", write_index)
