"""Citations by label, and what comes of reshaping the book."""

import re
import shutil

import pytest
from authoring import book_of, exercise, write_contents
from book_build.chapters.book import Book

THEOREM = ":::{theorem} A rule\n:label: rule\n\nIt holds.\n:::\n\n"
CITING = """# Front

## [Chapter {number}: {name}](a.md)

[chapter
{number}](b.md#part), [](b.md), [](#rule), [{name}](b.md#rule), [](#second) and [here](#front).
"""
PAGES = {
    "front": CITING,
    "a": "# First\n\n[The next chapter](b.md) follows.\n\n"
    + exercise("first")
    + exercise("second"),
    "b": f"# Second\n\nSee [the last chapter](a.md).\n\n{THEOREM}",
}


def text_of(book, name):
    return "\n".join(cell.text for cell in book.cited[name])


def test_the_build_writes_the_numbers(tmp_path):
    book = book_of(tmp_path, PAGES, numbered="ab")
    assert text_of(book, "front") == (
        "# Front\n## Chapter 1: First\n\n[chapter\n2](b.md#part), [Second](b.md), "
        "[Theorem 2.1](b.md#rule), [A rule](b.md#rule), [Exercise 1.2](a.md#second) "
        "and [here](#front)."
    )
    assert "[The next chapter](b.md)" in text_of(book, "a")
    assert "[the last chapter](a.md)" in text_of(book, "b")


def test_swapping_chapters_needs_no_edit(tmp_path):
    book = book_of(tmp_path, PAGES, numbered="ba")
    for cited in ("## Chapter 2: First", "[Theorem 1.1]", "[Exercise 2.2]"):
        assert cited in text_of(book, "front")
    assert "[Chapter 1](b.md) follows" in text_of(book, "a")
    assert "See [chapter 2](a.md)" in text_of(book, "b")


def test_a_page_that_is_listed_must_exist(tmp_path):
    book_of(tmp_path, PAGES, numbered="ab")
    write_contents(tmp_path, "front", "abc")
    with pytest.raises(ValueError, match=r"_toc.yml:8: There is no file"):
        Book(tmp_path)


def test_dropping_real_chapters_names_every_line_to_change_and_no_other(root, tmp_path):
    shutil.copytree(root / "chapters", tmp_path / "chapters")
    dropped = "at-the-table|playing-to-win"
    contents = re.sub(f".*({dropped})\n", "", (root / "_toc.yml").read_text())
    (tmp_path / "_toc.yml").write_text(contents)
    with pytest.raises(ValueError, match="is not in the book") as error:
        Book(tmp_path)
    named = {line.partition(": ")[0] for line in str(error.value).splitlines()}
    assert named == {
        f"{path}:{number}"
        for path in tmp_path.glob("chapters/*.md")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if re.search(rf"\(({dropped})\.md", line) and not re.fullmatch(dropped, path.stem)
    }
