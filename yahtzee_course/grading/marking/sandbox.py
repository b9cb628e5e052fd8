"""Where students' code runs: a scratch folder each, and the proof that it cannot get out."""

import json
import os
import shutil
import site
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir, mkdtemp
from uuid import uuid4

from yahtzee_lib.course.sheet import digest

from ...assignments.problem_set import KEY, STARTER
from ...bank import BANK, SETS
from .processes import TAG, tagged_run
from .readable import PACKAGES, import_path, listable, readable

LAUNCHER = Path(__file__).with_name("confine.py")
PASSED_ON = ("PATH", "LANG", "LC_ALL", "SYSTEMROOT", "LD_LIBRARY_PATH")
SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"], "1"),
    # A student's "%pip install" must neither fail slowly nor, unconfined, change anything.
    **dict.fromkeys(["PIP_DRY_RUN", "PIP_NO_INDEX", "TQDM_DISABLE"], "1"),
    "PYTHONHASHSEED": "0",
}


class CannotConfine(RuntimeError):
    def __init__(self, why: str) -> None:
        super().__init__(
            f"Students' code cannot be confined on this machine, so none was run. {why}\n"
            "Use macOS, or Linux 5.13 or later with Landlock. Or add --unconfined, which the "
            "folder remembers. Their code can then read and change your files, and use the "
            "network, so do that in a virtual machine or a container that holds nothing else."
        )


@dataclass(frozen=True)
class Scratch:
    """One kernel's folder. ``command`` and then a job's words start the launcher there."""

    folder: Path
    tag: str
    command: list[str]
    environment: dict[str, str]
    is_confined: bool


class Sandbox:
    """One run's scratch folders, in ``root``. Nothing in ``private`` can be read from them."""

    def __init__(self, root: Path, tag: str, private: list[Path], is_confined: bool) -> None:
        self.root, self.tag, self.is_confined = root, tag, is_confined
        self.imports, self.readable = import_path(private), []
        if is_confined and os.name == "posix":
            secrets, links = [*PACKAGES, *private], root / "links"
            links.mkdir()
            self.readable = [links, *readable(self.imports, secrets)]
            self.imports = [
                listable(p, secrets, links / str(i)) for i, p in enumerate(self.imports)
            ]

    @contextmanager
    def scratch(self) -> Iterator[Scratch]:
        """It has its own copy of the caches, and of our packages without the bank of keys."""
        with TemporaryDirectory(dir=self.root, prefix="", ignore_cleanup_errors=True) as name:
            folder, tag = Path(name), self.tag + uuid4().hex
            for package in PACKAGES:
                shutil.copytree(
                    package, folder / "lib" / package.name, ignore=lambda *_: [BANK.name]
                )
            shutil.copytree(self._fonts, folder / "matplotlib")
            rules = {"readable": list(map(str, self.readable)), "scratch": name}
            (folder / "rules").write_text(json.dumps(rules if self.is_confined else None))
            command = [sys.executable, str(LAUNCHER), str(folder / "rules")]
            yield Scratch(folder, tag, command, self._environment(folder, tag), self.is_confined)

    def prove(self, key: Path) -> None:
        """Raise an error unless a process, started as a kernel is, fails to get out."""
        if sys.platform not in ("linux", "darwin"):
            raise CannotConfine("Its system has no sandbox that this program can use.")
        marker = self.root / "marker"
        marker.write_text("private")
        with socket.create_server(("127.0.0.1", 0)) as listener, self.scratch() as scratch:
            targets = listener.getsockname()[1], marker, key.resolve(), SETS / STARTER / KEY
            done = subprocess.run(
                [*scratch.command, "proof", *map(str, targets)],
                cwd=scratch.folder,
                env=scratch.environment,
                capture_output=True,
                text=True,
                errors="replace",
            )
        if done.returncode:
            raise CannotConfine(done.stderr.strip().rpartition("\n")[2])
        if escapes := json.loads(done.stdout):
            raise CannotConfine(f"In a trial, it could still {', and '.join(escapes)}.")

    @cached_property
    def _fonts(self) -> Path:
        """Without this, each notebook that draws would spend its time on listing the fonts."""
        from matplotlib import font_manager

        folder = Path(mkdtemp(dir=self.root))
        name = f"fontlist-v{font_manager.FontManager.__version__}.json"
        font_manager.json_dump(font_manager.fontManager, folder / name)
        return folder

    def _environment(self, folder: Path, tag: str) -> dict[str, str]:
        return {
            **{name: os.environ[name] for name in PASSED_ON if name in os.environ},
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder)),
            # With another home, Python must be told where "pip install --user" puts things.
            "PYTHONUSERBASE": site.getuserbase(),
            "PYTHONPATH": os.pathsep.join(map(str, [folder / "lib", *self.imports])),
            "MPLCONFIGDIR": str(folder / "matplotlib"),
            **SETTINGS,
            TAG: tag,
        }


@contextmanager
def sandbox(out: Path, key: Path, private: list[Path], is_confined: bool) -> Iterator[Sandbox]:
    """A proven sandbox for the run that holds the lock on ``out``. It leaves nothing behind."""
    prefix = f"yahtzee-{digest(str(out.resolve()))[:6]}-"
    for left in Path(gettempdir()).glob(f"{prefix}*"):  # by a run that the power cut short
        shutil.rmtree(left, ignore_errors=True)
    root = Path(mkdtemp(prefix=prefix)).resolve()
    with tagged_run(root) as tag:
        box = Sandbox(
            root, tag, [path.resolve() for path in (out, key.parent, *private)], is_confined
        )
        if is_confined:
            box.prove(key)
        yield box
