// The central limit theorem: standardised means of samples from a chosen population.

Explorable.mount("clt", ({ populations, sizes, normal, cutoff, tail }, view) => {
  const { mean, deviation, repeat, format, percent, generator, histogram } = Explorable;
  const SAMPLES = 5000;
  const random = generator(4);
  const state = Object.assign(view.state, { population: 0, size: 2 });
  let totals;

  // Each population takes the values 0, 1, 2 and so on.
  function simulate() {
    const { cdf } = populations[state.population];
    totals = repeat(SAMPLES, () => {
      let total = 0;
      for (let i = 0; i < state.size; i++) {
        const chance = random.uniform();
        total += cdf.findIndex((share) => chance < share);
      }
      return total;
    });
  }
  simulate();

  view.hint(`Choose a population and a sample size. Each change draws ${format(SAMPLES)} new samples.`);
  view.row(
    view.choice("Population", "population", populations.map(({ name }) => name), simulate),
    view.slider("Sample size {N}", "size", { values: sizes, then: simulate }),
  );
  const source = view.chart({
    title: "Probability in the population",
    xLabel: "Value of one draw",
    description: "Bar chart of the chosen population's probabilities.",
    height: 110,
  });
  const means = view.chart({
    title: "Density",
    xLabel: "Standardised sample mean",
    description: "Histogram of the standardised sample means, under the standard normal curve.",
    height: 230,
    key: { fill: "Sample means", emphasis: "Standard normal", guide: `±${cutoff}` },
  });
  const report = view.results();
  view.row(view.button("Draw again", simulate));
  view.suggest(
    "Raise {N} one step at a time from 1. When do the two humps stop showing?",
    "Set {N} to 30 and compare the two tails for each population. For which is 30 too few?",
    "Go from 25 to 100. What happens to the standard deviation of the means, and why does the histogram not get narrower?",
  );

  return () => {
    const { pdf, mu, sigma } = populations[state.population];
    const { size } = state;
    source.frame([-0.7, pdf.length - 0.3], [0, 1.1 * Math.max(...pdf)], { whole: true });
    source.bars("solid-fill", pdf.map((chance, value) => [value - 0.3, value + 0.3, chance]));

    // Totals are whole numbers, so each bar must span a whole number of them.
    const spread = sigma * Math.sqrt(size);
    const standardise = (total) => (total - size * mu) / spread;
    const scores = totals.map(standardise);
    const width = Math.max(1, Math.round(spread / 4)) / spread;
    const bars = histogram(scores, standardise(-0.5), width)
      .map(([from, to, count]) => [from, to, count / SAMPLES / width]);
    means.frame([-4, 4], [0, Math.max(0.6, ...bars.map((bar) => 1.05 * bar[2]))]);
    means.bars("fill", bars);
    means.upright("guide", -cutoff, cutoff);
    means.line("emphasis", normal);

    const beyond = (sign) => percent(scores.filter((z) => sign * z > cutoff).length / SAMPLES);
    report(
      ["Average mean", format(mean(totals) / size, 3), `theory: ${format(mu, 3)}`],
      ["Std. deviation", format(deviation(totals) / size, 3), `theory: ${format(spread / size, 3)}`],
      [`Below −${cutoff}`, beyond(-1), `normal: ${percent(tail)}`],
      [`Above ${cutoff}`, beyond(1), `normal: ${percent(tail)}`],
    );
  };
});
