// The advisor: any roll and any card, with every move ranked.
import { make, fill, find, button, toggle, menu, row, dice } from "./dom.js";
import { boxName, jokerNote, entryNote, addressOf } from "./wording.js";
import { asText, fresh, sameCard, save, saved, inAddress, cardOf, canAim, rollObjection, cardObjection } from "./position.js";
import { prospect, verdict, list } from "./advice.js";
import { Tool } from "./tool.js";
import * as store from "./store.js";
import { Solved } from "./solved.js";

const FACES = [1, 2, 3, 4, 5, 6];

class Advisor extends Tool {
  past = [];
  note = "";

  start() {
    this.open(this.address ?? new URLSearchParams());
    this.top = this.part("yl-row yl-top");
    this.visit = this.part("yl-note");
    this.buildCard();
    this.buildNeed();
    this.roll = this.part("yl-roll");
    this.append(this.status);
    this.ranking = this.part("yl-ranking");
    this.addEventListener("keydown", (event) => this.type(event));
  }

  // A card in the address that would replace the reader's own is only visited, and is not saved.
  open(address) {
    const last = store.read("advisor", ({ game }) => typeof game === "string")?.game;
    const named = address.get("game")?.toLowerCase();
    const first = inAddress(address, this.about.games[0]) ? null : this.rulesOf(last);
    const rules = this.rulesOf(named) ?? first ?? this.about.games[0];
    const own = saved(rules);
    this.position = { ...(inAddress(address, rules) ?? own), game: named ?? rules.name };
    this.visiting = !sameCard(own, this.position) && !sameCard(own, fresh(rules));
  }

  rulesOf(game) {
    return this.about.games.find(({ name }) => name === game);
  }

  get rules() {
    return this.rulesOf(this.position.game);
  }

  get card() {
    return cardOf(this.rules, this.position);
  }

  // Null when the play is for the mean.
  get need() {
    return canAim(this.card) && this.position.need ? Number(this.position.need) : null;
  }

  change(fields, note = "", visiting = this.visiting) {
    this.past.push([this.position, "", this.visiting]);
    this.show({ ...this.position, ...fields }, note, visiting);
  }

  show(position, note, visiting) {
    Object.assign(this, { position: asText(position), note, visiting });
    if (this.rules && !visiting) {
      save(this.position);
      if (this.address) store.write("advisor", { game: position.game });
    }
    this.setAddress(Object.entries(this.position).filter(([name, text]) => text || name !== "need"));
    this.render();
  }

  addDie(face) {
    if (/^[1-6]{0,4}$/.test(this.position.dice)) this.change({ dice: this.position.dice + face });
    else this.change({ dice: face }, "That began a new roll. Undo brings back the last.");
  }

