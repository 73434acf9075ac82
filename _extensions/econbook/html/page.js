// What Quarto's page lacks: keyboard access, and hats that fit.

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

  // Pandoc writes \hat as it does \widehat, and a hat stretched over one letter looks like an arc.
  for (const accent of main.querySelectorAll("mover > mi + mo")) {
    if (accent.textContent !== "\u0302" || [...accent.previousSibling.textContent].length > 1) continue;
    accent.textContent = "\u02c6";
    accent.setAttribute("stretchy", "false");
  }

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
