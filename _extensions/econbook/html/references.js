// Shows an equation, figure or table over a reference to it, from this chapter or another.

(() => {
  const { make, load, beside, main } = Page;
  const GAP = 8; // pixels
  const card = make("div", { id: "reference-card", hidden: true, role: "tooltip" });
  document.body.append(card);
  let current, timer, touched;

  const referenceAt = (element) => {
    const link = element.closest?.("main a[href]");
    return link && link.origin === location.origin && /^#(eq|fig|tbl)-/.test(link.hash) ? link : null;
  };

  function hide() {
    clearTimeout(timer);
    current?.removeAttribute("aria-describedby");
    [current, card.hidden] = [null, true];
  }

  // Resolves to whether there is anything to show.
  async function show(link) {
    hide();
    current = link;
    const url = new URL(link.href);
    const targets = await load(beside(url, "targets.js")).catch(() => undefined);
    const markup = targets?.[decodeURIComponent(url.hash.slice(1))];
    if (!markup || current !== link) return Boolean(markup);
    const { content } = make("template", { innerHTML: markup });
    for (const name of ["src", "href"]) {
      for (const one of content.querySelectorAll(`[${name}]`)) one.setAttribute(name, new URL(one.getAttribute(name), url));
    }
    card.replaceChildren(content, make("a", { className: "go", href: url, tabIndex: -1 }, `Go to ${link.textContent}`));
    card.hidden = false;
    link.setAttribute("aria-describedby", card.id);
    Page.watchFrames(card);
    place();
    return true;
  }

  // Below the reference if it fits there, and otherwise on the side with more room.
  function place() {
    if (card.hidden) return;
    const { top, bottom, left } = current.getBoundingClientRect();
    const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
    card.style.maxHeight = "none";
    const under = card.offsetHeight <= below || below >= above;
    card.style.maxHeight = `${under ? below : above}px`;
    const furthest = document.documentElement.clientWidth - card.offsetWidth - GAP;
    card.style.left = `${scrollX + Math.max(GAP, Math.min(left - GAP, furthest))}px`;
    card.style.top = `${scrollY + (under ? bottom + GAP : top - GAP - card.offsetHeight)}px`;
  }
  card.addEventListener("load", place, true);
  document.fonts.addEventListener("loadingdone", place);

  function soon(act, delay) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "mouse") return;
    const link = referenceAt(target);
    if (card.contains(target) || (link && link === current)) clearTimeout(timer);
    else if (link) soon(() => show(link), 150);
    else if (document.activeElement !== current) soon(hide, 250);
  });
  main.addEventListener("focusin", ({ target }) => referenceAt(target)?.matches(":focus-visible") && show(target));
  main.addEventListener("focusout", ({ target }) => target === current && !touched && !card.matches(":hover") && hide());
  document.addEventListener("keydown", ({ key }) => {
    touched = false;
    if (key === "Escape") hide();
  });

  // A first tap shows the card, and a second follows the link.
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    touched = pointerType !== "mouse";
    if (!card.contains(target) && referenceAt(target) !== current) hide();
  });
  document.addEventListener("click", async (event) => {
    const link = referenceAt(event.target);
    if (link && touched && (link !== current || card.hidden)) {
      event.preventDefault();
      if (!(await show(link))) location.assign(link.href);
    } else if (event.target.closest("a")) hide();
  });
})();
