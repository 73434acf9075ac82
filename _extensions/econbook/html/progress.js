// Remembers a student's work, and shows how far each chapter has got.

const bookProgress = (() => {
  const { make } = Page;
  const { answers, folds, chapter, chapterAt } = bookMemory;
  const folder = document.currentScript.src;
  const questions = [...document.querySelectorAll("main [data-question]")];
  const idOf = (question) => question.dataset.question;
  const isDone = (record) => (record?.verdict === "right" && typeof record.answer === "string") || record?.done === true;
  // The questions that each chapter now has. Any other record is of one that has since changed.
  const lists = new Map([[chapter, questions.map(idOf)]]);
  const restorers = new Map();
  const line = make("span", { role: "status" });

  function showLine() {
    const records = answers.read();
    const parts = Object.entries({ check: "self-checks right", exercise: "exercises done" }).flatMap(([kind, words]) => {
      const all = questions.filter((question) => question.classList.contains(kind));
      return all.length ? `${all.filter((one) => isDone(records[idOf(one)])).length} of ${all.length} ${words}` : [];
    });
    const text = `This chapter: ${parts.join(", ")}.${answers.failed() ? " This browser is not saving them." : ""}`;
    if (line.textContent !== text) line.textContent = text;
  }

  // Another chapter's list is a script, which loads from a disk as well as from a server.
  function loadList(name) {
    lists.set(name, []);
    document.head.append(make("script", { src: new URL(`../econbook-questions/${name}.js`, folder), chapter: name }));
  }

  function showMenu() {
    const book = answers.book();
    for (const link of document.querySelectorAll("#quarto-sidebar a.sidebar-link[href]")) {
      const name = chapterAt(link);
      if (Object.hasOwn(book, name) && !lists.has(name)) loadList(name);
      const records = (lists.get(name) ?? []).map((id) => book[name]?.[id]);
      link.querySelector(".progress-count")?.remove();
      if (!records.some(Boolean)) continue;
      const [done, all] = [records.filter(isDone).length, records.length];
      const count = { className: "progress-count", role: "img", ariaLabel: `${done} of ${all} done` };
      link.append(make("span", count, `${done}/${all}`));
    }
  }

  function show() {
    showLine();
    showMenu();
  }

  function restore() {
    const records = answers.read();
    for (const [id, restorer] of restorers) restorer(records[id] ?? {});
    show();
  }

  // Calls `restorer` with the question's record, now and whenever it changes elsewhere.
  // Returns a function that saves a new record, or forgets the old one if given none.
  function track(question, restorer) {
    const id = idOf(question);
    restorers.set(id, restorer);
    restorer(answers.read()[id] ?? {});
    return (record) => {
      const { [id]: _old, ...others } = answers.read();
      answers.write(record ? { ...others, [id]: record } : others);
      show();
    };
  }

  function addTick(exercise) {
    const box = make("input", { type: "checkbox", autocomplete: "off" });
    const number = exercise.querySelector(".theorem-title")?.textContent ?? "Exercise";
    box.ariaLabel = `${number} done`;
    exercise.querySelector(".exercise-title").parentNode.append(make("label", { className: "progress-tick" }, box, "Done"));
    const save = track(exercise, ({ done }) => (box.checked = done === true));
    box.addEventListener("change", () => save(box.checked && { done: true }));
  }

  const solutions = questions.flatMap((question) =>
    [...question.querySelectorAll("details")].map((fold, place) => [`${idOf(question)} ${place}`, fold]),
  );

  // For as long as the tab lasts. This shuts nothing, so a fold that the preview opened stays open.
  function keepSolutionsOpen() {
    const open = folds.read();
    const save = () => folds.write(Object.fromEntries(solutions.flatMap(([id, fold]) => (fold.open ? [[id, {}]] : []))));
    for (const [id, fold] of solutions) {
      if (open[id]) fold.open = true;
      fold.addEventListener("toggle", save);
    }
    addEventListener("pagehide", save);
  }

  function addLine() {
    const button = (words, forget, agreed = () => true) => {
      const onclick = () => {
        if (!agreed()) return;
        [answers, folds].forEach(forget);
        for (const [, fold] of solutions) fold.open = false;
        restore();
      };
      return make("button", { type: "button", onclick }, words);
    };
    const sure = () => confirm("Clear your answers and ticks in every chapter?");
    const buttons = [button("Clear this chapter", (one) => one.write({})), button("Clear the whole book", (one) => one.clear(), sure)];
    document.querySelector("main").append(make("div", { className: "progress-line" }, line, ...buttons));
  }

  if (questions.length) {
    const records = Object.entries(answers.read());
    const current = records.filter(([id]) => lists.get(chapter).includes(id));
    if (current.length < records.length) answers.write(Object.fromEntries(current));
    questions.filter((question) => question.classList.contains("exercise")).forEach(addTick);
    keepSolutionsOpen();
    addLine();
  }
  show();
  addEventListener("storage", restore);
  addEventListener("pageshow", (event) => event.persisted && restore());

  return {
    track,
    list(ids) {
      lists.set(document.currentScript.chapter, ids);
      showMenu();
    },
  };
})();
