// Keeps the passage that a link leads to in view, while typesetting changes the height of all above it.
function hold() {
  const layout = new ResizeObserver(() => document.querySelector(":target")?.scrollIntoView({ behavior: "instant" }));
  const release = () => layout.disconnect();
  layout.observe(document.documentElement);
  for (const action of ["wheel", "touchmove", "pointerdown", "keydown", "hashchange"]) {
    window.addEventListener(action, release, { capture: true, passive: true, once: true });
  }
  window.addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    setTimeout(release, 1000); // book.js then fits what is too wide
  });
}

// After Back or a reload, the browser restores the reader's own place.
if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") hold();
