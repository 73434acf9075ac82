// The explorables' arithmetic, random draws and regressions. The other files add to `Explorable`.

const Explorable = (() => {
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
    const REDRAWN = 2000; // any more would make a slider lag
    const random = generator(seed);
    const run = {
      fits: [],
      points: [],
      notice: "",
      draw(count) {
        const { size, variance, spread } = design();
        const gap = spread * Math.sqrt(12 / (size * (size + 1)));
        const xs = repeat(size, (i) => model.centre + gap * (i - (size - 1) / 2));
        for (let i = 0; i < count; i++) {
          run.points = xs.map((x) => [x, predict(model, x) + Math.sqrt(variance) * random.normal()]);
          run.fits.push(fit(run.points));
        }
      },
      restart() {
        const { length } = run.fits.splice(0);
        if (length > REDRAWN) {
          run.notice = `Cut from ${format(length)} samples to ${format(REDRAWN)} new ones.`;
        }
        run.draw(Math.min(length, REDRAWN));
      },
      slopeDeviation() {
        const { size, variance, spread } = design();
        return Math.sqrt(variance / (size - 1)) / spread;
      },
      buttons(view) {
        const button = (label, count, kept) => view.button(label, () => {
          Object.assign(run, { fits: kept ? run.fits : [], notice: "" });
          run.draw(count);
        });
        const more = (count) => button(`Draw ${format(count)}`, count, true);
        return [...[1, 100, 1000].map(more), button("Start again", 1, false)];
      },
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

  return {
    sum, mean, deviation, clamp, repeat, format, percent, generator,
    predict, sse, fit, experiment, histogram,
  };
})();
