// Units, as { kind, size }. Two units of one kind convert by their sizes.

// The unit that some words name. A rate, such as "an hour", counts only if the question has it too.
function readUnit(words, question = "") {
  const [, name, period] = words.toLowerCase().match(/^(.*?)(?:(?: an? | per | ?\/ ?)([a-z]+))?$/s);
  if (/^(%|per ?cent(age)?|pct)$/i.test(words)) return { kind: "percent", size: 1 };
  if (/^((% ?|per ?cent(age)? )points?|p\.?p)$/i.test(words)) return { kind: "points", size: 1 };
  const money = name.match(/^(\$ ?)?(?:(hundred|thousand|million|billion)s?(?: of)? ?)?(\$|(?:us )?dollars?|usd)?$/);
  if ((money?.[1] || money?.[3]) && (!period || new RegExp(`\\b(an?|per) ${period}\\b`, "i").test(question))) {
    return { kind: "dollars", size: { hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 }[money[2]] ?? 1 };
  }
  if (/^(cents?|¢)$/i.test(words)) return { kind: "dollars", size: 0.01 };
  return { kind: words.toLowerCase().replace(/s$/, ""), size: 1 };
}

// The unit of a check's answers: the one declared, or one that the question asks for in so many words.
// Failing both it is "unknown", or "percent?" if the question so much as hints at a percentage.
function unitAsked(declared, question) {
  if (declared) return readUnit(declared, declared);
  const asking = question
    .split(/(?<=[.?!])\s+/)
    .filter((sentence) => /\?$|^(find|give|predict|compute|calculate|estimate|express|answer)\b/i.test(sentence))
    .join(" ");
  const hinted = /%|per ?cent|\b(rate|return|growth|inflation|log|logarithm)s?\b/i;
  const kinds = Object.entries({
    none: /\b(the|what) probability\b/i.test(asking) && !/per ?cent|\bin %/i.test(asking),
    dollars: /\b(in|how many) (whole )?dollars\b/i.test(asking),
    percent: /\b(what|as a|how many) per ?cent(age)?\b(?! point)/i.test(asking),
    points: /\b(in|how many) percentage points\b/i.test(asking),
    unknown: /\b(as a decimal|fraction|proportion|statistic|hundreds|thousands|millions|billions)\b/i.test(asking),
  }).filter(([, named]) => named);
  const kind = kinds.length === 1 ? kinds[0][0] : "unknown";
  return { kind: kind === "unknown" && hinted.test(question) ? "percent?" : kind, size: 1 };
}
