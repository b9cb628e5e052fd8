// Finds the arithmetic among the labels, units and restatements that students type around it.
//
// readSentence(text) returns `parts`: parse's readings of each thing that is said to be the answer.
// Brackets at the end may multiply or restate, so "1/12 (8.3%)" also has `restated`, with one part
// more, and `spaced`, which says whether the brackets stand apart.
// It throws an Error, with a message for the student, if it cannot read the text.
import { parse } from "./parse.js";

const MAX_LENGTH = 200;
const anyOf = (words) => `\\b(?:${words.trim().split(/\s+/).join("|")})\\b`;

const LINKS = anyOf(`(?:which|that)\\sis (?:that|it)'s is are equals? gives (?<=,\\s)so i\\.?e
  about around roughly nearly approx(?:imately)?`);
// A colon between whole numbers is odds, and a comma with no space after it is part of a number.
const SIGNS = /[-=]>|[=≈≃≅~→⇒;]|,(?= )|(?<!\d ?):|: (?=\d*[./]\d)/.source;
const RELATION = new RegExp(`${SIGNS}|${LINKS}\\.?(?!\\d)`, "g");
const HEDGES = anyOf(`not no never \\w+n't or maybe perhaps possibly probably unless if than least most
  more less fewer over under above below up max min against`);
const QUANTITIES = anyOf(`zero one two three four five six seven eight nine ten eleven twelve \\w+teen
  (?:twen|thir|for|fif|six|seven|eigh|nine)ty (?:hundred|thousand|[a-z]+illion|dozen|lakh|crore)s?
  half halves thirds? quarters? \\w*(?:four|fif|six|seven|eigh|nin|ten|twelf|teen|tie|dred|sand|lion)ths?
  elevenths? tens grand mil+e? [mb]l?n ppm percentage pct? squared? cubed? factorial root sqrt power
  exp ln log inverse reciprocal negative minus plus twice doubled tripled halved pi`);
