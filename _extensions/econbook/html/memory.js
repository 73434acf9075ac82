// What the browser keeps for each chapter of this book: a record for each question, by its identity.

const bookMemory = (() => {
  const root = new URL("../../../", document.currentScript.src).pathname;
  const isMap = (value) => value?.constructor === Object;
  const maps = (value, tidy) =>
    Object.fromEntries(
      Object.entries(isMap(value) ? value : {})
        .filter(([, inner]) => isMap(inner))
        .map(([name, inner]) => [name, tidy(inner)]),
    );

  // The same name whether or not the host hides ".html".
  function chapterAt({ pathname }) {
    const path = pathname.slice(root.length).replace(/\.html$/, "");
    return path.replace(/(^|\/)$/, "$1index");
  }
  const chapter = chapterAt(location);

  // Reads afresh each time, for another tab may have written. Once a write fails, keeps its own copy.
  function store(area) {
    const key = `econbook-progress ${root}`;
    let unsaved;
    function book() {
      try {
        return unsaved ?? maps(JSON.parse(window[area].getItem(key)), (records) => maps(records, (one) => one));
      } catch {
        return {};
      }
    }
    function write(chapters) {
      const kept = Object.entries(chapters).filter(([, records]) => Object.keys(records).length);
      try {
        if (kept.length) window[area].setItem(key, JSON.stringify(Object.fromEntries(kept)));
        else window[area].removeItem(key);
        unsaved = undefined;
      } catch {
        unsaved = Object.fromEntries(kept);
      }
    }
    return {
      book,
      read: () => book()[chapter] ?? {},
      write: (records) => write({ ...book(), [chapter]: records }),
      clear: () => write({}),
      // Where storage is refused, the page has a stand-in that forgets.
      failed: () => Boolean(unsaved) || !(window[area] instanceof Storage),
    };
  }

  return { chapter, chapterAt, answers: store("localStorage"), folds: store("sessionStorage") };
})();
