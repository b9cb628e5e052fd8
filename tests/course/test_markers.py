"""A team of markers: their shares, the return of their sheets, and blind marking."""

import re
from itertools import permutations

import pytest
from classroom import CANVAS, Office, as_workbook, essay, read, save, shown, write

SECTIONS = dict(zip("123456", "AABBBC", strict=True))
ROSTER = "Student ID,Section\n" + "".join(f"10{i},{s}\n" for i, s in SECTIONS.items())
FILES = {f"{i}.ipynb": essay(f"10{i}", f"Essay {i}") for i in SECTIONS}


def team(folder, markers="ann,bo,cy", roster=ROSTER, files=FILES):
    office = Office(folder, roster=roster)
    office.grade(files, "--markers", markers)
    return office


def shares(office):
    sheets = sorted(office.out.glob("marking/*.csv"))
    return {s.stem: "".join(sorted({line["student"][-1] for line in read(s)})) for s in sheets}


def filled(office, marker, **typed):
    """A marker's sheet with each mark typed: the id's last digit, less one, unless given."""
    lines = office.table(f"marking/{marker}.csv")
    return [
        line | {"mark": str(int(line["student"][-1]) - 1)} | typed if line["answer"] else line
        for line in lines
    ]


@pytest.mark.parametrize(
    ("markers", "roster", "expected"),
    [
        ("ann,bo,cy", ROSTER, {"ann": "12", "bo": "345", "cy": "6"}),
        ("ann, bo", ROSTER, {"ann": "126", "bo": "345"}),
        ("a,b,c,d", ROSTER, {"a": "12", "b": "35", "c": "6", "d": "4"}),
        ("ann,bo", None, {"ann": "135", "bo": "246"}),
    ],
)
def test_shares_follow_the_sections(tmp_path, markers, roster, expected):
    assert shares(team(tmp_path, markers, roster)) == expected


def test_a_late_file_moves_no_share(tmp_path):
    office = team(tmp_path, "ann,bo", None, dict(list(FILES.items())[1:]))
    office.grade(FILES)
    assert shares(office) == {"ann": "246", "bo": "135"}


@pytest.mark.parametrize("order", list(permutations(["ann", "bo", "cy"]))[::2])
def test_sheets_come_back_in_any_order_and_form(tmp_path, order):
    office = team(tmp_path)
    sheets = {marker: filled(office, marker, comment=f"From {marker}") for marker in order}
    returns = [
        lambda name, lines: write(office.out / f"marking/{name}.csv", lines[::-1]),
        lambda name, lines: save(office.out, {f"marking/{name} (1).xlsx": as_workbook(lines)}),
        lambda _, lines: write(office.out / "marks.csv", lines),
    ]
    for (marker, lines), send in zip(sheets.items(), returns, strict=True):
        assert len(office.imported()) < 6
        send(marker, lines)
        rows = office.grade()
    assert office.imported() == {f"10{i}": str(int(i) - 1) for i in SECTIONS}
    assert "From cy" in office.page(rows["6.ipynb"])


def test_two_marks_for_one_answer_are_shown_side_by_side_and_held(tmp_path, capsys):
    office = team(tmp_path)
    first, second = filled(office, "cy", mark="3"), filled(office, "cy", mark="4")
    write(office.out / "marking/cy.csv", first)
    office.grade()
    assert office.imported() == {"106": "3"}
    save(office.out, {"marking/second look by bo.xlsx": as_workbook(second)})
    capsys.readouterr()
    row = office.grade()["6.ipynb"]
    [line] = [line for line in office.table("marks.csv") if line["to settle"]]
    for place in (capsys.readouterr().out, row["held because"], line["to settle"]):
        assert "cy gave 3, and bo gave 4" in place
    assert office.imported() == {} and line["mark"] == "" and "gave" not in office.page(row)
    office.type(line, mark="3.5")
    office.grade()
    assert office.imported() == {"106": "3.5"}


def test_a_marker_may_correct_their_own_mark_but_not_the_instructors(tmp_path):
    office, where = team(tmp_path), {"student": "106", "question": "model"}
    steps = [("marking/cy.csv", "1", "1"), ("marking/cy.csv", "2", "2"), ("marks.csv", "3", "3")]
    for sheet, mark, imported in [*steps, ("marking/cy.csv", "4", None)]:
        office.type(where, sheet, mark=mark)
        office.grade()
        assert office.imported().get("106") == imported


def test_the_same_mark_twice_is_no_conflict_and_both_comments_are_kept(tmp_path):
    office = team(tmp_path)
    for marker in ("bo", "ann"):
        lines = filled(office, "cy", comment=f"Says {marker}.")
        save(office.out, {f"marking/{marker}.xlsx": as_workbook(lines)})
    page = office.page(office.grade()["6.ipynb"])
    assert office.imported() == {"106": "5"} and "Says bo." in page and "Says ann." in page


