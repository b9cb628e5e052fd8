"""The grade command, from a download to the gradebook."""

import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path

from ..assignments.problem_set import KEY, ProblemSet
from .collecting.batches import Batch, Batches
from .collecting.claims import Claim, Doubt, claims
from .collecting.companions import companions
from .collecting.downloads import uploads
from .collecting.gather import is_blind, submissions
from .collecting.roster import Roster
from .collecting.submission import Submission
from .deciding import blind, format1
from .deciding.applying import Applying
from .deciding.intake import Intake
from .deciding.lateness import Deadline
from .deciding.owners import Owners
from .deciding.places import Places
from .deciding.record import MARK, Record
from .deciding.rows import make_rows
from .deciding.shares import share_out
from .deciding.sheets import MARKS, OWNERS, Sheet, read_sheets
from .folder import OUTPUTS, locked, open_folder, publish, save_about
from .marking.runs import Marker, Run
from .marking.sandbox import sandbox
from .reporting.gradebooks import maximum
from .reporting.outputs import Outputs
from .reporting.sheets import with_lines
from .reporting.summary import listed, summary


@dataclass(frozen=True)
class Options:
    """What a folder remembers. None leaves an option as it was."""

    due: str | None = None
    penalty: float | None = None
    column: str | None = None
    out_of: float | None = None
    id_column: str | None = None
    markers: list[str] | None = None
    unconfined: bool | None = None


@dataclass(frozen=True)
class Request:
    """One use of the command."""

    problems: ProblemSet
    course: str
    source: Path
    out: Path
    roster: Path | None = None
    seconds: int = 30
    options: Options = field(default_factory=Options)


def grade(request: Request) -> list[str]:
    """Add the source to the folder, mark what is new, and return a summary to print."""
    if not request.out.is_dir():
        _Grader(request)  # so that a slip leaves no folder behind
    with locked(request.out):
        return _Grader(request).run()


