// Sets out the advisor's answers: for the mean, or for a need with the mean beside it.
import { make, button, counted } from "./dom.js";
import { isBest, moveName } from "./wording.js";

// Only what is certain is shown as 100%, and only what is impossible as 0%.
function percent(chance) {
  if (chance > 1 - 1e-12 || chance === 0) return `${Math.round(100 * chance)}%`;
  if (chance < 0.0001) return "<0.01%";
  return chance > 0.999 ? ">99.9%" : `${(100 * chance).toFixed(chance < 0.1 ? 2 : 1)}%`;
}

function prospect(solved, card, need) {
  const mean = `This card has ${solved.value(card).toFixed(2)} points to come, on average.`;
  return need === null ? mean : `${mean} Your best chance of ${need} or more is ${percent(solved.chanceOf(card, need))}.`;
}

function verdict(moves, need) {
  const [best] = moves;
  if (need === null) return make("p", {}, "Best is to ", moveName(best), ".");
  const forTheMean = moves.find(({ loss }) => loss === 0);
  const aim = best.chance ? [`For ${need} or more, best is to `, moveName(best), `: ${percent(best.chance)}.`] : `${need} is out of reach.`;
  const mean = forTheMean === best && best.chance
    ? "That has the best mean too."
    : ["For the mean, best is to ", moveName(forTheMean), best.chance ? `, which leaves ${percent(forTheMean.chance)}.` : "."];
  return [make("p", {}, aim), make("p", {}, mean)];
}

function list(moves, take) {
  const aiming = "chance" in moves[0];
  const heads = aiming ? ["chance", "to come"] : ["to come", "loses"];
  const line = (move, place) => {
    const { value, loss, chance } = move;
    const figures = aiming ? [percent(chance), value.toFixed(2)] : [value.toFixed(2), isBest(move) ? "best" : loss.toFixed(2)];
    const cells = figures.map((figure, column) => make("span", {}, make("span", { class: "yl-unseen" }, ` ${heads[column]}: `), figure));
    const tap = button(`move-${place}`, () => take(move), { "data-once": true }, make("span", {}, moveName(move)), cells);
    const leads = aiming ? chance === moves[0].chance && (chance % 1 > 0 || !place) : isBest(move);
    return make("li", { "data-value": chance ?? value.toFixed(4), "data-mean": aiming && value.toFixed(4), class: leads && "yl-best" }, tap);
  };
  return [
    make("div", { "aria-hidden": "true" }, [`${counted(moves.length, "move")}: tap yours`, ...heads].map((head) => make("span", {}, head))),
    make("ol", { "aria-label": "Moves, best first" }, moves.map(line)),
  ];
}

export { prospect, verdict, list };
