"""Write the book to notebooks/, for JupyterLab. It runs any chapter that the build has not."""

from hashlib import sha256
from pathlib import Path

import nbformat
from book_build.chapters.book import Book
from book_build.chapters.plain import plain_of
from book_build.readers import folder_home, readers_pages

ROOT = Path(__file__).parents[1]


def write_notebooks(root: Path) -> None:
    """A notebook that has been edited since it was written is a reader's work, and is kept."""
    book = Book(root)
    folder, home = root / "notebooks", folder_home(book, library="..")
    (folder / ".written").mkdir(parents=True, exist_ok=True)
    for page in readers_pages(book):
        print(f"Preparing {page.name}", flush=True)
        new = plain_of(book, page.name, home)
        target, record = folder / f"{page.name}.ipynb", folder / ".written" / page.name
        written = record.read_text() if record.exists() else None
        if not target.exists() or (written != _digest(new) and _is_untouched(target, written)):
            nbformat.write(new, target)
            record.write_text(_digest(new))
        elif written != _digest(new):
            print(f"{page.name} has changed, but your {target} is kept. Rename it to get the new.")


def _is_untouched(path: Path, written: str | None) -> bool:
    """Opening or running a notebook saves it too, so only what was typed counts."""
    try:
        return _digest(nbformat.read(path, 4)) == written
    except (ValueError, nbformat.ValidationError):
        return False


def _digest(notebook: nbformat.NotebookNode) -> str:
    return sha256(
        repr([cell.source for cell in notebook.cells if cell.source]).encode()
    ).hexdigest()


if __name__ == "__main__":
    write_notebooks(ROOT)
