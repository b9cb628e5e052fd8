"""The launch buttons, in a one-page book built with the real settings."""

import os
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest


@pytest.fixture
def build(root, tmp_path):
    for folder in ("_ext", "_static"):
        shutil.copytree(root / folder, tmp_path / folder)
    shutil.copy(root / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: chapters/one\n")
    header = (root / "chapters/intro.md").read_text().split("\n# ")[0]
    (tmp_path / "chapters").mkdir()
    (tmp_path / "chapters/one.md").write_text(f"{header}\n# One\n\n```{{code-cell}}\n1 + 1\n```\n")

    def run(**settings):
        env = {name: value for name, value in os.environ.items() if not name.startswith("BOOK_")}
        program = Path(sys.executable).with_name("jupyter-book")
        subprocess.run([program, "build", "-W", tmp_path], env=env | settings, check=True)
        return unquote(unescape((tmp_path / "_build/html/chapters/one.html").read_text()))

    return run


def test_no_address_means_no_button_until_one_is_given(build):
    html = build()
    assert "mybinder" not in html and "make lab" in html
    html = build(
        BOOK_REPOSITORY="https://github.com/OWNER/NAME.git",
        BOOK_BRANCH="spring",
        BOOK_JUPYTERHUB="https://hub.example.org/",
    )
    assert "mybinder.org/v2/gh/OWNER/NAME/spring?urlpath=lab/tree/chapters/one.md" in html
    assert "hub.example.org/hub/user-redirect/git-pull?repo=https://github.com/OWNER/NAME" in html
    assert "urlpath=lab/tree/NAME/chapters/one.md" in html
