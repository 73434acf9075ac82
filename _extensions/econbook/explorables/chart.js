// An explorable's charts. They are drawn in pixels, so that their text keeps its size on a phone.

(() => {
  const { clamp, repeat, format, predict, html, svg, words } = Explorable;
  const MARGIN = { left: 42, right: 14, top: 12, bottom: 22 };
  const ARROWHEAD = "M0,0L-8,-4V4Z";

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

  const overshoot = (value, { domain }) => {
    const excess = value - clamp(value, domain);
    return Math.abs(excess) < 1e-9 ? 0 : Math.sign(excess);
  };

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
    constructor({ title, xLabel, description, height, phoneHeight = height, key = {} }) {
      const style = `--height: ${height}px; --phone-height: ${phoneHeight}px`;
      this.svg = svg("svg", { class: "plot", style, role: "img", "aria-label": description });
      const sample = svg("path", { class: "arrowhead", d: ARROWHEAD, transform: "translate(8,4)" });
      this.arrowKey = html("div", { class: "arrow-key" },
        svg("svg", { width: 11, height: 8, "aria-hidden": true }, sample), "Off the chart");
      const caption = (name, text) => html("div", { class: name }, ...words(text));
      const head = html("div", { class: "chart-head" }, caption("chart-title", title), legend(key));
      const foot = html("div", { class: "chart-foot" }, caption("x-label", xLabel), this.arrowKey);
      this.element = html("div", { class: "chart" }, head, this.svg, foot);
    }

    // Clears the chart and draws its axes. Without `ys`, heights run from 0 to 1, unlabelled.
    frame(xs, ys, { whole = false } = {}) {
      const { left, top } = MARGIN;
      const box = this.svg.getBoundingClientRect();
      const width = Math.max(box.width - left - MARGIN.right, 100);
      const height = Math.max(box.height - top - MARGIN.bottom, 10);
      this.x = scale(xs, [left, left + width]);
      this.y = scale(ys ?? [0, 1], [top + height, top]);
      const viewBox = [left, top, width, height].join(" ");
      this.clipped = svg("svg", { x: left, y: top, width, height, viewBox });
      this.svg.replaceChildren(this.clipped);
      this.arrowKey.hidden = true;
      for (const [at, label] of ys ? ticks(ys, Math.max(height / 40, 2)) : []) {
        this.line("grid", [[xs[0], at], [xs[1], at]]);
        this.svg.append(svg("text", { class: "y-tick", x: left - 13, y: this.y(at) }, label));
      }
      for (const [at, label] of ticks(xs, Math.min(width / 60, whole ? xs[1] - xs[0] : Infinity))) {
        this.svg.append(svg("text", { class: "x-tick", x: this.x(at), y: top + height + 18 }, label));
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

    // A point outside the chart is drawn as an arrowhead.
    dots(style, points, r) {
      for (const [x, y] of points) {
        if (overshoot(x, this.x) || overshoot(y, this.y)) continue;
        this.svg.append(svg("circle", { class: style, cx: this.x(x), cy: this.y(y), r }));
      }
      this.arrows(points);
    }

    // An arrowhead on the chart's edge for each of the points that lies outside it.
    arrows(points) {
      for (const [x, y] of points) {
        const [across, up] = [overshoot(x, this.x), overshoot(y, this.y)];
        if (!across && !up) continue;
        const tip = this.pixel([clamp(x, this.x.domain), clamp(y, this.y.domain)]);
        const transform = `translate(${tip}) rotate(${(Math.atan2(-up, across) * 180) / Math.PI})`;
        this.svg.append(svg("path", { class: "arrowhead", d: ARROWHEAD, transform }));
        this.arrowKey.hidden = false;
      }
    }

    // Says at each end of the x axis how many of the values lie beyond it.
    overflow(values) {
      const y = this.y.invert(MARGIN.top + 20);
      for (const [side, name, end] of [[-1, "below", this.x.domain[0]], [1, "above", this.x.domain[1]]]) {
        const beyond = values.filter((value) => overshoot(value, this.x) === side);
        if (!beyond.length) continue;
        this.arrows([[beyond[0], y]]);
        const place = { class: `overflow ${name}`, x: this.x(end) - 11 * side, y: this.y(y) };
        this.svg.append(svg("text", place, format(beyond.length)));
      }
    }
  }

  // The pattern that the style `hatched-fill` paints with.
  const hatching = () =>
    svg("svg", { class: "visually-hidden", "aria-hidden": true },
      svg("pattern", { id: "hatching", width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
        svg("path", { d: "M3,0V6" })));

  Object.assign(Explorable, { Chart, hatching });
})();
