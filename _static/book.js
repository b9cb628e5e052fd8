// Whatever scrolls sideways must be reachable by keyboard, and nothing else should be a tab stop.
(() => {
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const box = target.closest("div.math, pre");
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });
  window.addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    document.querySelectorAll("article :is(div.math, pre)").forEach((box) => sizes.observe(box));
  });
})();
