// Least squares: a line to move through the food data, and points to move under the OLS line.

Explorable.mount("ols", ({ households, start }, view) => {
  const { sum, clamp, format, percent, predict, sse, fit } = Explorable;
  const [INCOMES, SPENDING, SLOPES] = [[0, 40], [0, 800], [-20, 20]];
  const original = fit(households);
  const { state } = view;
  let points;

  function reset() {
    points = [...households];
    Object.assign(state, start, { snapped: false, household: points.length });
  }
  reset();

  const release = () => (state.snapped = false);
  const moveLine = (change) => Object.assign(state, change, { snapped: false });

  // No slope exists if every income is the same, so that one move is refused.
  function movePoint(point) {
    const moved = points.with(state.household - 1, point);
    if (moved.some(([x]) => x !== point[0])) points = moved;
  }

  // The handles are where the line enters and leaves the chart. If it shows too little to keep them
  // apart, they wait in the nearest corners.
  function handles() {
    const onChart = (x) => [x, clamp(predict(state, x), SPENDING)];
    const crossing = (y) => clamp((y - state.intercept) / state.slope, INCOMES);
    const ends = (state.slope ? SPENDING.map(crossing).sort((a, b) => a - b) : INCOMES).map(onChart);
    const [first, last] = ends.map((end) => scatter.pixel(end));
    return Math.hypot(first[0] - last[0], first[1] - last[1]) > 30 ? ends : INCOMES.map(onChart);
  }

  function grab([left, top], reach) {
    const [first, last] = handles();
    // OLS can leave a coefficient outside its slider's range, and a drag must not make it jump.
    const set = (key, value, [low, high]) =>
      moveLine({ [key]: clamp(value, [Math.min(low, state[key]), Math.max(high, state[key])]) });
    const tilt = ([x, y]) => set("slope", (y - state.intercept) / Math.max(x, 1), SLOPES);
    const shift = ([x, y]) => set("intercept", y - state.slope * x, SPENDING);
    const targets = [
      { at: first, move: ([x, y]) => shift([first[0] && x, y]) },
      { at: last, move: tilt },
      ...points.map((at, i) => ({ at, press: () => (state.household = i + 1), move: movePoint })),
    ];
    const distance = ({ at }) => Math.hypot(scatter.x(at[0]) - left, scatter.y(at[1]) - top);
    const nearest = targets.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const x = clamp(scatter.x.invert(left), INCOMES);
    return [nearest, { at: [x, predict(state, x)], move: shift }].find((one) => distance(one) <= reach);
  }

  view.hint(
    "Drag the line by its round handles, or use the sliders, to make the SSE as small as you can. " +
      "Then snap to OLS and drag a household.",
  );
  view.row(
    view.slider("Intercept", "intercept", { range: SPENDING, digits: 2, then: release }),
    view.slider("Slope", "slope", { range: SLOPES, step: 0.1, digits: 2, then: release }),
  );
  view.row(view.button("Snap to OLS", () => (state.snapped = true)), view.button("Reset", reset));
  const scatter = view.chart({
    title: "Weekly food spending ($)",
    xLabel: "Weekly income ($100)",
    description: "Scatter plot of the households, each joined to the line by its residual.",
    height: 310,
    phoneHeight: 220,
    key: { "emphasis dashed": "Your line", fitted: "OLS", guide: "OLS, original data" },
  }, grab);
  const score = view.chart({
    title: "The line’s score",
    xLabel: "SSE (thousands)",
    description: "A bar as long as the line's SSE, split into the minimum and the excess.",
    height: 58,
    phoneHeight: 48,
    key: { fill: "Minimum", "hatched-fill": "Excess" },
  });
  const place = () => movePoint([state.income, state.spending]);
  view.row(
    view.slider("Ringed point", "household", { range: [1, households.length] }),
    view.slider("Its income", "income", { range: INCOMES, step: 0.5, digits: 2, then: place }),
    view.slider("Its spending", "spending", { range: SPENDING, step: 10, digits: 2, then: place }),
  );
  const report = view.results();
  view.suggest(
    "Get within 1% of the minimum by eye. How far is your slope from the OLS slope?",
    "Find a line whose residuals sum to about zero and yet fits badly.",
    "Snap to OLS and raise the richest household to the top of the chart. Reset, and do the same with one of middling income. Which one tilts the line?",
  );

  return () => {
    const best = fit(points);
    if (state.snapped) Object.assign(state, { intercept: best.intercept, slope: best.slope });
    const chosen = points[state.household - 1];
    [state.income, state.spending] = chosen;
    const changed = points.filter(([x, y], i) => x !== households[i][0] || y !== households[i][1]).length;

    scatter.frame(INCOMES, SPENDING);
    scatter.line("residual", ...points.map(([x, y]) => [[x, y], [x, predict(state, x)]]));
    if (changed) scatter.straight("guide", original);
    if (changed || state.snapped) scatter.straight("fitted", best);
    if (!state.snapped) scatter.straight("emphasis dashed", state);
    scatter.arrows(points.map(([x]) => [x, predict(state, x)]));
    scatter.dots("point", points, 4);
    scatter.dots("ring", [chosen], 9);
    scatter.dots(state.snapped ? "handle fitted" : "handle emphasis", handles(), 10);

    const [yours, least] = [sse(state, points), sse(best, points)];
    score.frame([0, Math.max(1000, yours / 1000)]);
    score.bars("fill", [[0, least / 1000, 1]]);
    score.bars("hatched-fill", [[least / 1000, yours / 1000, 1]]);

    const total = sum(points.map(([x, y]) => y - predict(state, x)));
    const moved = `${changed} household${changed > 1 ? "s" : ""} moved`;
    view.notice(changed ? `Data changed: ${moved}.` : "");
    report(
      ["SSE of this line", format(yours), `slope ${format(state.slope, 2)}`],
      ["Smallest possible", format(least)],
      ["Excess", least < 0.5 ? "–" : percent(yours / least - 1)],
      ["Sum of residuals", format(total, 1)],
    );
  };
});
