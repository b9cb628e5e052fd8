"""Over many made-up classes, every person and file is accounted for, and no mark goes astray."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass

import pytest
from classroom import Office, essay, save, write
from sampling import sampled

FIRST = ["Ann", "Bea", "Cal", "Zoë", "Chase", "Li", "José", "Mary Jo"]
LAST = ["Åberg", "O'Quill", "van Dam", "Li", "Fall", "Smith-Bo", "Ng"]
SYSTEMS = ["canvas", "moodle", "blind", "blackboard", "brightspace", "gradescope", "github"]
# Plain folders. The first three say who sent each file, and the rest only look as if they did.
PLAIN = [
    "{login}/work{attempt}.ipynb",
    "STAT_101_2026_fall/{login}{attempt}.ipynb",
    "hw_9{user}_7/{name}{attempt}.ipynb",
    "chase_2026_12_{serial}.ipynb",
    "STAT_101_2026_{serial}x.ipynb",
]
WRAPPERS = ["", "", "downloads/", "STAT_101_2026_fall/"]


@dataclass
class Student:
    first: str
    last: str
    number: str
    login: str
    user: int


def roster_line(system, s):
    name = f"{s.first} {s.last}"
    parts = {"Last Name": s.last, "First Name": s.first}
    return {
        "canvas": {
            "Student": f"{s.last}, {s.first}",
            "ID": s.user,
            "SIS User ID": s.number,
            "SIS Login ID": s.login,
            "Section": "A",
        },
        "moodle": {"Identifier": f"Participant {s.user}", "Full name": name, "ID number": s.number},
        "blind": {"Identifier": f"Participant {s.user}", "Grade": ""},
        "blackboard": {**parts, "Username": s.login, "Student ID": s.number, "Availability": "Yes"},
        "brightspace": {"OrgDefinedId": f"#{s.number}", **parts, "End-of-Line Indicator": "#"},
        "gradescope": {**parts, "SID": s.number, "Email": f"{s.login}@example.org"},
        "github": {"identifier": s.number, "github_username": s.login, "name": name},
    }.get(system, {"Name": name, "Student ID": s.number, "Username": s.login})


def path(system, s, attempt, serial, own_name):
    name, version = f"{s.first} {s.last}", (f" ({attempt})" if attempt else "")
    file = f"{own_name}{version}.ipynb"
    sortable = "".join(filter(str.isalnum, s.last + s.first)).lower()
    return {
        "canvas": f"{sortable}_{s.user}_{500 + serial}_{file}",
        "moodle": f"{name}_{s.user}_assignsubmission_file/{file}",
        "blind": f"Participant_{s.user}_assignsubmission_file_{file}",
        "blackboard": f"hw_1_2_{s.login}_attempt_2026-12-0{attempt + 1}-10-00-00_{file}",
        "brightspace": f"{s.user}-7 - {name} - Dec {attempt + 1}, 2026 105 PM - {file}",
        "gradescope": f"submission_{s.user}/{file}",
        "github": f"hw-{s.login}/{file}",
    }.get(system) or system.format(name=name, attempt=version, serial=serial, **vars(s))


def made_up(rng, system):
    """A class, and its files, each with its true author and what they typed as their id."""
    numbers = rng.sample(range(2020, 2040), rng.randint(3, 9))
    users = rng.sample([*range(97, 105), *range(2020, 2030)], len(numbers))
    students = [
        Student(rng.choice(FIRST), rng.choice(LAST), str(number), f"u{i}x", user)
        for i, (number, user) in enumerate(zip(numbers, users, strict=True))
    ]
    files, authors, typed_ids = {}, {}, {}
    for student in students:
        for attempt in range(1 if student is students[0] else rng.choice([0, 1, 1, 1, 2])):
            slips = [rng.choice(students).number, "", f"typo{student.user}"]
            careful = student is students[0] or rng.random() < 0.7
            typed = student.number if careful else rng.choice(slips)
            own = rng.choice(["work", "hw_1_2_x", "Ann_3_assignsubmission_file_", "final"])
            if system == "blind":  # which would hide a name that may be the student's
                own = own.replace("Ann_3_assignsubmission_file_", "project")
            name = path(system, student, attempt, len(files) + 1, own)
            is_notebook = careful or rng.random() < 0.8
            files[name] = essay(typed, f"Essay {len(files)}") if is_notebook else b"%PDF"
            authors[name], typed_ids[name] = student, typed if is_notebook else ""
    return students, files, authors, typed_ids


def gradescope_list(students):
    entry = "submission_{user}:\n  :submitters:\n  - :sid: '{number}'\n    :name: {first}\n"
    return "".join(entry.format(**vars(student)) for student in students)


@pytest.mark.slow
@pytest.mark.parametrize("seed", sampled(range(20), always=range(2, 4)))
@pytest.mark.parametrize("system", SYSTEMS + PLAIN)
def test_a_made_up_class(system, seed, tmp_path):
    rng = random.Random(f"{system} {seed}")
    students, files, authors, typed = made_up(rng, system)
    office, wrapper = Office(tmp_path), rng.choice(WRAPPERS)
    own_roster = system in ("blind", "github") or rng.random() < 0.7
    office.roster = tmp_path / "class.csv"
    write(office.roster, [roster_line(system if own_roster else "", s) for s in students])
    if system == "gradescope":
        save(office.source / wrapper, {"submission_metadata.yml": gradescope_list(students)})
    save(office.source / wrapper, files)
    office.grade()
    # Type a total wherever one is asked for, as a hurried instructor might.
    lines = office.table("marks.csv")
    write(
        office.out / "marks.csv",
        [r | {"mark": "1" if r["question"] == "total" else ""} for r in lines],
    )
    before = office.table("grades.csv")
    after = list(office.grade().values())

    by_id = {f"participant {s.user}" if system == "blind" else s.number: s for s in students}
    for rows in (before, after):
        listed = Counter(row["file"].removeprefix(wrapper) for row in rows if row["file"])
        assert listed == Counter(list(files))
        of_person = defaultdict(list)
        for row in rows:
            of_person[row["roster id"]].append(row)
        assert set(of_person) - {""} == set(by_id)
        for person in by_id:
            assert sum(bool(row["gradebook"]) for row in of_person[person]) <= 1
            assert len(of_person[person]) == 1 or all(row["file"] for row in of_person[person])
        assert all(row["notes"] for row in rows if row["file"] and not row["gradebook"])

    for row in before:
        name = row["file"].removeprefix(wrapper)
        author = authors.get(name)
        if author is None:
            continue
        person = by_id.get(row["roster id"])
        # With no true name on a file, or only a namesake's, nothing can reveal a borrowed id.
        by_name_alone = system in PLAIN[2:3] or system == "brightspace" or not own_roster
        no_evidence = system in PLAIN[3:] or (
            by_name_alone and person and (person.first, person.last) == (author.first, author.last)
        )
        if row["gradebook"] or row["status"] == "superseded":
            assert person is author or (no_evidence and typed[name] == person.number), row
        if row["status"] == "superseded":
            winner = row["notes"].partition("The file that counts is ")[2]
            [other] = [n for n in files if winner.removeprefix(wrapper).startswith(n)]
            assert authors[other] is author or typed[other] == typed[name], row
            assert authors[other] is author or (no_evidence and system in PLAIN), row

    # Holding everything would pass so far. A student who nobody has muddled must be imported.
    for student in students:
        theirs = [name for name in files if authors[name] is student]
        with_id = [name for name in files if typed[name] == student.number]
        if theirs and theirs == with_id and (len(theirs) == 1 or system not in PLAIN[3:]):
            rows = [r for r in before if r["file"].removeprefix(wrapper) in theirs]
            assert sum(bool(row["gradebook"]) for row in rows) == 1, rows
