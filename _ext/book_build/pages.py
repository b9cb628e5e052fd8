"""Keep each page fresh and lean, and offer it as a notebook."""

import re
from pathlib import Path
from typing import Any

import jupytext
from docutils import nodes
from sphinx.application import Sphinx

ASSET = re.compile(r'<(style|script) data-yl="\w+">.*?</\1>', re.DOTALL)


def depend_on_library(app: Sphinx, _doctree: nodes.document) -> None:
    """An edit to the library runs the chapters again."""
    for path in Path(app.srcdir, "yahtzee_lib").rglob("*"):
        if path.suffix in {".py", ".js", ".css"}:
            app.env.note_dependency(str(path))


def keep_one_of_each_asset(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    """Every output brings its style sheet and scripts. A page needs them once, at the top."""
    if body := context.get("body"):
        assets = dict.fromkeys(found[0] for found in ASSET.finditer(body))
        context["body"] = "".join(assets) + ASSET.sub("", body)


def drop_thebe(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    """Jupyter Book always loads Thebe, which names another host and logs an error."""
    context["script_files"][:] = [
        file
        for file in context["script_files"]
        if "thebe" not in f"{file.filename} {file.attributes.get('body')}".lower()
    ]


def offer_notebook(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], doctree: object
) -> None:
    """Write the page as an .ipynb without outputs, and list it in the download menu."""
    if doctree is None or "kernelspec" not in app.env.metadata[page]:
        return
    notebook = jupytext.read(app.env.doc2path(page))
    del notebook.metadata["jupytext"]
    path = Path(app.outdir, "_sources", f"{page}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    jupytext.write(notebook, path)
    context["ipynb_source"] = f"{page}.ipynb"


def write_front_door(app: Sphinx, _error: Exception | None) -> None:
    """Jupyter Book's own redirect has no icon, so browsers ask the host's root for one."""
    first = f"{app.config.root_doc}.html"
    Path(app.outdir, "index.html").write_text(
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<title>{app.config.html_title}</title><link rel="icon" href="_static/die.svg">'
        f'<meta http-equiv="refresh" content="0; url={first}"><a href="{first}">Open the book</a>',
        encoding="utf-8",
    )


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_front_door)
    app.connect("doctree-read", depend_on_library)
    app.connect("html-page-context", keep_one_of_each_asset)
    app.connect("html-page-context", drop_thebe)
    app.connect("html-page-context", offer_notebook)
    # With launch buttons the theme overwrites that file with the executed notebook, at 501.
    app.connect("html-page-context", offer_notebook, priority=600)
