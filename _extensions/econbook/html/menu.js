// The menu and the top bar: a table of contents on a phone, and all of it by keyboard.

(() => {
  const { make, dialog, main } = Page;
  document.body.prepend(make("a", { className: "skip-link", href: `#${main.id}` }, "Skip to the text"));

  for (const toggle of document.querySelectorAll("a.sidebar-item-toggle")) {
    toggle.tabIndex = 0;
    toggle.setAttribute("role", "button");
    toggle.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle.click();
    });
  }

  const [menu, opener] = ["#quarto-sidebar", ".quarto-btn-toggle"].map((one) => document.querySelector(one));
  if (!menu || !opener) return;

  const contents = main.querySelector(".contents");
  if (contents) {
    const title = contents.querySelector("summary").textContent;
    const sheet = dialog("contents", title, make("b", {}, title), contents.querySelector("ul").cloneNode(true));
    opener.parentNode.append(
      make("button", { type: "button", className: "btn contents-button", onclick: () => sheet.showModal() }, "Contents"));
  }

  const isOver = () => menu.classList.contains("show") && opener.offsetParent !== null;
  menu.addEventListener("shown.bs.collapse", ({ target }) => {
    if (target !== menu) return;
    menu.scrollTop = 0;
    menu.querySelector("a").focus({ preventScroll: true });
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOver() || document.querySelector("dialog[open]")) return;
    opener.click();
    opener.focus();
  });
  // The menu covers the text, so it shuts when the focus moves on to there.
  main.addEventListener("focusin", () => isOver() && opener.click());
})();
