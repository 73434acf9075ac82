// The sampling distribution of the OLS slope, built up one sample at a time.

Explorable.mount("sampling", ({ model, start, normal }, view) => {
  const { mean, deviation, format, experiment, histogram } = Explorable;
  const state = Object.assign(view.state, start);
  const run = experiment(model, 1, () => state);
  run.draw(25);

  view.hint("Draw samples and watch their slopes pile up. Moving a slider replaces them with new ones.");
  const then = () => run.restart();
  view.row(
    view.slider("Sample size {N}", "size", { range: [10, 100], step: 5, then }),
    view.slider("Error variance {σ^2}", "variance", { range: [1000, 10000], step: 500, then }),
    view.slider("Spread of {x}, {s_x}", "spread", { range: [3, 10], step: 0.5, digits: 1, then }),
  );
  view.row(...run.buttons(view));
  const sample = view.chart({
    title: "{y} in the latest sample",
    xLabel: "{x}",
    description: "The latest sample and its fitted line, with the true line and the fitted lines of recent samples.",
    height: 210,
    phoneHeight: 155,
    key: { fitted: "Its fit", faint: "Recent fits", "emphasis dashed": "True line" },
  });
  const slopes = view.chart({
    title: "Number of samples",
    xLabel: "Slope estimate {b_2}",
    description: "Histogram of the slope estimates, with the normal curve that theory predicts.",
    height: 190,
    phoneHeight: 145,
    key: { "emphasis dashed": "{β_2}", fitted: "Latest", curve: "Theory" },
  });
  const report = view.results();
  view.suggest(
    "Start again and draw one sample at a time. Does any slope hit the true value?",
    "Draw 1,000, then find three ways to halve the standard deviation, each with one slider.",
    "Can any setting move the centre of the histogram?",
  );

  return () => {
    const { fits, points } = run;
    const latest = fits.at(-1);
    sample.frame([0, 40], [-100, 700]);
    for (const line of fits.slice(-25, -1)) sample.straight("faint", line);
    sample.straight("fitted", latest);
    sample.straight("emphasis dashed", model);
    sample.dots("point", points, 3);

    // The axis stays put, so that a change in precision shows as a change in width.
    const estimates = fits.map(({ slope }) => slope);
    const theory = run.slopeDeviation();
    const REACH = 15;
    const width = REACH / Math.round((3 * REACH) / theory); // so that the axis ends between bars
    const shown = estimates.filter((slope) => Math.abs(slope - model.slope) < REACH);
    const bars = histogram(shown, model.slope, width);
    const curve = normal.map(([z, density]) => [model.slope + z * theory, (density * fits.length * width) / theory]);
    const tallest = Math.max(5, ...[...bars, ...curve].map((mark) => mark.at(-1)));
    slopes.frame([model.slope - REACH, model.slope + REACH], [0, 1.1 * tallest]);
    slopes.bars("fill", bars);
    slopes.line("curve", curve);
    slopes.upright("fitted", latest.slope);
    slopes.upright("emphasis dashed", model.slope);
    slopes.overflow(estimates);

    view.notice(run.notice);
    report(
      ["Samples", format(fits.length)],
      ["Latest slope", format(latest.slope, 2), !shown.includes(latest.slope) && "off the chart"],
      ["Average slope", format(mean(estimates), 2), `theory: ${format(model.slope, 2)}`],
      ["Std. deviation", format(deviation(estimates), 2), `theory: ${format(theory, 2)}`],
    );
  };
});
