"""Time a build with nothing changed, and `make test`, against the second edition's.

Each edition's last commit is installed and built in a folder of its own, and then timed.
"""

import os
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

ROOT = Path(__file__).parents[1]
EDITIONS = {"second edition": "7baf491", "this edition": "HEAD"}
GOALS = {"book": 1 / 3, "test": 0.6}
# As in .ci/run, so that no test skips.
SETTINGS = {"CI": "true", "PIP_COMPILE": "0", "PYTHONDONTWRITEBYTECODE": ""}


def seconds(*command: str, folder: Path) -> float:
    start = perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=os.environ | SETTINGS, capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(
            f"{command} failed in {folder}.\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
        )
    return perf_counter() - start


def times_of(commit: str, folder: Path) -> dict[str, float]:
    seconds("git", "clone", "--quiet", str(ROOT), ".", folder=folder)
    seconds("git", "checkout", "--quiet", commit, folder=folder)
    seconds("make", ".venv/dev.stamp", folder=folder)
    return {
        "first build": seconds("make", "book", folder=folder),
        "book": median(seconds("make", "book", folder=folder) for _ in range(3)),
        "test": seconds("make", "test", folder=folder),
    }


def main() -> None:
    times = {}
    for name, commit in EDITIONS.items():
        with TemporaryDirectory() as folder:
            times[name] = times_of(commit, Path(folder))
        print(name, {job: f"{taken:.1f} s" for job, taken in times[name].items()}, flush=True)
    old, new = times.values()
    for target, goal in GOALS.items():
        print(f"make {target}: ratio {new[target] / old[target]:.2f} (goal: {goal:.2f} or less)")


if __name__ == "__main__":
    main()
