/** @import { Stage } from "./stage.js" */
import { tell } from "./dialogs.js";
import { find } from "./dom.js";
import { Grid, WALL } from "./grid.js";
import { typedNumber } from "./numbers.js";

// However far out the view is, a stroke is wide enough to see.
const THINNEST_STROKE_PIXELS = 4;
const MAX_COST = 1_000_000;

const form = find("#tools", HTMLFormElement);
const tool = /** @type {RadioNodeList} */ (form.elements.namedItem("tool"));
const cost = find("#cost", HTMLInputElement);

// A finger draws only once the user has chosen to. Until then it reads cells and scrolls.
let isChosen = false;

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => (isChosen ||= target instanceof HTMLInputElement));
cost.addEventListener("input", () => chooseTool("cost"));

export const chosenTool = (pointerType = "mouse") =>
  pointerType === "touch" && !isChosen ? "move" : tool.value;

/** @param {string} name */
export function chooseTool(name) {
  if (!find(`[value=${name}]`, HTMLInputElement, form).matches(":disabled")) tool.value = name;
}

/** @param {number} value */
export function chooseCost(value) {
  cost.value = String(value);
  chooseTool("cost");
}

/** @param {import("./transfer.js").AnyMap} map */
export function offerToolsFor(map) {
  find("#brushes", HTMLFieldSetElement).disabled = !map.costs;
  isChosen = false;
  chooseTool(map.costs && map.size <= 10_000 && !matchMedia("(pointer: coarse)").matches ? "wall" : "move");
}

/**
 * The cells under a line. They share sides, so no diagonal move slips through a wall.
 * @param {Grid} grid
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} reach cells on either side
 */
function cellsAlong(grid, from, to, reach) {
  let [x, y] = from.map(Math.floor);
  const [toX, toY] = to.map(Math.floor);
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
  const cells = new Set();
  for (;;) {
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        if (grid.contains(x + dx, y + dy)) cells.add(grid.nearest(x + dx, y + dy));
      }
    }
    if (x === toX && y === toY) return [...cells];
    if (y === toY || Math.abs(toX - x) * down > Math.abs(toY - y) * across) x += Math.sign(toX - x);
    else y += Math.sign(toY - y);
  }
}

/**
 * Begins a stroke with the chosen brush. One that begins on what it would draw erases instead.
 * @param {Stage} stage
 * @param {number[]} from on the map
 * @returns {(to: number[]) => void} draws on to a point
 */
export function beginStroke(stage, from) {
  const { board } = stage;
  const grid = board.map;
  if (!(grid instanceof Grid)) return () => {};
  const wanted = tool.value === "cost" ? typedNumber(cost.value) : tool.value === "erase" ? 1 : WALL;
  if (wanted === undefined || (tool.value === "cost" && wanted > MAX_COST)) {
    tell(`The cost '${cost.value}' is not a number from 0 to ${MAX_COST}, such as 2.5.`);
    return () => {};
  }
  const isOnSame = grid.contains(from[0], from[1]) && grid.costs[grid.nearest(from[0], from[1])] === wanted;
  const reach = Math.floor(THINNEST_STROKE_PIXELS / 2 / stage.camera.scale);
  const stroke = board.newStroke();
  return (to) => {
    const drawn = board.draw(cellsAlong(grid, from, to, reach), isOnSame ? 1 : wanted, stroke);
    from = to;
    if (drawn.length > 0) stage.refresh(drawn);
  };
}

/**
 * @param {Stage} stage
 * @param {"start" | "goal"} end
 * @param {number} slot
 */
export function moveEnd(stage, end, slot, stroke = stage.board.newStroke()) {
  if (slot < 0 || slot === stage.board[end] || !stage.board.map.isOpen(slot)) return;
  stage.board[end] = slot;
  stage.board.history.note(stroke);
  stage.refresh();
}

/**
 * @param {Stage} stage
 * @param {"undo" | "redo"} way
 */
export function stepHistory(stage, way) {
  stage.refresh(stage.board.step(way));
}
