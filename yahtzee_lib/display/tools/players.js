// One game of an experiment. Each kind has step(), and then `over`, `result`, `shown` and `remark`.
// A result of null means that the game is thrown away.
const below = (n) => Math.floor(Math.random() * n);
const rolled = (size, roll, held) => Array.from({ length: size }, (_, place) => (held.includes(place) ? roll[place] : 1 + below(6)));

// The places in a roll of the dice that make up a keep.
function placesOf(keep, roll) {
  const places = [];
  for (const face of keep) places.push(roll.findIndex((other, place) => other === face && !places.includes(place)));
  return places;
}

// Follows the table that trials.py makes.
class Following {
  steps = 0;
  result = 0;
  shown = []; // every roll or tile so far

  constructor({ dice, tiles, held = [] }, { rows, says }) {
    Object.assign(this, { dice, rows, says, state: 0, pile: tiles && [...tiles] });
    this.roll = dice && Array.from({ length: dice }, (_, place) => held[place] ?? 0);
    this.held = this.advised = held.map((_, place) => place);
    this.holds = Object.values(rows[0]).some((cell) => cell.length > 2) || held.length > 0;
  }

  step() {
    const faces = (places) => places.map((place) => this.roll[place]).sort().join();
    this.strayed ||= faces(this.held) !== faces(this.advised);
    const thrown = this.pile ? this.pile.splice(below(this.pile.length), 1)[0] : (this.roll = rolled(this.dice, this.roll, this.held));
    const [gain, next, keep = []] = this.rows[this.state][(this.pile ? thrown : [...thrown].sort()).join("")];
    this.result = typeof gain === "number" ? this.result + gain : gain;
    this.held = this.advised = placesOf(keep, thrown);
    this.shown.push(thrown);
    this.steps += 1;
    this.state = next;
    this.over = next === null || this.pile?.length === 0;
  }

  get remark() {
    return this.says[this.state] ?? "";
  }
}

// Plays a solved game perfectly, a turn at a step.
class Perfect {
  steps = 0;
  result = 0;
  shown = []; // the dice that were written down in each turn
  remark = "";

  constructor(solved) {
    Object.assign(this, { solved, card: solved.emptyCard });
  }

  step() {
    let [roll, move] = [[], { keep: [] }];
    for (let rerolls = 2; move.keep; rerolls--) {
      roll = rolled(5, move.keep, [...move.keep.keys()]);
      [move] = this.solved.moves(this.card, roll, rerolls);
    }
    this.shown.push(roll.sort());
    this.steps += 1;
    this.result += move.gain;
    this.card = move.left;
    this.over = !this.card.open.length;
  }
}

export { Following, Perfect };
