// How soon the viewer draws large maps, and how smoothly it plays their longest traces. Exits with 1 on a miss.

import { join } from "node:path";
import { Daemon, DATA, launchBrowser } from "./harness.js";

const ROUNDS = 3;
const FIRST_DRAWING_TARGET_MS = 1000;
// Past this, a page is felt to hang.
const LONGEST_FRAME_TARGET_MS = 200;

// Each goal is far from its start, so that the search covers nearly the whole map.
const roads = join(DATA, "roads/USA-road-d.NY");
const MAPS = [
  ["paris", "from=10,10&to=1000,1000", join(DATA, "movingai/Paris_0_1024.map")],
  ["new-york", "from=1&to=90644", `${roads}.gr.gz`, "--nodes", `${roads}.co.gz`],
];

/** Runs in the page. Times count from the start of navigation. */
function watchFrames() {
  globalThis.watched = new Promise((resolve) => {
    const gaps = [];
    let [firstDrawing, last] = [0, 0];
    requestAnimationFrame(function look() {
      const now = performance.now();
      const expanded = document.querySelector(".expanded")?.textContent ?? "0";
      if (firstDrawing) gaps.push(now - last);
      else if (expanded !== "0") firstDrawing = now;
      last = now;
      const isOver = firstDrawing && document.querySelector("#play").ariaLabel === "Play";
      if (!isOver) return requestAnimationFrame(look);
      resolve({
        expanded,
        firstDrawing,
        longest: Math.max(...gaps),
        rate: (1000 * gaps.length) / (now - firstDrawing),
      });
    });
  });
}

const daemon = await new Daemon().start();
const browser = await launchBrowser();
try {
  for (const [name, ends, ...files] of MAPS) {
    daemon.astar("map", "put", name, ...files);
    const rounds = [];
    while (rounds.length < ROUNDS) {
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      await page.addInitScript(watchFrames);
      await page.goto(`${daemon.url}#map=${name}&${ends}&heuristic=zero`);
      await page.waitForSelector("[data-verdict=good]");
      rounds.push(await page.evaluate("watched"));
      await page.close();
    }
    const median = (field) =>
      Math.round(rounds.map((round) => round[field]).sort((a, b) => a - b)[ROUNDS >> 1]);
    console.log(
      `${name}: first drawing ${median("firstDrawing")} ms (target ${FIRST_DRAWING_TARGET_MS}); ` +
        `${rounds[0].expanded} expansions at ${median("rate")} frames a second, ` +
        `longest frame ${median("longest")} ms (target ${LONGEST_FRAME_TARGET_MS})`,
    );
    if (median("firstDrawing") > FIRST_DRAWING_TARGET_MS || median("longest") > LONGEST_FRAME_TARGET_MS)
      process.exitCode = 1;
  }
} finally {
  await browser.close();
  await daemon.stop();
}
