"""Build the index from the chapters' links to the glossary, so that it cannot go stale."""

from collections import defaultdict

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

INDEX, GLOSSARY = "chapters/book-index", "chapters/glossary"


def fill_index(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if page != INDEX:
        return
    uses: dict[str, dict[tuple[str, str], str]] = defaultdict(dict)
    numbers = {
        name: found[""][0] for name, found in app.env.toc_secnumbers.items() if found.get("")
    }
    for chapter in sorted(numbers, key=numbers.__getitem__):
        for link in app.env.get_doctree(chapter).findall(addnodes.pending_xref):
            if link["reftarget"] == GLOSSARY:
                section = link.parent
                while not _is_titled(section):  # an exercise has a section with no title
                    section = section.parent
                name = f"{section[0].astext()} (ch.\u00a0{numbers[chapter]})"
                uses[link["reftargetid"]][chapter, section["ids"][0]] = name

    entries = nodes.container(classes=["book-index"])
    for section in app.env.get_doctree(GLOSSARY).findall(nodes.section):
        if (term := section["ids"][0]) in uses:
            title = nodes.strong(text=section[0].astext())
            line = nodes.paragraph("", "", make_refnode(app.builder, page, GLOSSARY, term, title))
            for i, ((chapter, anchor), name) in enumerate(uses[term].items()):
                line += nodes.Text("; " if i else ": ")
                line += make_refnode(app.builder, page, chapter, anchor, nodes.Text(name))
            entries += line
    next(iter(doctree.findall(nodes.section))).append(entries)


def _is_titled(node: nodes.Node) -> bool:
    return isinstance(node, nodes.section) and isinstance(node[0], nodes.title)


def always_rewrite(_app: Sphinx, env: BuildEnvironment) -> set[str]:
    return {INDEX} & env.found_docs


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", fill_index)
    app.connect("env-updated", always_rewrite)
