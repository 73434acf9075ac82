{
  // Quarto's scripts stop at their first use of storage if the browser refuses it.
  try {
    localStorage.length;
  } catch {
    const kept = new Map();
    const value = {
      getItem: (name) => kept.get(name) ?? null,
      setItem: (name, text) => void kept.set(name, String(text)),
      removeItem: (name) => void kept.delete(name),
    };
    Object.defineProperty(window, "localStorage", { value });
  }
  // The dark sheets are fetched only if wanted. Written here, they load before the page is drawn.
  const choice = localStorage.getItem("quarto-color-scheme");
  if (choice ? choice === "alternate" : matchMedia("(prefers-color-scheme: dark)").matches) {
    for (const link of document.querySelectorAll("link.quarto-color-alternate[rel^=disabled]")) {
      link.remove();
      link.rel = "stylesheet";
      document.write(link.outerHTML);
    }
  }
}
