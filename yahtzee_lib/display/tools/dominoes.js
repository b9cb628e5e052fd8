// The domino table: tap in a position, and see its counts. The address holds the position.
import { make, fill, find, button, toggle, menu, row, tiles, counted } from "./dom.js";
import { count, placements, same, among } from "./counting.js";
import { Tool } from "./tool.js";
import * as store from "./store.js";
import * as working from "./working.js";

const PLACES = { line: "The line", hand: "Your hand", known: "Known to be in the boneyard" };
const MODES = { hand: "My hand", line: "Line", known: "Known", theirs: "They played" };
const RULES = [["draw_until_playable", "Draw until playable"], ["draw_one", "Draw one"], ["leave_two", "Leave two"], ["knock", "Knock"]];
const EMPTY = { line: [], hand: [], known: [], opponent: 7, rule: RULES[0][0] };
const EXAMPLE = "line=4-4&hand=6-1,5-3,5-0,3-3,3-1,2-2,1-0&opponent=6";
const name = (tile) => tile.join("-");
const upright = ([a, b]) => [Math.max(a, b), Math.min(a, b)];

const note = (...words) => make("div", { class: "yl-note" }, words);
const objection = (words) => make("div", { class: "yl-objection" }, words);

// Throws an Error, in a player's words, if no table could look like this.
function read(address) {
  const position = { opponent: Number(address.get("opponent") ?? EMPTY.opponent), rule: address.get("rule") ?? EMPTY.rule };
  const seen = [];
  for (const place in PLACES) {
    position[place] = (address.get(place) ?? "").split(/[\s,]+/).filter(Boolean).map((text) => {
      const tile = text.match(/^([0-6])[-|]?([0-6])$/)?.slice(1).map(Number);
      if (!tile) throw new Error(`A double-six set has no tile “${text}”.`);
      if (among(seen, tile)) throw new Error(`A set has only one ${name(tile)}, and the address has it twice.`);
      seen.push(tile);
      return place === "line" ? tile : upright(tile);
    });
  }
  const { line, opponent, rule } = position;
  const gap = line.findIndex((tile, i) => i && tile[0] !== line[i - 1][1]);
  if (gap > 0) throw new Error(`The line is broken between ${name(line[gap - 1])} and ${name(line[gap])}.`);
  if (!Number.isInteger(opponent) || opponent < 0) throw new Error("Your opponent holds a whole number of tiles.");
  if (!RULES.some(([known]) => known === rule)) throw new Error(`There is no table rule called “${rule}”.`);
  return position;
}

class Dominoes extends Tool {
  past = [];
  mode = "hand";

  start() {
    const given = Object.keys(EMPTY).some((field) => this.address?.has(field)) && this.address;
    const saved = store.read("dominoes", ({ address }) => typeof address === "string" && read(new URLSearchParams(address)));
    if (!given && !saved) this.message = note("These tiles are an example. Choose Clear to enter your own.");
    try {
      this.position = read(given || new URLSearchParams(saved?.address ?? EXAMPLE));
    } catch (error) {
      [this.position, this.message] = [EMPTY, objection(`${error.message} Tap the position in afresh.`)];
    }
    this.picker = this.part("yl-picker");
    this.append(this.status);
    this.board = this.part("yl-board");
    this.results = this.part("yl-results");
  }

  change(fields, message) {
    this.past.push(this.position);
    this.show({ ...this.position, ...fields }, message);
  }

  show(position, message) {
    const fields = Object.keys(EMPTY).map((field) => [field, field in PLACES ? position[field].map(name).join() : position[field]]);
    this.position = position;
    this.setAddress(fields);
    store.write("dominoes", { address: String(new URLSearchParams(fields)) });
    this.say(message);
  }

  say(message) {
    this.message = message;
    this.render();
    if (!this.contains(document.activeElement)) find(this, `mode-${this.mode}`).focus({ preventScroll: true });
  }

  placeOf(tile) {
    return Object.keys(PLACES).find((place) => among(this.position[place], tile));
  }

  without(tile) {
    return Object.fromEntries(Object.keys(PLACES).map((place) => [place, this.position[place].filter((other) => !same(other, tile))]));
  }

