import io
import zipfile

import pytest
from classroom import as_bytes, command, grade, notebook, save

from yahtzee_lib.course import downloads
from yahtzee_lib.course.cli import main
from yahtzee_lib.course.downloads import Owner, uploads
from yahtzee_lib.course.roster import Roster

PLAIN = "Name,Student ID\nZoë Ng,00123\nAl Oz,ab7\n"
SAVED = {
    "plain": PLAIN.encode(),
    "BOM and CRLF": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": PLAIN.replace("\n", "\r").encode(),
    "semicolons in cp1252": PLAIN.replace(",", ";").encode("cp1252"),
    "Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "letter case": PLAIN.replace("Student ID", " STUDENT_id ").replace("ab7", "AB7 ").encode(),
    "title and blank rows": f"sep=,\nClass list, spring\n\n,\n{PLAIN},\n\n".encode(),
    "a repeated row": f"{PLAIN}Al Oz,ab7\n".encode(),
}


def roster(tmp_path, content):
    (tmp_path / "class.csv").write_bytes(content)
    return Roster(tmp_path / "class.csv")


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_rosters_as_people_save_them(tmp_path, content):
    people = [(person.name, person.ids) for person in roster(tmp_path, content).people]
    assert people == [("Zoë Ng", ("00123",)), ("Al Oz", ("ab7",))]


def test_leading_zeros(tmp_path):
    listed = roster(tmp_path, b"id,name\n123,A\n07,B\n007,C\n")
    assert [listed.with_id(typed).name for typed in ("00123", "07", "007")] == ["A", "B", "C"]
    assert listed.with_id("7") is None


def test_a_moodle_worksheet_names_the_uploader(tmp_path):
    sheet = (
        b"Identifier,Full name,Email address\nParticipant 5,Al Oz,a@x\nParticipant 6,Al Oz,b@x\n"
    )
    assert roster(tmp_path, sheet).uploader(Owner("moodle", "6", "Al Oz")).ids[0] == "b@x"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"colour,size\nred,1\n", "no row of headings"),
        (b"student id\n", "lists no students"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"id,name\n1,A\n1,B\n", "A and B both have id 1"),
        (b"id\n1.23457E+11\n", "rounded an id"),
    ],
)
def test_unusable_rosters(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        roster(tmp_path, content)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def test_a_zip_is_read_and_never_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_FILE", 10**5)
    files = {
        "../escape.ipynb": notebook("../../a", solved=False),
        "own.zip": zipped({"inner.ipynb": notebook("b", solved=False), "__MACOSX/._x": b""}),
        "broken.zip": b"PK",
        "huge.ipynb": bytes(10**6),
        ".DS_Store": b"",
    }
    folder = save(tmp_path / "deep", {"all.zip": zipped(files)})
    rows = grade(folder / "all.zip", folder / "out")
    assert {name: row["status"] for name, row in rows.items()} == {
        "../escape.ipynb": "untouched",
        "own.zip/inner.ipynb": "untouched",
        "broken.zip": "unreadable",
        "huge.ipynb": "unreadable",
    }
    assert "limit" in rows["huge.ipynb"]["notes"]
    outside = [path for path in tmp_path.rglob("*") if folder / "out" not in path.parents]
    assert sorted(path.name for path in outside) == ["all.zip", "deep", "out"]


def test_too_many_files(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_FILES", 2)
    with pytest.raises(ValueError, match="limit is 2 files"):
        list(uploads(save(tmp_path, dict.fromkeys("abc", b""))))


def test_slips_on_the_command_line(tmp_path, capsys):
    source = save(tmp_path / "in", {"a.ipynb": b"{}"})
    for arguments, message in [
        ((tmp_path / "nowhere", tmp_path / "out"), "no folder or zip"),
        ((source / "a.ipynb", tmp_path / "out"), "neither a folder nor"),
        ((source, source / "out"), "outside the folder"),
        ((source, tmp_path / "out", "--roster", tmp_path / "none.csv"), "none.csv"),
    ]:
        assert main(command(*arguments)) == 1
        assert message in capsys.readouterr().err
