import json
import re
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import nbformat
import numpy as np
import pytest
import sympy as sp
from classroom import SEED, notebook
from scipy.stats import binom

from yahtzee_lib.course import begin
from yahtzee_lib.course.cli import main
from yahtzee_lib.course.compare import same_formula, same_number
from yahtzee_lib.course.notebooks import course_code
from yahtzee_lib.course.questions import Formula, Function, Number, Numbers
from yahtzee_lib.course.sets import ASSIGNMENTS
from yahtzee_lib.course.sheet import numbers_for

SETS = ["chase", "boneyard", "keeps", "strategy"]


def variants(name):
    choices = ASSIGNMENTS[name].choices
    return [Numbers(**dict(zip(choices, v, strict=True))) for v in product(*choices.values())]


def run(content):
    answers = {}
    for cell in content["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), answers)
    return answers


@pytest.mark.parametrize("name", SETS)
def test_model_solutions_earn_full_marks(name):
    """The model solutions and the keys reach their answers by different routes."""
    for student in "abcdef":
        answers, my = run(notebook(student, name)), numbers_for(name, course_code(SEED), student)
        for question in ASSIGNMENTS[name].automatic.values():
            assert question.mark(answers[question.name], my)[0] == question.points, question.name
            assert question.check(answers[question.name]).startswith("Checked")


@pytest.mark.parametrize("name", SETS)
def test_a_blank_notebook_runs_and_earns_nothing(name, capsys):
    answers = run(notebook("a", name, solved=False))
    assert "Answers of a" in capsys.readouterr().out
    for question in ASSIGNMENTS[name].automatic.values():
        assert question.mark(answers[question.name], answers["my"]) == (0, "Not answered.")


@pytest.mark.parametrize("name", SETS)
def test_known_mistakes_differ_from_the_answer_in_every_variant(name):
    seen = set()
    for question in ASSIGNMENTS[name].automatic.values():
        for my in variants(name) if isinstance(question, Number) else []:
            if question.name == "lower_die" and (my.fee, my.rolls) != (sp.S.Half, 4):
                continue  # it is slow, and depends on the faces alone
            if (answer := question.answer(my)) not in seen or not isinstance(question, Formula):
                for feedback, wrong in question.mistakes(my).items():
                    assert question.mark(wrong, my) == (0, f"Not right. {feedback}"), (my, wrong)
            seen.add(answer)
    assert len(seen) > 100


@pytest.mark.parametrize("name", SETS)
def test_returning_the_example_earns_little(name):
    [question] = [q for q in ASSIGNMENTS[name].questions if isinstance(q, Function)]
    example = question.reference(*question.example)
    assert max(question.mark(lambda *_: example, my)[0] for my in variants(name)[::17]) <= 1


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


def test_a_blank_id_is_explained():
    with pytest.raises(ValueError, match="Type your id"):
        begin("chase", "0" * 12, 1, {"STUDENT_ID": " "})


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_release_gives_nothing_away(name, tmp_path):
    assert main(["release", name, "--seed", "very secret", "--out", str(tmp_path)]) == 0
    [path] = tmp_path.iterdir()
    text = path.read_text()
    nbformat.validate(json.loads(text))
    assert json.loads(text)["metadata"]["yahtzee_course"]["format"] == 1
    for secret in ("SOLUTION", "HIDDEN", "marking", "very secret", "Mark by", "return "):
        assert secret not in text
    assert main(["release", name, "--seed", "another", "--out", str(tmp_path)]) == 1
    assert path.read_text() == text


def test_values_are_compared_not_text():
    right = [Fraction(6, 16), np.float64(0.375), np.array([0.375]), Decimal("0.375"), [sp.S(3) / 8]]
    right += [sp.Eq(sp.Symbol("x"), sp.S(3) / 8), sp.sqrt(18) / sp.sqrt(128)]
    assert all(same_number(value, sp.Rational(3, 8)) for value in right)
    wrong = [0.37501, None, "3/8", [1, 2], float("nan"), sp.zoo, sp.Symbol("x"), True, sp.I]
    assert not any(same_number(value, sp.Rational(3, 8)) for value in wrong)
    assert same_number(np.int64(7), 7) and not same_number(10**12 + 1, 10**12)


def test_formulas_are_compared_whatever_their_symbols_assume():
    n, other, i = sp.Symbol("n"), sp.Symbol("n", positive=True, integer=True), sp.Symbol("i")
    points = [{"n": value} for value in range(2, 9)]
    for form in (sp.binomial(other + 1, 2), sp.Sum(i, (i, 1, other)), 0.5 * n * (n + 1)):
        assert same_formula(form, n * (n + 1) / 2, points)
    assert not same_formula(n * (n - 1) / 2, n * (n + 1) / 2, points)
