// The query as the part of the address after "#", such as map=paris&from=3,32&to=73,4&heuristic=zero.

/** @import { Stage } from "./stage.js" */
import { readSettings, writeSettings } from "./settings.js";

const ENDS = /** @type {const} */ ([
  ["from", "start"],
  ["to", "goal"],
]);

// Browsers limit how often an address may change, and a drag changes the query on every frame.
const SETTLE_MS = 100;
let pending = 0;
let writePending = () => {};

export function readAddress() {
  clearTimeout(pending);
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {URLSearchParams} address
 * @returns {string | undefined} as in Board.source
 */
export function sourceIn(address) {
  const kind = ["map", "example"].find((name) => address.has(name));
  return kind && `${kind}:${address.get(kind)}`;
}

/**
 * @param {URLSearchParams} address
 * @param {Stage} stage which has the address's map already
 * @returns {string[]} what is wrong with the address
 */
export function applyAddress(address, stage) {
  // The page always writes the ends, so an address without them was typed, and says only what is to differ.
  const usual = new URLSearchParams(address.has("from") ? "" : stage.board.settings);
  const problems = readSettings(new URLSearchParams([...address, ...usual]));
  for (const [field, end] of ENDS) {
    const name = address.get(field);
    if (name === null) continue;
    const slot = stage.board.map.slotNamed(name);
    if (slot >= 0) stage.board[end] = slot;
    else problems.push(`The address puts the ${end} at '${name}', which is not on this map.`);
  }
  stage.showLayer(stage.board.map.z(stage.board.start));
  stage.setPanes(address.has("heuristic") ? address.getAll("heuristic") : [""]);
  return problems;
}

/**
 * Another map is a new entry in the browser's history. A drawing or a dropped file exists only in this page, so
 * the entry notes its board.
 * @param {Stage} stage
 * @param {number} boardNumber
 */
export function writeAddress({ board, panes }, boardNumber) {
  const address = new URLSearchParams();
  if (board.source) {
    const [kind, name] = board.source.split(":");
    address.set(kind, name);
  }
  for (const [field, end] of ENDS) address.set(field, board.map.nameOf(board[end]));
  if (panes.length > 1 || panes[0].choice.value) {
    for (const { choice } of panes) address.append("heuristic", choice.value);
  }
  writeSettings(address);
  const state = { page: performance.timeOrigin, boardNumber };
  const hash = `#${String(address).replaceAll("%2C", ",")}`;
  writePending = () => history.replaceState(state, "", hash);
  clearTimeout(pending);
  pending = setTimeout(writePending, SETTLE_MS);
}

/** Call it before the user's choice of another map is shown. */
export function keepAddress() {
  writePending();
  history.pushState(null, "");
}

/** The number that the current entry of the history was written with, or -1. */
export const notedBoard = () =>
  history.state?.page === performance.timeOrigin ? history.state.boardNumber : -1;
