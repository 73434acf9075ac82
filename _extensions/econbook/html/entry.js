// Reads a number as a student types it. Returns { value }, or { prompt } if it cannot be sure.

function readEntry(typed) {
  const text = typed
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(/(?<=\d)\s+(?=\d{3}(?!\d))|(?<!\d)\s+|\s+(?![\s\d])/g, "")
    .replace(/^([-+]?)\$|%$/g, "$1");
  const [, sign, digits, exponent = ""] = text.match(/^([-+]?)([\d.,]*\d[.]?)(e[-+]?\d+)?$/i) ?? [];
  const number = (plain) => ({ value: Number(sign + plain + exponent) });
  if (digits === undefined) return { prompt: "Enter one number, such as 12.5." };

  if (/^\d*\.?\d*$/.test(digits)) return number(digits);
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits)) {
    // 2,000 is two thousand, for nobody writes 2 so; 10,210 could be either.
    if (/^\d+,(?!000)\d{3}$/.test(digits)) {
      const [grouped, decimal] = [digits.replace(",", ""), digits.replace(",", ".")];
      return { prompt: `Do you mean ${sign}${grouped} or ${sign}${decimal}? Enter it without the comma.` };
    }
    return number(digits.replaceAll(",", ""));
  }
  if (/^(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+$/.test(digits)) {
    return number(digits.replaceAll(".", "").replace(",", "."));
  }
  return { prompt: "Enter one number, with a point before any decimals." };
}
