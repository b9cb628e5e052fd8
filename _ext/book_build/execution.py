"""Give Sphinx each page as a notebook that has already run."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.display import status_iterator

from .caching import digest_of
from .chapters.book import Book
from .chapters.checks import check
from .chapters.page import page_of
from .chapters.running import needs, results_of


@contextmanager
def _briefly() -> Iterator[None]:
    """Stop at a mistake in a chapter, with no traceback to bury the line that names it."""
    try:
        yield
    except ValueError as error:
        raise SystemExit(str(error)) from None


@cache
def book_of(app: Sphinx) -> Book:
    with _briefly():
        return Book(Path(app.srcdir))


def renumbered(app: Sphinx, env: BuildEnvironment, *_known: set[str]) -> list[str]:
    """The pages whose citations or menu have changed, though their files may not have."""
    return [
        page
        for page in env.all_docs
        if page in env.found_docs and env.metadata[page].get("cited") != _cited(app, page)
    ]


def run_first(app: Sphinx, _env: BuildEnvironment, pages: list[str]) -> None:
    """Check every page that is to be read, and only then run the chapters, side by side."""
    book = book_of(app)
    names = [name for page in pages if book.pages[name := Path(page).name].is_notebook]
    with _briefly(), ThreadPoolExecutor(app.parallel) as pool:
        for page in pages:
            check(book.pages[Path(page).name].cells)
        done = pool.map(partial(results_of, book), names)
        for _ in status_iterator(names, "running chapters... ", length=len(names)):
            next(done)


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
    app.connect("env-before-read-docs", run_first)
    app.connect("source-read", expand)
