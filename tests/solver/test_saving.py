import json
import pickle
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

import yahtzee_lib as y
from yahtzee_lib.solver import solution

RULES = replace(y.YAHTZEE.only("twos", "sixes", "full_house", "yahtzee"), upper_threshold=20)
FORMAT_1 = Path(__file__).parents[1] / "released/format-1.solution"


def answers(game):
    return game.expected_score, game.options([6] * 5, 1, ["twos", "full_house"], 18, True)


def test_a_whole_game_comes_back_to_the_last_bit(solved, tmp_path):
    game = solved("forced")
    game.save(tmp_path / "game")
    assert answers(y.load_solution(str(tmp_path / "game"), y.YAHTZEE)) == answers(game)
    assert [path.name for path in tmp_path.iterdir()] == ["game"]
    assert (tmp_path / "game").stat().st_size < 3_000_000


def test_the_outcome_is_saved_once_it_is_known(tmp_path, monkeypatch):
    game = y.solve(RULES)
    game.save(tmp_path / "early")
    assert y.load_solution(tmp_path / "early", RULES).outcome == game.outcome
    game.save(tmp_path / "late")
    monkeypatch.delattr(solution, "follow")
    assert y.load_solution(tmp_path / "late", RULES).outcome == game.outcome


def test_a_file_of_format_1_still_loads():
    old, new = y.load_solution(FORMAT_1, RULES), y.solve(RULES)
    for card in [(), (["twos"], 18, True), (["twos", "full_house"], 12), (["yahtzee"], 20)]:
        assert old.value(*card) == pytest.approx(new.value(*card), abs=1e-11)
    assert old.outcome.scores == pytest.approx(new.outcome.scores)


def test_a_solution_can_be_pickled():
    game = y.solve(RULES)
    assert answers(pickle.loads(pickle.dumps(game))) == answers(game)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (y.YATZY, "box_names"),
        (replace(RULES, joker="free"), "joker: forced, not free"),
        (replace(RULES, upper_bonus=50), "upper_bonus: 35, not 50"),
        (replace(RULES, upper_threshold=21), "upper_threshold"),
        (replace(RULES, yahtzee_bonus=50), "yahtzee_bonus"),
        (RULES.with_box("twos", max), "scores in twos"),
        (RULES.with_box("full_house", RULES.boxes[2].score, 24), "scores in full_house"),
    ],
)
def test_other_rules_are_refused(rules, message):
    with pytest.raises(ValueError, match=f"other rules .{message}"):
        y.load_solution(FORMAT_1, rules)


def test_a_newer_format_is_refused(tmp_path):
    with ZipFile(tmp_path / "new", "w") as file:
        file.writestr("solution.json", json.dumps({"format": 2}))
    with pytest.raises(ValueError, match="newer"):
        y.load_solution(tmp_path / "new", RULES)


def test_damage_is_noticed_or_harmless(tmp_path):
    whole, path = FORMAT_1.read_bytes(), tmp_path / "game"
    expected, refused = answers(y.load_solution(FORMAT_1, RULES)), 0
    for at in range(0, len(whole), len(whole) // 15):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            try:
                assert answers(y.load_solution(path, RULES)) == expected
            except ValueError as error:
                refused += str(path) in str(error)
    assert refused > 25


def test_a_place_that_cannot_be_used(tmp_path):
    with pytest.raises(ValueError, match="cannot be read: No such file"):
        y.load_solution(tmp_path / "nothing", RULES)
    (tmp_path / "folder").mkdir()
    for place in ("folder", "no/folder"):
        with pytest.raises(ValueError, match="cannot be written"):
            y.solve(RULES).save(tmp_path / place)
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
