"""What a student's code may read: Python, its libraries, and what they use of the system."""

import os
import site
import sys
from collections.abc import Iterable
from pathlib import Path

from ...bank import BANK

HOME = Path(__file__).resolve().parents[3]  # a checkout, or where pip put the wheel
PACKAGES = [HOME / "yahtzee_lib", HOME / "yahtzee_course"]
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share"),
    *("/usr/local/bin", "/usr/local/lib", "/usr/local/share", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/fonts", "/etc/mime.types"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
    *("/System/Library", "/Library/Fonts", "/private/var/db/dyld", "/private/var/db/timezone"),
    *("/opt/homebrew/Cellar", "/opt/homebrew/opt", "/usr/local/Cellar", "/usr/local/opt"),
)
IN_A_PREFIX = ("bin", "lib", "lib64", "pyvenv.cfg", "Python", "Resources")


def import_path(private: list[Path]) -> list[Path]:
    """Where Python finds its libraries, in order. A checkout or a working folder is left out."""
    installed = [Path(folder).resolve() for folder in (sys.prefix, sys.base_prefix)]
    installed += [Path(p).resolve() for p in (*site.getsitepackages(), site.getusersitepackages())]
    given = {Path(p).resolve() for p in os.environ.get("PYTHONPATH", "").split(os.pathsep) if p}
    own = [Path.cwd(), *(path for path in private if not path.is_relative_to(BANK))]
    return [
        folder
        for folder in dict.fromkeys(Path(entry).resolve() for entry in sys.path)
        if folder.exists()
        and (folder in given or any(map(folder.is_relative_to, installed)))
        and not (folder == HOME and (folder / "pyproject.toml").exists())
        and not _holds(folder, own)
    ]


def readable(imports: list[Path], secrets: list[Path]) -> list[Path]:
    """A right covers a whole folder, so one that holds a secret is given piece by piece."""
    prefixes = [
        Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in IN_A_PREFIX
    ]
    waiting, seen, found = [*map(Path, SYSTEM), *prefixes, *imports], set(secrets), []
    while waiting:
        path = Path(os.path.realpath(waiting.pop()))
        if path not in seen and os.access(path, os.R_OK):
            seen.add(path)
            if _holds(path, secrets):
                waiting += path.iterdir()
            else:
                found.append(path)
    return found


def listable(folder: Path, secrets: list[Path], stand_in: Path) -> Path:
    """Python must list a folder to import from it. If it cannot, links to its pieces stand in."""
    if not _holds(folder, secrets):
        return folder
    stand_in.mkdir(parents=True)
    for piece in folder.iterdir():
        if not _holds(piece.resolve(), secrets):
            (stand_in / piece.name).symlink_to(piece)
    return stand_in


def _holds(folder: Path, paths: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in paths)
