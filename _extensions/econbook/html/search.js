// Searches the book. A term's definition comes first, under any of its names, and then passages.

(() => {
  const { make, load, beside, dialog } = Page;
  const settings = document.querySelector("meta[name='econbook:search']");
  if (!settings) return;
  const root = new URL(settings.dataset.root || ".", location.href);
  const pages = JSON.parse(settings.content).map((address) => new URL(address, root));
  const MOST_TERMS = 4, MOST_HITS = 20, SNIPPET = 170;

  const words = (text) =>
    text.normalize("NFKD").replace(/[\u0300-\u036f'’^]/g, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const singular = (word) => word.replace(/(?<=..)s$/, "");
  const isTelling = (word) => !["a", "of", "the", "in", "and"].includes(word);
  const key = (text) => singular(words(text).join(""));

  const [terms, passages, waiting] = [[], [], new Set(pages)];
  let engine, loading = false;

  function add(page, { title, passages: own }) {
    for (const passage of own) {
      const place = { page, title, heading: passage.heading };
      terms.push(...passage.terms.map((term) => ({ ...place, ...term, defines: term.names[0] })));
      const names = passage.terms.flatMap((term) => term.names).join(" ");
      passages.push({ ...passage, ...place, id: passages.length, names, lead: passage.heading || title });
      engine.add(passages.at(-1));
    }
  }

  // Each page has its own part of the index. One that fails is tried again at the next opening.
  async function loadIndex() {
    if (loading || !waiting.size) return;
    loading = true;
    const parts = [...waiting].map((page) => [page, load(beside(page, "search.js")).catch(() => undefined)]);
    await load(new URL("site_libs/econbook/minisearch.js", root)).catch(() => undefined);
    engine ??= window.MiniSearch && new MiniSearch({
      fields: ["names", "lead", "text", "code"],
      tokenize: words,
      processTerm: singular,
      searchOptions: { boost: { names: 5, lead: 4, code: 0.2 }, combineWith: "AND" },
    });
    await Promise.all(parts.map(async ([page, part]) => {
      if (!(await part) || !engine) return;
      add(page, await part);
      waiting.delete(page);
      show();
    }));
    loading = false;
    show();
  }

  // The whole name, then its first words, then its first letters, and then later words of it.
  function closeness(name, query) {
    const [parts, wanted] = [words(name), key(query)];
    if (key(name) === wanted) return 4;
    if (wanted.length < 3) return 0;
    if (parts.some((_, end) => singular(parts.slice(0, end).join("")) === wanted)) return 3;
    const start = parts.findIndex((_, from) => parts.slice(from).join("").startsWith(wanted));
    return start === 0 ? 2 : start > 0 ? 1 : 0;
  }

  function find(query) {
    const defined = terms
      .map((term) => ({ ...term, score: Math.max(...term.names.map((name) => closeness(name, query))) }))
      .filter(({ score }) => score)
      .sort((a, b) => b.score - a.score || a.defines.length - b.defines.length || pages.indexOf(a.page) - pages.indexOf(b.page))
      .slice(0, MOST_TERMS);
    const prefix = (word, place, all) => place === all.length - 1 && word.length > 2;
    const phrase = ` ${words(query).join(" ")}`;
    // Words that stand together, as they were typed, count for more.
    const boostDocument = (id) =>
      (passages[id].plain ??= ` ${words(`${passages[id].lead} ${passages[id].text}`).join(" ")}`).includes(phrase) ? 8 : 1;
    const found = engine.search(query, { prefix, boostDocument });
    const others = found.map(({ id, terms: matched }) => ({ ...passages[id], matched }))
      .filter((hit) => !defined.some((term) => term.page === hit.page && term.heading === hit.heading));
    return [...defined, ...others].slice(0, MOST_HITS);
  }

  // The query with the book's nearest word for each that the book lacks.
  function respelt(query) {
    const nearest = (word) => engine.autoSuggest(word, { fuzzy: 0.25, prefix: false })[0]?.terms[0] ?? word;
    return words(query).map((word) => (engine.search(word).length ? word : nearest(word))).join(" ");
  }

  // A few lines from the sentence of the first match, with the matching words marked.
  function snippet({ text, code, defines, matched = words(defines).filter(isTelling).map(singular) }, query) {
    const matches = (piece) => words(piece).some((word) => matched.includes(singular(word)));
    const split = (passage) => passage.split(/([\p{L}\p{N}\p{M}'’]+)/u);
    const source = !defines && !matches(text) && matches(code) ? code : text;
    const sentences = source.split(/(?<=[.?!]) (?=[A-Z])/);
    const whole = sentences.findIndex((sentence) => ` ${words(sentence).join(" ")}`.includes(` ${words(query).join(" ")}`));
    const start = defines ? 0 : Math.max(0, whole < 0 ? sentences.findIndex(matches) : whole);
    const pieces = split(sentences.slice(start).join(" "));
    const first = Math.max(0, pieces.findIndex(matches));
    const shown = first > 40 ? ["…"] : [];
    let length = 0;
    for (const piece of pieces.slice(first > 40 ? first - 20 : 0)) {
      if (length > SNIPPET && /\s/.test(piece)) return [...shown, " …"];
      shown.push(matches(piece) ? make("mark", {}, piece) : piece);
      length += piece.length;
    }
    return shown;
  }

  function item(hit, query) {
    const href = new URL(hit.anchor && `#${hit.anchor}`, hit.page);
    const kind = hit.defines ? [make("span", { className: "box-label" }, "Definition"), " "] : [];
    return make("li", {}, make("a", { href },
      make("b", {}, ...kind, hit.heading || hit.title),
      make("small", {}, hit.heading ? hit.title : ""),
      make("span", { className: "snippet" }, ...snippet(hit, query))));
  }

  const input = make("input", { type: "search", ariaLabel: "Search the book", placeholder: "Search the book", spellcheck: false });
  const [status, list] = [make("p", { role: "status" }), make("ol", {})];
  const sheet = dialog("search", "Search", input, status, list);

  function show() {
    let query = input.value;
    let hits = engine && key(query) ? find(query) : [];
    if (engine && key(query) && !hits.length) hits = find((query = respelt(query)));
    const focused = document.activeElement.href;
    list.replaceChildren(...hits.map((hit) => item(hit, query)));
    [...list.querySelectorAll("a")].find(({ href }) => href === focused)?.focus();
    const count = hits.length === 1 ? "1 result." : `${hits.length === MOST_HITS ? "The first " : ""}${hits.length || "No"} results.`;
    status.textContent =
      loading ? "Loading the search index…"
      : waiting.size === pages.length ? "Search could not load. Check your connection, and open it again."
      : waiting.size ? `Search could not load ${waiting.size} of the ${pages.length} pages, so it may miss something.`
      : key(query) ? count : "";
  }

  function open() {
    sheet.showModal();
    input.select();
    loadIndex();
    show();
  }

  input.addEventListener("input", show);
  sheet.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") sheet.close();
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, textarea, dialog")) return;
    event.preventDefault();
    open();
  });

  const button = (className, ...label) =>
    make("button", { type: "button", className, ariaLabel: "Search", onclick: open }, make("i", { className: "bi bi-search" }), ...label);
  document.querySelector(".sidebar-menu-container")?.before(make("div", {}, button("search-button", "Search")));
  document.querySelector(".quarto-secondary-nav > div")?.append(button("btn"));
})();
