// The colours are the style sheet's, which the legend shows too. Things that touch differ in lightness, and hues
// keep to the blue-to-orange axis that colour-blind people see.

const style = getComputedStyle(document.documentElement);

/** @param {string} name */
export const ink = (name) => style.getPropertyValue(`--${name}`).trim();

export const FONT = style.fontFamily;

/** @typedef {number} Pixel a colour as ImageData holds it: 0xAABBGGRR */

/** @param {(shift: number) => number} channel */
const fromChannels = (channel) => (0xff000000 | (channel(16) << 16) | (channel(8) << 8) | channel(0)) >>> 0;

/** @param {string} name */
export function pixel(name) {
  const rgb = parseInt(ink(name).slice(1), 16);
  return fromChannels((shift) => (rgb >> (16 - shift)) & 0xff);
}

export const SHADES = 32;

/**
 * @param {string} from
 * @param {string} to
 */
export function ramp(from, to) {
  const [first, last] = [pixel(from), pixel(to)];
  return Uint32Array.from({ length: SHADES }, (_, shade) =>
    fromChannels((shift) => {
      const low = (first >> shift) & 0xff;
      return low + ((((last >> shift) & 0xff) - low) * shade) / (SHADES - 1);
    }),
  );
}

/** @param {number} share from 0 to 1, or beyond */
export const shadeOf = (share) => Math.max(0, Math.min(SHADES - 1, share * SHADES)) | 0;

/**
 * As through coloured glass, so that costs still show.
 * @param {Pixel} ground
 * @param {Pixel} tint
 */
export function tinted(ground, tint) {
  const red = ((ground & 0xff) * (tint & 0xff)) >> 8;
  const green = (((ground >> 8) & 0xff) * ((tint >> 8) & 0xff)) >> 8;
  const blue = (((ground >> 16) & 0xff) * ((tint >> 16) & 0xff)) >> 8;
  return 0xff000000 | (blue << 16) | (green << 8) | red;
}
