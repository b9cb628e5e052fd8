"""A solved game as a coach: ranked moves, an advisor, and a game to play."""

import re
from collections.abc import Sequence
from random import Random

import ipywidgets as widgets

from ..scorecard.play import new_game, play
from ..solver.solution import Option, Solution, options_in
from .explorable import Live
from .pieces import dice
from .view import View, fmt, row, stack, table

SHOWN = 6  # how many moves the advisor lists
WRAP = {"flex_flow": "row wrap"}


def ranking(options: Sequence[Option], caption: str = "The best moves") -> View:
    """A table of moves from ``game.options``, with the value of each and what it loses."""
    rows = ([_move(o), fmt(o.value, ".2f"), fmt(o.loss, ".2f")] for o in options)
    return table(caption, ["move", "value", "loses"], rows)


def advisor(game: Solution) -> widgets.Widget:
    """A form that ranks the moves for any roll and any scorecard. It needs a running kernel."""
    roll = widgets.Text("1 1 6 6 6", description="Dice", layout={"width": "14em"})
    rerolls = widgets.Dropdown(options=[2, 1, 0], description="Rerolls", layout={"width": "11em"})
    upper = widgets.IntText(0, description="Upper total", layout={"width": "11em"})
    scored = widgets.Checkbox(False, description="The Yahtzee box holds 50", indent=False)
    boxes = {
        box: widgets.Checkbox(True, description=_name(box), indent=False, layout={"width": "10em"})
        for box in game.rules.box_names
    }
    output = widgets.HTML()

    def advice() -> View:
        still_open = [box for box, tick in boxes.items() if tick.value]
        faces = [int(face) for face in re.findall(r"\d", roll.value)]
        try:
            options = game.options(faces, rerolls.value, still_open, upper.value, scored.value)
        except ValueError as error:
            return stack(str(error))
        return ranking([o for o in options if len(o.keep or ()) < 5][:SHOWN])

    def update(_change: object = None) -> None:
        output.value = advice()._repr_html_()

    for control in (roll, rerolls, upper, scored, *boxes.values()):
        control.observe(update, "value")
    update()
    form = [
        widgets.Box([roll, rerolls, upper, scored], layout=WRAP),
        widgets.Label("Open boxes"),
        widgets.Box(list(boxes.values()), layout=WRAP),
    ]
    return Live([*form, output], lambda: _notebook_only("an advisor for any scorecard"))


def practice(game: Solution, seed: int | None = None) -> widgets.Widget:
    """A game to play, which tells you what each choice cost. It needs a running kernel."""
    return Live(_Practice(game, Random(seed)).parts, lambda: _notebook_only("a game to play"))


class _Practice:
    def __init__(self, game: Solution, rng: Random) -> None:
        self.game, self.rng = game, rng
        self.status, self.verdict = widgets.HTML(), widgets.HTML()
        self.holds = [widgets.ToggleButton(layout={"width": "5.5em"}) for _ in range(5)]
        self.reroll = widgets.Button(description="Roll the rest", button_style="primary")
        self.reroll.on_click(lambda _: self.move(self.held()))
        self.boxes = {box: widgets.Button() for box in game.rules.box_names}
        for box, button in self.boxes.items():
            button.on_click(lambda _, box=box: self.move(box))
        again = widgets.Button(description="New game")
        again.on_click(lambda _: self.start())
        self.parts = [
            self.status,
            widgets.Box([*self.holds, self.reroll], layout=WRAP),
            widgets.Box(list(self.boxes.values()), layout=WRAP),
            self.verdict,
            again,
        ]
        self.start()

    def start(self) -> None:
        self.now, self.lost = new_game(self.game.rules, self.rng), 0.0
        self.show(stack("Choose dice to hold and roll the rest, or choose a box."), ())

    def held(self) -> tuple[int, ...]:
        return tuple(f for f, hold in zip(self.now.roll, self.holds, strict=True) if hold.value)

    def move(self, move: str | tuple[int, ...]) -> None:
        options = options_in(self.now, self.game) if self.now.open_boxes else []
        chosen = next((option for option in options if option.move == move), None)
        if chosen is None:  # a second click arrived before the button was switched off
            return
        self.lost += chosen.loss
        self.now = play(self.now, move, self.rng)
        verdict = row("You found the best move:", _move(chosen))
        if chosen.loss:
            cost = f"That cost {chosen.loss:.2f} points. The best move was to"
            verdict = row(cost, _move(options[0]))
        self.show(verdict, chosen.keep or ())

    def show(self, verdict: View, keep: tuple[int, ...]) -> None:
        now, playing = self.now, bool(self.now.open_boxes)
        totals = f"Score {now.total}, upper total {now.upper}. Your choices cost {self.lost:.2f}."
        turn = row(dice(now.roll), f"Rerolls left: {now.rerolls}") if playing else "Game over."
        self.status.value = stack(totals, turn)._repr_html_()
        self.verdict.value = verdict._repr_html_()
        self.reroll.disabled = not (playing and now.rerolls)
        for i, (face, hold) in enumerate(zip(now.roll, self.holds, strict=True)):
            hold.description, hold.disabled = f"Hold {face}", self.reroll.disabled
            hold.value = now.roll[:i].count(face) < keep.count(face)
        for box, button in self.boxes.items():
            button.disabled = box not in now.points
            button.description = _name(box) + ("" if button.disabled else f": {now.points[box]}")


def _move(option: Option) -> View:
    if option.keep is None:
        return row(f"score {_name(option.box or '')}")
    return row("hold", dice(option.keep, option.keep))


def _name(box: str) -> str:
    return box.replace("_", " ")


def _notebook_only(what: str) -> View:
    return stack(f"(When you run this chapter as a notebook, {what} appears here.)")
