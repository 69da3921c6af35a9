// What a drag draws on a map of cells.

/** @import { Sheet } from "./history.js" */
/** @import { Stage } from "./stage.js" */
import { Cells, WALL } from "./cells.js";
import { tell } from "./dialogs.js";
import { typedNumber } from "./numbers.js";
import { chosenTool, typedCost } from "./tools.js";

// However far out the view is, a stroke is wide enough to see.
const THINNEST_STROKE_PIXELS = 4;
const MAX_COST = 1_000_000;

/**
 * @typedef {object} Hand
 * @property {number} first the cell where the stroke begins
 * @property {number} cost as typed
 * @property {(sheet: Sheet, keys: number[], value?: number) => void} draw with no value, it takes away
 */

/** @typedef {(cells: number[]) => void} Brush is given the cells of each move, from the last of the move before */

/**
 * One that begins on what it would draw erases instead.
 * @type {(map: Cells, hand: Hand) => Brush}
 */
function paint(map, { first, cost, draw }) {
  const value = map.costs[first] === cost ? 1 : cost;
  return (cells) => draw(map.ground, cells, value);
}

/** @type {(map: Cells, hand: Hand) => Brush} */
const erase =
  (map, { draw }) =>
  (cells) => {
    draw(map.ground, cells, 1);
    const { overlay } = map;
    const under = new Set(cells);
    const links = [...overlay.eachLink()].filter(({ from, to }) => under.has(from) || under.has(to));
    draw(overlay.arrows, cells);
    draw(
      overlay.links,
      links.map(({ key }) => key),
    );
  };

/** @type {(map: Cells, hand: Hand) => Brush} */
const oneWay =
  ({ overlay }, { draw }) =>
  (cells) => {
    for (let at = 1; at < cells.length; at++) {
      const direction = overlay.directionOf(cells[at - 1], cells[at]);
      if (direction >= 0) draw(overlay.arrows, cells.slice(at - 1, at + 1), direction);
    }
  };

/**
 * The link's far end follows the pointer.
 * @type {(map: Cells, hand: Hand) => Brush}
 */
function link({ overlay }, { first, cost, draw }) {
  let takeBack = () => {};
  return (cells) => {
    const last = cells.at(-1);
    if (last === undefined) return;
    takeBack();
    const key = overlay.keyOf(first, last);
    const before = overlay.links.get(key);
    takeBack = () => draw(overlay.links, [key], before);
    if (last !== first) draw(overlay.links, [key], cost);
  };
}

/**
 * By tool.
 * @type {Record<string, {begin: (map: Cells, hand: Hand) => Brush, isWide?: boolean, cost?: number} | undefined>}
 */
const BRUSHES = {
  wall: { begin: paint, isWide: true, cost: WALL },
  cost: { begin: paint, isWide: true },
  erase: { begin: erase, isWide: true, cost: 1 },
  "one-way": { begin: oneWay, cost: 1 },
  link: { begin: link },
};

/** @param {string} tool */
export const isBrush = (tool) => tool in BRUSHES;

/**
 * Begins a stroke with the chosen brush, or else with walls.
 * @param {Stage} stage
 * @param {number[]} from on the map
 * @returns {(to: number[]) => void} draws on to a point
 */
export function beginStroke(stage, from) {
  const { board } = stage;
  const { map } = board;
  const chosen = BRUSHES[chosenTool()] ?? BRUSHES.wall;
  if (!chosen || !(map instanceof Cells)) return () => {};
  const cost = chosen.cost ?? typedNumber(typedCost());
  if (cost === undefined || (!chosen.cost && cost > MAX_COST)) {
    tell(`The cost '${typedCost()}' is not a number from 0 to ${MAX_COST}, such as 2.5.`);
    return () => {};
  }
  const stroke = board.newStroke();
  /** @type {number[] | undefined} The cells with new costs, once anything has changed. */
  let drawn;
  const brush = chosen.begin(map, {
    first: map.nearest(from[0], from[1]),
    cost,
    draw: (sheet, keys, value) => {
      const isGround = sheet === map.ground;
      const allowed = isGround ? keys.filter((slot) => slot !== board.start && slot !== board.goal) : keys;
      const changed = board.draw(stroke, sheet, allowed, value);
      if (changed.length > 0) drawn = (drawn ?? []).concat(isGround ? changed : []);
    },
  });
  const reach = chosen.isWide ? Math.floor(THINNEST_STROKE_PIXELS / 2 / stage.camera.scale) : 0;
  return (to) => {
    brush(map.cellsAlong(from, to, reach));
    if (drawn) stage.refresh(drawn);
    [from, drawn] = [to, undefined];
  };
}
