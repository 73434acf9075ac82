// What the explorables share: numbers, charts, controls, and their place in the page.
// docs/explorables.md says how to add one.

const Explorable = (() => {
  // Numbers

  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const mean = (values) => sum(values) / values.length;
  const clamp = (value, [low, high]) => Math.min(Math.max(value, low), high);
  const repeat = (length, make) => Array.from({ length }, (_, index) => make(index));

  function deviation(values) {
    const centre = mean(values);
    return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
  }

  const formats = repeat(5, (digits) =>
    new Intl.NumberFormat("en-GB", { minimumFractionDigits: digits, maximumFractionDigits: digits }));

  function format(value, digits = 0) {
    if (!Number.isFinite(value)) return "–";
    const text = formats[digits].format(Math.abs(value));
    return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
  }

  const percent = (share, digits = 1) => `${format(100 * share, digits)}%`;

  // Mulberry32, with Box and Muller's transform for normal draws.
  function generator(seed) {
    function uniform() {
      seed = (seed + 0x6d2b79f5) | 0;
      let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
      bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
      return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
    }
    const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
    return { uniform, normal };
  }

  // Regression. A point is [x, y], and a line is { intercept, slope }.

  const predict = (line, x) => line.intercept + line.slope * x;
  const sse = (line, points) => sum(points.map(([x, y]) => (y - predict(line, x)) ** 2));

  function fit(points) {
    const [meanX, meanY] = [0, 1].map((axis) => mean(points.map((point) => point[axis])));
    const sxx = sum(points.map(([x]) => (x - meanX) ** 2));
    const slope = sum(points.map(([x, y]) => (x - meanX) * (y - meanY))) / sxx;
    const line = { intercept: meanY - slope * meanX, slope };
    return { ...line, se: Math.sqrt(sse(line, points) / (points.length - 2) / sxx) };
  }

  // Repeated samples from the line `model`, with normal errors and evenly spaced values of x.
  // `design()` gives the size, the error variance and the sample standard deviation of x.
  function experiment(model, seed, design) {
    const random = generator(seed);
    const run = {
      fits: [],
      points: [],
      draw(count) {
        const { size, variance, spread } = design();
        const gap = spread * Math.sqrt(12 / (size * (size + 1)));
        const xs = repeat(size, (i) => model.centre + gap * (i - (size - 1) / 2));
        for (let i = 0; i < count; i++) {
          run.points = xs.map((x) => [x, predict(model, x) + Math.sqrt(variance) * random.normal()]);
          run.fits.push(fit(run.points));
        }
      },
      restart(count = Math.min(run.fits.length, 2000)) {
        run.fits = [];
        run.draw(count);
      },
      slopeDeviation() {
        const { size, variance, spread } = design();
        return Math.sqrt(variance / (size - 1)) / spread;
      },
      buttons: (view) => [
        ...[1, 100, 1000].map((count) => view.button(`Draw ${format(count)}`, () => run.draw(count))),
        view.button("Start again", () => run.restart(1)),
      ],
    };
    return run;
  }

  // Bars [left, right, count] of the given width, one of whose edges lies at `origin`.
  function histogram(values, origin, width) {
    const counts = new Map();
    for (const value of values) {
      const bin = Math.floor((value - origin) / width);
      counts.set(bin, (counts.get(bin) ?? 0) + 1);
    }
    return [...counts].map(([bin, count]) => [origin + bin * width, origin + (bin + 1) * width, count]);
  }

  // Elements

  const maker = (namespace) => (tag, attributes = {}, ...children) => {
    const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };
  const [html, svg, mathml] = ["1999/xhtml", "2000/svg", "1998/Math/MathML"].map(maker);

  // Text in which {N}, {β_2} or {σ^2} is a symbol, set as maths.
  function words(text) {
    const token = (letters) => mathml(/\d/.test(letters) ? "mn" : "mi", {}, letters);
    return text.split(/[{}]/).map((part, index) => {
      if (index % 2 === 0) return part;
      const [base, script] = part.split(/[_^]/).map(token);
      const tag = part.includes("_") ? "msub" : "msup";
      return mathml("math", {}, script ? mathml(tag, {}, base, script) : base);
    });
  }

  // Charts. They are drawn in pixels, so that their text keeps its size on a phone.

  const MARGIN = { left: 42, right: 14, top: 12, bottom: 24 };

  function scale(domain, range) {
    const map = ([a, b], [c, d]) => (value) => c + ((value - a) * (d - c)) / (b - a);
    return Object.assign(map(domain, range), { domain, invert: map(range, domain) });
  }

  // About `count` round values in the range, each with its label.
  function ticks([low, high], count) {
    const rough = (high - low) / count;
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * [1, 2, 5, 10].find((multiple) => multiple * unit >= rough / 1.3);
    const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
    const digits = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    return repeat(last - first + 1, (i) => (first + i) * step).map((at) => [at, format(at, digits)]);
  }

  function legend(key) {
    const item = ([style, label]) => {
      const swatch = svg("svg", { width: 22, height: 12, "aria-hidden": true });
      const d = style.includes("fill") ? "M1,1H21V11H1Z" : "M0,6H22";
      swatch.append(svg("path", { class: style, d }));
      return html("span", {}, swatch, html("span", {}, ...words(label)));
    };
    return html("div", { class: "key" }, ...Object.entries(key).map(item));
  }

  class Chart {
    constructor({ title, xLabel, description, height, key = {} }) {
      this.height = height;
      this.svg = svg("svg", { class: "plot", height, role: "img", "aria-label": description });
      const caption = (name, text) => html("div", { class: name }, ...words(text));
      const head = html("div", { class: "chart-head" }, caption("chart-title", title), legend(key));
      this.element = html("div", { class: "chart" }, head, this.svg, caption("x-label", xLabel));
    }

    // Clears the chart and draws its axes. Without `ys`, heights run from 0 to 1, unlabelled.
    frame(xs, ys, { whole = false } = {}) {
      const { left, top } = MARGIN;
      const width = Math.max(this.svg.clientWidth - left - MARGIN.right, 100);
      const height = this.height - top - MARGIN.bottom;
      this.x = scale(xs, [left, left + width]);
      this.y = scale(ys ?? [0, 1], [top + height, top]);
      const viewBox = [left, top, width, height].join(" ");
      this.clipped = svg("svg", { x: left, y: top, width, height, viewBox });
      this.svg.replaceChildren(this.clipped);
      for (const [at, label] of ys ? ticks(ys, height / 40) : []) {
        this.line("grid", [[xs[0], at], [xs[1], at]]);
        this.svg.append(svg("text", { class: "y-tick", x: left - 13, y: this.y(at) }, label));
      }
      for (const [at, label] of ticks(xs, Math.min(width / 60, whole ? xs[1] - xs[0] : Infinity))) {
        this.svg.append(svg("text", { class: "x-tick", x: this.x(at), y: this.height - 6 }, label));
        this.svg.append(svg("path", { class: "axis", d: `M${this.x(at)},${top + height}v4` }));
      }
      this.svg.append(svg("path", { class: "axis", d: `M${left},${top + height}h${width}` }));
    }

    pixel([x, y]) {
      return [this.x(x), this.y(y)];
    }

    // Each further argument is a list of points to join.
    line(style, ...runs) {
      const d = runs.map((run) => `M${run.map((point) => this.pixel(point)).join("L")}`).join("");
      this.clipped.append(svg("path", { class: style, d }));
    }

    straight(style, ...lines) {
      this.line(style, ...lines.map((line) => this.x.domain.map((x) => [x, predict(line, x)])));
    }

    upright(style, ...xs) {
      this.line(style, ...xs.map((x) => this.y.domain.map((y) => [x, y])));
    }

    bars(style, bars) {
      this.line(style, ...bars.map(([from, to, y]) => [[from, 0], [from, y], [to, y], [to, 0]]));
    }

    dots(style, points, r) {
      const inside = (value, { domain }) => Math.abs(clamp(value, domain) - value) < 1e-9;
      for (const [x, y] of points) {
        if (!inside(x, this.x) || !inside(y, this.y)) continue;
        this.svg.append(svg("circle", { class: style, cx: this.x(x), cy: this.y(y), r }));
      }
    }

    // `grab(pixel)` says what can be held there: { press, move }, of which `move` is told each
    // point that the pointer visits. Where it returns nothing, a finger scrolls the page.
    drag(grab, redraw) {
      const surface = html("div", { class: "surface" });
      this.svg.replaceWith(surface);
      surface.append(this.svg);
      let held;
      const pixel = ({ clientX, clientY }) => {
        const { left, top } = surface.getBoundingClientRect();
        return [clientX - left, clientY - top];
      };
      const point = (event) =>
        [this.x, this.y].map((axis, i) => clamp(axis.invert(pixel(event)[i]), axis.domain));
      surface.addEventListener("pointerdown", (event) => {
        if (event.button !== 0 || !event.isPrimary) return;
        held = grab(pixel(event));
        if (!held) return;
        held.press?.();
        surface.setPointerCapture(event.pointerId);
        redraw();
      });
      surface.addEventListener("pointermove", (event) => {
        surface.classList.toggle("grabs", Boolean(held ?? grab(pixel(event))));
        if (!held || !event.isPrimary) return;
        held.move(point(event));
        redraw();
      });
      surface.addEventListener("lostpointercapture", () => (held = undefined));
      surface.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });
    }
  }

  // One explorable's panel. Each control reads and writes one key of `state`, then redraws.

  class View {
    element = html("div", { class: "live" });
    state = {};
    draw = () => {};
    #syncs = [];
    #results = html("dl", { class: "results" });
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
        this.#status.textContent = [...this.#results.children].map(say).join(" ");
      }, 400);
    }

    #set(key, value, then) {
      this.state[key] = value;
      then?.();
      this.update();
    }

    hint(text) {
      this.element.append(html("p", { class: "hint" }, ...words(text)));
    }

    row(...controls) {
      const name = controls[0].localName === "button" ? "buttons" : "controls";
      this.element.append(html("div", { class: name }, ...controls));
    }

    chart(options, grab) {
      const chart = new Chart(options);
      if (grab) chart.drag(grab, () => this.update());
      this.element.append(chart.element);
      return chart;
    }

    // Puts the results here, and returns the function that fills them: [name, value, note] each.
    results() {
      this.element.append(this.#results, this.#status);
      const row = ([name, value, note]) =>
        html("div", {}, html("dt", {}, ...words(name)), html("dd", {}, value),
          ...(note ? [html("dd", { class: "note" }, ...words(note))] : []));
      return (...rows) => this.#results.replaceChildren(...rows.map(row));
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
      return html("div", { class: "slider" }, html("label", { for: id }, ...words(label)), shown, input);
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
  function mount(kind, build) {
    const box = document.querySelector(`.explorable[kind="${kind}"]`);
    const view = new View(kind);
    view.draw = build(JSON.parse(box.querySelector("script[type='application/json']").textContent), view);
    view.render();
    box.append(view.element);
    box.classList.add("running");
    let width;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== width) requestAnimationFrame(() => view.render());
      width = contentRect.width;
    }).observe(view.element);
    view.render();
  }

  return {
    sum, mean, deviation, clamp, repeat, format, percent, generator,
    predict, sse, fit, experiment, histogram, mount,
  };
})();
