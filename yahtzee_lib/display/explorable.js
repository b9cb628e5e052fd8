// Shows the frame that Python computed for the controls' setting. No probability is worked out here.
const loaded = new WeakMap();

function update(event) {
  const root = event.target.closest?.(".explorable");
  if (!root) return;
  if (!loaded.has(root)) loaded.set(root, JSON.parse(root.querySelector("script").textContent));
  const { names, frames, order } = loaded.get(root);
  let setting = 0;
  root.querySelectorAll(".yl-controls :is(input, select)").forEach((control, i) => {
    const place = Number(control.value);
    setting = setting * names[i].length + place;
    if (control.type === "range") {
      control.setAttribute("aria-valuetext", names[i][place]);
      control.nextElementSibling.textContent = names[i][place];
    }
  });
  root.querySelector(".yl-output").innerHTML = frames[order[setting]];
}

document.addEventListener("input", update, true);
document.addEventListener("change", update, true);
