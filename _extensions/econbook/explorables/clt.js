// The central limit theorem: standardised means of samples from a chosen population.

Explorable.mount("clt", ({ populations, sizes, normal, cutoff, tail }, view) => {
  const { mean, deviation, repeat, format, percent, generator } = Explorable;
  const SAMPLES = 5000;
  const SCORES = [-4, 5];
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

  // Bars [left, right, density] for the standardised totals between two scores. Totals are whole
  // numbers, so each bar holds a whole number of them. It stops short at either score, and is then
  // taller, so that its area is still its share of the samples.
  function barsBetween(low, high, centre, spread) {
    const [first, end] = [low, high].map((score) => Math.ceil(centre + score * spread));
    const count = Math.ceil((end - first) / Math.max(1, Math.round(spread / 4)));
    const start = (bar) => first + Math.round((bar * (end - first)) / count);
    const margin = Math.min(0.5 / spread, 0.5);
    return repeat(count, (bar) => {
      const [least, most] = [start(bar), start(bar + 1) - 1];
      const left = Math.max(low, (least - centre) / spread - margin);
      const right = Math.min(high, (most - centre) / spread + margin);
      const share = totals.filter((total) => least <= total && total <= most).length / SAMPLES;
      return [left, right, share / (right - left)];
    }).filter(([, , density]) => density > 0);
  }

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
    phoneHeight: 85,
  });
  const means = view.chart({
    title: "Density",
    xLabel: "Standardised sample mean",
    description: "Histogram of the standardised sample means, under the standard normal curve.",
    height: 230,
    phoneHeight: 180,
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

    const spread = sigma * Math.sqrt(size);
    const scores = totals.map((total) => (total - size * mu) / spread);
    const cuts = [SCORES[0], -cutoff, cutoff, SCORES[1]];
    const bars = cuts.slice(1).flatMap((high, i) => barsBetween(cuts[i], high, size * mu, spread));
    means.frame(SCORES, [0, Math.max(0.6, ...bars.map((bar) => 1.05 * bar[2]))]);
    means.bars("fill", bars);
    means.upright("guide", -cutoff, cutoff);
    means.line("emphasis", normal);
    means.overflow(scores);

    const beyond = (sign) => percent(scores.filter((z) => sign * z > cutoff).length / SAMPLES, 2);
    report(
      ["Average mean", format(mean(totals) / size, 3), `theory: ${format(mu, 3)}`],
      ["Std. deviation", format(deviation(totals) / size, 3), `theory: ${format(spread / size, 3)}`],
      [`Below −${cutoff}`, beyond(-1), `normal: ${percent(tail)}`],
      [`Above ${cutoff}`, beyond(1), `normal: ${percent(tail)}`],
    );
  };
});
