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

/** @param {Pixel} colour */
export const cssOf = (colour) => `rgb(${colour & 0xff} ${(colour >> 8) & 0xff} ${(colour >> 16) & 0xff})`;

/** @param {string[]} names of two colours or more, to pass through evenly */
export function ramp(...names) {
  const stops = names.map(pixel);
  return Uint32Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade * (stops.length - 1)) / (SHADES - 1);
    const [from, to] = [stops[Math.floor(along)], stops[Math.ceil(along)]];
    return fromChannels((shift) => {
      const low = (from >> shift) & 0xff;
      return low + (((to >> shift) & 0xff) - low) * (along % 1);
    });
  });
}

/** @param {number} share from 0 to 1, or beyond */
export const shadeOf = (share) => Math.max(0, Math.min(SHADES - 1, share * SHADES)) | 0;

/**
 * A state's colour, darker on darker ground, so that costs still show and the hue still tells the state.
 * @param {Pixel} ground
 * @param {Pixel} tint
 */
export function tinted(ground, tint) {
  const light = Math.floor((2 * ((ground >> 8) & 0xff) + 0xff) / 3);
  return (
    0xff000000 |
    ((((tint & 0xff00ff) * light) >>> 8) & 0xff00ff) |
    ((((tint & 0xff00) * light) >> 8) & 0xff00)
  );
}
