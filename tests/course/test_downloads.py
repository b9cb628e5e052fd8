"""Each course system's download and roster, and files as people really save them."""

import zipfile
from datetime import datetime

import pytest
from classroom import CANVAS, PLAIN, Office, essay, outcome, save, workbook, zipped

from yahtzee_course.grading.collecting import downloads
from yahtzee_course.grading.collecting.roster import Roster
from yahtzee_course.grading.collecting.times import moment
from yahtzee_course.grading.marking.runs import Marker

LIST = "Name,Student ID\nZoë Ng,00123\nAl Oz,ab7\n"
SAVED = {
    "plain": LIST.encode(),
    "BOM and CRLF": LIST.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": LIST.replace("\n", "\r").encode(),
    "semicolons in cp1252": LIST.replace(",", ";").encode("cp1252"),
    "Unicode text": LIST.replace(",", "\t").encode("utf-16"),
    "letter case": LIST.replace("Student ID", " STUDENT_id ").replace("ab7", "AB7 ").encode(),
    "title and blank rows": f"sep=,\nClass list, spring\n\n,\n{LIST},\n\n".encode(),
    "a repeated row": f"{LIST}Al Oz,ab7\n".encode(),
    "padded quotes": LIST.replace("Al Oz,", '"Al Oz" , ').encode(),
}
WORKSHEET = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Last modified (submission),Last modified (grade)
Participant 11,Ann Åberg,ann@example.org,Submitted,Red,,100.00,"Tuesday, 1 December 2026, 2:14 PM",-
Participant 12,Bea Bo,bea@example.org,Submitted,Blue,,100.00,"Thursday, 3 December 2026, 9:00 AM",-
Participant 13,Cal Cy,cal@example.org,Submitted,Red,,100.00,-,-
"""  # noqa: E501


def roster(tmp_path, content):
    return Roster(save(tmp_path, {"class.csv": content}) / "class.csv")


def marked(office, files, *options):
    """Grade, give each essay 1, 2, 3... in the order of its file's name, and grade again."""
    rows = office.grade(files, *options)
    for mark, file in enumerate(sorted(f for f, r in rows.items() if r["feedback"]), 1):
        office.type({"file": file, "question": "model"}, mark=str(mark))
    return office.grade()


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_rosters_as_people_save_them(tmp_path, content):
    people = [(person.name, person.ids) for person in roster(tmp_path, content).people]
    assert people == [("Zoë Ng", ("00123",)), ("Al Oz", ("ab7",))]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Dvořák", "Małgorzata Wiśniewska", "Jiří Černý"]),
        ("cp1251", ["Анна Смирнова", "Пётр Иванов", "Ольга Кузнецова"]),
        ("cp1252", ["Zoë Müller", "François Lefèvre", "José Muñoz"]),
        ("mac-roman", ["Zoë Müller", "François Lefèvre", "José Muñoz"]),
    ],
)
def test_a_roster_in_an_older_encoding(tmp_path, encoding, names):
    text = "Student ID,Name\n" + "".join(f"10{i},{name}\n" for i, name in enumerate(names))
    assert [person.name for person in roster(tmp_path, text.encode(encoding)).people] == names


def test_a_registrars_workbook_needs_only_the_name_of_its_ids(tmp_path, capsys):
    rows = [["Class list"], [], ["EMPLID", "Name"], [101, "Ann Åberg"], [102, "Bea Bo"]]
    office = Office(tmp_path)
    office.roster = save(tmp_path, {"a.xlsx": workbook([["Notes"]], rows)}) / "a.xlsx"
    save(office.source, {"a.ipynb": essay("101")})
    assert "--id-column" in office.refusal(capsys)
    assert office.grade({}, "--id-column", "emplid")["a.ipynb"]["name"] == "Ann Åberg"
    office.roster.write_bytes(workbook([*rows, [103, "Cal Cy"]]))
    assert list(office.grade()) == ["a.ipynb", "102", "103"]


