// How a reader has done on each drill, and so which comes next. docs/formats.md has the record.
import * as store from "../yahtzee_lib/display/tools/store.js";

const GAP = 2; // questions between a miss and its return
const RESULTS = ["right", "missed", null];

const isEntry = ([, entry]) =>
  [entry?.asked, entry?.variant].every((n) => Number.isSafeInteger(n) && n >= 0) && RESULTS.includes(entry.result);
const read = () => store.salvage("practice", "drills", isEntry);

function change(act) {
  const record = read();
  act(record);
  store.write("practice", { ...record, drills: Object.fromEntries(record.drills) });
}

const lastTurn = (drills) => Math.max(0, ...[...drills.values()].map(({ asked }) => asked));
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

// A miss that is due comes first. Otherwise one of those that have waited longest.
function next(names, mixed) {
  const { drills } = read();
  const asked = (name) => drills.get(name)?.asked ?? 0;
  const waiting = [...names].sort((a, b) => asked(a) - asked(b));
  const due = waiting.find((name) => drills.get(name)?.result === "missed" && lastTurn(drills) - asked(name) >= GAP);
  const unseen = waiting.filter((name) => !asked(name));
  return due ?? (mixed ? anyOf(unseen.length ? unseen : waiting.slice(0, Math.ceil(names.length / 2))) : waiting[0]);
}

// Notes that the drill is being asked, and gives the number of a variant that it did not just have.
function ask(name) {
  change(({ drills }) => {
    const { variant = Math.floor(Math.random() * 1000), result = null } = drills.get(name) ?? {};
    drills.set(name, { asked: lastTurn(drills) + 1, variant: variant + 1, result });
  });
  return read().drills.get(name).variant;
}

const note = (name, result) => change(({ drills }) => drills.set(name, { asked: 0, variant: 0, ...drills.get(name), result }));
const choose = (choice) => change((record) => (record.choice = choice));

export { read, next, ask, note, choose };