@pytest.mark.parametrize("name", ["second opinion", "cy checked by bo", "lucy"])
def test_a_sheet_that_is_not_plainly_a_markers_cannot_change_their_mark(tmp_path, name):
    office = team(tmp_path)
    write(office.out / "marking/cy.csv", filled(office, "cy", mark="3"))
    office.grade()
    write(office.out / f"marking/{name}.csv", filled(office, "cy", mark="1"))
    assert f"cy gave 3, and {name} gave 1" in office.grade()["6.ipynb"]["held because"]


def test_a_copy_of_a_correction_is_no_new_mark_under_any_name(tmp_path, capsys):
    office = team(tmp_path)
    for mark in "123":
        write(office.out / "marking/cy.csv", lines := filled(office, "cy", mark=mark))
        office.grade()
        write(tmp_path / f"copy {mark}.csv", lines)
    assert capsys.readouterr().out.count("recorded: 1 in marking/cy.csv.") == 3
    (tmp_path / "copy 2.csv").rename(office.out / "marking/bo 2.csv")
    office.grade()
    assert office.imported() == {"106": "3"} and "recorded" not in capsys.readouterr().out


def test_a_comment_that_may_have_been_taken_back_does_not_reach_the_student(tmp_path):
    office = team(tmp_path)
    for lines in [filled(office, "cy", comment=words) for words in ("Rubbish.", "Say more.")]:
        write(office.out / "marking/cy.csv", lines)
        row = office.grade()["6.ipynb"]
    assert "cy gave two comments" in row["held because"] and "Rubbish" not in office.page(row)
    office.type({"comment": "Rubbish.\n\nSay more."}, comment="Say more.")
    page = office.page(office.grade()["6.ipynb"])
    assert office.imported() == {"106": "5"} and "Say more." in page and "Rubbish" not in page


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("mac-roman", "Schön, aber zu kurz"),
        ("cp1252", "¿Por qué? Falta la explicación"),
        ("cp1252", "Très bien"),
        ("cp1251", "Ошибка в расчётах"),
        ("utf-16-le", "Très bien"),
    ],
)
def test_one_comment_in_an_older_encoding(tmp_path, encoding, comment):
    office = team(tmp_path)
    office.type({"question": "model"}, "marking/cy.csv", mark="3", comment=comment)
    sheet = office.out / "marking/cy.csv"
    sheet.write_bytes(sheet.read_text("utf-8-sig").encode(encoding))
    assert comment in office.page(office.grade()["6.ipynb"]) and comment in sheet.read_text("utf-8")


def test_a_marker_who_leaves_loses_no_marks(tmp_path):
    office = team(tmp_path)
    write(office.out / "marking/cy.csv", filled(office, "cy"))
    office.grade({}, "--markers", "ann,bo")
    assert shares(office) == {"ann": "126", "bo": "345"} and office.imported() == {"106": "5"}


def test_slips_in_a_returned_sheet_name_it(tmp_path, capsys):
    office = team(tmp_path)
    save(office.out, {"marking/cy.xlsx": as_workbook(filled(office, "cy", mark="good"))})
    assert "cy.xlsx, the mark for 106 (model) must be a number" in office.refusal(capsys)
    save(office.out, {"marking/cy.xlsx": b"PK\x03\x04"})
    assert "cy.xlsx could not be read as a workbook" in office.refusal(capsys)


@pytest.mark.parametrize("markers", ["a/b", "ann,Ann", "../x"])
def test_a_markers_name_must_name_a_file_of_their_own(tmp_path, markers, capsys):
    with pytest.raises(SystemExit):
        team(tmp_path, markers)
    assert "--markers" in capsys.readouterr().err


def test_a_markers_page_has_their_answers_and_the_notes(tmp_path):
    page = shown((team(tmp_path).out / "marking/ann.html").read_text())
    assert re.findall(r"Essay \d", page) == ["Essay 1", "Essay 2"] and "Marking notes" in page


IDS = ("00101", "00102")
WORKSHEET = "Identifier,Grade\nParticipant 7,\nParticipant 8,\n"


@pytest.mark.parametrize(
    ("roster", "files", "scores"),
    [
        (CANVAS, ["anon_aB3xZ_501_00101.ipynb", "anon_qW9zP_502_p.ipynb"], "canvas.csv"),
        (
            WORKSHEET,
            [f"Participant_{i}_assignsubmission_file/p.ipynb" for i in (7, 8)],
            "moodle-worksheet.csv",
        ),
    ],
)
def test_blind_marking_shows_no_id_or_name(tmp_path, capsys, roster, files, scores):
    works = [essay(student, f"By {student}, in the very same words.") for student in IDS]
    office = team(tmp_path, "a", roster, dict(zip(files, works, strict=True)))
    lines = office.table("marking/a.csv")
    write(office.out / "marking/a.csv", [line | {"mark": "1"} for line in lines])
    office.grade()
    patterns = "grades.csv", "marks.csv", "owners.csv", "report.html", "marking/*", "feedback/*"
    opened = [path for pattern in patterns for path in office.out.glob(pattern)]
    seen = capsys.readouterr().out + "".join(path.name + path.read_text() for path in opened)
    assert len(opened) == 7 and not re.search(r"0010\d|Åberg|\bBea\b", seen)
    assert sum("5" in line.values() for line in office.table(scores)) == 2