def test_leading_zeros(tmp_path):
    listed = roster(tmp_path, b"id,name\n123,A\n07,B\n007,C\n")
    assert [listed.with_id(typed).name for typed in ("00123", "07", "007")] == ["A", "B", "C"]
    assert listed.with_id("7") is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"colour,size\nred,1\n", "no row of headings"),
        (b"student id\n", "lists no students"),
        (b"PK\x03\x04", "could not be read as a workbook"),
        (b"id,name\n1,A\n1,B\n", "A and B both have id 1"),
        (b"id\n1.23457E+11\n", "rounded an id"),
        (b'id,name\n1,"A\n2,B\n', 'line 2 has a stray or unclosed "'),
    ],
)
def test_unusable_rosters(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        roster(tmp_path, content)


def test_a_roster_that_matches_nobody_stops_everything(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Marker, "run_waiting", lambda *_: pytest.fail("Marking began."))
    office = Office(tmp_path, roster=PLAIN)
    save(office.source, {"ann.ipynb": essay("s900")})
    assert "class.csv matches none" in office.refusal(capsys)
    assert not office.out.exists()


def test_the_download_of_another_class_is_not_added(tmp_path, capsys):
    office = Office(tmp_path, roster=PLAIN)
    office.grade({"ann.ipynb": essay("101")})
    other = save(tmp_path / "other", {f"{i}.ipynb": essay(f"s{i}") for i in range(3)})
    assert "matches none" in office.refusal(capsys, source=other) and len(office.grade()) == 3


@pytest.mark.parametrize("listed", [PLAIN, CANVAS.replace(",11,", ",101,"), None])
@pytest.mark.parametrize(
    "pattern",
    ["STAT_101_2026_fall/{}.ipynb", "chase_2026_12_0{}.ipynb", "STAT_101_2026_{}.ipynb"],
)
def test_a_name_that_only_looks_like_canvas(tmp_path, pattern, listed):
    files = {pattern.format(i): essay(f"10{i}", f"Essay {i}") for i in (1, 2, 3)}
    rows = marked(Office(tmp_path, roster=listed), files)
    assert [(*outcome(row), row["gradebook"]) for row in rows.values()] == [
        ("marked", score, score) for score in "123"
    ]


def test_a_canvas_group(tmp_path):
    files = {"teamone_11_500_work.ipynb": essay("cal")}
    office = Office(tmp_path, roster=CANVAS)
    row = marked(office, files)["teamone_11_500_work.ipynb"]
    assert office.imported() == {} and "Group column" in row["notes"]
    office.type({}, "owners.csv", owner="ann; 103")
    office.grade()
    assert office.imported() == {"00101": "1", "00103": "1"}

    office.type({}, "owners.csv", owner="ann; bea; 103")
    office.roster.write_text(
        "name,canvas_user_id,user_id,login_id,sections,group_name\n"
        '"Åberg, Ann",11,00101,ann,A,Team One\n"Bo, Bea",12,00102,bea,A,Team One\n'
        '"Cy, Cal",13,00103,cal,A,Team One\n"Do, Dee",14,00104,dee,A,Two\n'
    )
    office.add(student="bea", question="model", mark="0.5", comment="Joined late.")
    office.grade()
    assert {line["ID"]: line["project"] for line in office.table("canvas.csv")[1:]} == {
        "11": "1",
        "12": "0.5",
        "13": "1",
    }
    assert not (office.out / "canvas-feedback.zip").exists()  # all three would see Bea's mark
    again = office.grade({"teamone_12_600_work.ipynb": essay("cal")})
    assert (
        again["teamone_11_500_work.ipynb"]["status"] == "superseded"
        and len(office.table("canvas.csv")) == 4
    )


def test_an_anonymous_canvas_download(tmp_path):
    office = Office(tmp_path, roster=CANVAS)
    files = {"LATE_anon_aB3xZ_501_p.ipynb": essay("bea"), "anon_12345_500_p.ipynb": essay("ann")}
    assert marked(office, files)["LATE_anon_aB3xZ_501_p.ipynb"]["days late"] == "1"
    assert office.imported() == {"00102": "1", "00101": "2"}
    names = zipfile.ZipFile(office.out / "canvas-feedback.zip").namelist()
    assert names == ["anon_12345_500_feedback.ipynb", "LATE_anon_aB3xZ_501_feedback.ipynb"]


def test_a_moodle_group_whose_number_is_a_strangers(tmp_path):
    office = Office(tmp_path, roster=WORKSHEET)
    marked(office, {"Red_12_assignsubmission_file/p.ipynb": essay("cal")})
    sheet = office.table("moodle-worksheet.csv")
    assert [line["Grade"] for line in sheet] == ["4", "", "4"]
    names = zipfile.ZipFile(office.out / "moodle-feedback.zip").namelist()
    assert names == ["Red_12_assignsubmission_file_/feedback.html"]


def test_an_older_moodles_copies_of_a_groups_work(tmp_path):
    office = Office(tmp_path, roster=WORKSHEET)
    folders = "Red-Ann Åberg_11", "Red-Cal Cy_13"
    marked(office, {f"{name}_assignsubmission_file_/p.ipynb": essay("cal") for name in folders})
    assert [line["Grade"] for line in office.table("moodle-worksheet.csv")] == ["4", "", "8"]


@pytest.mark.parametrize(
    ("listed", "folder", "grade"),
    [
        ("Identifier,Grade\nParticipant 11,\nParticipant 12,\n", "Participant", "Grade"),
        (
            "ID,Status,Bewertung\nTeilnehmer/in11,,\nTeilnehmer/in12,,\n",
            "Teilnehmerin",
            "Bewertung",
        ),
        ("Identifiant;Nom complet;Note\nParticipant11;A B;\nParticipant12;A B;\n", "A B", "Note"),
    ],
)
def test_a_moodle_worksheet_names_the_uploader_by_number(tmp_path, listed, folder, grade):
    office = Office(tmp_path, roster=listed)
    rows = marked(office, {f"{folder}_12_assignsubmission_file/p.ipynb": essay("9001")})
    assert sorted(row["status"] for row in rows.values()) == ["marked", "missing"]
    assert [line[grade] for line in office.table("moodle-worksheet.csv")] == ["", "1"]


def test_moodle_names_however_they_are_spelt(tmp_path):
    listed = "First name,Last name,Email address\nAda,O'Quill,a@x\nZoë,van Bravo,z@x\n"
    office = Office(tmp_path, roster=listed)
    names = {"Ada OQuill_1": "9001", "van Bravo, Zoe_2": "9002"}
    marked(office, {f"{n}_assignsubmission_file/p.ipynb": essay(s) for n, s in names.items()})
    assert [list(line.values()) for line in office.table("moodle.csv")] == [
        ["a@x", "1"],
        ["z@x", "2"],
    ]


def test_blackboard(tmp_path):
    listed = (
        "Last Name\tFirst Name\tUsername\tStudent ID\tAvailability\t"
        "Project [Total Pts: 25 Score] |42\n"
        "Åberg\tAnn\tann_a\t101\tYes\t\nBo\tBea\t9002\t102\tYes\t\nCy\tCal\tcal\t103\tYes\t\n"
    )
    files = {
        "hw_2026_9002_attempt_2026-12-02-10-15-00_p.ipynb": essay("102"),
        "hw_2026_9002_attempt_2026-12-02-10-15-00.txt": "Name: Bea Bo (9002)",
        "hw_2026_ann_a_attempt_2026-12-01-09-00-00_z.ipynb": essay("101", "Early"),
        "hw_2026_ann_a_attempt_2026-12-01-10-15-00_a.ipynb": essay("101"),
    }
    office = Office(tmp_path, roster=listed.encode("utf-16"))
    rows = marked(office, files, "--due", "2026-12-01")
    assert [(row["status"], row["days late"]) for row in rows.values()] == [
        *[("marked", ""), ("superseded", "")],
        *[("marked", "1"), ("missing", "")],
    ]
    assert (office.out / "blackboard.csv").read_text().splitlines() == [
        '"Username","Project [Total Pts: 25 Score] |42"',
        *['"ann_a","2"', '"9002","1"'],
    ]
    typed_in = "hw_2026_cal_Tentative_2026-12-01-10-15-00.txt"
    row = office.grade({typed_in: "Name: Cal Cy (cal)"})[typed_in]
    assert (row["student"], row["status"]) == ("103", "unreadable")


def test_brightspace(tmp_path):
    listed = (
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#0101,#ann,Åberg,Ann,#\n#0102,#bea,Bo,Bea,#\n"
    )
    files = {
        "index.html": "<html>",
        "41-7 - Ann Åberg - Dec 1, 2026 105 PM - p.ipynb": essay("0101"),
        "41-7 - Ann Åberg - Dec 1, 2026 1130 AM - p.ipynb": essay("0101", "Early"),
        "42-7 - bea Bea Bo - 2 December, 2026 926 PM/p.ipynb": essay("a typo"),
    }
    office = Office(tmp_path, roster=listed)
    rows = marked(office, files, "--column", "Essay", "--out-of", 50)
    assert [row["status"] for row in rows.values()] == ["marked", "superseded", "marked"]
    assert "105 PM" in next(iter(rows))
    days = [row["days late"] for row in office.grade({}, "--due", "2026-12-01 13:04").values()]
    assert days == ["1", "", "2"]
    assert (office.out / "brightspace.csv").read_text().splitlines() == [
        "OrgDefinedId,Username,Essay Points Grade <Numeric MaxPoints:50>,End-of-Line Indicator",
        *["#0101,#ann,2,#", "#0102,#bea,4,#"],
    ]


def test_gradescope(tmp_path):
    listed = (
        "First Name,Last Name,SID,Email,Role\nAnn,Åberg,0101,a@x,Student\nBea,Bo,0102,b@x,Student\n"
        "Cal,Cy,,c@x,Student\nTam,Ta,,t@x,TA\n"
    )
    about = """---
submission_7:
  :submitters:
  - {":name": Ann Åberg, ":sid": '0101', ":email": a@x}
  - :name: Cal Cy
    :email: c@x
  :created_at: 2026-12-03 12:52:07.938335000 Z
  :history: []
submission_8:
  :submitters:
  - :name: Bea Bo
    :sid: '0102'
  :created_at: 2026-11-20 17:00:00.000000000 -04:00
"""
    files = {
        "assignment_1_export/submission_metadata.yml": about,
        "assignment_1_export/submission_7/p.ipynb": essay("0101"),
        "assignment_1_export/submission_8/p.ipynb": essay("0101"),
    }
    office = Office(tmp_path, roster=listed)
    marked(office, files, "--due", "2026-12-01")
    facts = [
        (r["roster id"], r["status"], bool(r["days late"])) for r in office.table("grades.csv")
    ]
    assert facts == [("0101", "marked", True), ("0102", "wrong id", False), ("c@x", "marked", True)]


def test_github_classroom(tmp_path):
    listed = (
        '"identifier","github_username","github_id","name","group_name"\n'
        '"101","bo","1",""\n"102","Bea-Bo","2","B"\n"103","cy","3","","The Reds"\n'
        '"104","do","4","","The Reds"\n"105","","",""\n'
    )
    files = {
        "hw-submissions/hw-bo/p.ipynb": essay("101"),
        "hw-submissions/hw-bo/README.md": "# Homework",
        "hw-submissions/hw-bo/.git/config": "",
        "hw-submissions/hw-Bea-Bo/p.ipynb": essay("a typo"),
        "hw-submissions/hw-the-reds/p.ipynb": essay("104"),
    }
    office = Office(tmp_path, roster=listed)
    rows = marked(office, files)
    assert rows["hw-submissions/hw-bo/README.md"]["status"] == "extra file"
    assert office.imported() == {"101": "2", "102": "1", "103": "3", "104": "3"}


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday, 1 December 2026, 2:05 PM",
        "Dienstag, 1. Dezember 2026, 14:05",
        "mardi 1 décembre 2026, 14:05",
        "martes, 1 de diciembre de 2026, 14:05",
        "terça-feira, 1 dez. 2026, 14:05",
        "Dec 1, 2026 2:05 PM",
        "wtorek, 1 grudnia 2026, 14:05",
        "2026-12-01 14:05:59",
    ],
)
def test_times(text):
    assert moment(text) == datetime(2026, 12, 1, 14, 5)


