// What to ask the daemon. The controls spell it as the command does, and so does the address.

/** @import { AnyMap } from "./kinds.js" */
/** @import { Options } from "./wire.js" */
import { tell } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { typedNumber } from "./numbers.js";

/** @typedef {{subject: "path" | "reach" | "flow" | "fleet", options: Options, agents: number}} Query */

/** @type {Record<string, string>} */
export const MOVES = {
  4: "MOVES_FOUR",
  8: "MOVES_EIGHT",
  "8-one-side": "MOVES_EIGHT_ONE_SIDE",
  "8-any": "MOVES_EIGHT_ANY",
  "any-angle": "MOVES_ANY_ANGLE",
  6: "MOVES_SIX",
  26: "MOVES_TWENTY_SIX",
};

const MAX_AGENTS = 1000;
/** The list of algorithms ends with these. */
const OTHER_SUBJECTS = /** @type {const} */ (["reach", "flow", "fleet"]);

const controls = {
  algorithm: find("#algorithm", HTMLSelectElement),
  moves: find("#moves", HTMLSelectElement),
  weight: find("#weight", HTMLInputElement),
  "max-cost": find("#max-cost", HTMLInputElement),
  agents: find("#agents", HTMLInputElement),
};
const DEFAULTS = { algorithm: "astar", moves: "", weight: "1", "max-cost": "", agents: "24" };
const NAMES = /** @type {(keyof typeof controls)[]} */ (Object.keys(controls));

/**
 * The others leave no trace either, and show only their answer.
 * @param {Options} options
 */
export const usesHeuristic = ({ algorithm }) => algorithm !== undefined && algorithm !== "ALGORITHM_INDEX";

/** @param {() => void} changed */
export function followSettings(changed) {
  for (const name of NAMES) controls[name].addEventListener("change", changed);
}

/**
 * Anything else is reported, and gives way to the default.
 * @param {keyof typeof controls} name
 * @param {string} wanted in words
 * @param {(value: number) => boolean} fits
 */
function numberIn(name, wanted = "a number of zero or more", fits = () => true) {
  const control = controls[name];
  const value = typedNumber(control.value);
  if (value !== undefined && fits(value)) return value;
  if (control.value) tell(`'${control.value}' will not do for ${name}, which takes ${wanted}.`);
  return typedNumber((control.value = DEFAULTS[name]));
}

/**
 * Offers the rules of a kind of map.
 * @param {AnyMap} map
 * @param {Query["subject"]} subject
 */
function offerMoves(map, subject) {
  const { moves } = controls;
  const own = map.rules.find((name) => MOVES[name] === map.moves);
  for (const option of [...moves.options].slice(1))
    option.hidden = option.disabled = !map.rules.includes(option.value);
  // A fleet's steps all take the same time, which leaves it one rule.
  const usual = subject === "fleet" ? map.rules[0] : own;
  moves.disabled = map.rules.length === 0 || subject === "fleet";
  if (moves.selectedOptions[0].disabled) moves.value = DEFAULTS.moves;
  setText(moves.options[0], usual ? `${usual} (default)` : map.hasCells ? "6 neighbours" : "along arcs");
}

/**
 * Reads the controls, and hides or greys out those that have no meaning now.
 * @param {AnyMap} map
 * @returns {Query}
 */
export function queryFor(map) {
  const { algorithm, moves, weight } = controls;
  const subject = OTHER_SUBJECTS.find((name) => name === algorithm.value) ?? "path";
  for (const element of document.querySelectorAll("[data-for]")) {
    element.toggleAttribute("hidden", !element.getAttribute("data-for")?.split(" ").includes(subject));
  }
  offerMoves(map, subject);
  weight.disabled = algorithm.value !== "astar";
  for (const name of NAMES) {
    if (controls[name].disabled || controls[name].closest("[hidden]")) controls[name].value = DEFAULTS[name];
  }
  const isNamed = subject === "path" && algorithm.value !== "auto";
  const options = {
    algorithm: isNamed ? `ALGORITHM_${algorithm.value.toUpperCase()}` : undefined,
    moves: MOVES[moves.value],
    weight: weight.disabled ? undefined : numberIn("weight"),
    maxCost: numberIn("max-cost"),
    world: map.isWorld,
  };
  document.body.classList.toggle("any-angle", (options.moves ?? map.moves) === MOVES["any-angle"]);
  const isCount = (/** @type {number} */ value) =>
    Number.isInteger(value) && value >= 1 && value <= MAX_AGENTS;
  return {
    subject,
    options,
    agents: numberIn("agents", `a whole number from 1 to ${MAX_AGENTS}`, isCount) ?? 1,
  };
}

/** @param {URLSearchParams} address */
export function writeSettings(address) {
  for (const name of NAMES)
    if (controls[name].value !== DEFAULTS[name]) address.set(name, controls[name].value);
}

/**
 * @param {URLSearchParams} address
 * @returns {string[]} what is wrong with it
 */
export function readSettings(address) {
  return NAMES.flatMap((name) => {
    const wanted = address.get(name) ?? DEFAULTS[name];
    controls[name].value = wanted;
    if (controls[name].value === wanted && (wanted !== "" || DEFAULTS[name] === "")) return [];
    controls[name].value = DEFAULTS[name];
    return [`The address gives '${wanted}' for ${name}, which is not one of the choices.`];
  });
}
