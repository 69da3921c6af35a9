/** @import { Run } from "./run.js" */
import { amount, count } from "./numbers.js";

/** @type {Record<string, string>} */
const WITHOUT_PATH = {
  OUTCOME_UNREACHABLE: "No path leads to the goal",
  OUTCOME_START_BLOCKED: "The start is in a wall",
  OUTCOME_GOAL_BLOCKED: "The goal is in a wall",
};

/**
 * @param {Run} run
 * @returns {{kind: "waiting" | "good" | "dearer" | "bad", words: string}}
 */
export function verdictOn(run) {
  const { answer, excess } = run;
  if (run.error) return { kind: "bad", words: run.error };
  if (!answer || !run.isJudged) return { kind: "waiting", words: "Searching…" };
  if (answer.cost === undefined)
    return { kind: "bad", words: WITHOUT_PATH[answer.outcome] ?? "No path was found" };

  const note = run.isTraceCut ? ` · only the first ${count(run.trace.steps)} steps are shown` : "";
  if (excess === 0) {
    return {
      kind: "good",
      words: (answer.optimal ? "✓ Cheapest path" : "✓ Cheapest, with no guarantee") + note,
    };
  }
  const least = answer.cost - excess;
  const by = least > 0 ? `${Number(((100 * excess) / least).toPrecision(3))}% dearer` : "Dearer";
  return { kind: "dearer", words: `▲ ${by} than the best, ${amount(least)}${note}` };
}
