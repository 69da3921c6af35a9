/** @import { PathRun } from "./path_run.js" */
/** @import { Verdict } from "./run.js" */
/** @import { Journey } from "./wire.js" */
import { amount, count } from "./numbers.js";

/** @type {Record<string, string>} */
const WITHOUT_PATH = {
  OUTCOME_UNREACHABLE: "No path leads to the goal",
  OUTCOME_START_BLOCKED: "The start is in a wall",
  OUTCOME_GOAL_BLOCKED: "The goal is in a wall",
};

/** @param {number} share */
export const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;

/** @param {Journey} journey */
function wordsFor({ metres = 0, seconds = 0 }) {
  const whole = Math.round(seconds);
  const time = whole < 60 ? `${whole} s` : `${count(Math.floor(whole / 60))} min ${whole % 60} s`;
  return `${metres < 1000 ? `${count(metres)} m` : `${amount(metres / 1000)} km`} in ${time}`;
}

/**
 * @param {PathRun} run
 * @returns {Verdict}
 */
export function verdictOn({ answer, excess, stepped, isTraceCut, trace }) {
  if (answer?.cost === undefined)
    return { kind: "bad", words: WITHOUT_PATH[answer?.outcome ?? ""] ?? "No path was found" };

  const least = answer.cost - excess;
  const by = least > 0 ? `${percent(excess / least)} dearer` : "Dearer";
  const good = answer.optimal ? "✓ Cheapest path" : "✓ Cheapest, with no guarantee";
  const notes = [
    excess > 0 ? `▲ ${by} than the best, ${amount(least)}` : good,
    excess === 0 && stepped?.cost && `${amount(stepped.cost)} with 8 moves`,
    excess === 0 && answer.path?.journey && wordsFor(answer.path.journey),
    isTraceCut && `only the first ${count(trace.steps)} steps are shown`,
  ];
  return { kind: excess > 0 ? "dearer" : "good", words: notes.filter(Boolean).join(" · ") };
}
