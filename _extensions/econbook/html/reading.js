// Frames that scroll sideways, figures to enlarge, and formulas that copy as text.

(() => {
  const { make, dialog, main } = Page;

  // A frame shows on which sides there is more, and only then is it a stop for the Tab key.
  function mark(frame) {
    const hidden = frame.scrollWidth - frame.clientWidth;
    const scrolls = hidden > 1 && getComputedStyle(frame).overflowX !== "visible";
    frame.classList.toggle("more-left", scrolls && frame.scrollLeft > 1);
    frame.classList.toggle("more-right", scrolls && frame.scrollLeft < hidden - 1);
    if (hidden > 0) frame.tabIndex = 0;
    else frame.removeAttribute("tabindex");
  }
  const frames = new Set();
  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => mark(target)));
  Page.watchFrames = (root) => {
    for (const frame of root.querySelectorAll(".equation-frame, table, pre, div.sourceCode, .cell-output-display")) {
      frames.add(frame);
      sizes.observe(frame);
    }
  };
  Page.watchFrames(main);
  // A font that arrives late widens what is in a frame, but not the frame.
  document.fonts.addEventListener("loadingdone", () => frames.forEach(mark));
  addEventListener("load", () => document.fonts.ready.then(() => frames.forEach(mark)));
  document.addEventListener("scroll", ({ target }) => frames.has(target) && mark(target), true);

  let large, sheet;
  function enlarge(image) {
    large ??= make("div", { tabIndex: 0, role: "group", ariaLabel: "Figure" });
    sheet ??= dialog("enlarged", "Enlarged figure", make("span", {}, "Scroll to see all of it."), large);
    large.className = image.closest(".cell-output-display") ? "cell-output-display" : "";
    large.replaceChildren(make("img", { src: image.src, alt: image.alt }));
    sheet.showModal();
  }
  for (const image of main.querySelectorAll(":is(figure, .cell-output-display) img:not(a img, .explorable img)")) {
    const button = make("button", { type: "button", className: "enlarge", onclick: () => enlarge(image) }, "Enlarge");
    image.after(button);
    image.addEventListener("click", () => button.offsetParent && button.click());
  }

  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (selection.isCollapsed || event.target.closest?.("input, textarea")) return;
    const range = selection.getRangeAt(0).cloneRange();
    const formula = (node) => (node.closest ? node : node.parentElement).closest("[data-text]");
    const [first, last] = [range.startContainer, range.endContainer].map(formula);
    if (first) range.setStartBefore(first);
    if (last) range.setEndAfter(last);
    const copy = make("div", { style: "position: fixed; left: -200vw; width: 100vw" }, range.cloneContents());
    const formulas = copy.querySelectorAll("[data-text]");
    if (!formulas.length) return;
    for (const one of formulas) one.replaceWith(make("span", { style: "white-space: pre-line" }, one.dataset.text));
    // Laid out in the page, the copy has its line breaks, and nothing that is hidden.
    for (const control of copy.querySelectorAll("button, input, script")) control.remove();
    const within = range.commonAncestorContainer;
    (within.closest?.(".box") ?? main).append(copy);
    event.clipboardData.setData("text/plain", copy.innerText.replace(/\n{3,}/g, "\n\n").trim());
    copy.remove();
    event.preventDefault();
  });
})();
