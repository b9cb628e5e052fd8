"""A progress bar that appears only once a job has run for two seconds."""

import os
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], doing: str) -> Iterable[T]:
    """The items, with a bar. The book's build sets TQDM_DISABLE, to keep bars off its pages."""
    from tqdm.auto import tqdm  # in a notebook this loads ipywidgets, so it waits until needed

    return tqdm(items, doing, delay=2, leave=False, disable=bool(os.environ.get("TQDM_DISABLE")))
