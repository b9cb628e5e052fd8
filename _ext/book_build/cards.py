"""Gather each exercise or quick check, with its answer box, hint and solution, into one card.

A notebook's code cell cannot sit inside a directive, so these parts come after the statement.
"""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective

from .chapters.source import SOLUTION


class Check(SphinxDirective):
    """A quick check, which is an exercise with no title and no number."""

    has_content = True
    option_spec: ClassVar = {"label": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        title = nodes.title(text="Quick check")
        card = nodes.admonition("", title, *self.parse_content_to_nodes(), classes=["quick-check"])
        self.options["name"] = self.options["label"]
        self.add_name(card)
        return [card]


class Gather(SphinxTransform):
    default_priority = 200

    def apply(self, **_options: Any) -> None:
        for card in list(self.document.findall(_is_card)):
            working: list[nodes.Node] = []
            while not _is_solution(card[-1]) and (
                part := card.next_node(descend=False, siblings=True)
            ):
                part.parent.remove(part)
                (working if _has_class(part, "tag_solution") else card).append(part)
            card[-1].extend(working)


def _is_card(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Admonition) and _has_class(node, "exercise", "quick-check")


def _is_solution(node: nodes.Node) -> bool:
    is_fold = isinstance(node, nodes.Element) and node.get("design_component") == "dropdown"
    return is_fold and node.children[0].astext() == SOLUTION


def _has_class(node: nodes.Node, *names: str) -> bool:
    return isinstance(node, nodes.Element) and any(name in node["classes"] for name in names)


def setup(app: Sphinx) -> None:
    app.add_directive("check", Check)
    app.add_transform(Gather)
