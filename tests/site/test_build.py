"""The links to elsewhere and what an edit changes, in a tiny book built with the real settings."""

import gzip
import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest
from authoring import HEADER, cell, write_book, write_contents
from environments import PACKAGED, copy_of


def chapter(name, code=""):
    return f"{HEADER}# {name}\n\n" + cell(f"open('ran-{name}', 'w').close()\n{code}")


@pytest.fixture
def build(tmp_path):
    copy_of([*PACKAGED, "_ext", "_static", "_config.yml"], tmp_path)
    write_book(tmp_path, {"one": chapter("one"), "two": chapter("two", "%run -i drawing.py")})
    (tmp_path / "chapters/drawing.py").touch()

    def run(**settings):
        env = {name: value for name, value in os.environ.items() if not name.startswith("BOOK_")}
        program = Path(sys.executable).with_name("jupyter-book")
        env["PATH"] = str(program.parent)  # with no npm, there is no JupyterLite to build
        subprocess.run([program, "build", "-W", tmp_path], env=env | settings, check=True)
        return unquote(unescape((tmp_path / "_build/html/chapters/one.html").read_text()))

    return run


def test_no_address_means_no_button_until_one_is_given(build, tmp_path, capfd):
    html = build()
    assert "Run in your browser" not in html and "needs npm" in capfd.readouterr().out
    assert "mybinder" not in html and "book.pdf" not in html and "’s repository" not in html
    (tmp_path / "_build/html/book.pdf").touch()
    html = build(
        BOOK_REPOSITORY="https://codeberg.org/OWNER/NAME.git",
        BOOK_BRANCH="spring",
        BOOK_SITE="https://book.example.org/dice/",
        BOOK_JUPYTERHUB="https://hub.example.org/",
    )
    assert '<a href="https://codeberg.org/OWNER/NAME">The book’s repository' in html
    assert 'href="../book.pdf"' in html
    assert (
        "/v2/git/https://codeberg.org/OWNER/NAME.git/spring?urlpath=lab/tree/notebooks/one.ipynb"
        in html
    )
    assert "hub.example.org/hub/user-redirect/git-pull?repo=https://codeberg.org/OWNER/NAME" in html
    download = (tmp_path / "_build/html/_sources/chapters/one.ipynb").read_text()
    assert "--quiet https://book.example.org/dice/yahtzee_lib-" in download


def test_a_mistake_stops_the_build_at_once_in_one_line(build, tmp_path, capfd):
    (tmp_path / "chapters/two.md").write_text(chapter("two") + ":::{check}\n:label: proof\n:::\n")
    with pytest.raises(subprocess.CalledProcessError):
        build()
    assert re.search(r"two.md:\d+: proof must end with", capfd.readouterr().err.splitlines()[-1])
    assert not list(tmp_path.glob("chapters/ran-*"))


def test_an_edit_remakes_what_it_could_change_and_reruns_no_more(build, tmp_path):
    site = tmp_path / "_build/html"

    def reruns(additions):
        for file, text in additions.items():
            (tmp_path / file).write_text((tmp_path / file).read_text() + text)
        for mark in tmp_path.glob("chapters/ran-*"):
            mark.unlink()
        build()
        return {mark.name.removeprefix("ran-") for mark in tmp_path.glob("chapters/ran-*")}

    def has(word):
        """Whether the search finds it, and whether a download holds it."""
        indexed = (gzip.decompress(file.read_bytes()) for file in site.glob("pagefind/fragment/*"))
        saved = (file.read_bytes() for file in site.glob("_sources/chapters/*.ipynb"))
        return word.encode() in b"".join(indexed), word.encode() in b"".join(saved)

    assert reruns({}) == {"one", "two"} and has("badger") == (False, False)
    assert reruns({"_static/book.css": "/* new */", "yahtzee_course/cli.py": "\n"}) == set()
    assert "/* new */" in (site / "_static/book.css").read_text()
    assert reruns({"_static/landing.js": 'import "./practice_record.js";'}) == set()
    assert "practice_record.js" in (site / "chapters/two.html").read_text()
    edits = {"chapters/one.md": "An aardvark.", "chapters/two.md": "A badger."}
    assert reruns(edits | {"chapters/drawing.py": "\n"}) == {"two"}
    assert has("aardvark") == has("badger") == (True, True)
    write_contents(tmp_path, "one", [])
    assert reruns({"yahtzee_lib/dice/chase.py": "\n"}) == {"one"}
    assert has("badger") == (False, False) and not (site / "chapters/two.html").exists()
