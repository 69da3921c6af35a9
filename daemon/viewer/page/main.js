import { applyAddress, keepAddress, notedBoard, readAddress, sourceIn, writeAddress } from "./address.js";
import { ask, Silence } from "./api.js";
import { Board } from "./board.js";
import { watchDaemon } from "./connection.js";
import { tell } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { firstBoard } from "./examples.js";
import { offerOpening, offerSaving } from "./files.js";
import { followKeyboard, ZOOM_STEP } from "./keyboard.js";
import { boardFrom, Picker } from "./picker.js";
import { followPointer } from "./pointer.js";
import { followSettings, queryFor, readSettings, usesHeuristic } from "./settings.js";
import { MAX_PANES, Stage } from "./stage.js";
import { leaveHiddenTool, offerToolsFor, stepHistory } from "./tools.js";

// The order in which Compare adds heuristics: the most telling contrasts first.
const CONTRASTS = ["euclidean-squared", "zero", "manhattan", "euclidean"];

const picker = new Picker();
const stage = new Stage(firstBoard(), [], () => {
  const { board, panes } = stage;
  picker.show(board);
  if (!unopened) writeAddress(stage, picker.numberOf(board));
  find("#compare", HTMLButtonElement).disabled =
    panes.length === MAX_PANES || !usesHeuristic(stage.query.options);
  find("#undo", HTMLButtonElement).disabled = !board.history.canUndo;
  find("#redo", HTMLButtonElement).hidden = !board.history.canRedo;
  setText(find("#summary", HTMLElement), board.map.summary);
});

function play() {
  stage.query = queryFor(stage.board.map);
  leaveHiddenTool();
  stage.play();
}

/** @type {Promise<Board> | undefined} */
let latestLoading;
/** Whether the address names a map that the daemon was not there to give. */
let unopened = false;

/**
 * Of two maps that load at once, the one asked for last is shown.
 * @param {Promise<Board>} loading
 * @param {URLSearchParams} [address] that asks for it, unless the user does
 */
async function open(loading, address) {
  latestLoading = loading;
  document.body.classList.add("loading");
  const board = await loading.finally(
    () => loading === latestLoading && document.body.classList.remove("loading"),
  );
  if (loading !== latestLoading) return board.rest();
  if (!address) keepAddress();
  unopened = false;
  // What one example is there to show may not even run on the next map.
  if (board.settings || stage.board.settings) readSettings(new URLSearchParams(board.settings));
  stage.setBoard(board);
  offerToolsFor(board.map);
  tell(address && applyAddress(address, stage).join(" "));
  play();
}

/** @param {Promise<unknown>} [ready] what else must have come before the map can be searched */
async function openAddress(ready) {
  const address = readAddress();
  const source = sourceIn(address);
  const kept = picker.kept(notedBoard());
  // The ends are those of a file that this page no longer has.
  if (!source && !kept && history.state) for (const end of ["from", "to"]) address.delete(end);
  const [from, to] = [address.get("from"), address.get("to")];
  const ends = from && to ? [from, to] : undefined;
  const loading = Promise.all([kept ?? boardFrom(source ?? "example:garden", ends), ready]).then(
    ([board]) => board,
  );
  try {
    await open(loading, address);
  } catch (error) {
    await ready?.catch(() => {});
    unopened = error instanceof Silence;
    if (stage.panes.length === 0) {
      stage.setPanes([""]);
      play();
    }
    tell(error);
  }
}

async function fetchLists() {
  [stage.heuristics, picker.stored] = await Promise.all([ask("heuristics"), ask("maps")]);
}

let isFollowing = false;
/** The name and revision of a stored map that could not be shown, and would only fail again. */
let refused = "";

/** Shows what someone else has made of the stored map, unless this page has drawn on it. */
async function followStoredMap() {
  const { board } = stage;
  const listed = picker.stored.find(({ name }) => `map:${name}` === board.source);
  const isIdle = () =>
    stage.board === board &&
    !board.isDrawnOn &&
    !document.querySelector("dialog[open], .loading, canvas:active");
  if (!listed || String(listed.revision) === board.revision || isFollowing || !isIdle()) return;
  const wanted = `${listed.name} ${listed.revision}`;
  if (wanted === refused) return;
  isFollowing = true;
  const ends = board.endNames;
  const latest = await Board.stored(listed.name, ends)
    .catch((error) => {
      if (!(error instanceof Silence)) refused = wanted;
      throw error;
    })
    .finally(() => (isFollowing = false));
  if (!isIdle() || String(ends) !== String(board.endNames)) return;
  stage.setBoard(latest, { keepsView: true });
  if (latest.map.constructor !== board.map.constructor) offerToolsFor(latest.map);
  stage.query = queryFor(latest.map);
  stage.refresh();
}

function compare() {
  const loaded = stage.heuristics.map(({ name }) => name);
  const used = stage.panes.map(({ choice, shown }) => choice.value || shown?.run.heuristic || "");
  const next = [...CONTRASTS, ...loaded].find((name) => loaded.includes(name) && !used.includes(name));
  stage.setPanes([...used, next ?? ""]);
  play();
}

function connectControls() {
  const clicks = {
    compare,
    undo: () => stepHistory(stage, "undo"),
    redo: () => stepHistory(stage, "redo"),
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
  followSettings(play);
  followPointer(stage);
  followKeyboard(stage);
  offerOpening(open);
  offerSaving(stage);
  addEventListener("popstate", () => openAddress());
  addEventListener("pagehide", () => stage.board.rest());
  addEventListener("beforeunload", (event) => picker.hasDrawings && event.preventDefault());
}

async function start() {
  // This comes first, so that a daemon that hangs while the map is loading is noticed.
  watchDaemon({
    listed: (maps) => {
      picker.stored = maps;
      picker.show(stage.board);
      followStoredMap().catch(tell);
    },
    returned: () => (unopened ? openAddress(fetchLists()) : stage.refresh()),
  });
  await openAddress(fetchLists());
  connectControls();
}

start().catch(tell);
