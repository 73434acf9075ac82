// Added to each page of the preview: shows errors over the page, and reloads it in the same place.

(() => {
  const shown = JSON.parse(document.currentScript.dataset.state);
  const PLACE = `econbook-place ${location.pathname}`;
  const SHEET = `
    position: fixed; inset: auto 1rem 1rem; z-index: 100000; max-height: 50vh; overflow: auto; margin: 0;
    padding: 1rem; background: #fff; color: #222; border: 3px solid; border-radius: 6px;
    box-shadow: 0 0 2rem #0008; font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap;`;

  function sheet(id, role, colour) {
    const element = Object.assign(document.createElement("div"), { id, role, hidden: true, tabIndex: 0 });
    element.style.cssText = `${SHEET} border-color: ${colour};`;
    document.body.append(element);
    return (text) => Object.assign(element, { textContent: text ?? "", hidden: !text });
  }
  const showError = sheet("econbook-error", "alert", "#c8102e");
  const showNotice = sheet("econbook-notice", "status", "#2774ae");

  function show({ error, notices }) {
    const stale = shown.digest ? "This page does not build. Behind this is its last good version.\n\n" : "";
    showError(error && stale + error);
    showNotice(notices.length ? `References marked ? await another chapter:\n\n${notices.join("\n")}` : "");
  }

  // A fold is known by the nearest label around it, so that it is found again after text is added.
  function folds() {
    const seen = {};
    return [...document.querySelectorAll("details")].map((fold) => {
      const name = `${fold.closest("[id]")?.id} ${fold.className}`;
      return [`${name} ${(seen[name] = (seen[name] ?? 0) + 1)}`, fold];
    });
  }

  function reloadInPlace() {
    const open = folds().filter(([, fold]) => fold.open).map(([name]) => name);
    if (shown.digest) sessionStorage.setItem(PLACE, JSON.stringify({ open, top: scrollY }));
    location.reload();
  }

  const place = shown.digest && JSON.parse(sessionStorage.getItem(PLACE));
  if (place) {
    sessionStorage.removeItem(PLACE);
    for (const [name, fold] of folds()) fold.open = place.open.includes(name);
    const restore = () => scrollTo({ top: place.top, behavior: "instant" });
    restore();
    // Figures and fonts change the page's height as they arrive.
    addEventListener("load", () => document.fonts.ready.then(restore));
  }

  async function follow() {
    let version = "";
    for (;;) {
      try {
        const next = await (await fetch(`/.version?${version}`)).text();
        if (next === version) continue;
        const state = await (await fetch(`/.state?${location.pathname}`)).json();
        if (!state.error && state.digest !== shown.digest) return reloadInPlace();
        if (version || state.digest) show(state);
        version = next;
      } catch {
        await new Promise((done) => setTimeout(done, 1000)); // the preview may be starting again
      }
    }
  }
  show(shown);
  follow();
})();
