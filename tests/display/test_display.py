import json
import re

import ipywidgets as widgets
import pytest

import yahtzee_lib as y
import yahtzee_lib.display as show


def find(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [w for child in getattr(widget, "children", []) for w in find(child, kind)]


def test_an_explorable_is_live_and_carries_every_frame():
    widget = show.explore(
        lambda a, b: f"<{a * b}>", a=show.Control("A", range(3), 1), b=show.Control("B", [5, 7])
    )
    [output] = find(widget, widgets.HTML)
    assert "&lt;5&gt;" in output.value
    find(widget, widgets.Dropdown)[0].index = 1
    assert "&lt;7&gt;" in output.value
    html = widget._repr_mimebundle_()["text/html"]
    data = json.loads(re.search(r'application/json">(.*?)</script>', html)[1])
    frames = [data["frames"][i] for i in data["order"]]
    assert frames == [f"&lt;{n}&gt;" for n in (0, 0, 5, 7, 10, 14)]


def test_a_diagram_of_seven_states_is_in_order_with_room_for_its_labels():
    ruin = show.state_diagram(y.AbsorbingChain({i: {i + 1: 0.4, i - 1: 0.6} for i in range(1, 6)}))
    assert re.findall(r'class="name">(.)', ruin.html) == list("0123456")
    assert "from 1 to 0 with chance 3/5" in ruin.text
    first, second, *_ = re.findall(r'cx="(.*?)"', show.state_diagram(y.Chase(7).chain).html)
    assert float(second) - float(first) > 2 * 18 + 6 * len("505/1296")


def test_text_stays_text():
    text = "<img src=x>"
    views = [
        show.table(text, [text], [[text]]),
        show.bars({text: 1}),
        show.figure(text, caption=text),
        show.question("id", 1, {text: 2}),
        show.state_diagram(y.AbsorbingChain({text: {"end": 1}})),
    ]
    assert not any(text in view._repr_html_() for view in views)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: show.question("id", 1, {"same": 1}), "so does the answer"),
        (lambda: show.question("Bad id", 1), "lower-case"),
        (lambda: show.dice([1, 2], held=[3]), "cannot hold"),
        (lambda: show.explore(str, object=show.Control("N", range(60_000))), "up to 50,000"),
    ],
)
def test_impossible_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_advisor_follows_the_form(solved):
    advisor = show.advisor(solved("free"))
    [roll], [output] = find(advisor, widgets.Text), find(advisor, widgets.HTML)
    assert "265.12" in output.value
    roll.value = "1, 2, 3, 4, 7"
    assert "not 7" in output.value


def test_a_practice_game_accounts_for_every_point(solved):
    table = show.practice(solved("forced"), seed=1)
    status, verdict = find(table, widgets.HTML)
    reroll, *boxes, again = find(table, widgets.Button)
    costs = []
    for _ in range(13):
        for click in (reroll.click, lambda: next(b for b in boxes if not b.disabled).click()):
            click()
            costs += map(float, re.findall(r"cost ([\d.]+) points", verdict.value))
    assert "Game over" in status.value and reroll.disabled
    total = float(re.search(r"choices cost (\d+\.\d+)", status.value)[1])
    assert total == pytest.approx(sum(costs), abs=0.15) and total > 50
    again.click()
    assert "Score 0" in status.value
