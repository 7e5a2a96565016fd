// Numbers and errors as people read them.

/** @param {number} n */
export const signed = (n) => (n < 0 ? `−${-n}` : `+${n}`);

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString("en-US")} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} n */
export const feet = (n) => `${n.toLocaleString("en-US")} ft`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Never rounds a chance to 0% or 100%.
 * @param {number} p from 0 to 1
 */
export function percent(p) {
  if (p > 0 && p < 0.0005) return "<0.1%";
  if (p < 1 - 1e-12 && p >= 0.9995) return ">99.9%";
  return `${(100 * p).toFixed(1)}%`;
}
