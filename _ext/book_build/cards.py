"""The cards that stand apart from the prose: exercises, quick checks, definitions and theorems.

A notebook's code cell cannot sit inside a directive. So an exercise's answer box, hint and solution
come after its statement, and are gathered into its card here.
"""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective

from .chapters.source import SOLUTION, STATED
from .execution import book_of


class Labelled(SphinxDirective):
    """A quick check, a definition or a theorem, under the heading that the book has given it."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {"label": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        if not (target := book_of(self.env.app).labels.get(self.options.get("label", ""))):
            raise self.error("This cannot be inside a list, a quotation or another directive.")
        words, _ = self.parse_inline(": ".join([target.heading, *self.arguments]))
        style = target.kind.lower().replace(" ", "-")
        parts = nodes.title("", "", *words), *self.parse_content_to_nodes()
        card = nodes.admonition("", *parts, classes=[style])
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
    for name in ("check", *STATED):
        app.add_directive(name, Labelled)
    app.add_transform(Gather)
