"""Whole games in the browser, refereed by Python."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sampling import exhaustive

from yahtzee_lib.scorecard.card import Card

STORED = Path(__file__).with_name("stored")
PHONE = {"width": 375, "has_touch": True}


def control(page, name):
    return page.locator(f"yl-game [data-id='{name}']")


def dice(page):
    labels = page.locator(".yl-hand button").evaluate_all("all => all.map((b) => b.ariaLabel)")
    return [int(label[-1]) for label in labels]


def hold(page, keep):
    wanted = list(keep)
    for place, face in enumerate(dice(page)):
        die, held = control(page, f"die-{place}"), face in wanted
        if held:
            wanted.remove(face)
        if held != (die.get_attribute("aria-pressed") == "true"):
            die.tap()


def play_out(page, game):
    """Chase five alike, and then take the second-best box. Returns what Python makes of it."""
    card, score, losses, jokers = Card(game.rules, game.rules.box_names), 0, [], 0
    while card.open_boxes:
        control(page, "roll").tap()
        for rerolls in (2, 1, 0):
            roll = tuple(sorted(dice(page)))
            options = game.options(roll, rerolls, *card[1:])
            face = max(roll, key=roll.count)
            move = (face,) * roll.count(face)
            if not rerolls or len(move) == 5:
                break
            losses += [option.loss for option in options if option.move == move]
            hold(page, move)
            control(page, "roll").tap()
        entries, boxes = card.entries(roll), [option for option in options if option.box]
        offered = page.locator(".yl-card button:enabled > :last-child").all_inner_texts()
        assert offered == [str(entry.points) for entry in entries.values()]
        chosen = boxes[len(boxes) > 1 and len(move) < 5]
        if entries[chosen.box].extra_yahtzee:
            expect(page.locator(".yl-note")).to_contain_text("is already filled")
            jokers += 1
        control(page, f"box-{chosen.box}").tap()
        written = card.write(entries[chosen.box])
        for bonus in filter(None, written[2:]):
            expect(page.locator("yl-game .yl-status")).to_contain_text(f"a bonus of {bonus}")
        card, score = written.card, score + written.gain
        losses.append(chosen.loss)
    return score, losses, jokers


@pytest.mark.parametrize(
    ("name", "address"), [("forced", "yahtzee&seed=140"), exhaustive("yatzy", "yatzy&seed=1")]
)
def test_a_seeded_game_agrees_with_python(visit, solved, audit, name, address):
    game, page = solved(name), visit(f"play?game={address}", **PHONE)
    score, losses, jokers = play_out(page, game)
    assert jokers > 0 or name == "yatzy"
    total = page.locator(".yl-sum")
    assert int(total.get_attribute("data-score")) == score
    assert float(total.get_attribute("data-loss")) == pytest.approx(sum(losses), abs=0.01)
    shown = [
        float(re.sub("[ +]", "", n).replace("−", "-"))
        for n in total.locator("td").all_inner_texts()
    ]
    assert shown[0] == round(game.expected_score, 2) and sum(shown[:3]) == pytest.approx(score)
    assert control(page, "roll").count() == 0
    audit(page)

    worst = [f"{loss:.2f}" for loss in sorted(losses, reverse=True)[:3]]
    assert re.findall(r"lost (\d+\.\d+)", page.locator(".yl-review ol").inner_text()) == worst
    page.locator(".yl-review a").first.tap()
    expect(page.locator(".yl-ranking")).to_contain_text(worst[0])
    page.go_back()
    expect(total).to_have_attribute("data-score", str(score))


def test_a_double_tap_spends_one_roll_and_a_reload_none(visit):
    page = visit("play", **PHONE)
    turn, roll = page.locator(".yl-turn"), control(page, "roll")
    roll.dblclick()
    expect(turn).to_contain_text("2 rerolls left")
    control(page, "die-1").tap()
    box = roll.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 30, box["y"] + 10)
        page.wait_for_timeout(100)
    before = dice(page)
    page.reload()
    expect(turn).to_contain_text("1 reroll left")
    expect(control(page, "die-1")).to_have_attribute("aria-pressed", "true")
    assert dice(page) == before


def test_by_keyboard_with_a_quiet_coach(visit):
    page = visit("play?seed=1")
    page.get_by_label("Coach").select_option("quiet")
    expect(control(page, "roll")).to_be_enabled()
    control(page, "roll").press("Enter")
    for key in ("Shift+Tab", "Space", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(control(page, "box-ones")).to_have_class("yl-filled")
    expect(control(page, "roll")).to_be_focused()
    assert not re.search("best|loss|lost", page.locator("yl-game").inner_text(), re.I)
    page.get_by_label("Coach").select_option("prices")
    expect(page.locator("yl-game .yl-status")).to_contain_text("Total loss")


def test_a_game_is_given_up_only_on_purpose(visit):
    page = visit("play")
    control(page, "roll").click()
    control(page, "new").dblclick()
    control(page, "keep").click(delay=700)
    expect(page.locator(".yl-turn")).to_contain_text("2 rerolls left")
    control(page, "new").click()
    control(page, "quit").click()
    expect(control(page, "roll")).to_have_text("Roll")


def test_a_game_saved_in_format_1_still_opens(visit):
    saved = json.loads((STORED / "game-1.json").read_text())
    page = visit("play")
    page.evaluate("(game) => localStorage['roll-draw-decide:game:yahtzee'] = game", saved["record"])
    page.reload()
    expect(page.locator(".yl-turn")).to_contain_text(f"Score {saved['score']}")
    assert dice(page) == saved["dice"]


def test_only_the_chosen_table_is_fetched_and_a_failure_can_be_retried(browser, site):
    with browser.new_context() as context:
        page, asked = context.new_page(), []
        page.route("**/*.bin", lambda route: route.abort(), times=1)
        page.on(
            "request", lambda request: request.url.endswith(".bin") and asked.append(request.url)
        )
        page.goto(f"{site}/chapters/play.html")
        page.get_by_role("button", name="Try again").click()
        expect(control(page, "roll")).to_be_enabled()
        assert len(asked) == 2 and asked[0] == asked[1]
