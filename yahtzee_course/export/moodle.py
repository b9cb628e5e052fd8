"""A quiz as Moodle XML, with a category for each drill."""

from collections.abc import Iterator
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element

from ..typeset import html_with_tex
from .quiz import BOOK, HOW_TO_TYPE, Group, Quiz
from .tree import document, node
from .variants import Variant, margin, worked

NEXT = "Import it into a question bank, and add one random question from each drill's category."


def files(quiz: Quiz) -> dict[str, bytes]:
    questions = (question for group in quiz.groups for question in _category(group))
    return {"moodle-quiz.xml": document(node("quiz", *questions))}


def _category(group: Group) -> Iterator[Element]:
    path = f"$course$/top/{BOOK}/{group.topic.title}/{group.drill.name}"
    yield node("question", node("category", node("text", path)), type="category")
    for number, variant in enumerate(group.variants, 1):
        yield _question(variant, f"{group.drill.name} {number:02}")


def _question(variant: Variant, name: str) -> Element:
    return node(
        "question",
        node("name", node("text", name)),
        _html("questiontext", f"{html_with_tex(variant.text)}<p><em>{HOW_TO_TYPE}</em></p>"),
        _html("generalfeedback", html_with_tex(worked(variant))),
        node("defaultgrade", f"{variant.drill.points:g}"),
        # Moodle takes the first of these that matches.
        _answer(variant.answer, 100, "Right."),
        *(_answer(wrong, 0, why) for why, wrong in variant.mistakes.items()),
        _answer(None, 0, "That is not the answer, or any of the usual slips."),
        type="numerical",
    )


def _answer(value: Decimal | None, percent: int, feedback: str) -> Element:
    """With no value, it matches any number."""
    return node(
        "answer",
        node("text", "*" if value is None else f"{value:f}"),
        node("tolerance", "0" if value is None else f"{margin(value):f}"),
        _html("feedback", f"<p>{escape(feedback)}</p>"),
        fraction=str(percent),
    )


def _html(tag: str, text: str) -> Element:
    return node(tag, node("text", text), format="html")
