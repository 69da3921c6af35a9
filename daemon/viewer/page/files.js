// Opening files, by dialog or by dropping them, and saving a board.

/** @import { Stage } from "./stage.js" */
import { Code, hasCode } from "./api.js";
import { Board } from "./board.js";
import { FormDialog } from "./dialogs.js";
import { find } from "./dom.js";

/** @param {(loading: Promise<Board>) => Promise<void>} open */
export function offerOpening(open) {
  const dialog = new FormDialog("#open-dialog", (fields) => {
    const files = fields.getAll("files").filter((file) => file instanceof File);
    const options = [...fields].flatMap(([name, value]) =>
      typeof value === "string" && value.trim()
        ? [/** @type {[string, string]} */ ([name, value.trim()])]
        : [],
    );
    return open(Board.fromFiles(files, options));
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
    // Options that were typed for another file and then abandoned must not apply unseen.
    if (!dialog.dialog.open) dialog.form.reset();
    find("#files", HTMLInputElement).files = event.dataTransfer.files;
    dialog.submit();
  });
}

/** @param {Stage} stage */
export function offerSaving(stage) {
  const dialog = new FormDialog("#save-dialog", async (fields) => {
    const name = String(fields.get("name")).trim();
    try {
      await stage.board.save(name, fields.has("replace"));
    } catch (error) {
      if (!hasCode(error, Code.alreadyExists)) throw error;
      throw new Error(
        `there is already a map called '${name}'; choose another name, or tick the box to replace it`,
      );
    }
    stage.changed();
  });
  find("#save", HTMLElement).addEventListener("click", () => {
    const { source, title } = stage.board;
    dialog.form.reset();
    const name = source ? source.split(":")[1] : title.split(".")[0].replace(/[^\w-]+/g, "_");
    find("#name", HTMLInputElement).value = name;
    dialog.open();
  });
}