  // A tap puts a tile in the chosen place, or takes it out if it is there already.
  tap(tile) {
    const [{ line, opponent }, { mode }, from, rest] = [this.position, this, this.placeOf(tile), this.without(tile)];
    if (mode === "theirs") {
      if (from || !opponent) return this.say(objection(`Your opponent cannot be holding the ${name(tile)}.`));
      return this.lay(tile, { opponent: opponent - 1 });
    }
    if (from === "line" && !among([line[0], line.at(-1)], tile)) {
      return this.say(objection(`The ${name(tile)} is inside the line. Take tiles off from an end.`));
    }
    if (from === mode) this.change(rest);
    else if (mode === "line") this.lay(tile, rest);
    else this.change({ ...rest, [mode]: [...rest[mode], tile] });
  }

  lay(tile, fields) {
    const { line } = this.position;
    const ways = placements(line, tile);
    const put = (way) => this.change({ ...fields, line: way.line });
    if (!ways.length) return this.say(objection(`The ${name(tile)} fits neither end. Tap the line's tiles in the order that they join.`));
    if (ways.length === 1 || (line.length === 1 && line[0][0] === line[0][1])) return put(ways.at(-1));
    this.say(note(row(`The ${name(tile)} fits both ends.`, ways.map((way) => button(way.side, () => put(way), {}, `On the ${way.side}`)))));
    find(this, "left").focus();
  }

  play({ tile, line }) {
    this.mode = "theirs";
    this.change({ ...this.without(tile), line }, note("Now tap the tile that they play, or say that they drew or passed."));
    this.picker.scrollIntoView({ block: "nearest" });
  }

  // They drew all that the rule allows, and none fitted. Any other known tile may now be theirs.
  pass({ fits, known, h, B, L }) {
    if (fits.length > B - L) return this.say(objection("They cannot have passed: under this rule they would have had a tile that fits."));
    const kept = L ? [] : known.filter((tile) => !among(fits, tile));
    this.change({ known: [...kept, ...fits], opponent: h + L }, note(L > 0 && `They drew ${L} first. `, "Every tile that fits is in the boneyard."));
  }

  render() {
    const { line, hand, known, opponent } = this.position;
    const free = this.about.tiles.length - line.length - hand.length - known.length;
    const counts = opponent > 0 && opponent <= free && count(this.about, this.position);
    const instead = opponent
      ? objection(`Your opponent cannot hold ${counted(opponent, "tile")}: only ${free} could be theirs.`)
      : note("Your opponent has no tiles left, so the deal is over.");
    this.renderPicker();
    this.renderBoard(counts, free);
    fill(this.status, this.message || (counts ? working.headline(counts) : instead));
    fill(this.results, counts && working.inFull(counts, (move) => this.play(move)));
  }

  renderPicker() {
    const choose = (mode) => {
      this.mode = mode;
      this.say();
    };
    const choice = ([mode, words]) => toggle(`mode-${mode}`, mode === this.mode, () => choose(mode), {}, words);
    const key = (tile) => {
      const place = this.placeOf(tile);
      const attributes = { "aria-label": `${name(tile)}${place ? `, ${place}` : ""}`, "data-place": place };
      return button(`tile-${name(tile)}`, () => this.tap(tile), attributes, tiles([tile], () => place === this.mode), make("small", {}, place));
    };
    fill(
      this.picker,
      make("div", { class: "yl-row", role: "group", "aria-label": "Where a tile goes" }, Object.entries(MODES).map(choice)),
      make("div", { class: "yl-set" }, this.about.tiles.map(key)),
    );
  }

  renderBoard(counts, free) {
    const { position, past } = this;
    const sizes = Array.from({ length: free + 1 }, (_, size) => [String(size), size]);
    const shown = ([place, title]) => make("div", {}, make("p", { class: "yl-small" }, title), tiles(position[place]));
    const clear = () => {
      this.mode = "hand";
      this.change({ ...EMPTY, rule: position.rule });
    };
    const drew = () => this.change({ opponent: counts.h + 1, known: [] }, counts.m > 0 && note("They may have drawn a known tile, so those marks are off."));
    fill(
      this.board,
      row(
        button("drew", drew, { disabled: !counts?.L }, "They drew"),
        button("passed", () => this.pass(counts), { disabled: !counts || !position.line.length, "data-once": true }, "They passed"),
        button("clear", clear, {}, "Clear"),
        button("undo", () => this.show(past.pop()), { disabled: !past.length }, "Undo"),
      ),
      row(
        menu("opponent", "They hold", sizes, String(position.opponent), (size) => this.change({ opponent: Number(size) })),
        menu("rule", "Rule", RULES, position.rule, (rule) => this.change({ rule })),
      ),
      Object.entries(PLACES).filter(([place]) => place !== "known" || position.known.length).map(shown),
    );
  }
}

Dominoes.define("yl-dominoes");
