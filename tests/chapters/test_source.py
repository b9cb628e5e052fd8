"""How a chapter's source is read and checked, before anything runs."""

import re

import pytest
from authoring import HEADER, book_of, cell, exercise
from book_build.chapters.checks import check

START = HEADER + "# Title\n\n" + cell("import yahtzee_lib.display as show\np = {1: 1 / 6}")
RUN = cell("%run -i figures/drawing.py", "remove-cell")


@pytest.fixture
def read(tmp_path):
    def cells(text, figures=""):
        (tmp_path / "chapters/figures").mkdir(parents=True, exist_ok=True)
        (tmp_path / "chapters/figures/drawing.py").write_text(figures)
        page = book_of(tmp_path, {"one": text if isinstance(text, bytes) else START + text}).pages[
            "one"
        ]
        check(page.cells)
        return page.cells

    return cells


def working(code):
    return cell(code, "hide-cell")


def box(arguments, tag="remove-input"):
    return cell(f"show.question({arguments})", tag)


def test_an_exercise_runs_from_its_directive_to_its_solution(read):
    cells = read("Before.\n\n" + exercise("q", "More.\n\n", working("1"), box('"q", 1')) + "After.")
    assert [each.exercise for each in cells[2:]] == [None, "q", "q", "q", "q", "q", None]


def test_a_file_saved_on_windows(read):
    text = START + exercise("q", box('"q", 1'))
    assert read(text.replace("\n", "\r\n").encode("utf-8-sig")) == read(text.encode())


def test_an_author_may_use_magics_and_split_the_prose(read):
    cells = read("One.\n\n+++\n\nTwo.\n\n" + cell("%time x = 1\n!ls"))
    assert [each.text for each in cells[2:4]] == ["One.", "Two."]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (cell("1", "remove-inptu"), 4, "The tag remove-inptu is not one of"),
        ("```{code-cell} picture\n1\n```", 1, "Write {code-cell} ipython3"),
        (cell("1\n1 +"), 3, "Python says"),
        ("One.\nTwo {{ 1 + }}", 2, "Python says"),
        ("One.\nTwo {{p[1]}}", 2, "Put a space inside"),
        ("```{code-cell} ipython3\n1\n\n" + cell("2"), 4, "Python says"),
        (":::{exercise} No label\nAsk.\n:::", 1, "Give this a :label:"),
        (":::{theorem} No label\nTrue.\n:::", 1, "Give this a :label:"),
        (":::{check}\n:label: q\n\n" + cell("1") + ":::", 1, "This directive has no closing"),
        (":::{check}\n:label: q\n:::\n\n" + exercise("r"), 1, "q must end with"),
        (exercise("q", "## Summary\n\n"), 1, "q must end with"),
        (exercise("q") + ":::{dropdown} Hint\nLate.\n:::", 11, "This hint comes after no exercise"),
        (exercise("q") + exercise("q"), 11, "The label q has been used"),
        ("One.\n$p = {{ 1 }}$", 2, "A computed number must be outside"),
        ("$$\n{{ 1 }}\n$$", 1, "A computed number must be outside"),
        ("```{note}\n{{ 1 }}\n```", 1, "To compute a number in a directive"),
        ("{{ 1:d }}", 1, "A format must end in"),
        (box('"q", 1'), 4, "An answer box goes in an exercise"),
        (exercise("q", box('"r", 1')), 10, 'show.question("q", …)'),
        (exercise("q", box('"q", 1', tag=None)), 8, "This would show its answer"),
        (exercise("q", box('"q", 1, {"A": 2, "A": 3}')), 10, "the same feedback"),
        (exercise("q", box('"q", 1, {"It is {{ 2 }}.": 2}')), 10, "Feedback is plain text"),
        (cell("%run figures/drawing.py"), 2, "Write %run -i"),
        (cell("%run -i figures/none.py"), 2, "There is no file"),
        ("See [](#nothing).", 1, "The label nothing is not in the book"),
        (exercise("two-sixes") + "See [](#two-six).", 11, "Did you mean two-sixes?"),
        ("See [chapter {number}](one.md).", 1, "one has no number"),
    ],
)
def test_a_mistake_is_named_by_line(read, text, line, message):
    with pytest.raises(ValueError, match=re.escape(message)) as error:
        read(text)
    assert f"one.md:{len(START.splitlines()) + line}: " in str(error.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [("é".encode("cp1252"), "as UTF-8"), (cell("1").encode(), "Begin with a Jupytext header")],
)
def test_a_file_that_is_no_notebook(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


SETS_X = exercise("first", working("x = 1"))
USES_P = cell("def f(): return g()\ndef g(): return [p for _ in 'a']")


@pytest.mark.parametrize(
    "text",
    [
        SETS_X + exercise("second", working("x = x + 1")),
        SETS_X + exercise("second", working("for i in p: x += i")),
        SETS_X + exercise("second", box('"second", 1, {"No.": x}')),
        SETS_X + exercise("second", solution="{{ sum(x for _ in 'a') }}"),
        SETS_X + "So {{ x }}.",
        USES_P + exercise("first", working("p = 2")) + cell("f()"),
        exercise("first", working("p[1] = 2")) + cell("p"),
        exercise("first", working("from math import pi")) + cell("pi"),
        cell("show.explore(lambda: p)", "remove-input") + exercise("first", working("p = 2")),
    ],
)
def test_nothing_may_lean_on_an_exercise(read, text):
    with pytest.raises(ValueError, match="last set by first"):
        read(text)


def test_exercises_may_choose_the_same_names(read):
    code = "[x for x in p]\ndef f(x): return x\nfor x in p: x"
    assert read(SETS_X + exercise("second", working(code), solution="{{ x }}"))[-1].fold


def test_code_in_view_cannot_lean_on_code_that_is_not(read):
    drawn = cell("ways = 3", "remove-input")
    assert read(drawn + "There are {{ ways }}.\n\n" + cell("ways = 4\nways + 1"))
    for user in (cell("ways + 1"), exercise("more", working("x = ways"))):
        with pytest.raises(ValueError, match="not the cell that sets ways"):
            read(drawn + user)
    with pytest.raises(ValueError, match="not the cell that sets draw"):
        read(RUN + cell("draw()"), figures="def draw(): ...")
    with pytest.raises(ValueError, match="draw is also a function"):
        read(RUN + cell("draw = 1"), figures="def draw(): ...")
