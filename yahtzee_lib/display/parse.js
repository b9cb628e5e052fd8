// Reads arithmetic that sentence.js has tidied. The text is never run as code.
//
// parse(text) returns a reading for each value that the text can have. Each is
//   value       the number meant
//   low, high   how far the rounding of its decimals, of three or more significant digits, can move it
//   typed       for a lone number: its value, its last place (unit), how many digits are significant,
//               and whether it has decimal places
//   inverse     whether that number came after "1 in"
//   rough       whether the expression holds a decimal, and so may be rounded
//   percent     whether it holds a % sign
//   farFetched  whether few people would mean this by it
// It throws an Error, with a message for the student, if it cannot read the text.
const MAX_COUNT = 10000;
const HELP = "That could not be read. Try a form such as 96/11, 0.046, 4.6% or C(14,5)/6^3.";

// Where conventions differ. A reading keeps to one style throughout, which bounds their number.
const STYLES = Object.entries({
  decimalComma: [false, true], // 1,296 is a little more than 1
  mixed: [true, false], // 1 125/216 is a whole number and a fraction
  tight: [false, true], // 8!/3!5! divides by both
  percentOfAll: [false, true], // 100/3% is a third
  period: [0, 1, 2, 3, 4, 5, 6], // how many digits recur; with none, 0.1(6) is a product
}).reduce(
  (styles, [name, options]) => options.flatMap((option) => styles.map((s) => ({ ...s, [name]: option }))),
  [{}],
);

function refuse(message = HELP) {
  throw new Error(message);
}

function finite(value) {
  return Number.isFinite(value) ? value : refuse("That is too large, or has no value.");
}

function count(n) {
  if (Number.isInteger(n) && n >= 0 && n <= MAX_COUNT) return n;
  refuse(`! and C(n, k) need whole numbers from 0 to ${MAX_COUNT}.`);
}

function factorial(n) {
  let value = 1;
  for (let i = count(n); i > 1; i--) value = finite(value * i);
  return value;
}

function choose(n, k) {
  let value = count(k) > count(n) ? 0 : 1;
  for (let i = 1; i <= Math.min(k, n - k); i++) value = finite((value * (n + 1 - i)) / i);
  return value;
}

const arrange = (n, k) => finite(choose(n, k) * factorial(k));
const divide = (a, b) => (b === 0 ? refuse("That divides by zero.") : finite(a / b));
const placesOf = (digits) => digits.split(".")[1]?.length ?? 0;
const recur = (digits, block) => Number(digits + block.repeat(20));

