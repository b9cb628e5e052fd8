"""The library as users get it: from a wheel or a git URL, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
USE = """
import importlib.util, yahtzee_lib as y, yahtzee_lib.display as show
assert "site-packages" in y.__file__
assert not any(map(importlib.util.find_spec, ["jupyter_book", "sphinx", "nbgrader"]))
page = show.explore(lambda n: y.Chase().within(n), n=show.Control("Rolls", range(4)))
assert "347897/7558272" in page._repr_mimebundle_()["text/html"]
assert "ylJudge" in show.question("q", 1)._repr_html_()
assert round(y.solve(y.YATZY.only("chance")).expected_score, 3) == 23.333
"""


def test_a_wheel_and_then_a_git_url(tmp_path):
    def run(*command, folder=tmp_path):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def ok(*command, folder=tmp_path):
        status, output = run(*command, folder=folder)
        assert status == 0, output
        return output

    if not shutil.which("git"):
        pytest.skip("This test needs git.")
    source, programs = tmp_path / "source", tmp_path / "env/bin"
    shutil.copytree(ROOT / "yahtzee_lib", source / "yahtzee_lib")
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, source)
    ok(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", source)
    ok(sys.executable, "-m", "venv", "env")
    install = (programs / "pip", "install", "-q", "-c", ROOT / "constraints.txt")
    ok(*install, *tmp_path.glob("dist/*.whl"))
    ok(programs / "python", "-c", USE)
    release = (programs / "yahtzee-course", "release", "chase", "--seed", "s", "--out", "handout")
    status, output = run(*release)
    assert status == 1 and "[course]" in output

    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        ok("git", *author, *step, folder=source)
    ok(programs / "pip", "uninstall", "-y", "yahtzee-lib")
    ok(*install, f"yahtzee-lib[course] @ git+file://localhost{source}")
    ok(*release)
    notebook = tmp_path / "handout/chase.ipynb"
    notebook.write_text(notebook.read_text().replace("last_die = None", "last_die = 1"))
    ok(programs / "yahtzee-course", "grade", "chase", "handout", "--seed", "s", "--out", "marked")
    assert "Not right" in next(tmp_path.glob("marked/feedback/*.html")).read_text()
