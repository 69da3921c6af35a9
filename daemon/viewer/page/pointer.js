// Mouse, pen and fingers on the map.

/** @import { Stage } from "./stage.js" */
import { beginStroke, isBrush } from "./brushes.js";
import { endRadius } from "./marks.js";
import { chosenTool, moveEnd } from "./tools.js";

/** @typedef {[number, number]} Point on a pane's canvas */

// A finger is wider than an end's marker, and wobbles.
const FINGER_RADIUS = 20;
const WOBBLE = 6;
const DOUBLE_CLICK_MS = 600;

/**
 * @param {Stage} stage
 * @param {Point} point
 * @param {number} radius
 */
function endAt({ camera, board, panes }, [x, y], radius = endRadius(camera) + 1) {
  /** @param {"start" | "goal"} end */
  const distance = (end) => Math.hypot(camera.x(board[end]) - x, camera.y(board[end]) - y);
  const near = panes[0].shown?.run.ends.filter((end) => distance(end) <= radius);
  return near?.sort((one, other) => distance(one) - distance(other))[0];
}

/**
 * @param {Stage} stage
 * @param {Point} from
 * @param {PointerEvent} event
 * @returns {(to: Point) => void}
 */
function beginDrag(stage, from, event) {
  const { camera, board } = stage;
  const pans = event.button !== 0 || event.shiftKey;
  const end = pans
    ? undefined
    : endAt(stage, from, event.pointerType === "touch" ? FINGER_RADIUS : undefined);
  if (end) {
    const [dx, dy] = [camera.x(board[end]) - from[0], camera.y(board[end]) - from[1]];
    const stroke = board.newStroke();
    return (to) => {
      const [x, y] = camera.toMap(to[0] + dx, to[1] + dy);
      // A mere click must not take an end from another layer, or from a node to a spot.
      if (to !== from) moveEnd(stage, end, board.map.endNear(x, y), stroke);
    };
  }
  // The whole map is in view, so the finger is there to read a cell or to scroll.
  if (event.pointerType === "touch" && !isBrush(chosenTool("touch")) && camera.isFitted) return () => {};
  if (pans || !isBrush(chosenTool(event.pointerType))) {
    return (to) => {
      camera.pan(to[0] - from[0], to[1] - from[1]);
      from = to;
    };
  }
  const drawTo = beginStroke(stage, camera.toMap(...from));
  return (to) => drawTo(camera.toMap(...to));
}

/** @param {Point[]} fingers */
function gripOf([[x, y], [otherX, otherY]]) {
  return { x: (x + otherX) / 2, y: (y + otherY) / 2, spread: Math.hypot(x - otherX, y - otherY) || 1 };
}

/** @param {Stage} stage */
export function followPointer(stage) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {((to: Point) => void) | undefined} */
  let drag;
  /** @type {Point | undefined} Where a finger came down, until it is clear that no second one is coming. */
  let undecided;
  /** @type {Point | undefined} Where the main button came down, unless the pointer has left that place since. */
  let clicked;

  /**
   * @template {"pointerdown" | "pointermove" | "pointerup" | "pointercancel" | "pointerout" | "wheel" | "contextmenu"} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type], point: Point, canvas: HTMLCanvasElement) => void} handle
   */
  function on(type, handle) {
    const listen = (/** @type {HTMLElementEventMap[Type]} */ event) => {
      const pane = stage.panes.find(({ canvas }) => canvas === event.target);
      if (!pane) return;
      const box = pane.canvas.getBoundingClientRect();
      stage.cursorPane = pane;
      handle(event, [event.clientX - box.left, event.clientY - box.top], pane.canvas);
      stage.redraw();
    };
    stage.element.addEventListener(type, listen, { passive: false });
  }

  /** @param {Point} point */
  function inspect(point) {
    const [x, y] = stage.camera.toMap(...point);
    stage.cursor = stage.board.map.contains(x, y) ? stage.board.map.nearest(x, y) : -1;
  }

  // The second half of a double click on a dialog's button lands on the map, once the first has closed the dialog.
  /** @type {MouseEvent | undefined} */
  let clickInDialog;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", (event) => (clickInDialog = event));
  }
  const isSecondClick = (/** @type {MouseEvent} */ { timeStamp, x, y }) =>
    clickInDialog &&
    timeStamp - clickInDialog.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(x - clickInDialog.x, y - clickInDialog.y) < WOBBLE;

  // One finger scrolls the page, unless it has something to do on the map.
  const keepFinger = (/** @type {TouchEvent} */ event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    const [box, [{ clientX, clientY }]] = [event.target.getBoundingClientRect(), event.touches];
    const isOnEnd = endAt(stage, [clientX - box.left, clientY - box.top], FINGER_RADIUS);
    if (isOnEnd || event.touches.length > 1 || isBrush(chosenTool("touch")) || !stage.camera.isFitted) {
      event.preventDefault();
    }
  };
  stage.element.addEventListener("touchstart", keepFinger, { passive: false });

  on("pointerdown", (event, point, canvas) => {
    if (isSecondClick(event)) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, point);
    drag = pressed.size === 1 ? beginDrag(stage, point, event) : undefined;
    undecided = event.pointerType === "touch" ? point : undefined;
    clicked = drag && event.button === 0 && !event.shiftKey && !endAt(stage, point) ? point : undefined;
    if (!undecided) drag?.(point);
    inspect(point);
  });

  on("pointermove", (event, point, canvas) => {
    if (!pressed.has(event.pointerId)) {
      inspect(point);
      canvas.style.cursor = endAt(stage, point) ? "move" : chosenTool() === "move" ? "grab" : "crosshair";
    } else if (pressed.size > 1) {
      const before = gripOf([...pressed.values()]);
      const after = gripOf([...pressed.set(event.pointerId, point).values()]);
      stage.camera.pan(after.x - before.x, after.y - before.y);
      stage.camera.zoom(after.spread / before.spread, after.x, after.y);
    } else {
      pressed.set(event.pointerId, point);
      if (undecided && Math.hypot(point[0] - undecided[0], point[1] - undecided[1]) < WOBBLE) return;
      undecided = undefined;
      if (clicked && Math.hypot(point[0] - clicked[0], point[1] - clicked[1]) >= WOBBLE) clicked = undefined;
      stage.cursor = -1;
      drag?.(point);
    }
  });

  on("pointerup", (event) => {
    if (undecided) drag?.(undecided);
    const tool = chosenTool(event.pointerType);
    if (drag && clicked && (tool === "start" || tool === "goal")) {
      const [x, y] = stage.camera.toMap(...clicked);
      if (stage.board.map.contains(x, y)) moveEnd(stage, tool, stage.board.map.endNear(x, y));
    }
    pressed.delete(event.pointerId);
    drag = undefined;
  });

  on("pointercancel", (event) => {
    pressed.delete(event.pointerId);
    drag = undefined;
  });

  on("pointerout", (event) => {
    if (event.pointerType !== "touch") stage.cursor = -1;
  });

  on("wheel", (event, point) => {
    event.preventDefault();
    // A pinch on a touchpad comes as a slow wheel with the control key.
    const rate = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
    stage.camera.zoom(Math.exp(-event.deltaY * rate), ...point);
  });

  on("contextmenu", (event) => event.preventDefault());
}
