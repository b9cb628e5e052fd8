import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from authoring import HEADER, cell, write_book


@pytest.mark.exhaustive
def test_the_notebooks_branch_grows_and_has_nobodys_work(root, tmp_path):
    book = tmp_path / "book"
    for folder in (".ci", ".github", "_ext"):
        shutil.copytree(root / folder, book / folder)
    shutil.copy(root / "pyproject.toml", book)
    for folder in ("chapters", "notebooks"):
        (book / folder).mkdir()
    (book / "notebooks/one.ipynb").write_text("my work")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(commands):
        return subprocess.check_output(["bash", "-ec", commands], cwd=book, env=env, text=True)

    run("git init --bare ../origin; git init; git remote add origin ../origin")
    run("git config user.name Test; git config user.email test@example.org")
    for words in ("First", "Second"):
        write_book(book, {"one": f"{HEADER}# {words}\n\n{cell('1')}"})
        run("git add .ci .github _ext chapters *.*ml; git commit --no-gpg-sign -m Edit")
        run("bash .ci/publish-notebooks")
    assert "# First" in run("git -C ../origin show notebooks~:notebooks/one.ipynb")
    assert "# Second" in run("git -C ../origin show notebooks:notebooks/one.ipynb")
    assert ".github" not in run("git -C ../origin ls-tree notebooks")
    assert run("git status --short") == "?? notebooks/\n"
