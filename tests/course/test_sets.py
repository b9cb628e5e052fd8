import json
import random
import re
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import nbformat
import numpy as np
import pytest
import sympy as sp
from classroom import SEED, cell, notebook
from scipy.stats import binom

from yahtzee_lib.course import Assignment, Formula, Function, Number, begin
from yahtzee_lib.course.cli import main
from yahtzee_lib.course.marking.judge import Key
from yahtzee_lib.course.marking.readings import read
from yahtzee_lib.course.setting.literals import literal
from yahtzee_lib.course.setting.notebooks import course_code
from yahtzee_lib.course.setting.problem_set import BUILT_IN, load
from yahtzee_lib.course.student.format1 import OUTLINES
from yahtzee_lib.course.student.forms import Form
from yahtzee_lib.course.student.sheet import Numbers
from yahtzee_lib.course.student.values import Match, figure, match

SETS = ["chase", "boneyard", "keeps", "strategy"]
ASSIGNMENTS = {name: load(name).assignment for name in BUILT_IN}


def variants(name):
    choices = ASSIGNMENTS[name].choices
    return [Numbers(**dict(zip(choices, v, strict=True))) for v in product(*choices.values())]


def run(content):
    answers = {}
    for part in content["cells"]:
        if part["cell_type"] == "code":
            exec(part["source"], answers)
    return answers


def judged(name, answers, my=None):
    key = Key(ASSIGNMENTS[name], my or answers["my"])
    return key.judge(key.read(answers))


@pytest.mark.slow
@pytest.mark.parametrize("name", SETS)
def test_model_solutions_earn_full_marks(name):
    """The model solutions and the keys reach their answers by different routes."""
    for student in "abcdef":
        answers = run(notebook(student, name))
        results = judged(name, answers, ASSIGNMENTS[name].numbers(course_code(SEED), student))
        for question in ASSIGNMENTS[name].automatic.values():
            assert results[question.name].marks == question.points, question.name
            assert question.form.check(answers[question.name]).startswith("Checked")


@pytest.mark.parametrize("name", SETS)
def test_a_blank_notebook_runs_and_earns_nothing(name, capsys):
    answers = run(notebook("a", name, solved=False))
    assert "Answers of a" in capsys.readouterr().out
    results = judged(name, answers).values()
    assert {(result.marks, result.feedback) for result in results} == {(0, "Not answered.")}


@pytest.mark.slow
@pytest.mark.parametrize("name", SETS)
def test_known_mistakes_differ_from_the_answer_in_every_variant(name):
    seen = set()
    for question in ASSIGNMENTS[name].automatic.values():
        for my in variants(name) if isinstance(question, Number) else []:
            if question.name == "lower_die" and (my.fee, my.rolls) != (sp.S.Half, 4):
                continue  # it is slow, and depends on the faces alone
            if (answer := question.answer(my)) not in seen or not isinstance(question, Formula):
                alone = replace(question, follows=())
                key = Key(replace(ASSIGNMENTS[name], questions=[alone]), my)
                for feedback, wrong in question.mistakes(my).items():
                    [result] = key.judge(key.read({question.name: wrong})).values()
                    assert (result.marks, result.feedback) == (0, f"Not right. {feedback}"), my
            seen.add(answer)
    assert len(seen) > 100


@pytest.mark.slow
@pytest.mark.parametrize("name", SETS)
def test_returning_the_example_earns_little(name):
    [question] = [q for q in ASSIGNMENTS[name].questions if isinstance(q, Function)]
    example, alone = question.form.gives, replace(ASSIGNMENTS[name], questions=[question])
    for my in variants(name)[::17]:
        key = Key(alone, my)
        assert key.judge(key.read({question.name: lambda *_: example}))[question.name].marks <= 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "slip", "later"),
    [
        ("strategy", {"two_rolls": "+ sp.Rational(1, 3)"}, "many_rolls"),
        ("strategy", {"rule_step": "- my.fee / n"}, "rule_value"),
        ("chase", {"pair_step": "+ C3 / n**2"}, "from_pair"),
    ],
)
def test_the_model_answer_follows_through_from_a_slip(name, slip, later):
    [(earlier, change)] = slip.items()
    work = notebook("a", name)
    cell(work, earlier)["source"] += f"\n{earlier} = {earlier} {change}"
    results = judged(name, run(work))
    assert results[earlier].marks == 0 and "follows correctly" in results[later].feedback
    assert sum(r.marks for r in results.values()) == 20 - ASSIGNMENTS[name].marked[earlier]


def test_a_decimal_that_is_also_a_known_mistake_earns_half():
    question = Number("x", 2, lambda my: sp.Rational(4376, 7001), lambda my: {"No.": sp.S(5) / 8})
    key = Key(Assignment("set", {}, [question]), Numbers())
    assert [key.judge(key.read({"x": x}))["x"].marks for x in (0.625, sp.S(5) / 8)] == [1, 0]


def test_a_function_that_rounds_earns_half():
    answers = run(notebook("a", "boneyard"))
    exact = answers["first_player_wins"]
    answers["first_player_wins"] = lambda *case: float(exact(*case)) * 1.0001
    result = judged("boneyard", answers)["first_player_wins"]
    assert result.marks == 3 and "rounding" in result.feedback


@pytest.mark.parametrize("name", OUTLINES)
def test_format_1_outlines_are_those_of_the_sets(name):
    forms = {q.name: q.form.outline() for q in ASSIGNMENTS[name].automatic.values()}
    assert OUTLINES[name] == {"choices": ASSIGNMENTS[name].choices, "forms": forms}


