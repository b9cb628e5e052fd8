// The page that lists what is done, and exports, imports and clears it.
import { make, fill, find, button, row, counted } from "../yahtzee_lib/display/tools/dom.js";
import { Tool } from "../yahtzee_lib/display/tools/tool.js";
import * as store from "../yahtzee_lib/display/tools/store.js";
import * as progress from "./progress.js";

const MAX_BYTES = 1_000_000;
const KIND = "roll-draw-decide progress";

// An editor may have saved the file as UTF-16, which begins with a mark of its byte order.
async function answersIn(file) {
  if (file.size > MAX_BYTES) throw new Error("is over 1 MB, which is too large to be exported progress");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  const record = await new Response(new TextDecoder(encoding).decode(bytes)).json().catch(() => null);
  if (record?.kind !== KIND) throw new Error("is not progress exported from this book, or is incomplete");
  if (record.format > store.FORMAT) throw new Error("comes from a later edition of the book");
  if (record.format !== store.FORMAT || !progress.isSound(record)) throw new Error("is damaged");
  return Object.entries(record.answers);
}

// An answer that is done beats any other, and otherwise the later one does.
const beats = (a, b) => !b || (progress.hasBeenRight(a) - progress.hasBeenRight(b) || a.at - b.at) > 0;

class Progress extends Tool {
  start() {
    const onchange = () => this.load(this.picker.files[0]);
    this.picker = make("input", { type: "file", accept: ".json,.txt,application/json", hidden: true, onchange });
    this.actions = this.part("yl-settings");
    this.append(this.status, this.picker);
    this.list = this.part("progress-list");
    progress.listen(() => this.render());
  }

  export() {
    const record = { kind: KIND, format: store.FORMAT, answers: Object.fromEntries(progress.answers()) };
    const href = URL.createObjectURL(new Blob([JSON.stringify(record, null, 1)], { type: "application/json" }));
    make("a", { href, download: "roll-draw-decide-progress.json" }).click();
  }

  async load(file) {
    if (!file) return;
    try {
      const [found, all] = [await answersIn(file), progress.answers()];
      const taken = found.filter(([id, answer]) => beats(answer, all.get(id)));
      progress.save(new Map([...all, ...taken]));
      const kept = found.length - taken.length;
      fill(this.status, `Imported ${counted(taken.length, "answer")}.`, kept > 0 && ` For ${kept} more, the one here was as good.`);
    } catch (error) {
      fill(this.status, make("p", { class: "yl-objection" }, `${file.name} ${error.message}. Nothing has changed.`));
    }
    this.picker.value = "";
  }

  ask(confirming) {
    this.confirming = confirming;
    this.render();
    find(this, confirming ? "keep" : "import").focus();
  }

  clear() {
    store.remove("progress");
    progress.announce();
    fill(this.status, "Your answers are cleared.");
    this.ask(false);
  }

  render() {
    const all = progress.answers();
    const question = [
      `Clear ${counted(all.size, "answer")}?`,
      button("keep", () => this.ask(false), {}, "No, keep them"),
      button("forget", () => this.clear(), { "data-once": true }, "Yes, clear"),
    ];
    const actions = [
      button("export", () => this.export(), { disabled: !all.size, "data-once": true }, "Export"),
      button("import", () => this.picker.click(), {}, "Import"),
      button("clear", () => this.ask(true), { disabled: !all.size, "data-once": true }, "Clear"),
    ];
    const warning = "This browser is not saving your answers, so they will go when you leave the page.";
    fill(this.actions, row(this.confirming ? question : actions), store.isUnsaved("progress") && make("p", { class: "yl-objection" }, warning));
    const line = ({ link, ids, title }) => {
      const left = ids.filter((id) => !progress.isDone(all, id));
      const done = ids.length - left.length;
      return [
        make("a", { href: link.pathname + (done && left.length ? `#${left[0]}` : "") }, title),
        make("div", {}, make("b", { style: `width:${(100 * done) / ids.length}%` })),
        make("span", {}, `${done} of ${ids.length}`),
      ];
    };
    fill(this.list, progress.chapters().map(line));
  }
}

document.addEventListener("DOMContentLoaded", () => Progress.define("yl-progress"));
