// An explorable's panel, and its place in the page. Each control reads and writes one key of
// `state`, then redraws. docs/explorables.md says how to add an explorable.

(() => {
  const { format, html, words, track, draggable, Chart, hatching } = Explorable;

  const SLIDER_HINT = " To move a slider, drag it sideways or tap its track.";
  const CHART_HINT = " To move something on a chart, tap it first and then drag it.";

  class View {
    // In a style sheet, Quarto would take this url() for a file.
    element = html("div", { class: "live", style: "--hatching: url(#hatching)" });
    state = {};
    draw = () => {};
    #syncs = [];
    #results = html("dl", { class: "results" });
    #notice = html("p", { class: "notice" });
    #touchHint = html("span", { class: "touch-hint" }, SLIDER_HINT);
    #status = html("div", { class: "visually-hidden", role: "status" });
    #timer;

    constructor(kind) {
      this.kind = kind;
    }

    render() {
      this.draw();
      for (const sync of this.#syncs) sync();
    }

    // Redraws, and announces the results once the reader pauses.
    update() {
      this.render();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        const say = (row) => `${[...row.children].map((cell) => cell.textContent).join(", ")}.`;
        this.#status.textContent = [this.#notice.textContent, ...[...this.#results.children].map(say)].join(" ");
      }, 400);
    }

    #set(key, value, then) {
      this.state[key] = value;
      then?.();
      this.update();
    }

    hint(text) {
      this.element.append(html("p", { class: "hint" }, ...words(text), this.#touchHint));
    }

    row(...controls) {
      const name = controls[0].localName === "button" ? "buttons" : "controls";
      this.element.append(html("div", { class: name }, ...controls));
    }

    chart(options, grab) {
      const chart = new Chart(options);
      if (grab) {
        draggable(chart, grab, () => this.update());
        this.#touchHint.textContent = CHART_HINT + SLIDER_HINT;
      }
      this.element.append(chart.element);
      return chart;
    }

    // Puts the results here, and returns the function that fills them: [name, value, note] each.
    results() {
      this.element.append(this.#results, this.#notice, this.#status);
      const row = ([name, value, note]) =>
        html("div", {}, html("dt", {}, ...words(name)), html("dd", {}, value),
          ...(note ? [html("dd", { class: "note" }, ...words(note))] : []));
      return (...rows) => this.#results.replaceChildren(...rows.map(row));
    }

    // Says, beside the results, what has happened to the data behind them.
    notice(text) {
      this.#notice.textContent = text;
    }

    suggest(...ideas) {
      const list = html("ul", {}, ...ideas.map((idea) => html("li", {}, ...words(idea))));
      this.element.append(html("details", {}, html("summary", {}, "Things to try"), list));
    }

    button(label, act) {
      const button = html("button", { type: "button" }, label);
      button.addEventListener("click", () => {
        act();
        this.update();
      });
      return button;
    }

    // Runs over a `range` in steps, or through a list of `values`.
    slider(label, key, { values, range = [0, values.length - 1], step = 1, digits = 0, then }) {
      const id = `${this.kind}-${key}`;
      const input = html("input", { id, type: "range", min: range[0], max: range[1], step });
      const shown = html("span", { class: "value", "aria-hidden": true });
      input.addEventListener("input", () =>
        this.#set(key, values ? values[input.value] : input.valueAsNumber, then));
      this.#syncs.push(() => {
        input.value = values ? values.indexOf(this.state[key]) : this.state[key];
        shown.textContent = format(this.state[key], digits);
        input.setAttribute("aria-valuetext", shown.textContent);
      });
      return html("div", { class: "slider" }, html("label", { for: id }, ...words(label)), shown, track(input));
    }

    // Sets the key to the index of the chosen option.
    choice(label, key, options, then) {
      const option = (text, index) => {
        const input = html("input", { type: "radio", name: `${this.kind}-${key}` });
        input.addEventListener("change", () => this.#set(key, index, then));
        this.#syncs.push(() => (input.checked = this.state[key] === index));
        return html("label", {}, input, html("span", {}, ...words(text)));
      };
      return html("fieldset", {}, html("legend", {}, ...words(label)), ...options.map(option));
    }
  }

  // `build(data, view)` lays out the panel and returns the function that draws it.
  // The panel takes the static figure's place only once it has drawn without an error.
  Explorable.mount = (kind, build) => {
    const box = document.querySelector(`.explorable[kind="${kind}"]`);
    const view = new View(kind);
    view.draw = build(JSON.parse(box.querySelector("script[type='application/json']").textContent), view);
    view.render();
    box.append(hatching(), view.element);
    box.classList.add("running");
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== width) requestAnimationFrame(() => view.render());
      width = contentRect.width;
    }).observe(view.element);
    view.render();
  };
})();
