"""A progress bar that appears only once a job has run for two seconds."""

import os
from collections.abc import Collection, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

DELAY = 2


def progress(items: Collection[T], doing: str) -> Iterator[T]:
    """The items, with a bar. The book's build sets TQDM_DISABLE, to keep bars off its pages."""
    rest, start = iter(items), monotonic()
    for done, item in enumerate(rest, start=1):
        yield item
        if monotonic() - start >= DELAY and not os.environ.get("TQDM_DISABLE"):
            from tqdm.auto import tqdm  # in a notebook this loads ipywidgets

            class Bar(tqdm):
                monitor_interval = 0  # tqdm would start a thread, and a browser has none

            yield from Bar(rest, doing, len(items), initial=done, leave=False, disable=False)
