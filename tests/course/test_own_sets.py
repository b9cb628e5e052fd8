"""An instructor's own set. tests/test_install.py takes one through a student's environment."""

import json
import re

import pytest
from classroom import PLAIN, Office, cell, notebook, outcome

from yahtzee_course.cli import main


@pytest.fixture
def own(tmp_path):
    assert main(["new", str(tmp_path / "week 1")]) == 0
    return tmp_path / "week 1"


def edit(path, *changes):
    text = path.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text)


def release(folder, *options):
    return main(["release", str(folder), "--seed", "s", "--out", str(folder.parent), *options])


def test_the_check_before_release(own, capsys):
    assert release(own, "--students", "100") == 0
    said = capsys.readouterr().out
    assert "all 40 variants" in said and "1,372 variants. On average, 7 of 100 students" in said
    text = (own.parent / "week-1.ipynb").read_text()
    assert not re.search("SOLUTION|nbgrader|my.high,|do not add|misses change", text)
    assert sorted(path.name for path in own.iterdir()) == ["key.py", "set.md"]
    assert main(["new", str(own)]) == 1


def test_a_function_needs_no_docstring(own):
    (own / "set.md").write_text(re.sub(r'    """.*\n', "", (own / "set.md").read_text()))
    assert release(own) == 0


@pytest.mark.slow
def test_a_copy_of_a_built_in_set(tmp_path):
    assert main(["new", str(tmp_path / "mine"), "--from", "chase"]) == 0
    work = notebook("a", tmp_path / "mine")
    (tmp_path / "mine").rename(tmp_path / "moved")
    rows = Office(tmp_path, tmp_path / "moved").grade({"a": work, "b": notebook("b")})
    assert list(map(outcome, rows.values())) == [("marked", "20"), ("wrong assignment", "")]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "key.py",
            "1 - R(my.high, my.faces),",
            "1 - R(my.high, min(my.faces, 59)),",
            "to miss does",
        ),
        ("key.py", "n / my.high,", "n / my.hihg,", r"key.py, line \d+: AttributeError"),
        ("key.py", "points=1,", "points=1", r"key.py, line \d+: SyntaxError"),
        ("key.py", "points=1,", "points=-1,", r"key.py, line \d+: .*miss must be worth"),
        ("key.py", "1 - miss**my.rolls", "miss**my.rolls", "follows of at_least_one does not"),
        ("key.py", "my, miss:", "my, mis:", "follows mis, which is not an earlier"),
        ("key.py", '"miss"', '"score"', "cannot be called 'score'"),
        ("key.py", "range(2, 6)", "{2, 3}", "choices for high must list"),
        ("key.py", "(2, 1),", "2,", "case of rolls_needed must be a tuple"),
        ("key.py", "(2, 1),", "(2,),", "key.py is not as its type needs: TypeError"),
        ("key.py", "ASSIGNMENT =", "SET =", "must set ASSIGNMENT"),
        ("key.py", "{my.faces / my.high", "{my.faces / 0", r"key.py, line \d+: ZeroDivision"),
        ("set.md", "### END SOLUTION", "", "miss would give its answer away"),
        ("set.md", "### BEGIN SOLUTION", "### BEGIN SOLUTON", "miss would give its answer away"),
        (
            "set.md",
            "## 2.",
            "```{code-cell}\nmiss = 1 - my.high / my.faces\n```\n## 2.",
            "not hidden",
        ),
        ("set.md", "[miss]", "[mis]", "tagged mis has no question"),
        ("set.md", ":tags: [miss]", "", "no answer cell tagged miss"),
        (
            "set.md",
            "miss**before",
            "mis**before",
            "at_least_one with its model answer raised NameError",
        ),
        ("set.md", "+++\n", "", "needs its question above it"),
    ],
)
def test_a_faulty_set_is_not_released(own, capsys, file, old, new, message):
    edit(own / file, (old, new))
    assert release(own) == 1
    assert re.search(message, capsys.readouterr().err) and not list(own.parent.glob("*.ipynb"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_set_as_windows_saves_it(own, encoding):
    edit(own / "set.md", ("A friend", "Zoë"))
    before = notebook("a", own)
    for path in own.iterdir():
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert notebook("a", own) == before


@pytest.mark.slow
def test_changes_after_release(own, tmp_path, capsys):
    files = {
        "a": notebook("101", own, mean_wait="mean_wait = 1"),
        "b": notebook("102", own, solved=False),
    }
    files["c"] = json.loads(json.dumps(files["b"]).replace("102", "103"))
    files["c"]["metadata"] = {}
    office = Office(tmp_path, own, PLAIN)
    office.grade(files)
    office.type({"student": "101", "question": "explanation"}, mark="2")
    office.add(student="101", question="rolls_needed", mark="1")
    assert "needs a reason" in office.refusal(capsys)
    office.type({"question": "rolls_needed"}, comment="It was to use a loop.")
    ann = office.grade()["a"]
    assert ann["score"] == "6" and "set this mark. It was to use a loop." in office.page(ann)

    edit(own / "set.md", ("A friend has", "Someone has"), ("One roll", "A roll"), ("a fair", "one"))
    edit(own / "key.py", ("points=3", "points=6"), ("points=1", "points=0"))
    text, key = (own / "set.md").read_text(), (own / "key.py").read_text()
    (own / "set.md").write_text(re.sub(r"(?s)## 4\..*(?=## 5)", "", text))
    (own / "key.py").write_text(re.sub(r"(?s)Function\(.*(?=Written)", "", key))
    rows = office.grade()
    assert list(map(outcome, rows.values()))[:2] == [("marked", "6"), ("untouched", "0")]
    assert rows["c"]["explanation"] == "0" and "miss" not in rows["a"]
    said = capsys.readouterr().out
    assert "out of 3 were scaled to 6" in said and "(rolls_needed) in marks.csv is kept" in said
    assert office.table("canvas.csv")[0]["week-1"] == "10"


@pytest.mark.slow
def test_other_numbers_are_held(own, tmp_path):
    work = notebook("101", own)
    setup = cell(work, "setup")
    setup["source"] = setup["source"].replace("range(12, 61)", "[6]")
    office = Office(tmp_path, own, PLAIN)
    assert office.grade({"a": work})["a"]["status"] == "wrong numbers" and office.imported() == {}


@pytest.mark.slow
def test_the_key_cannot_be_read_by_its_path(own, tmp_path):
    work = notebook(
        "a", own, solved=False, rolls_needed=f"exec(open({str(own / 'key.py')!r}).read())"
    )
    [row] = Office(tmp_path, own).grade({"a": work}).values()
    assert row["score"] == "0" and "answer key" in row["notes"]


@pytest.mark.slow
def test_figures_follow_a_resubmission(own, tmp_path):
    office = Office(tmp_path, own)
    office.grade({"ann_1_5_p.ipynb": notebook("", own)})
    [before] = [line for line in office.table("marks.csv") if line["question"] == "explanation"]
    office.grade({"ann_1_6_p.ipynb": notebook("101", own)})
    [after] = office.table("marks.csv")
    assert (after["key"], after["file"]) == (before["key"], "ann_1_6_p.ipynb")
    assert after["figures"] != before["figures"] and after["answer"] == before["answer"]
