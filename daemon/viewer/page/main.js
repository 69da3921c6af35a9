/** @import { Board } from "./board.js" */
import { applyAddress, readAddress, sourceIn, writeAddress } from "./address.js";
import { ask } from "./api.js";
import { tell } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { exampleBoard } from "./examples.js";
import { offerOpening, offerSaving } from "./files.js";
import { followKeyboard, ZOOM_STEP } from "./keyboard.js";
import { boardFrom, Picker } from "./picker.js";
import { followPointer } from "./pointer.js";
import { followSettings, optionsFor } from "./settings.js";
import { MAX_PANES, Stage } from "./stage.js";
import { offerToolsFor, undo } from "./tools.js";

// The order in which Compare adds heuristics: the most telling contrasts first.
const CONTRASTS = ["euclidean-squared", "zero", "manhattan", "euclidean"];
const LISTING_PAUSE_MS = 1000;

let nextListing = 0;
const picker = new Picker();
const stage = new Stage(exampleBoard("garden"), [], () => {
  picker.show(stage.board);
  writeAddress(stage);
  find("#compare", HTMLButtonElement).disabled = stage.panes.length === MAX_PANES;
  find("#undo", HTMLButtonElement).disabled = !stage.board.isDrawnOn;
  setText(find("#summary", HTMLElement), stage.board.map.summary);
});

function play() {
  stage.options = optionsFor(stage.board.map);
  stage.play();
}

/** @type {Promise<Board> | undefined} */
let latestLoading;

/**
 * Of two maps that load at once, the one asked for last is shown.
 * @param {Promise<Board>} loading
 * @param {URLSearchParams} [address]
 */
async function open(loading, address) {
  latestLoading = loading;
  document.body.classList.add("loading");
  try {
    const board = await loading;
    if (loading !== latestLoading) return board.rest();
    stage.setBoard(board);
    offerToolsFor(board.map);
    tell(address && applyAddress(address, stage).join(" "));
    play();
  } finally {
    if (loading === latestLoading) document.body.classList.remove("loading");
  }
}

/** @param {Promise<unknown>} [ready] what else must have come before the map can be searched */
async function openAddress(ready) {
  const address = readAddress();
  const loading = Promise.all([boardFrom(sourceIn(address) ?? "example:garden"), ready]).then(
    ([board]) => board,
  );
  try {
    await open(loading, address);
  } catch (error) {
    await ready;
    if (stage.panes.length === 0) await open(Promise.resolve(stage.board), new URLSearchParams());
    tell(error);
  }
}

function compare() {
  const loaded = stage.heuristics.map(({ name }) => name);
  const used = stage.panes.map(({ choice, shown }) => choice.value || shown?.run.method?.heuristic || "");
  const next = [...CONTRASTS, ...loaded].find((name) => loaded.includes(name) && !used.includes(name));
  stage.setPanes([...used, next ?? ""]);
  play();
}

/** It pauses between calls: closing the token's dialog gives the list its focus back, which must not ask again. */
async function refreshPicker() {
  if (performance.now() < nextListing) return;
  nextListing = Infinity;
  await picker.fetchStored().catch(tell);
  nextListing = performance.now() + LISTING_PAUSE_MS;
  picker.show(stage.board);
}

function connectControls() {
  const clicks = {
    compare,
    undo: () => undo(stage),
    "zoom-in": () => stage.camera.zoom(ZOOM_STEP),
    "zoom-out": () => stage.camera.zoom(1 / ZOOM_STEP),
    fit: () => stage.camera.fit(),
    help: () => find("#help-dialog", HTMLDialogElement).showModal(),
  };
  for (const [id, action] of Object.entries(clicks)) {
    find(`#${id}`, HTMLElement).addEventListener("click", () => {
      action();
      stage.redraw();
    });
  }
  picker.element.addEventListener("change", () =>
    open(picker.chosen()).catch((error) => {
      tell(error);
      picker.show(stage.board);
    }),
  );
  // Maps are put from a terminal while the page is open.
  picker.element.addEventListener("pointerenter", refreshPicker);
  picker.element.addEventListener("focus", refreshPicker);
  followSettings(play);
  followPointer(stage);
  followKeyboard(stage);
  offerOpening(open);
  offerSaving(stage);
  addEventListener("hashchange", () => openAddress());
  addEventListener("pagehide", () => stage.board.rest());
  addEventListener("beforeunload", (event) => picker.hasDrawings && event.preventDefault());
}

async function start() {
  const listing = ask("heuristics").then((heuristics) => (stage.heuristics = heuristics));
  await openAddress(Promise.all([listing, picker.fetchStored()]));
  connectControls();
}

start().catch(tell);