  type(event) {
    if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[1-6]$/.test(event.key)) this.addDie(event.key);
    else if (event.key === "Backspace") this.change({ dice: this.position.dice.slice(0, -1) });
    else return;
    event.preventDefault();
    this.keepFocus();
  }

  take(move) {
    const { game, rerolls } = this.position;
    const need = this.need === null ? "" : Math.max(this.need - move.gain, 0);
    if (move.box) this.change({ ...addressOf(game, move.left, [], 2), need }, entryNote(this.rules, move));
    else this.change({ dice: move.keep.join(""), rerolls: rerolls - 1 }, move.keep.length ? "Your held dice are in." : "");
    this.keepFocus();
    this.roll.scrollIntoView({ block: "nearest" });
  }

  keepFocus() {
    if (!this.contains(document.activeElement)) find(this, "face-1").focus({ preventScroll: true });
  }

  // Each game keeps its own card, but one that differs only in its joker takes this card along.
  chooseGame(game) {
    const rules = this.rulesOf(game);
    if (rules.boxes.join() === this.rules?.boxes.join()) this.change({ game });
    else this.change(saved(rules), "", false);
  }

  flip(box) {
    const [{ open, scored }, { boxes, yahtzeeBox }] = [this.card, this.rules];
    const now = boxes.filter((other) => open.includes(other) !== (other === box));
    this.change({ open: now.join(), yahtzee: Number(scored && !now.includes(yahtzeeBox)) });
  }

  // The box for the total is built once, so that typing in it is never interrupted.
  buildCard() {
    const oninput = () => this.change({ upper: this.upper.value });
    this.upper = make("input", { type: "text", inputmode: "numeric", size: 4, autocomplete: "off", oninput });
    [this.summary, this.boxes, this.extra] = [make("summary"), make("div", { class: "yl-chips" }), make("div")];
    this.fold = make(
      "details",
      { open: window.innerWidth > 700 },
      this.summary,
      make("p", { class: "yl-small" }, "Tap the boxes that you have filled."),
      this.boxes,
      row(make("label", {}, make("span", {}, "Total in Ones to Sixes"), this.upper), this.extra),
    );
    this.append(this.fold);
  }

  buildNeed() {
    const oninput = () => this.change({ need: this.needed.value });
    this.needed = make("input", { type: "text", inputmode: "numeric", size: 4, autocomplete: "off", oninput });
    this.aim = this.appendChild(row(make("label", {}, make("span", {}, "Points I need"), this.needed)));
  }

  render() {
    const { position, rules, about } = this;
    const games = about.games.map(({ name, title }) => [name, title]);
    fill(
      this.top,
      games.length > 1 && menu("game", "Game", games, rules?.name, (game) => this.chooseGame(game)),
      button("new", () => this.change(fresh(rules ?? about.games[0])), {}, "New card"),
      button("undo", () => this.show(...this.past.pop()), { disabled: !this.past.length }, "Undo"),
    );
    const leave = (id, words, chosen) => button(id, () => this.change(chosen(), "", false), {}, words);
    const choices = row(leave("mine", "Back to mine", () => saved(rules)), leave("adopt", "Keep this one", () => position));
    fill(this.visit, rules && this.visiting && [make("p", {}, "This card came in a link. Yours is still saved."), choices]);
    this.fold.hidden = !rules;
    this.aim.hidden = !rules || !canAim(this.card);
    if (this.needed.value.trim() !== position.need) this.needed.value = position.need;
    this.renderRoll();
    fill(this.ranking);
    if (!rules) return this.object(`The advisor knows no game called “${position.game}”. Choose one.`);
    this.renderCard();
    const solved = this.table(rules.table, (table) => new Solved(rules, table));
    if (solved) this.advise(solved);
  }

  renderCard() {
    const { rules, card, position } = this;
    fill(this.summary, `Your card: ${card.open.length} open, upper total ${position.upper || 0}`);
    const chip = (box) => toggle(`box-${box}`, !card.open.includes(box), () => this.flip(box), {}, boxName(box));
    fill(this.boxes, rules.boxes.map(chip));
    if (this.upper.value.trim() !== position.upper) this.upper.value = position.upper;
    const onchange = () => this.change({ yahtzee: Number(!card.scored) });
    const tick = make("input", { type: "checkbox", "data-id": "scored", checked: card.scored, onchange });
    const matters = rules.yahtzeeBonus > 0 && (card.scored || !card.open.includes(rules.yahtzeeBox));
    fill(this.extra, matters && make("label", {}, tick, `I scored my ${boxName(rules.yahtzeeBox)}, and did not take a 0`));
  }

  renderRoll() {
    const { dice: typed, rerolls } = this.position;
    const faces = /^[1-6]{0,5}$/.test(typed) ? [...typed].map(Number) : [];
    const slots = [0, 1, 2, 3, 4].map((place) => {
      const remove = () => this.change({ dice: faces.filter((_, other) => other !== place).join("") });
      const label = faces[place] ? `Remove the ${faces[place]}` : "No die yet";
      return button(`slot-${place}`, remove, { disabled: !faces[place], "aria-label": label }, dice([faces[place] ?? 0], !!faces[place]));
    });
    const key = (face) => button(`face-${face}`, () => this.addDie(face), { "aria-label": `Add a ${face}` }, dice([face]));
    const left = (n) => toggle(`rerolls-${n}`, rerolls === n, () => this.change({ rerolls: n }), {}, n);
    fill(
      this.roll,
      make("div", { class: "yl-hand", role: "group", "aria-label": "Your roll" }, slots),
      make("div", { class: "yl-keypad", role: "group", "aria-label": "Faces" }, FACES.map(key)),
      make("div", { class: "yl-row", role: "group", "aria-label": "Rerolls left" }, "Rerolls left", ["2", "1", "0"].map(left)),
    );
  }

  object(words) {
    fill(this.status, make("p", { class: "yl-objection" }, words));
  }

  advise(solved) {
    const { card, position, note, need } = this;
    const [roll, rerolls] = [[...position.dice].map(Number), Number(position.rerolls)];
    const impossible = cardObjection(solved, position);
    this.roll.hidden = Boolean(impossible); // so that the reason comes straight after the card
    this.fold.open ||= Boolean(impossible);
    const objection = impossible ?? rollObjection(position);
    if (objection) return this.object(objection);
    if (!card.open.length) return fill(this.status, `${note} Every box is filled, so the game is over.`);
    if (roll.length < 5) {
      const wanted = roll.length ? `Tap in the other ${roll.length === 4 ? "die" : 5 - roll.length}.` : "Tap in your five dice.";
      return fill(this.status, `${note} ${wanted} `, !roll.length && rerolls === 2 && prospect(solved, card, need));
    }
    const moves = need === null ? solved.moves(card, roll, rerolls) : solved.movesFor(card, roll, rerolls, need);
    const joker = jokerNote(this.rules, card, solved.entries(card, roll));
    fill(
      this.status,
      joker && make("p", { class: "yl-note" }, joker),
      verdict(moves, need),
      position.need && need === null && make("p", {}, "This is for the mean. A need counts only in the last three turns."),
    );
    fill(this.ranking, list(moves, (move) => this.take(move)));
  }
}

Advisor.define("yl-advisor");
