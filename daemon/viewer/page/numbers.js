const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const FINE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const EXACT = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @param {number} value */
export const count = (value) => WHOLE.format(value);

/**
 * @param {number} value
 * @param {string} noun
 */
export const countOf = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} value */
export const amount = (value) => (value < 1 ? SMALL : FINE).format(value);

/**
 * Short enough for the corner of a cell.
 * @param {number} value
 */
export const brief = (value) => (value < 1000 ? TENTHS : BRIEF).format(value);

/**
 * F, G and H, rounded so that they add up as printed.
 * @param {{f: number, g: number}} event
 * @param {number | undefined} weight nothing for a greedy search, whose F is H
 * @param {number} decimals
 */
export function sumOf({ f, g }, weight, decimals) {
  const round = (/** @type {number} */ value) => Number(value.toFixed(decimals));
  const write = (/** @type {number} */ value) => EXACT.format(value);
  if (weight === undefined) return { f: write(round(f)), g: write(round(g)), h: write(round(f)) };
  if (weight === 1)
    return { f: write(round(f)), g: write(round(g)), h: write(Math.max(0, round(f) - round(g))) };
  const h = weight === 0 ? 0 : round(Math.max(0, f - g) / weight);
  return { f: write(round(g) + weight * h), g: write(round(g)), h: `${write(weight)}×${write(h)}` };
}

/**
 * A number of zero or more, with a point or a comma. Nothing for other text, or for what may be thousands.
 * @param {string} text
 */
export function typedNumber(text) {
  const isPlain =
    /^\s*(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?\s*$/i.test(text) && !/^\s*[1-9]\d{0,2},\d{3}\s*$/.test(text);
  return isPlain ? Number(text.replace(",", ".")) : undefined;
}

/** @param {number} micros */
export function duration(micros) {
  if (micros < 1e3) return `${SMALL.format(micros)} µs`;
  return micros < 1e6 ? `${SMALL.format(micros / 1e3)} ms` : `${SMALL.format(micros / 1e6)} s`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
