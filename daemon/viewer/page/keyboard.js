// The keys that the help dialog lists.

/** @import { Stage } from "./stage.js" */
import { beginStroke } from "./brushes.js";
import { chooseCost, chooseTool, moveEnd, stepHistory } from "./tools.js";

export const ZOOM_STEP = 1.5;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Moves the cursor to the next node in a direction.
 * @param {Stage} stage
 * @param {[number, number]} direction
 * @param {boolean} far
 */
function moveCursor(stage, [dx, dy], far) {
  const { camera, board } = stage;
  const { map } = board;
  const from = stage.cursor < 0 ? board.start : stage.cursor;
  const stride = far ? Math.max(5, 60 / camera.scale) : map.hasCells ? 1 : 0.25;
  stage.cursor = from;
  for (let away = stride; stage.cursor === from && away <= 2 * stride + map.width + map.height; away *= 1.5) {
    stage.cursor = map.nearest(map.x(from) + dx * away, map.y(from) + dy * away);
  }
  camera.reveal(stage.cursor);
}

/**
 * @param {Stage} stage
 * @returns {Record<string, (() => void) | undefined>}
 */
function actionsOn(stage) {
  const { player, camera, cursor, board } = stage;
  /** @param {number} factor */
  const zoom = (factor) =>
    cursor < 0 ? camera.zoom(factor) : camera.zoom(factor, camera.x(cursor), camera.y(cursor));
  return {
    " ": () => player.toggle(),
    ",": () => player.stepBy(-1),
    ".": () => player.stepBy(1),
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
    "[": () => player.hasten(0.5),
    "]": () => player.hasten(2),
    "+": () => zoom(ZOOM_STEP),
    "=": () => zoom(ZOOM_STEP),
    "-": () => zoom(1 / ZOOM_STEP),
    0: () => camera.fit(),
    s: () => moveEnd(stage, "start", cursor),
    g: () => moveEnd(stage, "goal", cursor),
    m: () => chooseTool("move"),
    w: () => chooseTool("wall"),
    c: () => chooseTool("cost"),
    e: () => chooseTool("erase"),
    l: () => chooseTool("link"),
    o: () => chooseTool("one-way"),
    pageup: () => stage.showLayer(board.map.layer + 1),
    pagedown: () => stage.showLayer(board.map.layer - 1),
    enter: () => {
      const point = [board.map.x(cursor), board.map.y(cursor)];
      if (cursor >= 0) beginStroke(stage, point)(point);
    },
  };
}

/**
 * Whether a focused control has its own use for a key. One that was clicked keeps the focus, but has had its turn.
 * @param {EventTarget | null} target
 * @param {string} key
 * @param {boolean} wasTabbedTo
 */
function isTaken(target, key, wasTabbedTo) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (target.matches("input[inputmode]")) return key !== " ";
  if (!wasTabbedTo) return target.matches("select, [type=range]") && key in ARROWS;
  if (target.matches("select")) return true;
  if (target.matches("button")) return key === " " || key === "Enter";
  return target.matches("input") && (key in ARROWS || key === "Home" || key === "End");
}

/** @param {Stage} stage */
export function followKeyboard(stage) {
  let wasTabbedTo = false;
  document.addEventListener("pointerdown", () => (wasTabbedTo = false));
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    wasTabbedTo ||= event.key === "Tab";
    if (event.key === "Enter" && target instanceof HTMLInputElement && !wasTabbedTo && target.inputMode) {
      return target.blur();
    }
    if (isTaken(target, event.key, wasTabbedTo) || event.altKey) return;
    const key = event.key.toLowerCase();
    const [arrow, action] = [ARROWS[event.key], actionsOn(stage)[key]];
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      stepHistory(stage, key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (arrow) {
      stage.cursorPane = stage.panes.find(({ canvas }) => canvas === event.target) ?? stage.panes[0];
      moveCursor(stage, arrow, event.shiftKey);
    } else if (/^[1-9]$/.test(key)) {
      chooseCost(key);
    } else if (action) {
      action();
    } else {
      return;
    }
    event.preventDefault();
    // Firefox presses a button when Space is let go, whatever was done when it went down.
    if (!wasTabbedTo && target instanceof HTMLElement && !(target instanceof HTMLCanvasElement))
      target.blur();
    stage.redraw();
  });
}
