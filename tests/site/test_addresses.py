"""Every address that was ever released still leads where it did."""

import re
from pathlib import Path

import jupytext
import pytest
import yaml
from sampling import sampled

LINES = (Path(__file__).parents[1] / "released/pages.txt").read_text().splitlines()
RELEASED = {page: ids for page, *ids in map(str.split, LINES)}
SETTINGS = yaml.safe_load((Path(__file__).parents[2] / "_config.yml").read_text())
MOVED = SETTINGS["sphinx"]["config"]["moved_exercises"]


@pytest.mark.parametrize("old", RELEASED)
def test_a_page_and_its_exercises(built, old):
    html = (built / f"chapters/{old}.html").read_text()
    if redirect := re.search(r'location.replace\("(.*?)"', html):
        html = (built / "chapters" / redirect[1]).read_text()
    assert "<article" in html and [i for i in RELEASED[old] if f'id="{i}"' not in html] == []
    if RELEASED[old]:
        for suffix in ("ipynb", "md"):
            notebook = jupytext.read(built / f"_sources/chapters/{old}.{suffix}")
            assert RELEASED[old][0] in "".join(cell.source for cell in notebook.cells)
            assert notebook.metadata.kernelspec.name == "python3"


def test_a_redirect_keeps_the_fragment_and_does_not_trap_back(visit, site):
    page = visit("intro")
    page.goto(f"{site}/chapters/03-the-chase.html?from=notes#never-drop-a-pair")
    page.wait_for_url("**/chapters/the-chase.html?from=notes#never-drop-a-pair")
    assert page.locator(":target").get_attribute("id") == "never-drop-a-pair"
    page.go_back()
    page.wait_for_url("**/chapters/intro.html")


@pytest.mark.parametrize("exercise", sampled(MOVED, always=["price-of-a-block"]))
def test_a_moved_exercise_is_found_from_its_old_addresses(visit, site, exercise):
    page = visit("intro")
    [first] = (old for old in RELEASED if exercise in RELEASED[old] and old[0].isdigit())
    page.goto(f"{site}/chapters/{first}.html#{exercise}", wait_until="commit")
    page.wait_for_url(f"**/chapters/{MOVED[exercise][-1]}.html#{exercise}")
    assert page.locator(f":target#{exercise} .admonition-title").count() == 1
    page.go_back()
    page.wait_for_url("**/chapters/intro.html")


def test_a_signpost_shows_only_to_those_who_come_for_it(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}/chapters/the-boneyard.html#variance-by-listing")
        [link] = page.locator(".moved:visible a").all()
        assert link.get_attribute("href") == "spread-and-dependence.html#variance-by-listing"


def test_a_redirect_needs_no_script(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}/chapters/03-the-chase.html")
        page.wait_for_url("**/chapters/the-chase.html")
        assert "The chase" in page.locator("article h1").inner_text()
