"""A quiz as a QTI 1.2 package in Canvas's dialect, with a question group for each drill.

Canvas gives full marks for every number that a question lists, so no known mistake is listed.
"""

from decimal import Decimal
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from yahtzee_lib.course.sheet import digest

from ..typeset import html
from .quiz import HOW_TO_TYPE, Group, Quiz
from .tree import document, node
from .variants import Variant, margin, worked

NEXT = "Import it as a QTI .zip file. The quiz arrives unpublished."
STEP = Decimal("0.0001")  # a classic quiz rounds what a student types to this
LONGEST = 16 * 1024  # bytes of a question's text; Canvas replaces a longer one with an error


def files(quiz: Quiz) -> dict[str, bytes]:
    # Canvas knows a quiz by this, so a corrected one can replace it, and no other will.
    parts = (f"{group.topic.name} {group.drill.name}" for group in quiz.groups)
    ident = f"quiz_{digest(quiz.seed, *parts)[:16]}"
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    members = {
        "imsmanifest.xml": _manifest(ident, questions, settings),
        questions: _assessment(quiz, ident),
        settings: _settings(quiz, ident),
    }
    with ZipFile(package := BytesIO(), "w") as archive:
        for name, root in members.items():
            member = ZipInfo(name)  # undated, so that the same quiz is the same file
            member.external_attr = 0o644 << 16
            archive.writestr(member, document(root), ZIP_DEFLATED)
    return {"canvas-quiz.zip": package.getvalue()}


def _manifest(ident: str, questions: str, settings: str) -> Element:
    resources = node(
        "resources",
        node(
            "resource",
            node("file", href=questions),
            node("dependency", identifierref=f"{ident}_meta"),
            identifier=ident,
            type="imsqti_xmlv1p2",
        ),
        node(
            "resource",
            node("file", href=settings),
            identifier=f"{ident}_meta",
            type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
            href=settings,
        ),
    )
    return node(
        "manifest",
        node("metadata", node("schema", "IMS Content"), node("schemaversion", "1.1.3")),
        node("organizations"),
        resources,
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _settings(quiz: Quiz, ident: str) -> Element:
    settings = {
        "title": quiz.title,
        "description": f"<p>{HOW_TO_TYPE}</p>",
        "quiz_type": "assignment",
        "scoring_policy": "keep_highest",
        "points_possible": f"{quiz.points:g}",
        "allowed_attempts": "1",
        "show_correct_answers": "true",
        "available": "false",
    }
    return node(
        "quiz",
        *(node(tag, value) for tag, value in settings.items()),
        identifier=ident,
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _assessment(quiz: Quiz, ident: str) -> Element:
    groups = (_group(group, f"{ident}_{i}") for i, group in enumerate(quiz.groups, 1))
    section = node("section", *groups, ident="root_section")
    return node(
        "questestinterop",
        node("assessment", _fields(cc_maxattempts="1"), section, ident=ident, title=quiz.title),
        xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
    )


def _group(group: Group, ident: str) -> Element:
    points = node("selection_extension", node("points_per_item", f"{group.drill.points:g}"))
    pick = node("selection_ordering", node("selection", node("selection_number", "1"), points))
    items = (_item(variant, f"{ident}_{i}") for i, variant in enumerate(group.variants, 1))
    return node("section", pick, *items, ident=ident, title=group.drill.name)


def _item(variant: Variant, ident: str) -> Element:
    drill, scale = variant.drill, _scale(variant.answer)
    scaled = f"Multiply your answer by {scale:,}, and give the result. " if scale > 1 else ""
    text = html(f"{variant.text}\n\n*{scaled}{HOW_TO_TYPE}*")
    if len(text.encode()) > LONGEST:
        raise ValueError(f"The text of {drill.name} is too long for Canvas, which takes 16 kB.")
    about = _fields(question_type="numerical_question", points_possible=f"{drill.points:g}")
    box = node("render_fib", node("response_label", ident="answer1"), fibtype="Decimal")
    response = node("response_str", box, ident="response1", rcardinality="Single")
    solution = _material(html(worked(variant)))
    return node(
        "item",
        node("itemmetadata", about),
        node("presentation", _material(text), response),
        _marking(variant.answer * scale, margin(variant.answer) * scale),
        node("itemfeedback", node("flow_mat", solution), ident="general_fb"),
        ident=ident,
        title=drill.name,
    )


def _scale(answer: Decimal) -> int:
    """The power of 1,000 that keeps three of the answer's digits when Canvas rounds it."""
    scale = 1
    while margin(answer) * scale < STEP:
        scale *= 1000
    return scale


def _marking(answer: Decimal, allowed: Decimal) -> Element:
    key = answer.quantize(STEP)

    def bound(tag: str, value: Decimal) -> Element:
        return node(tag, f"{value.normalize():f}", respident="response1")

    within = node("and", bound("vargte", key - allowed), bound("varlte", key + allowed))
    score = node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return node(
        "resprocessing",
        node("outcomes", score),
        node(
            "respcondition",
            node("conditionvar", node("other")),
            node("displayfeedback", feedbacktype="Response", linkrefid="general_fb"),
            **{"continue": "Yes"},
        ),
        node(
            "respcondition",
            node("conditionvar", node("or", bound("varequal", key), within)),
            node("setvar", "100", action="Set", varname="SCORE"),
            **{"continue": "No"},
        ),
    )


def _fields(**fields: str) -> Element:
    pairs = ((node("fieldlabel", k), node("fieldentry", v)) for k, v in fields.items())
    return node("qtimetadata", *(node("qtimetadatafield", *pair) for pair in pairs))


def _material(text: str) -> Element:
    return node("material", node("mattext", text, texttype="text/html"))
