// Sets out what counting.js found, with the counting behind each answer.
import { make, button, tiles, counted, listed } from "./dom.js";
import { choose } from "./counting.js";

const C = (n, r) => `C(${n},\u00a0${r})`;
const ratio = (above, below, r) => `${C(above, r)} / ${C(below, r)} = ${choose(above, r)} / ${choose(below, r)}`;

// What follows a fraction. It has more places if it would otherwise look whole.
function decimalOf({ bottom, decimal }) {
  const digits = [3, 6, 9, 12].map((n) => Number(decimal.toPrecision(n))).find((d) => !Number.isInteger(d));
  return bottom > 1n && ` ${digits === decimal ? "=" : "≈"}\u00a0${digits.toLocaleString("en", { maximumSignificantDigits: 12 })}`;
}

const exact = (name, fraction) => [make("b", { [`data-${name}`]: fraction }, String(fraction)), decimalOf(fraction)];
const moveName = ({ tile, side }) => [tiles([tile]), side && ` on the ${side}`];

const answer = (heading, value, ...counting) => make("li", {}, make("p", {}, `${heading}: `, value), make("div", { class: "yl-small" }, counting));

function whatIsUnseen({ unseen, fits, ends, U, k, h, B, m, j }) {
  const fit = ends.length ? `fit ${listed([...new Set(ends)], "disjunction")}` : "fit the empty table";
  return [
    make(
      "p",
      {},
      `You cannot see U\u00a0=\u00a0${U} tiles, and k\u00a0=\u00a0${k} of them ${fit}. `,
      `Your opponent holds h\u00a0=\u00a0${h}, which leaves B\u00a0=\u00a0${B} in the boneyard. `,
      m > 0 && `You know m\u00a0=\u00a0${m} of those, of which j\u00a0=\u00a0${j} fit.`,
    ),
    U > 0 && make("div", { class: "yl-unseen-tiles" }, tiles(unseen, (tile) => fits.includes(tile))),
  ];
}

function whyItFits({ U, k, B, m, j }) {
  if (!B) return "The boneyard is empty.";
  if (!m) return `The next tile is as likely to be any unseen tile as any other: k / U = ${k} / ${U}.`;
  if (m === B) return `You know every tile in the boneyard: j / B = ${j} / ${B}.`;
  return `It is one of the ${m} that you know, or one of the other ${B - m}: ${m}/${B} × ${j}/${m} + ${B - m}/${B} × ${k - j}/${U - m}.`;
}

function whyYouPass({ U, k, h, B, L, m, j, cases }) {
  if (!L) return "You may draw no tile.";
  const start = `You may draw ${counted(L, "tile")}, and pass if ${L > 1 ? "they all miss" : "it misses"}`;
  if (!m) return `${start}: ${ratio(U - k, U, L)}.`;
  const lines = cases.map(({ i, chance }) => make("li", {}, `i = ${i}: ${chance} × ${C(B - k + i, L)} / ${C(B, L)}`));
  return [
    `${start}. Your opponent holds i of the fits with chance ${C(k - j, "i")} × ${C(U - m - k + j, `${h}\u00a0−\u00a0i`)} / ${C(U - m, h)}, `,
    `and then ${k}\u00a0−\u00a0i are in the boneyard. Add up the cases:`,
    make("ul", {}, lines),
  ];
}

function whyThatMany({ U, k, L, m, misses }) {
  if (!L) return "You may draw no tile.";
  const each = m ? "found by cases as above" : `${C(U - k, "n")} / ${C(U, "n")}`;
  const terms = misses.filter(({ top }) => top).join(" + ");
  return `You draw again whenever the first n miss, which has chance ${each}. The tail sum, from n\u00a0=\u00a00 to ${L - 1}, is ${terms}.`;
}

function drawing(counts) {
  const canPlay = counts.moves.length > 0;
  const unless = (name, fraction) => (canPlay ? make("b", { [`data-${name}`]: 0 }, "0") : exact(name, fraction));
  const instead = (fraction) => canPlay && `You hold a tile that fits, so you play it. If you did not, this would be ${fraction}. `;
  return make(
    "ul",
    { class: "yl-answers" },
    answer("The chance that a draw fits", exact("fits", counts.drawFits), whyItFits(counts)),
    answer("The chance that you pass", unless("passes", counts.passes), instead(counts.passes) || whyYouPass(counts)),
    answer("The mean number that you draw", unless("draws", counts.meanDraws), instead(counts.meanDraws) || whyThatMany(counts)),
  );
}

function moves({ moves: all, U, m, h }, play) {
  const line = (move, place) => {
    const { ends, points, a, stuck, draws } = move;
    const name = [moveName(move), ` leaves ${ends.join(" and ")}`];
    return make(
      "li",
      { "data-points": points, "data-their-draws": draws },
      make("p", { class: "yl-move" }, make("span", {}, name), button(`play-${place}`, () => play(move), { "data-once": true }, "Play")),
      make("p", {}, make("b", {}, counted(points, "point")), ", and blocks with chance ", exact("block", stuck)),
      make(
        "p",
        { class: "yl-small" },
        `Of the ${U - m} tiles that they might hold, ${a} would answer. Their ${h} must come from the rest: ${ratio(U - m - a, U - m, h)}. `,
        draws.top > 0n && ["Counting 0 when they can answer, the mean number of tiles that they draw is ", `${draws}`, decimalOf(draws), "."],
      ),
    );
  };
  return all.length > 0 && [make("p", { class: "yl-heading" }, "Your moves, highest score first"), make("ol", { class: "yl-answers" }, all.map(line))];
}

function headline({ moves: all, L, drawFits, passes }) {
  if (!all.length) return L ? `You must draw. The first tile fits with chance ${drawFits}, and you pass with chance ${passes}.` : "You must pass.";
  const block = all.reduce((best, move) => (move.stuck.decimal > best.stuck.decimal ? move : best));
  return block === all[0]
    ? ["Best for points and for a block: ", moveName(block), "."]
    : ["Most points: ", moveName(all[0]), ". Best block: ", moveName(block), "."];
}

const inFull = (counts, play) => [moves(counts, play), make("p", { class: "yl-heading" }, "The boneyard"), whatIsUnseen(counts), drawing(counts)];

export { headline, inFull };
