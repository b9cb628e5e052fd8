"""Small books, written as an author writes them."""

from pathlib import Path

from book_build.chapters.book import Book

CHASE = (Path(__file__).parents[2] / "chapters/the-chase.md").read_text()
HEADER = CHASE[: CHASE.index("\n# ") + 1]


def cell(code, tag=None):
    tags = f":tags: [{tag}]\n\n" if tag else ""
    return f"```{{code-cell}} ipython3\n{tags}{code}\n```\n\n"


def exercise(name, *parts, solution="Done."):
    opening = f":::{{exercise}} A title\n:label: {name}\n\nAsk.\n:::\n\n"
    return f"{opening}{''.join(parts)}:::{{dropdown}} Solution\n{solution}\n:::\n\n"


def write_book(root, pages, numbered=()):
    """The first page is the front page. Those that are not numbered come last."""
    (root / "chapters").mkdir(parents=True, exist_ok=True)
    for name, text in pages.items():
        (root / f"chapters/{name}.md").write_bytes(
            text if isinstance(text, bytes) else text.encode()
        )
    first, *rest = pages
    write_contents(root, first, numbered, [name for name in rest if name not in numbered])


def write_contents(root, first, numbered, others=()):
    lines = ["format: jb-book", f"root: chapters/{first}"]
    if numbered or others:
        lines.append("parts:")
    for names, option in ((numbered, "numbered: 1"), (others, "caption: More")):
        if names:
            lines += [
                f"  - {option}",
                "    chapters:",
                *(f"      - file: chapters/{n}" for n in names),
            ]
    (root / "_toc.yml").write_text("\n".join(lines) + "\n")


def book_of(root, pages, numbered=()):
    write_book(root, pages, numbered)
    return Book(root)
