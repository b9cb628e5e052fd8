"""What this book adds to Jupyter Book's build."""

import os
from typing import Any

from sphinx.application import Sphinx

from . import cards, index, launch, pages


def setup(app: Sphinx) -> dict[str, Any]:
    os.environ["TQDM_DISABLE"] = "1"  # the kernels inherit this, and so draw no progress bars
    app.parallel = min(os.cpu_count() or 1, 4)  # Jupyter Book has no flag for it
    for part in (cards, index, launch, pages):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
