"""Offer each chapter as a notebook, and keep every address that the book has ever had."""

from html import escape
from pathlib import Path
from typing import Any

import jupytext
from sphinx.application import Sphinx

from .caching import copy_made, made
from .chapters.plain import plain_of
from .execution import book_of
from .readers import notebooks_inputs, on_the_site, site_address, write_wheel

# A refresh drops the fragment, so it is only for browsers that run no scripts. With no icon of
# its own, the page would have browsers ask the host's root for one.
REDIRECT = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<link rel="icon" href="{root}_static/die.svg"><link rel="canonical" href="{to}">
<script>location.replace("{to}" + location.search + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={to}"></noscript>
<a href="{to}">Open the page</a>
"""


# Seen only by a reader who comes for that exercise, and whose browser runs no scripts.
SIGNPOST = (
    """<p class="moved" id="{id}">This exercise is now in <a href="{to}#{id}">{title}</a>.</p>"""
)


def is_notebook(app: Sphinx, page: str) -> bool:
    return "kernelspec" in app.env.metadata.get(page, {})


def list_download(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    if is_notebook(app, page):
        context["ipynb_source"] = f"{page}.ipynb"


def add_signposts(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    """Leave a moved exercise's id on each page that it has left. book.js follows the link."""
    for exercise, pages in app.config.moved_exercises.items():
        *old, new = (f"chapters/{name}" for name in pages)
        if page in old and new in app.env.found_docs:
            to, title = app.builder.get_relative_uri(page, new), app.env.titles[new].astext()
            context["body"] += SIGNPOST.format(id=exercise, to=to, title=escape(title))


def write_addresses(app: Sphinx, error: Exception | None) -> None:
    """This comes last, since the theme and Jupyter Book write some of the same files."""
    if error:
        return
    moved = {f"chapters/{old}": f"chapters/{new}" for old, new in app.config.moved_pages.items()}
    moved = {old: new for old, new in moved.items() if new in app.env.found_docs}
    for old, new in {"index": app.config.root_doc, **moved}.items():
        root = "../" * old.count("/")
        to = app.builder.get_relative_uri(old, new)
        html = REDIRECT.format(title=escape(app.config.html_title), root=root, to=to)
        Path(app.outdir, f"{old}.html").write_text(html, encoding="utf-8")
    book = book_of(app)
    write_wheel(book.root, Path(app.outdir))
    inputs = [*notebooks_inputs(book), Path(__file__), str(app.config.moved_pages)]
    downloads = made(book.root / "_build/downloads", inputs, lambda to: _write_downloads(app, to))
    copy_made(downloads, Path(app.outdir, "_sources/chapters"))
    # Sphinx would go on publishing a page that has been taken out of the book.
    for path in [
        *Path(app.outdir).glob("chapters/*.html"),
        *Path(app.outdir).glob("_sources/chapters/*"),
    ]:
        if f"chapters/{path.stem}" not in {*app.env.found_docs, *moved}:
            path.unlink()


def _write_downloads(app: Sphinx, folder: Path) -> None:
    """Each notebook, under its present name and any that it has had."""
    book = book_of(app)
    # With no address, the links lead up from _sources/chapters/. book.js completes them.
    home = on_the_site(book.root, site_address(book.root) or "../..")
    for page in (page for page in book.pages.values() if page.is_notebook):
        notebook = plain_of(book, page.name, home)
        names = [
            page.name,
            *(old for old, new in app.config.moved_pages.items() if new == page.name),
        ]
        for suffix, kind in ((".ipynb", "ipynb"), (".md", "md:myst")):
            text = jupytext.writes(notebook, fmt=kind)
            for name in names:
                (folder / f"{name}{suffix}").write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_config_value("moved_pages", {}, "html")
    app.add_config_value("moved_exercises", {}, "html")
    app.connect("html-page-context", list_download)
    app.connect("html-page-context", add_signposts)
    app.connect("build-finished", write_addresses, priority=900)
