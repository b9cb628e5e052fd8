// Builds elements. Text is always added as text, so nothing that a reader gives becomes markup.
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// An attribute named on… is a listener. One that is false or missing is left out.
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if ((value ?? false) !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const make = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);
const draw = (tag, attributes, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replaces what a container holds. The focus goes back to the control with the same data-id.
function fill(container, ...children) {
  const focused = container.contains(document.activeElement) && document.activeElement.dataset.id;
  container.replaceChildren(...present(children));
  if (focused) find(container, focused)?.focus({ preventScroll: true });
}

const find = (container, id) => container.querySelector(`[data-id="${CSS.escape(id)}"]`);

const button = (id, onclick, attributes, ...children) =>
  make("button", { type: "button", "data-id": id, onclick, ...attributes }, children);

// One of several buttons, of which those that are on say so.
const toggle = (id, on, onclick, attributes, ...children) =>
  button(id, onclick, { "aria-pressed": String(on), ...attributes }, children);

function menu(id, label, choices, chosen, choose) {
  const options = choices.map(([value, text]) => make("option", { value, selected: value === chosen }, text));
  const known = choices.some(([value]) => value === chosen);
  const select = make(
    "select",
    { "data-id": id, autocomplete: "off", onchange: () => choose(select.value) },
    !known && make("option", { selected: true, disabled: true }, "Choose"),
    options,
  );
  return make("label", {}, make("span", {}, label), select);
}

const row = (...children) => make("div", { class: "yl-row" }, children);
const face = (number, dark) => make("i", { class: `p${number}${dark ? " dark" : ""}` });
const picture = (kind, label, drawn) => make("span", { class: kind, role: "img", "aria-label": label }, drawn);
const dice = (faces, dark) => picture("yl-dice", faces.join(", "), faces.map((number) => face(number, dark)));

function tiles(list, isDark = () => false) {
  const drawn = list.map((tile) => make("span", {}, tile.map((half) => face(half, isDark(tile)))));
  return list.length ? picture("yl-tiles", list.map((tile) => tile.join("-")).join(", "), drawn) : "none";
}

// Dice to hold by tapping. `held` lists places in the row, and `choose` is given the new list.
function diceToHold(faces, held, choose, disabled = false) {
  const buttons = faces.map((number, place) => {
    const on = held.includes(place);
    const flip = () => choose(on ? held.filter((other) => other !== place) : [...held, place]);
    const label = number ? `Hold die ${place + 1}, showing ${number}` : `Die ${place + 1}, not yet rolled`;
    return toggle(`die-${place}`, on, flip, { disabled, "aria-label": label }, dice([number], on));
  });
  return make("div", { class: "yl-hand", role: "group", "aria-label": "Dice" }, buttons);
}

// Shows that the dice have just been thrown, even if they land as they were.
function tumble(container, held = []) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  container.querySelectorAll(".yl-dice i").forEach((die, place) => {
    const turned = { rotate: `${place % 2 ? 120 : -120}deg`, scale: 0.5, offset: 0 };
    if (!held.includes(place)) die.animate([turned], { duration: 250, easing: "ease-out" });
  });
}

const counted = (n, word) => `${n.toLocaleString("en")} ${word}${n === 1 ? "" : "s"}`;
const listed = (words, type = "conjunction") => new Intl.ListFormat("en-GB", { type }).format(words.map(String));

export { make, draw, fill, find, button, toggle, menu, row, dice, tiles, diceToHold, tumble, counted, listed };
