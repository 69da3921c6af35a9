import { find, setText } from "./dom.js";
import { brief, clamp, count } from "./numbers.js";

// Until the user sets a speed, a search of any size plays for about this long.
const USUAL_SECONDS = 5;
// A tab that was hidden carries on from where it was.
const LONGEST_FRAME_SECONDS = 0.25;

/** The clock that all panes follow, and its controls. It counts expansions, or a fleet's steps. */
export class Player {
  /** Infinity keeps to the end of the search, however it grows. */
  #position = 0;
  #isPlaying = false;
  #length = 0;
  #slowest = 1;
  /** @type {number | undefined} Steps a second. */
  #chosenSpeed;

  #button = find("#play", HTMLButtonElement);
  #scrubber = find("#scrubber", HTMLInputElement);
  #speed = find("#speed", HTMLInputElement);

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.#button.addEventListener("click", () => this.toggle());
    find("#rewind", HTMLElement).addEventListener("click", () => this.seek(0));
    find("#back", HTMLElement).addEventListener("click", () => this.stepBy(-1));
    find("#step", HTMLElement).addEventListener("click", () => this.stepBy(1));
    find("#finish", HTMLElement).addEventListener("click", () => this.seek(Infinity));
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    this.#speed.addEventListener("input", () =>
      this.hasten(10 ** this.#speed.valueAsNumber / this.#stepsPerSecond),
    );
  }

  /** In steps, with a fraction. */
  get time() {
    return Math.min(this.#position, this.#length);
  }

  get step() {
    return Math.floor(this.time);
  }

  get isPlaying() {
    return this.#isPlaying;
  }

  get #stepsPerSecond() {
    return this.#chosenSpeed ?? Math.max(this.#slowest, this.#length / USUAL_SECONDS);
  }

  /** For a new map, whose searches are of another size. */
  forgetSpeed() {
    this.#chosenSpeed = undefined;
  }

  /** @param {number} factor */
  hasten(factor) {
    this.#chosenSpeed = clamp(this.#stepsPerSecond * factor, 1, 10 ** Number(this.#speed.max));
    this.changed();
  }

  restart() {
    [this.#position, this.#isPlaying] = [0, true];
    this.changed();
  }

  toggle() {
    if (!this.#isPlaying && this.#position >= this.#length) this.#position = 0;
    this.#isPlaying = !this.#isPlaying;
    this.changed();
  }

  /** @param {number} step */
  seek(step) {
    [this.#position, this.#isPlaying] = [Math.max(0, step), false];
    this.changed();
  }

  /** @param {number} steps */
  stepBy(steps) {
    this.seek(this.step + steps);
  }

  /**
   * @param {number} seconds since the frame before
   * @param {number} length steps that have arrived
   * @param {boolean} isWhole whether no more will
   * @param {number} slowest steps a second, unless the user has set a speed
   */
  tick(seconds, length, isWhole, slowest) {
    [this.#length, this.#slowest] = [length, slowest];
    if (this.#isPlaying) {
      const advance = Math.min(seconds, LONGEST_FRAME_SECONDS) * this.#stepsPerSecond;
      this.#position = Math.min(length, this.#position + advance);
      if (isWhole && this.#position === length) this.#isPlaying = false;
    }
    this.#button.ariaLabel = this.#isPlaying ? "Pause" : "Play";
    this.#scrubber.max = String(length);
    this.#scrubber.valueAsNumber = this.step;
    this.#speed.valueAsNumber = Math.log10(this.#stepsPerSecond);
    const speed = Number(this.#stepsPerSecond.toPrecision(2));
    this.#speed.ariaValueText = `${count(speed)} steps a second`;
    setText(find("#speed-value", HTMLElement), `${brief(speed)}/s`);
  }
}
