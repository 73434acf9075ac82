// Marks a typed number. `options` are a check's answers, as { shown, unrounded, correct }.
// Returns { option } for the one meant, { prompt } where a mark could be unjust, and else { hint }.

function markNumber(typed, options, declaredUnit, question) {
  const NOISE = 1e-12;
  const WRONG = { hint: "Check the formula and the units, and round only at the end." };
  const ALONE = { prompt: "Enter the number alone, in the units that the question asks for." };
  const within = (a, b, gap) => Math.abs(a - b) <= gap + NOISE * Math.abs(b);
  const roundsTo = (long, short, places) => within(long, short, 0.5 * 10 ** -places);

  // How a number stands to an option: the "same", too "short" to tell, or only "near" it.
  function compare(value, places, option) {
    let { value: shown, places: wanted } = readEntry(option.shown);
    const known = option.unrounded !== undefined;
    let truth = known ? Number(option.unrounded) : shown;
    while (known && !roundsTo(truth, shown, wanted)) wanted--; // 18,700 may stand for 18,671
    const exact = known && within(truth, shown, 1e-9 * 10 ** -wanted);
    if (exact && shown) truth = shown;

    let used = Math.min(places, wanted + 20); // the places that are not trailing zeros
    while (used > wanted && within(Math.round(value * 10 ** (used - 1)) / 10 ** (used - 1), value, 0)) used--;
    const cut = Math.trunc(truth * 10 ** used) / 10 ** used;
    const agrees = used > wanted && places < Infinity && (roundsTo(truth, value, used) || within(value, cut, 0));
    if (within(value, shown, 0) || within(value, truth, 0) || (agrees && !exact)) return { same: true, wanted };

    // 0 is no rounding of 0.067, nor 1 of an exact 0.5.
    const resembles = Math.abs(value - truth) < (exact ? 0.25 : 1) * Math.abs(truth);
    const short = places < wanted && resembles && roundsTo(truth, value, places);
    return { short, near: !exact && roundsTo(value, shown, wanted), wanted };
  }

  // `factor` turns the entry into the options' unit.
  function judge(factor) {
    const shift = Math.round(Math.log10(factor));
    const places = entry.places - shift;
    const found = options.map((option) => ({ option, ...compare(entry.value * factor, places, option) }));
    const right = found.find(({ option }) => option.correct);
    const meant = right.same ? right : found.find((one) => one.same && !(right.short && places < one.wanted));
    if (meant) return { option: meant.option };

    const count = right.wanted + shift;
    const digits =
      count > 0 ? `${count} decimal place${count > 1 ? "s" : ""}` : `the nearest ${count ? 10 ** -count : "whole number"}`;
    if (right.short) return { prompt: `That is close, but give more digits: work to ${digits}.` };
    if (right.near) return { prompt: `Round only at the end, and give your answer to ${digits}.` };
    const mistake = found.find((one) => one.near || one.short);
    return mistake ? { option: mistake.option } : WRONG;
  }
  const isWrong = ({ option, prompt }) => !option?.correct && !prompt;

  // Where the answer is a number of percent, 0.649 may stand for 64.9.
  function bare() {
    const [face, share] = [judge(1), judge(100)];
    if (!["percent", "points", "percent?"].includes(asked.kind) || !isWrong(face)) return face;
    const isShare = asked.kind === "percent" && Math.abs(entry.value) < 1 && face === WRONG;
    if (isShare || isWrong(share)) return isShare ? share : face;
    if (asked.kind !== "percent") return { prompt: "Is that in the units that the question asks for?" };
    return { prompt: "Enter it with a % sign, so that it can be read only one way." };
  }

  // Where the answer is a plain number, 40% is 0.4, unless that number might itself count percent.
  function percentage() {
    const [face, share] = [judge(1), judge(0.01)];
    const small = Math.abs(options.find((option) => option.correct).shown) <= 1;
    if (isWrong(face) && isWrong(share)) return share;
    if (asked.kind === "none" && isWrong(share)) return share;
    return small && asked.kind !== "percent?" ? share : ALONE;
  }

  const entry = readEntry(typed);
  if (entry.prompt) return entry;
  const asked = unitAsked(declaredUnit, question);
  if (!entry.unit) return bare();
  const given = readUnit(entry.unit, `${question} ${declaredUnit ?? ""}`);
  if (given.kind === asked.kind) {
    const result = judge(given.size / asked.size);
    // $10 may be meant as ten of the question's hundreds of dollars.
    return isWrong(result) && asked.size > 1 && !isWrong(judge(1)) ? ALONE : result;
  }
  if (given.kind === "percent" && ["none", "unknown", "percent?"].includes(asked.kind)) return percentage();
  const NAMES = { dollars: "in dollars", percent: "a percentage", points: "in percentage points", none: "a plain number" };
  const named = [given, asked].every(({ kind }) => Object.hasOwn(NAMES, kind));
  const clash = named && [given.kind, asked.kind].includes("dollars");
  return clash ? { hint: `The answer is ${NAMES[asked.kind]}, not ${NAMES[given.kind]}.` } : ALONE;
}
