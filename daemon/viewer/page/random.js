/**
 * Numbers from 0 to 1, the same on every visit.
 * @param {number} seed
 */
export function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
