"""What this book adds to Jupyter Book's build."""

from typing import Any

from sphinx.application import Sphinx

from . import cards, launch, pages


def setup(app: Sphinx) -> dict[str, Any]:
    for part in (cards, launch, pages):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
