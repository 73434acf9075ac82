// Keyboard access that Quarto's page lacks.

(() => {
  const main = document.querySelector("main");
  const skip = Object.assign(document.createElement("a"), {
    className: "skip-link",
    href: `#${main.id}`,
    textContent: "Skip to the text",
  });
  document.body.prepend(skip);

  // Only a frame that scrolls needs a stop on the Tab key's round.
  const frames = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  document.fonts.ready.then(() => {
    for (const frame of main.querySelectorAll(".equation-frame, .inline-maths.long, table, pre, div.sourceCode")) {
      frames.observe(frame);
    }
  });

  for (const toggle of document.querySelectorAll("a.sidebar-item-toggle")) {
    toggle.tabIndex = 0;
    toggle.setAttribute("role", "button");
    toggle.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle.click();
    });
  }
})();
