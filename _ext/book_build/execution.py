"""Give Sphinx each page as a notebook that has already run."""

from functools import cache
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .caching import digest_of
from .chapters.book import Book
from .chapters.checks import check
from .chapters.page import page_of
from .chapters.running import needs, results_of


@cache
def book_of(app: Sphinx) -> Book:
    """Stop at a mistake in the source before anything runs, and with no traceback to bury it."""
    try:
        return Book(Path(app.srcdir))
    except ValueError as error:
        raise SystemExit(str(error)) from None


def renumbered(app: Sphinx, env: BuildEnvironment, *_known: set[str]) -> list[str]:
    """The pages whose citations or menu have changed, though their files may not have."""
    return [
        page
        for page in env.all_docs
        if page in env.found_docs and env.metadata[page].get("cited") != _cited(app, page)
    ]


def check_first(app: Sphinx, _env: BuildEnvironment, pages: list[str]) -> None:
    for page in (book_of(app).pages[Path(page).name] for page in pages):
        try:
            if page.is_notebook:
                check(page.cells)
        except ValueError as error:
            raise SystemExit(str(error)) from None


def expand(app: Sphinx, page: str, source: list[str]) -> None:
    book, name = book_of(app), Path(page).name
    results = results_of(book, name)
    source[0] = nbformat.writes(page_of(book, name, results))
    boxes = [box["name"] for result in results for box in result.boxes]
    app.env.metadata[page] |= {"cited": _cited(app, page), "boxes": boxes}
    code = Path(__file__).with_name("chapters").glob("*.py")
    for path in [*code, *(needs(book, name) if book.pages[name].is_notebook else [])]:
        app.env.note_dependency(str(path))


def _cited(app: Sphinx, page: str) -> str:
    book = book_of(app)
    menu = (f"{each.number} {each.title}" for each in book.pages.values())
    return digest_of(
        [book.root / "_toc.yml", *menu, *(c.text for c in book.cited[Path(page).name])]
    )


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", book_of)
    app.connect("env-get-outdated", renumbered)
    app.connect("env-before-read-docs", check_first)
    app.connect("source-read", expand)
