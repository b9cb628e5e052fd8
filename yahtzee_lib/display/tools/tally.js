// The results of an experiment so far, and the two charts that show them settling.
import { make, draw } from "./dom.js";

const FEW_BARS = 8; // which leave room for their counts, on a phone
const percent = (share) => `${(100 * share).toFixed(3)}%`;

class Tally {
  played = 0;
  counted = 0;
  total = 0; // of the results, or the games in which the event happened
  #path = []; // [games counted, running figure], ever more thinly

  constructor(about) {
    this.about = about;
    this.counts = about.bars.map(() => 0);
  }

  add(result) {
    const { names, low, width, hits } = this.about;
    this.played += 1;
    if (result === null) return;
    const bar = names ? names.indexOf(result) : Math.floor((result - low) / width);
    this.counts[Math.max(0, Math.min(bar, this.counts.length - 1))] += 1;
    this.counted += 1;
    this.total += hits ? hits.includes(result) : result;
    if (this.counted > 1.01 * (this.#path.at(-1)?.[0] ?? 0)) this.#path.push([this.counted, this.figure]);
  }

  // The mean so far, or the share of games in which the event happened.
  get figure() {
    return this.total / this.counted;
  }

  written(figure) {
    return this.about.event ? `${(100 * figure).toFixed(this.about.exact < 0.01 ? 2 : 1)}%` : figure.toFixed(2);
  }

  #names() {
    const { names, low, width, bars, under, over } = this.about;
    const every = [1, 2, 5, 10].find((step) => bars.length <= 9 * step);
    const last = bars.length - 1;
    return names ?? bars.map((_, bar) => {
      const start = low + bar * width;
      if (bar === last && over) return `${start}+`;
      if (bar === 0 && under) return `≤${start + width - 1}`;
      const crowded = (over && last - bar < every * 0.8) || (under && bar < every * 0.8);
      return (start / width) % every || crowded ? "" : String(start);
    });
  }

  histogram(withExact) {
    const { bars, label, names, width } = this.about;
    const shares = this.counts.map((count) => count / (this.counted || 1));
    const top = Math.max(...shares, 1.25 * Math.max(...bars));
    const columns = shares.map((share, bar) =>
      make("div", {}, make("b", { style: `height:${percent(share / top)}` }), withExact && make("i", { style: `bottom:${percent(bars[bar] / top)}` })),
    );
    const counts = this.counts.map((count) => make("span", {}, this.counted ? count.toLocaleString("en") : "\u00a0"));
    const described = `A histogram of the ${label} in ${this.counted} games${withExact ? ", with the exact chances marked" : ""}`;
    return make(
      "div",
      { role: "img", "aria-label": described },
      bars.length <= FEW_BARS && make("div", { class: "yl-ticks yl-counts" }, counts),
      make("div", { class: "yl-histogram" }, columns),
      make("div", { class: names ? "yl-ticks yl-words" : "yl-ticks" }, this.#names().map((name) => make("span", {}, name))),
      make("p", { class: "yl-small" }, label, width > 1 && ` (${width} to a bar)`, withExact && ", with the exact chances in orange"),
    );
  }

  // Each tenfold increase in the games takes the same width, or the early swings would not show.
  settling() {
    const { exact, event } = this.about;
    const path = [...this.#path, [this.counted, this.figure]];
    const reach = 1.1 * Math.max(...path.slice(Math.min(3, path.length - 1)).map(([, figure]) => Math.abs(figure - exact))) || 1;
    const [bottom, top] = [Math.max(exact - reach, 0), Math.min(exact + reach, event ? 1 : Infinity)];
    const across = (games) => Math.log(games) / Math.log(Math.max(this.counted, 10));
    const down = (figure) => (top - figure) / (top - bottom);
    const tens = Array.from({ length: Math.floor(Math.log10(this.counted)) + 1 }, (_, power) => 10 ** power);
    const mark = (side, place, text) => make("span", { style: `${side}:${percent(place)}` }, text);
    const levels = [top, bottom].filter((level) => Math.abs(down(level) - down(exact)) > 0.15);
    return make(
      "div",
      { role: "img", "aria-label": `The running ${event ? "share" : "mean"}, closing in on ${this.written(exact)}` },
      make(
        "div",
        { class: "yl-settling" },
        make("div", {}, [exact, ...levels].map((level) => mark("top", down(level), this.written(level)))),
        draw(
          "svg",
          { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
          draw("path", { d: `M0 ${down(exact)}H1` }),
          draw("polyline", { points: path.map(([games, figure]) => [across(games), down(figure)]).join(" ") }),
        ),
        make("div", {}, tens.map((games) => mark("left", across(games), games.toLocaleString("en")))),
      ),
      make("p", { class: "yl-small" }, `the ${event ? "share" : "mean"} so far, by the number of games`),
    );
  }
}

export { Tally };
