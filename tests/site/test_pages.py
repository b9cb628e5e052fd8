import re
from html import unescape

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbclient import NotebookClient
from playwright.sync_api import expect

UNFOLD = "document.querySelectorAll('details').forEach((fold) => fold.open = true)"


def test_a_page_fits_a_phone_and_is_typeset(visit, name):
    page = visit(name, width=375)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.locator("mjx-merror").count() == 0
    prose = " ".join(page.locator("article p").all_inner_texts())
    assert not re.search(r"\{eval\}|\{\{|\\frac|\\binom|\$| object at 0x|np\.float", prose)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_access(visit, name, scheme):
    page = visit(name, color_scheme=scheme, reduced_motion="reduce")
    page.evaluate(UNFOLD)
    for box in page.locator("form.answer input").all()[:1]:
        box.press("Enter")
    options = {"preload": False, "resultTypes": ["violations"]}
    page.wait_for_timeout(600)  # the folds fade in
    found = Axe().run(page, context="article", options=options).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], [node["html"][:150] for node in v["nodes"][:3]]) for v in serious] == []


def test_links_and_size(built, name):
    path = built / f"chapters/{name}.html"
    assert path.stat().st_size < 1_500_000
    article = re.search(r"<article.*</article>", path.read_text(), re.S)[0]
    for file, anchor in re.findall(r'<a [^>]*href="(?!https?:)([^"#]*)#?([^"]*)"', article):
        target = (path.parent / file if file else path).read_text()
        assert not anchor or f'id="{unescape(anchor)}"' in target


def test_the_chapters_reach_their_results(built):
    for page, result in [
        ("the-chase", r"\frac{191283}{17248}"),
        ("the-boneyard", r"\frac{U + 1}{k + 1}"),
        ("the-462-keeps", r"\displaystyle 462"),
        ("the-whole-game", "248.439989"),
    ]:
        assert result in (built / f"chapters/{page}.html").read_text()


def test_the_reference_explains_every_field(built):
    html = (built / "chapters/library.html").read_text()
    assert "Alias for field" not in html and 'id="yahtzee_lib.Rules.upper_threshold"' in html


def test_every_term_is_in_the_index(visit):
    terms = visit("glossary").locator("article h3").count()
    index = visit("book-index").locator(".book-index")
    assert index.locator("p").count() == terms
    assert max(map(len, index.locator("a").all_inner_texts())) < 60


def test_search_from_the_front_page(visit):
    page = visit("")
    page.locator(".search-button__button:visible").first.click()
    page.keyboard.type("boneyard")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href*='the-boneyard']").first.click()
    expect(page.locator("article h1")).to_contain_text("The boneyard")


def test_the_phone_menu_opens(visit):
    page = visit("intro", width=375)
    page.locator(".primary-toggle:visible").first.click()
    expect(page.locator(".bd-sidebar-primary").get_by_text("The chase")).to_be_in_viewport()


def test_a_chapter_downloads_as_a_notebook(visit, built, chapter):
    link = visit(chapter).locator("a[href$='.ipynb']").get_attribute("href")
    notebook = nbformat.read(built / "chapters" / link, 4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"


def test_a_downloaded_notebook_runs_anywhere(built, tmp_path):
    notebook = nbformat.read(built / "_sources/chapters/the-chase.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert "191283/17248" in nbformat.writes(notebook)
