// The choice of a tool, and what every map offers: moving its ends, and undoing.

/** @import { AnyMap } from "./kinds.js" */
/** @import { Stage } from "./stage.js" */
import { Cells } from "./cells.js";
import { find } from "./dom.js";

const FOR_ANY_MAP = ["move", "start", "goal"];

const form = find("#tools", HTMLFormElement);
const tool = /** @type {RadioNodeList} */ (form.elements.namedItem("tool"));
const cost = find("#cost", HTMLInputElement);
const more = find("#more", HTMLButtonElement);
const tools = [...tool].filter((input) => input instanceof HTMLInputElement);

// A finger draws only once the user has chosen to. Until then it reads cells and scrolls.
let isChosen = false;

form.addEventListener("submit", (event) => event.preventDefault());
for (const input of tools) input.addEventListener("click", () => (isChosen = true));
cost.addEventListener("input", () => chooseCost(cost.value));
more.addEventListener("click", () => showMoreTools(more.ariaExpanded !== "true"));

/** @param {boolean} isShown */
function showMoreTools(isShown) {
  const row = find("#more-tools", HTMLElement);
  row.hidden = !isShown;
  more.ariaExpanded = String(isShown);
  if (!isShown && row.querySelector(":checked")) chooseTool("move");
}

export const typedCost = () => cost.value;

export const chosenTool = (pointerType = "mouse") =>
  pointerType === "touch" && !isChosen ? "move" : tool.value;

/** @param {string} name */
export function chooseTool(name) {
  const input = tools.find(({ value, disabled }) => value === name && !disabled);
  if (!input) return;
  input.checked = true;
  if (input.closest("#more-tools")) showMoreTools(true);
}

/** A field has only one end to put. */
export function leaveHiddenTool() {
  if (document.querySelector("label[hidden] > [name=tool]:checked"))
    chooseTool(tool.value === "goal" ? "start" : "goal");
}

/** @param {string} value */
export function chooseCost(value) {
  if (cost.value !== value) cost.value = value;
  if (tool.value !== "link") chooseTool("cost");
}

/** @param {AnyMap} map */
export function offerToolsFor(map) {
  for (const input of tools) input.disabled = ![...FOR_ANY_MAP, ...map.tools].includes(input.value);
  isChosen = false;
  chooseTool("move");
  showMoreTools(map.needsMoreTools);
  if (matchMedia("(pointer: coarse)").matches) return;
  if (map.isWorld) chooseTool("goal");
  else if (map.size <= 10_000) chooseTool("wall");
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
  // A stroke that is still being drawn is not yet a step of the history.
  if (document.querySelector("canvas:active")) return;
  const { map } = stage.board;
  const stroke = stage.board.step(way);
  const costs = map instanceof Cells ? stroke?.values.get(map.ground) : undefined;
  stage.refresh([...(costs?.keys() ?? [])]);
}