class _Grader:
    """Making one reads and checks all that was handed in, and writes nothing."""

    def __init__(self, request: Request) -> None:
        self.request, self.problems, self.out = request, request.problems, request.out
        self.about = open_folder(self.out, self.problems.name)
        given = {k: v for k, v in asdict(request.options).items() if v is not None}
        if set(given.get("markers", ())) != set(self.about.options.get("markers", ())):
            self.about.shares = {} if "markers" in given else self.about.shares
        self.about.options |= given
        self.options = Options(**self.about.options)
        self.roster = self._roster()
        self.warnings = self.roster.table.doubts(self.roster.path) if self.roster else []
        self.record, self.batches = Record(self.out), Batches(self.out)
        self.batch, self.works, self.gone = self._collect()
        self.sheets: list[Sheet] = []
        self._read_owners()
        self._check_match()

    def run(self) -> list[str]:
        request, is_confined = self.request, not self.options.unconfined
        files = companions(self.claims)
        marker = Marker(self.problems, files, self.out / "results", request.seconds, is_confined)
        places = self._read_marks(marker.runs)  # a slip should stop us now, and not after the run
        save_about(self.out, self.about)
        self.batches.save(self.batch)
        self.record.save()
        if marker.waiting:
            private = [request.source, *filter(None, [request.roster])]
            with sandbox(self.out, self.problems.folder / KEY, private, is_confined) as box:
                marker.run_waiting(box)
        if marker.runs:  # people may have gone on typing, and a run may have found another id
            for work, run in marker.runs.items():
                work.student = run.student or work.student
            self._read_owners()
            places = self._read_marks(marker.runs)
            self.record.save()
        marker.prune()
        return self._report(places)

    def _roster(self) -> Roster | None:
        if not (path := self.request.roster):
            return None
        if path.resolve() in {(self.out / name).resolve() for name in OUTPUTS}:
            raise ValueError(f"This command writes {path}. Give the roster another name or place.")
        return Roster(path, self.options.id_column)

    def _collect(self) -> tuple[Batch, list[Submission], list[Submission]]:
        """The source's batch, every file that the folder has, and those gone from the source."""
        source = self.request.source
        if self.out.resolve().is_relative_to(source.resolve()):
            raise ValueError("Choose an output folder outside the folder of submissions.")
        ours = {self.roster.path.resolve()} if self.roster else set()
        found = [u for u in uploads(source) if (source / u.path).resolve() not in ours]
        if not found:
            raise ValueError(f"{source} holds no files.")
        batch, gone = self.batches.add(source, found)
        works = submissions(self.batches.all, self.problems, self.request.course, self.roster)
        paths = {work.upload.path for work in works}
        if self.about.format == 1 and (lacking := format1.gone(self.out, paths)):
            self.warnings.append(f"Graded before, but not in {source}: {listed(lacking)}.")
        return batch, works, [work for work in works if work.upload in gone]

    def _read_owners(self) -> None:
        self.owners = Owners(self.record, self.works, self.roster, self._aliases)
        self.sheets = read_sheets(self.out, OWNERS, self.problems.name)
        for sheet in self.sheets:
            self.owners.read(sheet)
        self.claims = claims(self.works, self.roster, self.owners.decided(), self.problems.name)

    def _read_marks(self, runs: dict[Submission, Run]) -> Places:
        assignment, course = self.problems.assignment, self.request.course
        rows = make_rows(self.claims, runs, self.roster, course, assignment.marked)
        if is_blind(self.works):
            self.about.aliases |= {a: [p.id, p.name] for a, p in blind.hide(rows, course).items()}
        places = Places(rows, self.roster, assignment, course, self._aliases)
        intake = Intake(self.record, places, self.options.markers or [])
        self.sheets += (sheets := read_sheets(self.out, MARKS, self.problems.name))
        for sheet in sheets:
            intake.read(sheet)
        return places

    @property
    def _aliases(self) -> dict[str, str]:
        return {alias: student for alias, (student, _) in self.about.aliases.items()}

    def _check_match(self) -> None:
        """A late file or two may just have a mistyped id, but not a whole download."""
        added = [work for work in self.works if work.arrived == self.batches.now]
        works = added if added[2:] else self.works
        if self.roster and not any(_is_matched(self.claims[work]) for work in works):
            theirs = [work.student or work.file for work in works]
            ids = [person.id for person in self.roster.people]
            raise ValueError(
                f"{self.roster.path} matches none of the submissions. It has ids such as "
                f"{', '.join(ids[:3])}, and they have {', '.join(theirs[:3])}. Check that it is "
                "this class's, and name the column of the ids that students typed with --id-column."
            )

    def _report(self, places: Places) -> list[str]:
        about, options, assignment = self.about, self.options, self.problems.assignment
        due = datetime.fromisoformat(options.due) if options.due else None
        applying = Applying(self.record, places, Deadline(due, options.penalty or 0, about.times))
        entries, rows = applying.apply(), places.rows
        if options.markers:
            share_out(rows, options.markers, self.roster, about.shares)

        outputs, before = Outputs(rows, self.problems), {s.name: s.table for s in self.sheets}
        outputs.add_sheets(entries, options.markers or [], about.shares, before)
        gone = [row.work for row in places.counting if row.work in self.gone and row.work]
        if lines := list(self.owners.lines(self.claims, gone, assignment.name, rows[0].veil_all)):
            outputs.files["owners.csv"] = with_lines(
                before.get("owners.csv", OWNERS.blank()), lines
            )
        title = options.column or assignment.name
        theirs = maximum(self.roster, title) if self.roster else None
        about.out_of = options.out_of or theirs or assignment.points
        outputs.add_reports(self.request.course, about.out_of)
        if self.roster:
            outputs.add_imports(self.roster, title, theirs or about.out_of)

        said = [*summary(rows), *self.warnings, *(w for s in self.sheets for w in s.warnings)]
        said += [*self.owners.warnings(), *applying.warnings, *outputs.warnings]
        said += self._remarks(gone, theirs)
        about.questions, about.had_roster = assignment.marked, bool(self.roster)
        said += publish(self.out, about, outputs.files, {s.name: s.content for s in self.sheets})
        written = dict.fromkeys("".join(name.partition("/")[:2]) for name in outputs.files)
        return [*dict.fromkeys(said), f"Wrote {', '.join(written)} in {self.out}."]

    def _remarks(self, gone: list[Submission], theirs: float | None) -> Iterator[str]:
        """What has changed since the last run, or looks like a slip in this one."""
        works, assignment = self.works, self.problems.assignment
        if counts := Counter(decision.sheet for decision in self.record.new):
            yield f"Cells newly recorded: {listed([f'{n} in {s}' for s, n in counts.items()])}."
        if gone:
            yield (
                f"Not in {self.request.source} any more, but still counted: "
                f"{listed(list(dict.fromkeys(work.file for work in gone)))}. "
                "To withdraw one, type nobody as its owner in owners.csv."
            )
        marked = {d.about.question for d in self.record.all if d.column == MARK}
        for name, now in assignment.marked.items():
            if name in marked and (then := self.about.questions.get(name, now)) != now:
                yield f"Marks for {name} out of {then:g} were scaled to {now:g}."
        if theirs and theirs != (self.options.out_of or assignment.points):
            yield f"The gradebook's column is out of {theirs:g}, so the import is scaled to that."
        if self.about.had_roster and not self.roster:
            yield "With no --roster, nobody is missing, and the import files go until you give it."
        if len(others := {work.other_set for work in works}) == 1 and (other := others.pop()):
            yield (
                f"Every notebook is for {other}. If this set is a changed copy of that one, give "
                "it the same name in key.py."
            )
        courses = {work.course for work in works if work.is_markable}
        if courses and self.request.course not in courses:
            yield (
                "No notebook was released with this --seed. Check its spelling and capitals, and "
                "run this again."
            )
        if standing := [
            _as_flag(name, value) for name, value in self.about.options.items() if value
        ]:
            yield f"This folder uses {', '.join(standing)}."


def _is_matched(claim: Claim) -> bool:
    return claim.doubt is Doubt.NOBODY or (bool(claim.people) and claim.doubt is not Doubt.UNKNOWN)


def _as_flag(name: str, value: object) -> str:
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, list):
        value = ",".join(value)
    text = f"{value:g}" if isinstance(value, float) else shlex.quote(str(value))
    return flag if value is True else f"{flag} {text}"