def test_a_students_notebook_imports_no_key_and_no_extra():
    code = "import sys, yahtzee_lib.course.marking.probe; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "course.student.sheet" in loaded
    assert not re.search("course.sets|nbformat|jupytext|psutil", loaded)


def test_the_marking_note_for_keeps_holds_in_every_variant():
    for my in variants("keeps"):
        figures = ASSIGNMENTS["keeps"].written["explanation"].figures(my)
        friend, true = map(float, re.fullmatch("friend (.*), true (.*)", figures).groups())
        assert true == pytest.approx(binom.sf(my.some - 1, my.dice, 1 / my.faces), rel=1e-3)
        assert true < friend


def test_the_guide_gives_the_range_of_variants():
    counts = [prod(map(len, ASSIGNMENTS[name].choices.values())) for name in SETS]
    guide = (Path(__file__).parents[2] / "chapters/teaching.md").read_text()
    assert f"{min(counts)} to {max(counts)} variants" in guide


@pytest.mark.parametrize("student", ["ab123", " AB123\t", "\u200bＡb123\xa0"])
def test_released_numbers_never_change(student):
    assert course_code("spring") == "2f7934956d13"
    found = {name: repr(begin(name, "2f7934956d13", 1, {"STUDENT_ID": student})) for name in SETS}
    assert found == {
        "chase": "my.faces = 14, my.roll = 6, my.fee = 8",
        "boneyard": "my.unseen = 32, my.fitting = 8, my.draws = 4, my.doubles = 2",
        "keeps": "my.dice = 6, my.faces = 17, my.some = 3",
        "strategy": "my.faces = 14, my.fee = 1/2, my.rolls = 4",
    }
    assert found == {name: repr(run(notebook(student, name, solved=False))["my"]) for name in SETS}


def test_a_blank_id_is_explained():
    with pytest.raises(ValueError, match="Type your id"):
        begin("chase", "0" * 12, 1, {"STUDENT_ID": " "})


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_release_gives_nothing_away(name, tmp_path):
    assert main(["release", name, "--seed", "very secret", "--out", str(tmp_path)]) == 0
    [path] = tmp_path.iterdir()
    text = path.read_text()
    nbformat.validate(json.loads(text))
    assert json.loads(text)["metadata"]["yahtzee_course"]["format"] == 2
    for secret in (
        "SOLUTION",
        "HIDDEN",
        "marking",
        "very secret",
        "Mark by",
        "return ",
        "nbgrader",
    ):
        assert secret not in text
    assert main(["release", name, "--seed", "another", "--out", str(tmp_path)]) == 1
    assert path.read_text() == text


def compared(given, wanted):
    return match(figure(given), figure(wanted))


def test_values_are_compared_not_text():
    right = [Fraction(6, 16), np.float64(0.375), np.array([0.375]), Decimal("0.375"), [sp.S(3) / 8]]
    right += [sp.Eq(sp.Symbol("x"), sp.S(3) / 8), sp.sqrt(18) / sp.sqrt(128)]
    assert {compared(value, sp.Rational(3, 8)) for value in right} == {Match.SAME}
    wrong = [0.376, None, "3/8", [1, 2], float("nan"), sp.zoo, sp.Symbol("x"), True, sp.I]
    assert {compared(value, sp.Rational(3, 8)) for value in wrong} == {Match.NONE}
    assert compared(np.int64(7), 7) is Match.SAME and compared(10**15 + 1, 10**15) is Match.NONE


def test_every_rounding_to_three_digits_is_recognised():
    rng = random.Random(1)
    for _ in range(500):
        exact = Fraction(rng.randint(-(10**6), 10**6) * 7 + 1, 7 * rng.randint(1, 10**6))
        rounded = f"{float(exact):.3g}"
        for form in (float, Fraction, lambda text: Fraction(float(text))):
            if form is float or Fraction(rounded).denominator > 1:
                assert compared(form(rounded), exact) is Match.ROUNDED, exact
        assert compared(float(exact) * 1.02, exact) is Match.NONE
        assert compared(1 - (1 - sp.Rational(float(exact))), exact) is Match.SAME
        assert compared(exact * Fraction(30001, 30000), exact) is Match.NONE


def test_the_self_check():
    form = Form("x")
    assert all("not a finite" in form.check(value) for value in (float("nan"), sp.zoo, sp.oo))
    assert "sp.Rational(1, 6) is exact" in form.check(sp.Rational(1 / 13))
    assert "half if to 3" in form.check(0.167)


def test_formulas_are_compared_whatever_their_symbols_assume():
    n, other, i = sp.Symbol("n"), sp.Symbol("n", positive=True, integer=True), sp.Symbol("i")
    points = [{"n": value} for value in range(2, 9)]
    wanted = read(Form("x", ["n"]), n * (n + 1) / 2, points).figures
    for value in (sp.binomial(other + 1, 2), sp.Sum(i, (i, 1, other)), 0.5 * n * (n + 1)):
        reading = read(Form("x", ["n"]), value, points)
        assert set(map(match, reading.figures, wanted)) == {Match.SAME}
        assert float(reading.formula().subs(n, 4)) == 10
    assert set(map(match, read(Form("x", ["n"]), n * n / 2, points).figures, wanted)) == {
        Match.NONE
    }


def test_literals_make_their_values_again():
    value = {1: [sp.S(2), sp.S.Half, Fraction(1, 3)], "a": (sp.sqrt(2),), (): {range(3), None, 0.5}}
    assert eval(literal(value)) == value
    with pytest.raises(ValueError, match="cannot be written into a notebook"):
        literal(print)
