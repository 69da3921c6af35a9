/** @import { Stage } from "./stage.js" */
import { find } from "./dom.js";
import { Grid, WALL } from "./grid.js";
import { clamp } from "./numbers.js";

// However far out the view is, a stroke is wide enough to see.
const THINNEST_STROKE_PIXELS = 4;

const form = find("#tools", HTMLFormElement);
const tool = /** @type {RadioNodeList} */ (form.elements.namedItem("tool"));
const cost = find("#cost", HTMLInputElement);

form.addEventListener("submit", (event) => event.preventDefault());
cost.addEventListener("input", () => chooseTool("cost"));

export const chosenTool = () => tool.value;

/** @param {string} name */
export function chooseTool(name) {
  if (!find(`[value=${name}]`, HTMLInputElement, form).matches(":disabled")) tool.value = name;
}

/** @param {number} value */
export function chooseCost(value) {
  cost.valueAsNumber = value;
  chooseTool("cost");
}

/** @param {import("./transfer.js").AnyMap} map */
export function offerToolsFor(map) {
  find("#brushes", HTMLFieldSetElement).disabled = !map.costs;
  chooseTool(map.costs && map.size <= 10_000 ? "wall" : "move");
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
  const typed = clamp(cost.valueAsNumber || 1, Number(cost.min), Number(cost.max));
  const wanted = { cost: typed, erase: 1 }[tool.value] ?? WALL;
  const isOnSame = grid.contains(from[0], from[1]) && grid.costs[grid.nearest(from[0], from[1])] === wanted;
  const reach = Math.floor(THINNEST_STROKE_PIXELS / 2 / stage.camera.scale);
  const stroke = new Map();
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
export function moveEnd(stage, end, slot) {
  if (slot < 0 || slot === stage.board[end] || !stage.board.map.isOpen(slot)) return;
  stage.board[end] = slot;
  stage.refresh();
}

/** @param {Stage} stage */
export function undo(stage) {
  if (stage.board.isDrawnOn) stage.refresh(stage.board.undo());
}
