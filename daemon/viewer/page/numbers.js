const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const FINE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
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
