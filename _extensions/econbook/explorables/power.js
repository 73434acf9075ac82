// A t test's rejection region, p-value and power. Every probability is looked up in a table.

Explorable.mount("power", (data, view) => {
  const { clamp, repeat, format, percent } = Explorable;
  const { freedoms, levels, limits, edge, steps } = data;
  const [LESS, BOTH, GREATER] = [[-1], [-1, 1], [1]]; // the tails in which a test rejects
  const TESTS = [LESS, BOTH, GREATER];
  const state = Object.assign(view.state, {
    test: TESTS.indexOf(BOTH), level: levels.indexOf(0.05), freedom: freedoms.length - 1, t: 1.5, shift: 3,
  });
  const range = (key) => [-limits[key], limits[key]];
  const index = (value, step) => Math.round(value / step);

  // The tables hold positive shifts only: a negative one is the mirror image.
  // Between the table's points, the curve is a Catmull-Rom spline.
  function density(t, shift) {
    const table = data.density[state.freedom][index(Math.abs(shift), steps.shift)];
    const place = ((shift < 0 ? -t : t) + edge) / steps.density;
    const [i, u] = [Math.floor(place), place % 1];
    const [a, b, c, d] = repeat(4, (k) => table[clamp(i + k - 1, [0, table.length - 1])] / 1000);
    return b + (u / 2) * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)));
  }

  function curve(shift, from = -edge, to = edge) {
    return repeat(161, (i) => from + ((to - from) * i) / 160).map((t) => [t, density(t, shift)]);
  }

  function shade(chart, style, shift, tails, beyond) {
    const area = (sign) => [[sign * beyond, 0], ...curve(shift, sign * beyond, sign * edge), [sign * edge, 0]];
    chart.line(style, ...tails.map(area));
  }

  // Each chart has one handle, which slides along its axis.
  const HANDLE_HEIGHT = 0.43;
  const grabFor = (key, chart) => ([left], reach) => {
    if (Math.abs(chart().x(state[key]) - left) > reach) return;
    const move = ([x]) => (state[key] = index(clamp(x, range(key)), steps[key]) * steps[key]);
    return { at: [state[key], HANDLE_HEIGHT], move };
  };

  view.hint("Set up a test of whether {β_2} equals {c}. Then drag the round handles, or use the sliders.");
  view.row(
    view.choice("Alternative", "test", ["{β_2} < {c}", "Two-sided", "{β_2} > {c}"]),
    view.choice("Significance level {α}", "level", levels.map((level) => percent(level, 0))),
    view.choice("Degrees of freedom", "freedom", freedoms.map(String)),
  );
  const underNull = view.chart({
    title: "If the null is true",
    xLabel: "{t} statistic",
    description: "The t density, with the rejection region and the p-value's area marked.",
    height: 170,
    phoneHeight: 115,
    key: { "hatched-fill": "Rejection region", "gold-fill": "{p}-value" },
  }, grabFor("t", () => underNull));
  view.row(view.slider("Observed {t}", "t", { range: range("t"), step: steps.t, digits: 2 }));
  const underTruth = view.chart({
    title: "At the true slope",
    xLabel: "{t} statistic",
    description: "The density of t at the true slope, shaded where it lies in the rejection region.",
    height: 170,
    phoneHeight: 115,
    key: { fill: "Power", guide: "Critical value" },
  }, grabFor("shift", () => underTruth));
  const distance = "True {β_2} − {c}, in std. deviations of {b_2}";
  view.row(view.slider(distance, "shift", { range: range("shift"), step: steps.shift, digits: 1 }));
  const report = view.results();
  view.suggest(
    "Move the observed {t} across a critical value. What is the {p}-value as the decision changes?",
    "Lower {α} from 5% to 1%. What happens to the power?",
    "Choose a one-sided test and put the true slope on the other side. How often does the test notice?",
    "Four times the data doubles the true slope's distance in standard deviations. What does going from 1.5 to 3 do to the power?",
  );

  return () => {
    const { t, shift, freedom, level } = state;
    const tails = TESTS[state.test];
    const outward = (value) => Math.max(...tails.map((sign) => sign * value));
    const lookUp = (table) => table[tails.length - 1][freedom][level];
    const critical = lookUp(data.critical);
    const bounds = tails.map((sign) => sign * critical);
    const tail = data.tail[tails.length - 1][freedom][index(Math.abs(t), steps.t)] / 10000;
    const p = outward(t) < 0 ? 1 - tail : tail;
    const power = lookUp(data.power)[index(outward(shift) + limits.shift, steps.shift)];

    for (const chart of [underNull, underTruth]) chart.frame([-edge, edge], [0, 0.48]);
    underNull.bars("hatched-fill", tails.map((sign) => [sign * critical, sign * edge, 1]));
    shade(underNull, "gold-fill", 0, tails, outward(t));
    shade(underTruth, "fill", shift, tails, critical);
    for (const [chart, centre, handle] of [[underNull, 0, t], [underTruth, shift, shift]]) {
      chart.upright("guide", ...bounds);
      chart.line("curve", curve(centre));
      const cut = [-edge, edge].filter((end) => density(end, centre) > 0.002);
      chart.arrows(cut.map((end) => [2 * end, density(end, centre)]));
      chart.line("fitted", [[handle, 0], [handle, HANDLE_HEIGHT]]);
      chart.dots("handle fitted", [[handle, HANDLE_HEIGHT]], 10);
    }

    const chance = (value) => (value === 0 ? "< 0.0001" : format(value, 4));
    report(
      ["Critical value", tails === BOTH ? `±${format(critical, 3)}` : format(bounds[0], 3)],
      ["{p}-value", chance(p)],
      ["Decision", outward(t) >= critical ? "Reject" : "Do not reject"],
      ["Power", format(power, 3), shift === 0 ? "the null is true, so this is {α}" : "chance of rejecting"],
    );
  };
});
