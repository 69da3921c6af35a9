import { find, setText, wordsOf } from "./dom.js";

const notice = find("#notice", HTMLElement);

/** @type {unknown} */
let told;

/** @param {unknown} problem an error or words; nothing hides the notice */
export function tell(problem) {
  told = problem;
  notice.hidden = !problem;
  setText(find("span", HTMLElement, notice), problem ? wordsOf(problem) : "");
}

/** @param {new () => Error} kind of problem that has passed */
export function withdraw(kind) {
  if (told instanceof kind) tell(undefined);
}

find("button", HTMLElement, notice).addEventListener("click", () => tell(undefined));

/**
 * A form in a dialog, which stays open and shows the error if what it is for fails. Closing it stops that, and
 * empties the form, so that nothing in it can apply unseen.
 */
export class FormDialog {
  #stop = new AbortController();

  /**
   * @param {string} selector
   * @param {(fields: FormData, signal: AbortSignal) => Promise<void> | void} act
   */
  constructor(selector, act) {
    this.dialog = find(selector, HTMLDialogElement);
    this.form = find("form", HTMLFormElement, this.dialog);
    this.act = act;
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    find(".cancel", HTMLElement, this.form).addEventListener("click", () => this.close());
    this.dialog.addEventListener("cancel", () => this.close());
  }

  /** @param {unknown} [error] */
  open(error) {
    setText(find(".error", HTMLElement, this.form), error ? wordsOf(error) : "");
    if (!this.dialog.open) this.dialog.showModal();
  }

  close() {
    this.#stop.abort();
    this.dialog.close();
    this.form.reset();
    find("[type=submit]", HTMLButtonElement, this.form).disabled = false;
  }

  async submit() {
    const button = find("[type=submit]", HTMLButtonElement, this.form);
    this.#stop.abort();
    const { signal } = (this.#stop = new AbortController());
    button.disabled = true;
    try {
      await this.act(new FormData(this.form), signal);
      if (!signal.aborted) this.close();
    } catch (error) {
      if (signal.aborted) return;
      button.disabled = false;
      this.open(error);
    }
  }
}

let typedToken = "";
/** @type {Promise<string> | undefined} */
let asking;
const tokenDialog = new FormDialog("#token-dialog", (fields) => {
  typedToken = String(fields.get("token")).trim();
});

/**
 * Calls that are refused together share one question. The answer is empty if the user declines.
 * @param {unknown} refusal of the token before, if there was one
 */
export function askForToken(refusal) {
  asking ??= new Promise((resolve) => {
    typedToken = "";
    tokenDialog.open(refusal);
    tokenDialog.dialog.addEventListener("close", () => resolve(typedToken), { once: true });
  }).finally(() => (asking = undefined));
  return asking;
}
