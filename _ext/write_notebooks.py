"""Write each page to notebooks/, for JupyterLab. `make lab` and Binder run this."""

import re
from hashlib import sha256
from pathlib import Path

import nbformat
from book_build.chapters.notebook import notebook_of

ROOT = Path(__file__).parents[1]


def write_notebooks(chapters: Path, folder: Path) -> None:
    """A notebook that has been saved since it was written is a reader's work, and is kept."""
    (folder / ".written").mkdir(parents=True, exist_ok=True)
    for path in sorted(chapters.glob("*.md")):
        notebook = notebook_of(path)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = re.sub(r"(\]\([\w-]+)\.md", r"\1.ipynb", cell.source)
        new = nbformat.writes(notebook).encode()
        target, record = folder / f"{path.stem}.ipynb", folder / ".written" / path.stem
        written = record.read_text() if record.exists() else None
        if not target.exists() or _digest(target.read_bytes()) == written:
            target.write_bytes(new)
            record.write_text(_digest(new))
        elif _digest(new) != written:
            print(f"{path.name} has changed, but your {target} is kept. Rename it to get the new.")


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


if __name__ == "__main__":
    write_notebooks(ROOT / "chapters", ROOT / "notebooks")
