// Gives each figure a button that saves it as a PNG, for slides.
import { make, draw } from "../yahtzee_lib/display/tools/dom.js";

// figures.css has the same selector, and keeps room for the button.
const FIGURES = `.output.text_html:not(:has(.yl-tool:not(yl-experiment))):has(
  figure, .explorable, yl-experiment, .yl-diagram, .yl-dice, .yl-tiles, .yl-bars, .yl-table)`;
const SLIDE = { width: 1920, height: 1080 };
const LEAST_SCALE = 3;
const MARGIN = 12;
// A copy is laid out in a column, on a sheet with room for whatever overflows that.
const SHEET = { x: 0, y: 0, width: 1400, height: 2000 };
const PAPER = `
  * { box-sizing: border-box; }
  .paper > .yl { width: 640px; padding-top: 40px; margin-left: 200px; font-size: 16px; color: #1b1f24; -webkit-text-size-adjust: none; }
  figcaption, caption { text-wrap: balance; }
  .yl-table, .yl-wide { overflow: visible !important; font-size: inherit !important; } /* book.js shrinks a table to fit a phone */
  .paper .yl .yl-stack { text-align: center; }
  .paper .yl .yl-row:not(table *) { justify-content: center; }
  .paper .yl .yl-values { margin-inline: auto; }
  .paper .yl .yl-charts { grid-template-columns: 1fr; gap: 1em; }
  .paper .yl :is(.yl-dice, .yl-tiles) i { box-shadow: none !important; }
  .paper .yl :is(.yl-dice, .yl-tiles) i::after {
    inset: 0; width: auto; margin: 0; border: 1px solid #777; border-radius: inherit; background-origin: border-box;
  }`;

const textOf = (element) => element?.textContent.trim() ?? "";

const settingsOf = (figure) =>
  [...figure.querySelectorAll(".yl-controls label")].map(
    (label) => `${textOf(label.firstChild)}: ${textOf(label.querySelector("option:checked, b"))}`,
  );

function titleOf(figure) {
  const caption = figure.querySelector("yl-experiment")?.about.caption ?? textOf(figure.querySelector("figcaption, caption"));
  return caption || figure.closest("section:has(> :is(h1, h2, h3))").querySelector("h1, h2, h3").textContent.replace(/^[\d. ]+|#$/g, "");
}

// Such as ch06-fig02-lucky-chase.png. An explorable's settings tell its views apart.
function nameOf(figure, number) {
  const words = (text) => text.toLowerCase().replace(/['’]|(?<=\d),(?=\d)/g, "").match(/[\p{L}\d]+/gu) ?? [];
  const padded = (count) => String(count).padStart(2, "0");
  const chapter = parseInt(textOf(document.querySelector("article h1 .section-number"))) || 0;
  const title = words(titleOf(figure).split(/[.:?] /)[0]).filter((word) => !["a", "an", "the"].includes(word)).slice(0, 7);
  const settings = words(settingsOf(figure).join(" ")).slice(0, 12);
  return `${[`ch${padded(chapter)}`, `fig${padded(number)}`, ...title, ...settings].join("-")}.png`;
}

// What the figure shows now, with words in place of its controls.
function copyOf(figure) {
  const copies = (selector) => [...figure.querySelectorAll(selector)].map((part) => part.cloneNode(true));
  const captioned = (parts, caption) => make("figure", {}, parts, make("figcaption", {}, caption));
  if (figure.querySelector(".explorable")) return captioned(copies(".yl-output"), settingsOf(figure).join("\u2003"));
  if (!figure.querySelector("yl-experiment")) return copies(":scope > :not(.save-figure)");
  const summary = textOf(figure.querySelector(".yl-status p:last-child"));
  return make("div", { class: "yl-tool" }, captioned(copies(".yl-charts"), summary));
}

// WebKit misplaces shadows on a canvas, so a face's pips become gradients, and PAPER gives it a border.
function withoutShadows({ selectorText, style, cssText }) {
  if (!/\.p\d+::after$/.test(selectorText)) return cssText;
  const ink = "currentColor calc(var(--pip) / 2 - 0.15px), transparent calc(var(--pip) / 2 + 0.15px)";
  const pips = style.boxShadow.split(",").map((shadow) => {
    const [x, y] = shadow.match(/[\d.]+(?=em)/g);
    return `radial-gradient(circle at ${x - 1}em ${y - 1}em, ${ink})`;
  });
  return `${selectorText} { background-image: ${pips.join()}; }`;
}

// The library's style sheets suit any page, and without the theme's they know nothing of dark mode.
function styles() {
  const sheets = [...document.styleSheets].filter(({ href }) => href?.includes("/_static/yl/"));
  return sheets.flatMap((sheet) => [...sheet.cssRules].map(withoutShadows)).join("\n") + PAPER;
}

// One box of the sheet, on a canvas.
async function paint(copy, { x, y, width, height }, scale) {
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  const view = `width:${SHEET.width}px;transform-origin:0 0;transform:scale(${scale}) translate(${-x}px,${-y}px)`;
  const column = make("div", { class: "yl", style: `font-family:${getComputedStyle(document.body).fontFamily}` }, copy);
  const svg = draw("svg", size, draw("style", {}, styles()), draw("foreignObject", size, make("div", { class: "paper", style: view }, column)));
  // A blob's address would taint the canvas.
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}` });
  await image.decode();
  const context = make("canvas", size).getContext("2d", { willReadFrequently: true });
  context.fillStyle = "#fff";
  context.fillRect(0, 0, size.width, size.height);
  context.drawImage(image, 0, 0);
  return context.canvas;
}

// The box around all that is drawn, with a margin.
function inkOn(canvas) {
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      if (data[i] + data[i + 1] + data[i + 2] > 750) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    }
  }
  if (!right || !left || right === width || bottom === height) throw new Error("The figure is blank, or runs off the sheet.");
  return { x: left - MARGIN, y: top - MARGIN, width: right - left + 2 * MARGIN, height: bottom - top + 2 * MARGIN };
}

async function save(figure, number) {
  const [copy, download] = [copyOf(figure), nameOf(figure, number)];
  const box = inkOn(await paint(copy, SHEET, 1));
  const filling = Math.min(SLIDE.width / box.width, SLIDE.height / box.height);
  const canvas = await paint(copy, box, Math.max(LEAST_SCALE, Math.ceil(filling)));
  const href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  make("a", { href, download }).click();
}

function addButton(figure, place) {
  const label = make("span", { "aria-live": "polite" }, "Download");
  const onclick = () =>
    save(figure, place + 1).then(
      () => (label.textContent = "Download"),
      (error) => {
        label.textContent = "Download failed";
        reportError(error);
      },
    );
  const icon = draw("svg", { viewBox: "0 0 12 12", "aria-hidden": "true" }, draw("path", { d: "M6 1v7M3 5l3 3 3-3M1.5 11h9" }));
  const name = `Download figure ${place + 1} as a PNG: ${titleOf(figure)}`;
  figure.append(make("button", { type: "button", class: "save-figure", title: "Save as a PNG, for slides", "aria-label": name, onclick }, icon, label));
}

// A page that was opened as a file may not read its style sheets.
if (location.protocol !== "file:") window.addEventListener("DOMContentLoaded", () => document.querySelectorAll(FIGURES).forEach(addButton));
