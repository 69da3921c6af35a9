// The algorithm, the moves and the weight. The controls spell them as the command does, and so does the address.

/** @import { AnyMap } from "./transfer.js" */
/** @import { Options } from "./wire.js" */
import { tell } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { typedNumber } from "./numbers.js";

/** @type {Record<string, string>} */
const MOVES = {
  4: "MOVES_FOUR",
  8: "MOVES_EIGHT",
  "8-one-side": "MOVES_EIGHT_ONE_SIDE",
  "8-any": "MOVES_EIGHT_ANY",
};

const controls = {
  algorithm: find("#algorithm", HTMLSelectElement),
  moves: find("#moves", HTMLSelectElement),
  weight: find("#weight", HTMLInputElement),
};
const DEFAULTS = { algorithm: "astar", moves: "", weight: "1" };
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
 * Reads the controls, and greys out those that have no meaning now.
 * @param {AnyMap} map
 * @returns {Options}
 */
export function optionsFor(map) {
  const { algorithm, moves, weight } = controls;
  moves.disabled = !map.hasCells;
  weight.disabled = algorithm.value !== "astar";
  if (typedNumber(weight.value) === undefined) {
    if (weight.value) tell(`The weight '${weight.value}' is not a number of zero or more.`);
    weight.value = DEFAULTS.weight;
  }
  const own = Object.keys(MOVES).find((name) => MOVES[name] === map.moves);
  const inPlaceOfOwn = map.moves === "MOVES_ANY_ANGLE" ? MOVES[8] : undefined;
  const otherwise = inPlaceOfOwn ? "8 (any-angle paths are not drawn)" : "along arcs";
  setText(moves.options[0], own ? `${own} (default)` : otherwise);
  for (const name of NAMES) if (controls[name].disabled) controls[name].value = DEFAULTS[name];
  return {
    algorithm: algorithm.value === "auto" ? undefined : `ALGORITHM_${algorithm.value.toUpperCase()}`,
    moves: MOVES[moves.value] ?? inPlaceOfOwn,
    weight: typedNumber(weight.value),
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
    if (controls[name].value === wanted && (wanted !== "" || name === "moves")) return [];
    controls[name].value = DEFAULTS[name];
    return [`The address gives '${wanted}' for ${name}, which is not one of the choices.`];
  });
}
