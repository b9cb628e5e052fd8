import json
from math import comb

import pytest

import yahtzee_lib.display as show

IN_THREE = (347897 / 7558272, [0.013272056, 0.04566, 0.03340])
MEAN = (191283 / 17248, [13.024, 11.163, 21.73])


def submit(form, text):
    form.locator("input").fill(text)
    form.locator("input").press("Enter")
    return form.get_attribute("data-verdict"), form.locator("[aria-live]").inner_text()


def test_every_box_takes_its_answer_and_knows_its_mistakes(visit, chapter):
    forms = visit(chapter).locator("form.answer").all()
    assert forms
    for form in forms:
        key = json.loads(form.get_attribute("data-key"))
        assert submit(form, f"{key['answer']:.7g}")[0] == "right"
        for feedback, value in key["mistakes"]:
            assert submit(form, f"{value:#.7g}") == ("wrong", f"Not yet. {feedback}")


def test_yahtzee_in_three(visit):
    form = visit("04-the-matrix-view").locator("form.answer[data-exercise=yahtzee-in-three]")
    for text in ("347897/7558272", "4.603%", ".046", "0,04603"):
        assert submit(form, text)[0] == "right"
    mistakes = {submit(form, text) for text in ("0.01327", "0.04566", "0.03340", "0.5")}
    assert len(mistakes) == 4 and {verdict for verdict, _ in mistakes} == {"wrong"}


@pytest.fixture(scope="module")
def judge(browser):
    page = browser.new_page()

    def verdict(text, answer, mistakes=()):
        box = show.question("q", answer, {f"slip {value}": value for value in mistakes})
        page.goto("about:blank")
        page.set_content(box._repr_html_())
        found, _ = submit(page.locator("form"), text)
        assert page.locator("img").count() == 0
        return found

    yield verdict
    page.close()


RIGHT = [
    *(
        (text, 96 / 11)
        for text in ["96/11", "8 8/11", r"\frac{96}{11}", " 96 / 11 ", "8.72", "8.73"]
    ),
    *((text, *IN_THREE) for text in [".046", "0,04603", "4.603%", "4.603e-2", "4.6 %", "0.04602"]),
    *((text, 125 / 216) for text in ["(5/6)^3", "(5/6)**3", "(5/6)³", "5×5×5/216", "1 − 91/216"]),
    ("468/1296", 13 / 36),
    ("1 in 1296", 1 / 1296),
    ("1/10,077,696", 6**-9),
    ("C(14,5)/C(20,5)", comb(14, 5) / comb(20, 5)),
    ("5!/(3!*2!)", 10),
    ("≈ 11.09 rolls", *MEAN),
    ("1,430,528", 1430528),
]
UNCLEAR = [
    ("1,296", 1296),
    ("1:6", 1 / 6),
    ("4.6", *IN_THREE),
    ("0.05", *IN_THREE),
    ("11", *MEAN),
    ("11.1", *MEAN),  # 11.163 cut off gives this too
    *(
        (text, 1)
        for text in ["", "9^9^9^9", "99999999!", "1/0", "(" * 500, "alert(1)", "<img src>"]
    ),
]
WRONG = [("0.0457", *IN_THREE), ("11.16", *MEAN), ("11.08", *MEAN), ("-3", 3), ("461", 462)]


@pytest.mark.parametrize(
    ("verdict", "case"),
    [
        pytest.param(verdict, case, id=f"{verdict} {case[0][:20]}")
        for verdict, cases in (("right", RIGHT), ("unclear", UNCLEAR), ("wrong", WRONG))
        for case in cases
    ],
)
def test_how_students_type(judge, verdict, case):
    assert judge(*case) == verdict
