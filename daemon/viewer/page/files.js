// Opening files, by dialog or by dropping them, and saving a board.

/** @import { Stage } from "./stage.js" */
import { ask, Code, hasCode } from "./api.js";
import { Board } from "./board.js";
import { FormDialog, tell } from "./dialogs.js";
import { find } from "./dom.js";

/** @param {(loading: Promise<Board>) => Promise<void>} open */
export function offerOpening(open) {
  const dialog = new FormDialog("#open-dialog", (fields, signal) => {
    const files = fields.getAll("files").filter((file) => file instanceof File);
    const options = [...fields].flatMap(([name, value]) =>
      typeof value === "string" && value.trim()
        ? [/** @type {[string, string]} */ ([name, value.trim()])]
        : [],
    );
    return open(Board.fromFiles(files, options, signal));
  });
  find("#open", HTMLElement).addEventListener("click", () => dialog.open());

  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    // Any other dialog is about the map that is shown.
    if (document.querySelector("dialog[open]:not(#open-dialog)")) return;
    find("#files", HTMLInputElement).files = event.dataTransfer.files;
    dialog.submit();
  });
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>} nothing if there is no such map
 */
async function revisionOf(name, signal) {
  try {
    return String((await ask(`maps/${encodeURIComponent(name)}`, { signal })).revision);
  } catch (error) {
    if (hasCode(error, Code.notFound)) return undefined;
    throw error;
  }
}

/** @param {Stage} stage */
export function offerSaving(stage) {
  let { board } = stage;
  /** The revision of the board's stored map that the user knows of. */
  let known = "";
  const dialog = new FormDialog("#save-dialog", async (fields, signal) => {
    const name = String(fields.get("name")).trim();
    // Asking first also means that a daemon which has stalled is sent nothing that it could store after Cancel.
    const revision = await revisionOf(name, signal);
    if (revision && !fields.has("replace")) {
      throw new Error(
        `there is already a map called '${name}'; choose another name, or tick the box to replace it`,
      );
    }
    if (revision && board.source === `map:${name}` && revision !== known) {
      known = revision;
      throw new Error(
        `someone has changed '${name}' since you opened it; choose another name, or save again to discard their changes`,
      );
    }
    const warn = () => tell(`'${name}' was already on its way to the daemon, so it may have been stored.`);
    signal.addEventListener("abort", warn);
    await board
      .save(name, revision, stage.query.options.moves, signal)
      .finally(() => signal.removeEventListener("abort", warn));
    stage.changed();
  });
  find("#save", HTMLElement).addEventListener("click", () => {
    ({ board } = stage);
    known = board.revision;
    const { source, title } = board;
    const name = source ? source.split(":")[1] : title.split(".")[0].replace(/[^\w-]+/g, "_");
    find("#name", HTMLInputElement).value = name;
    dialog.open();
  });
}
