// Makes the elements of an explorable.

(() => {
  const maker = (namespace) => (tag, attributes = {}, ...children) => {
    const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };
  const [html, svg] = ["1999/xhtml", "2000/svg"].map(maker);

  // Text in which {N}, {β_2} or {σ^2} is a symbol.
  function words(text) {
    const token = (letters) => (/\d/.test(letters) ? letters : html("i", {}, letters));
    return text.split(/[{}]/).map((part, index) => {
      if (index % 2 === 0) return part;
      const [base, script] = part.split(/[_^]/).map(token);
      const symbol = html("span", { class: "symbol" }, base);
      if (script) symbol.append(html(part.includes("_") ? "sub" : "sup", {}, script));
      return symbol;
    });
  }

  Object.assign(Explorable, { html, svg, words });
})();