def test_a_zip_is_read_and_never_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_FILE", 10**5)
    files = {
        "../escape.ipynb": essay("../../a"),
        "own.zip": zipped({"inner.ipynb": essay("b"), "__MACOSX/._x": b""}),
        "broken.zip": b"PK",
        "huge.ipynb": bytes(10**5 + 1),
        ".DS_Store": b"",
    }
    office = Office(save(tmp_path / "deep", {"all.zip": zipped(files)}))
    rows = office.grade(source=office.folder / "all.zip")
    assert {name: row["status"] for name, row in rows.items()} == {
        "../escape.ipynb": "marked",
        "own.zip/inner.ipynb": "marked",
        "broken.zip": "unreadable",
        "huge.ipynb": "unreadable",
    }
    assert "it has 100,001 bytes, and the limit is 100,000" in rows["huge.ipynb"]["notes"]
    outside = [path for path in tmp_path.rglob("*") if office.out not in path.parents]
    assert sorted(path.name for path in outside) == ["all.zip", "deep", "out"]


@pytest.mark.slow
@pytest.mark.parametrize("folder", [".venv/lib", "data"])
def test_one_students_many_files_harm_nobody(tmp_path, folder):
    many = {f"{folder}/{i}.py": b"" for i in range(downloads.MAX_FILES)}
    files = {
        "a.zip": zipped(many | {"p.ipynb": essay("a")}),
        "b.zip": zipped({"p.ipynb": essay("b")}),
    }
    assert [row["status"] for row in Office(tmp_path).grade(files).values()] == ["marked"] * 2


def test_too_many_files(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_FILES", 2)
    with pytest.raises(ValueError, match="limit is 2 files"):
        downloads.uploads(save(tmp_path, dict.fromkeys("abc", b"")))


def test_slips_on_the_command_line(tmp_path, capsys):
    office = Office(tmp_path)
    save(office.source, {"a.zip": b"{}"})
    assert "no folder or zip" in office.refusal(capsys, source=tmp_path / "nowhere")
    assert "neither a folder nor" in office.refusal(capsys, source=office.source / "a.zip")
    assert "outside the folder" in office.refusal(capsys, source=tmp_path)
    assert "none.csv" in office.refusal(capsys, "--roster", tmp_path / "none.csv")
    office.grade()
    office.name = "keeps"
    assert "holds the marks for project" in office.refusal(capsys)
    office.name = "kepes"
    assert "no set called kepes" in office.refusal(capsys)
