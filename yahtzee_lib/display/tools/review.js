// The review of a finished game: its score as mean + luck − loss, and its costliest moves.
import { make, dice, counted } from "./dom.js";
import { isBest, moveName, addressOf } from "./wording.js";

const COSTLIEST = 3;
const hundredths = (value) => Math.round(value * 100) / 100;

function sum(solved, { score, loss }) {
  // Luck is found from the rounded figures, so that the lines add up as shown.
  const [mean, lost] = [hundredths(solved.value(solved.emptyCard)), hundredths(loss)];
  const luck = hundredths(score - mean + lost);
  const lines = [
    ["The mean of perfect play", mean.toFixed(2)],
    ["Your luck with the dice", `${luck < 0 ? "−" : "+"} ${Math.abs(luck).toFixed(2)}`],
    ["The total loss of your choices", `− ${lost.toFixed(2)}`],
    ["Your score", score],
  ];
  const rows = lines.map(([label, value]) => make("tr", {}, make("th", { scope: "row" }, label), make("td", {}, value)));
  return make("table", { class: "yl-sum", "data-score": score, "data-loss": loss, "data-luck": luck }, make("tbody", {}, rows));
}

function slip(solved, advisor, { turn, card, roll, rerolls, move, best }) {
  const query = new URLSearchParams(addressOf(solved.rules.name, card, [...roll].sort(), rerolls));
  return make(
    "li",
    {},
    make("p", {}, make("b", {}, `Turn ${turn} lost ${move.loss.toFixed(2)}.`), " With ", dice([...roll].sort())),
    make("p", {}, `and ${counted(rerolls, "reroll")} left, you chose to `, moveName(move), ". Best was to ", moveName(best), "."),
    advisor && make("a", { href: `${advisor}?${query}` }, `See turn ${turn} in the advisor`),
  );
}

// `advisor` is the address of the advisor's page, where there is one.
function review(solved, game, advisor) {
  const slips = game.choices.filter(({ move }) => !isBest(move)).sort((a, b) => b.move.loss - a.move.loss);
  const found = `You found the best move in ${game.choices.length - slips.length} of your ${game.choices.length} choices.`;
  return [
    sum(solved, game),
    make("p", {}, found, slips.length > 0 && (slips.length > 1 ? " These cost the most:" : " Here is the other:")),
    slips.length > 0 && make("ol", {}, slips.slice(0, COSTLIEST).map((choice) => slip(solved, advisor, choice))),
  ];
}

export { review };
