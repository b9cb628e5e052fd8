"""The notebook, with its outputs, from which Sphinx makes a page."""

import re

from nbformat import NotebookNode, v4

from .book import LINK, Book
from .running import KERNEL, Result


def page_of(book: Book, name: str, results: list[Result]) -> NotebookNode:
    """With ``source_map``, Sphinx's warnings give lines of the source."""

    def link(found: re.Match[str]) -> str:
        """MyST finds only headings on another page, so a link to a label is written as HTML."""
        text, page, label = found.groups()
        return f'<a href="{page}.html#{label}">{text}</a>' if label in book.labels else found[0]

    cells = [
        _code(result)
        if result.cell.is_code
        else v4.new_markdown_cell(LINK.sub(link, result.cell.text))
        for result in results
    ]
    metadata: dict[str, object] = {"source_map": [result.cell.line - 1 for result in results]}
    if book.pages[name].is_notebook:
        metadata |= {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return v4.new_notebook(cells=cells, metadata=metadata)


def _code(result: Result) -> NotebookNode:
    """The solution is folded already, so its working needs no fold of its own."""
    tags = ["solution"] if result.cell.is_working else list(result.cell.tags)
    if result.boxes:
        tags.append("answer")
    return v4.new_code_cell(result.cell.text, outputs=result.outputs, metadata={"tags": tags})
