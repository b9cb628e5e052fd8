"""The files that lie beside a notebook when it runs are its own student's."""

import pytest
from classroom import CANVAS, PLAIN, Office, essay, zipped

from yahtzee_course.grading import grade

USES = {"extra": ["import helper"]}


@pytest.fixture
def beside(tmp_path, monkeypatch):
    """Grade, and give the files that each student's notebook would find."""
    found, choose = {}, grade.companions

    def spy(claims):
        chosen = choose(claims)
        found.update({work.student: files for work, files in chosen.items()})
        return chosen

    def run(files, roster=PLAIN):
        office = Office(tmp_path, roster=roster)
        office.grade(files)
        return found

    monkeypatch.setattr(grade, "companions", spy)
    return run


def test_a_folder_or_a_zip_of_ones_own(beside):
    files = {
        "ann/p.ipynb": essay("101", **USES),
        "ann/helper.py": "import more",
        "ann/more.py": "# Ann's",
        "bea.zip": zipped({"p.ipynb": essay("102"), "data/rolls.txt": "6"}),
    }
    assert beside(files) == {
        "101": {"helper.py": b"import more", "more.py": b"# Ann's"},
        "102": {"data/rolls.txt": b"6"},
    }


@pytest.mark.parametrize(
    "files",
    [
        {"p.ipynb": essay("101"), "answers.py": "x = 1"},
        {"p.ipynb": essay("101", **USES), "helper.py": 'STUDENT_ID = "102"'},
        {"p.ipynb": essay("101", **USES), "q.ipynb": essay("102"), "helper.py": "x = 1"},
    ],
)
def test_a_file_that_may_be_anothers_is_kept_away(beside, files):
    assert beside(files)["101"] == {}


def test_canvas_renumbers_a_file_that_is_uploaded_again(beside):
    files = {
        "abergann_11_500_p-1.ipynb": essay("00101", **USES),
        "abergann_11_501_helper-1.py": "# Ann's",
        "bobea_12_502_p.ipynb": essay("00102", **USES),
        "cycal_13_503_helper.py": "# Cal's",
    }
    found = beside(files, CANVAS)
    assert found["00101"]["helper.py"] == b"# Ann's" and found["00102"] == {}
