// Boxes, moves, bonuses and jokers in a player's words. What happened is read from the entries.
import { dice, listed } from "./dom.js";

const boxName = (box) => box[0].toUpperCase() + box.slice(1).replaceAll("_", " ");
const isBest = ({ loss }) => loss < 0.005; // it would be shown as 0.00

function moveName({ box, points, gain, keep }) {
  if (box) return `score ${points} in ${boxName(box)}${gain > points ? `, with a bonus of ${gain - points}` : ""}`;
  if (!keep.length) return "roll all five again";
  return ["hold ", dice(keep, true), keep.length === 5 && " and roll none"];
}

// Why five alike may do what they may, once their own box is filled. Otherwise nothing.
function jokerNote(rules, card, entries) {
  if (!entries.some(({ extra }) => extra)) return "";
  const [name, [{ yahtzeeBonus }]] = [boxName(rules.yahtzeeBox), entries];
  const names = (some) => listed(some.map(({ box }) => boxName(box)), "disjunction");
  const wild = entries.filter((entry) => entry.wild);
  const sentences = [
    `Five alike, and your ${name} box is already filled.`,
    yahtzeeBonus && `That earns a bonus of ${yahtzeeBonus}, on top of the box's own points.`,
    rules.yahtzeeBonus && !yahtzeeBonus && "It holds 0, so there is no bonus.",
    wild.length && `The upper box for this face is filled too, so the roll is a joker: it counts as ${names(wild)}.`,
    entries.length < card.open.length &&
      `You must use ${names(entries)}, since the rules put the face's own box first, and then the lower boxes.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function entryNote(rules, { box, points, upperBonus, yahtzeeBonus, wild }) {
  const sentences = [
    `You scored ${points} in ${boxName(box)}${wild ? ", as a joker" : ""}.`,
    yahtzeeBonus && `The extra ${boxName(rules.yahtzeeBox)} adds a bonus of ${yahtzeeBonus}.`,
    upperBonus && `Your upper boxes have reached ${rules.threshold}, which earns a bonus of ${upperBonus}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

// The fields of the advisor's address.
const addressOf = (game, { open, upper, scored }, roll, rerolls) =>
  ({ game, dice: roll.join(""), rerolls, open: open.join(), upper, yahtzee: Number(scored) });

export { boxName, isBest, moveName, jokerNote, entryNote, addressOf };
