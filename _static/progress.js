// Keeps what a reader typed in each answer box, and shows what is done. docs/formats.md has the record.
import { make, fill } from "../yahtzee_lib/display/tools/dom.js";
import * as store from "../yahtzee_lib/display/tools/store.js";

const VERDICTS = ["right", "wrong", "unclear", null];
const MAX_TYPED = 1000;
const listeners = [];
let restoring = false;

const isAnswer = ([id, answer]) =>
  /^[a-z0-9-]+$/.test(id) &&
  typeof answer?.typed === "string" &&
  answer.typed.length <= MAX_TYPED &&
  VERDICTS.includes(answer.verdict) &&
  Number.isFinite(answer.at);
const isSound = (record) => store.allPass(record.answers, isAnswer);
const answers = () => store.salvage("progress", "answers", isAnswer).answers;

function save(all) {
  store.write("progress", { answers: Object.fromEntries(all) });
  announce();
}

function announce() {
  const all = answers();
  listeners.forEach((listener) => listener(all));
}

// The pages in the contents that have answer boxes.
const chapters = () =>
  [...document.querySelectorAll(".bd-docs-nav a.reference")].flatMap((link) => {
    const ids = window.ylBoxes[link.pathname.split("/").pop().replace(/\.html$/, "")];
    return ids?.length ? { link, ids, title: link.firstChild.textContent.trim() } : [];
  });

// An answer that has once been right stays done, whatever the reader tries in the box afterwards.
const hasBeenRight = (answer) => answer?.verdict === "right" || answer?.done === true;
const isDone = (all, id) => hasBeenRight(all.get(id));
const forms = () => [...document.querySelectorAll("form.answer[data-exercise]")];

function remember({ target }) {
  const form = target.closest?.("form.answer[data-exercise]");
  if (!form || restoring) return;
  const [all, id, typed] = [answers(), form.dataset.exercise, form.querySelector("input").value.slice(0, MAX_TYPED)];
  const done = isDone(all, id);
  if (typed || done) all.set(id, { typed, verdict: form.dataset.verdict ?? null, at: Date.now(), ...(done && { done }) });
  else all.delete(id);
  save(all);
}

// An answer is judged afresh, so that its feedback is this edition's. So is its stored verdict.
function restore() {
  const all = answers();
  let changed = false;
  restoring = true;
  for (const form of forms()) {
    const [input, answer] = [form.querySelector("input"), all.get(form.dataset.exercise)];
    const { typed = "", verdict = null } = answer ?? {};
    if (input.value === typed && (form.dataset.verdict ?? null) === verdict) continue;
    input.value = typed;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    if (verdict) form.requestSubmit();
    if (!verdict || verdict === form.dataset.verdict) continue;
    answer.verdict = form.dataset.verdict;
    changed = true;
  }
  restoring = false;
  if (changed) save(all);
  else announce();
}

function markContents(all) {
  for (const { link, ids } of chapters()) {
    const done = ids.filter((id) => isDone(all, id)).length;
    const badge = make("span", { class: "progress-badge", role: "img", "aria-label": `${done} of ${ids.length} done` }, `${done}/${ids.length}`);
    badge.classList.toggle("complete", done === ids.length);
    link.querySelector(".progress-badge")?.remove();
    if (done) link.append(badge);
  }
}

function noteOnChapter() {
  const ids = forms().map((form) => form.dataset.exercise);
  if (!ids.length) return;
  const note = make("p", { class: "progress-note" });
  const number = parseInt(document.querySelector("article h1 .section-number")?.textContent);
  const drills = number > 0 && make("a", { href: `practice.html?chapter=${number}` }, "Practice");
  (document.querySelector("article .run-here") ?? document.querySelector("article h1")).after(note);
  listeners.push((all) => {
    const left = ids.filter((id) => !isDone(all, id));
    const links = [left.length > 0 && make("a", { href: `#${left[0]}` }, "Next"), make("a", { href: "progress.html" }, "Your progress"), drills];
    forms().forEach((form) => form.toggleAttribute("data-done", isDone(all, form.dataset.exercise)));
    fill(note, `Answers right: ${ids.length - left.length} of ${ids.length}`, links.map((link) => link && [" · ", link]));
  });
}

// answers.js listens on the window, so a box has its verdict before these hear of it.
document.addEventListener("submit", remember);
document.addEventListener("input", remember);
document.addEventListener("DOMContentLoaded", () => {
  listeners.push(markContents);
  noteOnChapter();
  restore();
  store.watch(restore);
});

const listen = (listener) => listeners.push(listener);

export { answers, save, announce, chapters, hasBeenRight, isDone, isSound, listen };
