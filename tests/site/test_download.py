"""A downloaded chapter, in an environment that has no library and Colab's ipywidgets."""

import re
from zipfile import ZipFile

import nbformat
from environments import ok, without_the_library

WIDGETS = """
import ipywidgets
assert ipywidgets.__version__.startswith("7.")
live = show.explore(lambda n: f"set to {n}", n=show.Control("N", range(3)))
live.children[0].children[0].index = 2
assert "set to 2" in live.children[1].value
game = y.solve(y.YAHTZEE.only("chance"))
display(show.advisor(game), show.practice(game))
"""


def test_a_download_installs_the_library_and_runs(visit, site, student, tmp_path):
    page, path = visit("the-chase"), tmp_path / "the-chase.ipynb"
    page.get_by_role("button", name="Download this page").hover()
    with page.expect_download() as download:
        page.get_by_role("link", name=".ipynb").click()
    assert download.value.suggested_filename == path.name
    download.value.save_as(path)
    notebook = nbformat.read(path, 4)
    assert "../../" not in nbformat.writes(notebook)

    # The build may have been given a public address, at which nothing is published yet.
    install = notebook.cells[1]
    published = install.source.split("--quiet ")[1].rpartition("/")[0]
    install.source = install.source.replace(published, site)
    notebook.cells.append(nbformat.v4.new_code_cell(WIDGETS))
    nbformat.write(notebook, path)
    programs = without_the_library(student, tmp_path / "env")
    for step in (
        [programs / "pip", "install", "-q", "nbclient", "ipykernel", "ipywidgets==7.7.1"],
        [programs / "jupyter-execute", "--inplace", path],
    ):
        ok(*step, folder=tmp_path)
    ran = path.read_text()
    assert "frac{191283}{17248}" in ran and "widget-view" in ran and "data-exercise" in ran


def test_the_sites_wheel_holds_no_answers(built):
    [wheel] = built.glob("*.whl")
    names = ZipFile(wheel).namelist()
    assert "yahtzee_lib/course/sheet.py" in names
    assert [name for name in names if re.search(r"yahtzee_course|key\.py$", name)] == []
