"""Keep each page lean."""

import re
from typing import Any

from sphinx.application import Sphinx

ASSET = re.compile(r'<(style|script) data-yl="\w+">.*?</\1>', re.DOTALL)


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


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", keep_one_of_each_asset)
    app.connect("html-page-context", drop_thebe)
