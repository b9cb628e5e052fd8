"""Give every page what it needs to remember a reader's answers. _static/progress.js does it."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .pages import FOLDER, write_static

# Where a browser blocks storage, merely to name it is an error, which the theme does not expect.
# So this goes before the theme's first script, and leaves a store that is always empty.
STAND_IN = """<script>for (const name of ["localStorage", "sessionStorage"]) {
  try { window[name].getItem("mode"); } catch {
    Object.defineProperty(window, name, { value: { getItem: () => null, setItem() {}, removeItem() {} } });
  }
}</script>"""  # noqa: E501


def list_boxes(app: Sphinx, env: BuildEnvironment) -> None:
    """The ids of each page's answer boxes."""
    boxes = {Path(page).name: env.metadata[page]["boxes"] for page in sorted(env.found_docs)}
    write_static(app, "boxes.js", f"window.ylBoxes = {json.dumps(boxes)};".encode())


def survive_blocked_storage(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    context["metatags"] = context.get("metatags", "") + STAND_IN


def setup(app: Sphinx) -> None:
    app.add_js_file(f"{FOLDER}/boxes.js", priority=400)  # before the book's own scripts
    app.connect("env-updated", list_boxes)
    app.connect("html-page-context", survive_blocked_storage)
