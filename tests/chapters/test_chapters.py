"""What can be checked in the book's own source, without running it."""

import re
from collections import Counter
from pathlib import Path

import pytest
import yaml
from book_build.chapters.notebook import notebook_of
from book_build.chapters.source import cells_of, figures_for, is_chapter

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text() for path in sorted(ROOT.glob("chapters/*.md"))}
CHAPTERS = {path: cells_of(text) for path, text in PAGES.items() if is_chapter(text)}


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_is_well_formed_and_its_pictures_are_short(path):
    assert notebook_of(path).cells
    drawing = [cell for cell in CHAPTERS[path] if cell.kind in ("picture", "explorable")]
    too_long = [c for c in drawing if c.text.count("\n") >= 10 or re.search(".{111}", c.text)]
    assert [cell.line for cell in too_long] == []


def test_every_id_is_used_once():
    cells = [cell for cells in CHAPTERS.values() for cell in cells]
    ids = Counter(cell.card.id for cell in cells if cell.kind == "statement")
    assert len(ids) > 100 and [name for name in ids if ids[name] > 1] == []


def test_every_file_of_figures_has_its_chapter():
    assert set(ROOT.glob("chapters/figures/*.py")) <= set(map(figures_for, CHAPTERS))


def test_a_link_gives_the_right_chapter_number():
    parts = yaml.safe_load((ROOT / "_toc.yml").read_text())["parts"]
    order = [Path(c["file"]).name for part in parts if "numbered" in part for c in part["chapters"]]
    links = re.findall(r"\[[Cc]h(?:apter\s|\.&nbsp;)(\d+)\]\(([\w-]+)\.md", "".join(PAGES.values()))
    assert links and [link for link in links if order[int(link[0]) - 1] != link[1]] == []