// A single letter is algebra, unless it is "a" or the usual short form of grams, hours or seconds.
const NOT_A_UNIT = new RegExp(`${HEDGES}|${QUANTITIES}| (?![aghs])\\p{L}(?!\\p{L})`, "u");
const UNIT = /(?<=[\d)\]}%!])[ -]?\(?(\p{L}{2}[\p{L} '/.-]*|(?<= )[ghs])\)?!?$/u;
const HEDGED = new RegExp(`${HEDGES}$`);
const PREAMBLE = /^(the |an? )?((answer|mean|chance|probability)( of)? )?(?=-?\.?\d)/;

// Applied in order, these leave one spelling of each symbol.
const SPELLINGS = [
  [/\p{Cf}|[$£€`"“”]|\\left|\\right|\\displaystyle|\\boxed|\\[!()[\]]/gu, ""],
  [/\\(?:text|mathrm|mathbb)\{([^{}]*)\}/g, " $1"],
  [/\\[,;: ]|\s/g, " "],
  [/\{,\}/g, ","],
  [/\\cdot/g, "*"],
  [/\\[lc]?dots/g, "..."],
  [/\\(approx|times|div)/g, " $1 "],
  [/\\|\b(?:math|sp|sympy|np)\./g, ""],
  [/ +/g, " "],
  [/[\p{Pd}−]|\b(?:minus|negative)(?= \d)/gu, "-"],
  [/\bplus(?= \d)/g, "+"],
  [/[×✕⋅∙•∗]|(?<=[\d)\]}%!] ?)(?:x|times)(?= ?(?:[\d.([{√]|[a-z]+ ?[({^]))/g, "*"],
  [/[÷⁄∕]|(?<=[\d)!] )(?:over|div|divided by)\b/g, "/"],
  [/\* ?\*/g, "^"],
  [/per ?cent\b/g, "%"],
  [/π/g, "pi"],
  [/’/g, "'"],
  [/(?<=\d)['_](?=\d{3})/g, " "],
  [/(?<=\d) ?\. ?(?=\d)/g, "."],
  [/(?<![\d.])\.(?=\d\p{Mn})/gu, "0."],
  [/\d\p{Mn}(?:[\d\p{Mn}]*\p{Mn})?/gu, (digits) => `overline{${digits.replace(/\D/g, "")}}`],
  [/(?<![\d)])\^[({]?(\d+)[)}]? ?c_?\{?(\d+)\}?/g, "c($1,$2)"],
  [/(?<=\d)[ -]?(?:[a-z]+ )?(?<![a-z])(?:in|out of)(?: every)?[ -]?(?=\d)/g, " in "],
  [/(?<=\d)(?:st|nd|rd|th)s?\b/g, ""],
  [/(?<=\.\d+)\.{2,}/g, ""],
  [/[.?, ]+$/, ""],
  [/,? \(?(?:rounded )?(?:to )?\d+ ?(?:[sd]\.? ?[fp]|sig[a-z. ]*|decimal[a-z ]*)\.?\)?$/, ""],
];

function refuse(message) {
  throw new Error(message);
}

const short = (text) =>
  text.length <= MAX_LENGTH ? text : refuse(`Keep your answer to ${MAX_LENGTH} characters.`);

function tidy(typed) {
  const plain = short(typed)
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase();
  return SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), short(plain)).trim();
}

function outsideBrackets(text, pattern) {
  const balanced = (start) => start.split(/[([{]/).length === start.split(/[)\]}]/).length;
  return [...text.matchAll(pattern)].filter(({ index }) => balanced(text.slice(0, index)));
}

function split(text, separator) {
  const cuts = outsideBrackets(text, separator);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, i) => text.slice(start, cuts[i]?.index).trim());
}

function attempt(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

function readingsOf(piece) {
  if (/\d ?(:|to) ?\d|\bodds\b/.test(piece)) refuse("Is that odds or a chance? Write it as a fraction.");
  const bare = piece.replace(PREAMBLE, "").replace(UNIT, (words) => {
    if (NOT_A_UNIT.test(words)) return words;
    return /\b(recurring|repeating)\b/.test(words) ? " recurring" : "";
  });
  return parse(bare);
}

function isLabel(piece) {
  if (!/^(1 ?- ?)?\p{L}(.*[\p{L}\p{M}\d)\]}'])?$/u.test(piece) || HEDGED.test(piece)) return false;
  // E[0] names a mean, although it can be read as e times 0.
  return /^e[\d()[\]{} ]*$/.test(piece) || !attempt(() => readingsOf(piece));
}

function partsOf(text) {
  return split(text, /\bor\b/g).flatMap((clause) => {
    const pieces = split(clause, RELATION).filter(Boolean);
    const last = pieces.pop() ?? "";
    return [...pieces.filter((piece) => !isLabel(piece)), last].map(readingsOf);
  });
}

function asRestatement(text) {
  const open = outsideBrackets(text, /[([]/g).at(-1);
  if (!open || !/[)\]]$/.test(text)) return null;
  const before = text.slice(0, open.index).trim();
  const inside = text.slice(open.index + 1, -1).trim();
  // Nobody restates a thing in the same words, and (a)(b) is always a product.
  if (split(before, RELATION).at(-1) === inside || /(^|= ?)\([^()]*\)$/.test(before)) return null;
  const restated = [...partsOf(before), ...partsOf(inside.replace(/^or /, ""))];
  return { restated, spaced: text[open.index - 1] === " " };
}

function readSentence(typed) {
  const text = tidy(typed);
  if (!text) refuse("Type a number, a fraction or some arithmetic first.");
  const other = attempt(() => asRestatement(text));
  if (!other) return { parts: partsOf(text) };
  const parts = attempt(() => partsOf(text));
  return parts ? { parts, ...other } : { parts: other.restated };
}

export { readSentence };
