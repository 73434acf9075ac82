// Confidence intervals for the slope in repeated samples, and the share that cover it.

Explorable.mount("coverage", ({ model, design, sizes, levels, critical, exact }, view) => {
  const { format, percent, experiment } = Explorable;
  const SHOWN = 50;
  const state = Object.assign(view.state, { size: design.size, level: levels.indexOf(0.95), rule: 0 });
  const run = experiment(model, 2, () => ({ ...design, size: state.size }));
  run.draw(SHOWN);

  view.hint("Draw samples and count the misses. A new level or critical value reuses the same samples.");
  view.row(
    view.choice("Confidence level", "level", levels.map((level) => percent(level, 0))),
    view.choice("Critical value from", "rule", ["Student’s {t}", "Normal"]),
    view.slider("Sample size {N}", "size", { values: sizes, then: () => run.restart() }),
  );
  view.row(...run.buttons(view));
  const recent = view.chart({
    title: `Slope intervals, latest ${SHOWN}`,
    xLabel: "Sample number",
    description: "The latest intervals, drawn upright across a level line at the true slope.",
    height: 230,
    phoneHeight: 150,
    key: { covers: "Covers", misses: "Misses", "curve dashed": "{β_2}" },
  });
  const running = view.chart({
    title: "Coverage so far (%)",
    xLabel: "Number of samples",
    description: "The share of intervals that cover the true slope, as the samples accumulate.",
    height: 140,
    phoneHeight: 100,
    key: { guide: "Confidence level" },
  });
  const report = view.results();
  view.suggest(
    "Step through the levels. What do you pay for fewer misses?",
    "Draw 1,000, then raise {N}. Which changes, the length of the intervals (read the axis) or their coverage?",
    "Set {N} to 5 and take the critical value from the normal. How large must {N} be before that shortcut does little harm?",
  );

  return () => {
    const lookUp = (table) => table[state.rule][sizes.indexOf(state.size)][state.level];
    const cutoff = lookUp(critical);
    let hits = 0;
    const intervals = run.fits.map(({ slope, se }, index) => {
      const [low, high] = [slope - cutoff * se, slope + cutoff * se];
      const covers = low <= model.slope && model.slope <= high;
      hits += covers;
      return { number: index + 1, slope, low, high, covers, share: hits / (index + 1) };
    });
    const latest = intervals.at(-1);
    const end = Math.max(SHOWN, latest.number);
    const level = levels[state.level];

    // The axis has room for every level and rule, so that it stays put when they change.
    const widest = Math.max(...critical.flatMap((table) => table[sizes.indexOf(state.size)]));
    const extent = ({ slope, se }) => Math.abs(slope - model.slope) + widest * se;
    const reach = Math.max(6 * run.slopeDeviation(), ...run.fits.slice(-SHOWN).map(extent));
    recent.frame([end - SHOWN, end + 1], [model.slope - reach, model.slope + reach]);
    for (const { number, slope, low, high, covers } of intervals.slice(-SHOWN)) {
      recent.line(covers ? "covers" : "misses", [[number, low], [number, high]]);
      recent.dots(covers ? "point" : "open", [[number, slope]], covers ? 2 : 4);
    }
    recent.straight("curve dashed", { intercept: model.slope, slope: 0 });

    const stride = Math.ceil(end / 500);
    const path = intervals.filter(({ number }) => (latest.number - number) % stride === 0)
      .map(({ number, share }) => [number, 100 * share]);
    running.frame([0, end], [Math.min(70, 100 * latest.share - 10), 102]);
    running.straight("guide", { intercept: 100 * level, slope: 0 });
    running.line("fitted", path);
    running.arrows(path);
    running.dots("point", path.slice(-1), 3);

    const ends = [latest.low, latest.high].map((value) => format(value, 2));
    view.notice(run.notice);
    report(
      ["Latest interval", ends.join(" to "), latest.covers ? "covers {β_2}" : "misses {β_2}"],
      ["Critical value", format(cutoff, 3)],
      ["Misses", format(latest.number - hits), `in ${format(latest.number)}`],
      ["Coverage", percent(latest.share), `long run: ${percent(lookUp(exact))}`],
    );
  };
});