// Recursive descent, with one function for each level of precedence.
// `nudges` moves numbers, by their position in the text, by so many of their last places.
function read(text, style, nudges = {}) {
  let rest = style.percentOfAll ? text.replace(/ ?%$/, "") : text;
  const end = rest.length;
  const outOf = rest === text ? 1 : 100;
  let inArguments = false;
  let farFetched = false;
  const numbers = [];

  function take(pattern) {
    rest = rest.trimStart();
    const found = rest.match(pattern);
    if (found) rest = rest.slice(found[0].length);
    return found;
  }

  const need = (pattern) => take(pattern) ?? refuse();
  const lengthRead = () => end - rest.length;
  const behind = () => text.slice(0, lengthRead()).trim();

  // A number's digits, with no grouping, and a point for its decimal mark.
  function numeral() {
    if (inArguments) return need(/^(\d+\.?\d*|\.\d+)/)[0];
    const divides = /(\/|in)$/.test(behind());
    const whole = take(/^[1-9]\d{0,2}( \d{3})+(?![\d^!])/)?.[0].replace(/ /g, "") ?? "";
    let digits = whole + need(whole ? /^([.,]\d+)?/ : /^(\d|[.,]\d)[\d.,]*/)[0];
    if (/[.,]\d{3}$/.test(digits)) digits += take(/^(\d{3} )*\d{1,3}(?![\d.,^!/])/)?.[0] ?? "";
    const eitherWay = /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits);
    if (eitherWay && style.decimalComma) farFetched ||= divides || digits.includes(".");
    const commas = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits) && !(eitherWay && style.decimalComma);
    const points = /^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(digits) && !(eitherWay && !style.decimalComma);
    digits = digits.replace(commas ? /[, ]/g : points ? /[. ]/g : / /g, "").replace(",", ".");
    return /^\d*\.?\d*$/.test(digits) ? digits : refuse();
  }

  function recurringBlock(digits) {
    if (!digits.includes(".")) return null;
    const marked = take(/^(?:overline|bar|dot)\{(\d+)\}/) ?? (style.period ? take(/^\((\d+)\)/) : null);
    if (marked) return marked[1];
    if (!take(/^recurring/)) return null;
    farFetched ||= !style.period;
    return style.period ? digits.split(".")[1].slice(-style.period) : null;
  }

  function number() {
    const first = /^[+-]?$/.test(behind());
    const digits = numeral();
    const block = recurringBlock(digits);
    const exponent = take(/^e ?([+-]?\d+)/) ?? (first ? take(/^\* ?10 ?\^ ?[({]?([+-]?\d+)[)}]?$/) : null);
    const scale = 10 ** Number(exponent?.[1] ?? 0) / (take(/^%/) ? 100 : 1);
    if (block) return finite(recur(digits, block) * scale);
    const unit = scale / 10 ** placesOf(digits);
    const value = finite(Number(digits) * scale + unit * (nudges[numbers.length] ?? 0));
    const significant = digits.replace(".", "").replace(/^0+/, "").length;
    numbers.push({ value, unit, significant, decimal: placesOf(digits) > 0, last: !rest.trim(), first });
    return value;
  }

  function mixedNumber() {
    if (!style.mixed || /[/^]$/.test(behind())) return null;
    const found = take(/^(\d+)(?: (?:and )?(\d+) ?\/ ?(\d+)(?![\d.,^!])| ?[dt]?frac\{(\d+)\}\{(\d+)\})/);
    if (!found) return null;
    const [whole, top, bottom] = found.slice(1).filter(Boolean).map(Number);
    return top < bottom ? (whole + top / bottom) / (take(/^%/) ? 100 : 1) : refuse();
  }

  function enclosed(close, size = 1) {
    const outer = inArguments;
    inArguments = size > 1;
    const values = [sum()];
    while (values.length < size && need(/^[,;]/)) values.push(sum());
    need(close);
    inArguments = outer;
    return values;
  }

  const braces = () => (take(/^\{/) ? enclosed(/^\}/)[0] : Number(need(/^\d/)[0]));

  function atom() {
    if (take(/^(c|ncr|comb|combin|choose|binom|binomial) ?\(/)) return choose(...enclosed(/^\)/, 2));
    if (take(/^(p|npr|perm) ?\(/)) return arrange(...enclosed(/^\)/, 2));
    if (take(/^(fraction|rational) ?\(/)) return divide(...enclosed(/^\)/, 2));
    if (take(/^[dt]?frac/)) return divide(braces(), braces());
    if (take(/^[dt]?binom/)) return choose(braces(), braces());
    if (take(/^fact(orial)?/)) return factorial(atom());
    if (take(/^(sqrt|√)/)) return finite(Math.sqrt(atom()));
    if (take(/^exp/)) return finite(Math.exp(atom()));
    if (take(/^ln/)) return finite(Math.log(atom()));
    if (take(/^e(?![a-z])/)) return Math.E;
    if (take(/^pi/)) return Math.PI;
    const open = take(/^[([{]/);
    if (!open) return mixedNumber() ?? number();
    return enclosed({ "(": /^\)/, "[": /^\]/, "{": /^\}/ }[open[0]])[0] / (take(/^%/) ? 100 : 1);
  }

  function power() {
    let value = atom();
    if (take(/^(c|ncr|choose) ?(?=\d)/)) value = choose(value, atom());
    if (take(/^(p|npr) ?(?=\d)/)) value = arrange(value, atom());
    if (take(/^!/)) value = factorial(value);
    return take(/^\^/) ? finite(value ** signed()) : value;
  }

  function signed() {
    const sign = take(/^[+-]/);
    return sign ? (sign[0] === "-" ? -1 : 1) * signed() : power();
  }

  // Whether a factor follows with no sign. Two plain numbers side by side are not a product.
  const adjoins = () =>
    take(/^(?=[([{√]|(?!in )[a-z]|\d+ ?[!^c])/) || (/[)\]}!]$/.test(behind()) && take(/^(?=\.?\d)/));

  function divisor() {
    let value = signed();
    while (style.tight && adjoins()) {
      const start = lengthRead();
      value = finite(value * power());
      // 1/6(5/6) is two fractions, one after the other.
      farFetched ||= /\/|frac/.test(text.slice(start, lengthRead()));
    }
    return value;
  }

  function product() {
    let value = signed();
    for (;;) {
      if (take(/^\//)) value = divide(value, divisor());
      else if (take(/^([*·]|of )/) || adjoins()) value = finite(value * signed());
      else return value;
    }
  }

  function sum() {
    let value = product();
    for (let step; (step = take(/^[+-]/)); ) value += step[0] === "+" ? product() : -product();
    return finite(value);
  }

  let value = sum() / outOf;
  const inverse = Boolean(take(/^in /));
  if (inverse) value = divide(value, sum());
  if (rest.trim()) refuse();
  const last = numbers.at(-1);
  const alone = outOf === 1 && (inverse ? /^1 in [\d., ]+$/.test(text) : last?.first && last.last);
  const typed = alone ? { ...last, value: inverse ? last.value : value } : null;
  return { value, inverse, typed, percent: text.includes("%"), farFetched, numbers };
}

function withRounding({ numbers, ...reading }, text, style) {
  let [low, high] = [reading.value, reading.value];
  numbers.forEach(({ decimal, significant }, i) => {
    if (!decimal || significant < 3) return;
    const moves = [-0.5, 0.5].map((nudge) => read(text, style, { [i]: nudge }).value - reading.value);
    low += Math.min(0, ...moves);
    high += Math.max(0, ...moves);
  });
  return { ...reading, low, high, rough: numbers.some(({ unit }) => unit < 1) };
}

function readAll(text) {
  const readings = [];
  let failure;
  for (const style of STYLES) {
    try {
      const reading = read(text, style);
      const repeats = ({ value, farFetched }) =>
        Math.abs(value - reading.value) <= 1e-14 * Math.abs(value) && farFetched <= reading.farFetched;
      if (!readings.some(repeats)) readings.push(withRounding(reading, text, style));
    } catch (error) {
      failure ??= error;
    }
  }
  if (!readings.length) throw failure;
  return readings;
}

function parse(text) {
  const raisedPoint = /^\d+·\d+ ?%?$/.test(text) ? readAll(text.replace("·", ".")) : [];
  return [...readAll(text), ...raisedPoint.map((reading) => ({ ...reading, farFetched: true }))];
}

export { parse };
