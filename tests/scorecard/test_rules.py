import pickle
from dataclasses import FrozenInstanceError, replace

import pytest
import yatzy_solver

import yahtzee_lib as y


@pytest.mark.parametrize(
    ("rules", "box", "roll", "points"),
    [
        (y.YAHTZEE, "small_straight", [3, 1, 2, 3, 4], 30),
        (y.YAHTZEE, "small_straight", [1, 2, 3, 5, 6], 0),
        (y.YAHTZEE, "full_house", [4] * 5, 0),
        (y.YATZY, "full_house", [4] * 5, 0),
        (y.YATZY, "two_pairs", [5, 5, 5, 5, 2], 0),
        (y.YATZY, "two_pairs", [5, 5, 5, 2, 2], 14),
        (y.YATZY, "one_pair", [2, 2, 6, 6, 1], 12),
        (y.YATZY, "small_straight", [2, 3, 4, 5, 6], 0),
    ],
)
def test_scores_that_are_easy_to_get_wrong(rules, box, roll, points):
    assert rules.score(box, roll) == points


@pytest.mark.parametrize(
    ("rules", "name"), [(y.YAHTZEE, "american"), (y.YATZY, "yatzy-scandinavian")]
)
def test_every_score_agrees_with_yatzy_solver(rules, name):
    other = yatzy_solver.Variant(name)
    for ours, theirs in zip(rules.box_names, other.categories, strict=True):
        for roll in y.KeepTable().rolls:
            assert rules.score(ours, roll) == other.score(theirs, list(roll))


@pytest.mark.parametrize("name", ["Full House", "full-house", " FULLHOUSE "])
def test_a_box_by_its_everyday_name(name):
    changed = y.YAHTZEE.with_box(name, max)
    assert changed.box_names == y.YAHTZEE.box_names
    assert changed.score("full_house", [1, 2, 3, 4, 6]) == changed.score(name, [6] * 5) == 6
    assert changed.only(name).box_names == ("full_house",)


@pytest.mark.parametrize("rules", [y.YAHTZEE, y.YATZY.with_box("low", lambda roll: roll[0])])
def test_rules_can_be_pickled(rules):
    assert pickle.loads(pickle.dumps(rules)) == rules != rules.with_box("ones", sum)


def test_changes_make_copies():
    changed = y.YATZY.with_box("odd", lambda roll: sum(face % 2 for face in roll))
    assert changed.score("odd", [1, 2, 3, 4, 5]) == 3
    assert "odd" not in y.YATZY.box_names
    with pytest.raises(FrozenInstanceError):
        y.YATZY.upper_bonus = 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: y.YAHTZEE.score("two_pairs", [1] * 5), "not a box"),
        (lambda: replace(y.YAHTZEE, joker="wild"), "joker must be"),
        (lambda: replace(y.YAHTZEE, upper_threshold=10**6), "threshold"),
        (lambda: y.YAHTZEE.with_box("chance", lambda roll: -1), "in chance must be"),
        (lambda: y.YATZY.with_box("a", sum).with_box("b", sum), "number of boxes"),
    ],
)
def test_impossible_rules(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_gap_between_numbers_tells_boxes_apart():
    rules = y.YATZY.only("chance").with_box("1-2", min).with_box("12", max)
    assert [box.score([6, 1, 2, 2, 3]) for box in rules.boxes] == [14, 1, 6]
