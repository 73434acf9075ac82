// Reads a number as a student types it. Returns { value, places, unit }, or { prompt } if it cannot
// be sure. `places` counts the decimals typed, of which a fraction has no end; `unit` is as typed.

function readEntry(typed) {
  const unclear = { prompt: "Enter one number, such as 12.5." };

  function decimal(text) {
    const [, sign, digits, exponent = "0"] = text.match(/^([-+]?)([\d.,]*\d[.]?)(?:e([-+]?\d+))?$/) ?? [];
    const number = (plain) => ({
      value: Number(`${sign}${plain}e${exponent}`),
      places: (plain.split(".")[1]?.length ?? 0) - exponent,
    });
    if (digits === undefined) return unclear;

    if (/^\d*\.?\d*$/.test(digits)) return number(digits);
    if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits)) {
      // 2,000 is two thousand, for nobody writes 2 so; 10,210 could be either.
      if (/^\d+,(?!000)\d{3}$/.test(digits)) {
        const [grouped, pointed] = [digits.replace(",", ""), digits.replace(",", ".")];
        return { prompt: `Do you mean ${sign}${grouped} or ${sign}${pointed}? Enter it without the comma.` };
      }
      return number(digits.replaceAll(",", ""));
    }
    if (/^(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+$/.test(digits)) {
      return number(digits.replaceAll(".", "").replace(",", "."));
    }
    return { prompt: "Enter one number, with a point before any decimals." };
  }

  const text = typed
    .replace(/\p{No}/gu, " $&") // or 1½ would become 11/2, and 2² would become 22
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–—]/g, "-")
    .replace(/[⁄÷]/g, "/");
  const [, figures, after] = text.match(/^(.*\d\.?)(\D*)$/) ?? [];
  if (figures === undefined) return unclear;
  const [, sign, dollar, rest] = figures
    .replace(/(?<=\d)\s+(?=\d{3}(?!\d))|(?<!\d)\s+|\s+(?![\s\d])/g, "")
    .match(/^([-+]?)(usd|(?:us)?\$)?(.*)$/);
  const [top, bottom, extra] = rest.split("/").map((part, place) => decimal(place ? part : sign + part));
  if (extra || top.prompt || bottom?.prompt) return extra ? unclear : top.prompt ? top : bottom;
  const number = bottom ? { value: top.value / bottom.value, places: Infinity } : top;
  const unit = `${dollar ? "$" : ""} ${after}`.replace(/\.\s*$/, "").trim().replace(/\s+/g, " ");
  return Number.isFinite(number.value) ? { ...number, unit } : unclear;
}
