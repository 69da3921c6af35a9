import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DATA, eventually, FIELD, lacksData, lacksTouch, ROOT, withViewer, written } from "./harness.js";

const ACROSS = "map=field&from=1,2&to=5,2";

const { daemon, visit } = withViewer();

const solve = (...words) => daemon.json("solve", ...words);

test("it opens with a search playing, which can be paused, stepped and scrubbed", async (t) => {
  const tab = await visit(t, "");
  await tab.page.getByRole("button", { name: "Pause" }).waitFor();
  await tab.shows(".expanded", /^[1-9]/);
  await tab.page.click("#rewind");
  await tab.shows(".expanded, .pane .open", "0", "1");
  await tab.page.click("#step");
  await tab.shows(".expanded, .pane .open", "1", "8");
  await tab.page.fill("#scrubber", "40");
  await tab.shows(".expanded", "40");
  await tab.page.fill("#scrubber", "2");
  await tab.page.click("#back");
  await tab.shows(".expanded, .pane .open", "1", "8");
  await tab.page.fill("#speed", "5");
  await tab.shows("#speed-value", "100K/s");
});

test("drawing changes the cost, and the stored map only when it is saved", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.shows(".cost", "4");
  await tab.drag([3, 1], [3, 3]);
  await tab.shows(".cost", "8");
  await tab.page.selectOption("#moves", "8");
  await tab.shows(".cost", written(4 + 2 * Math.SQRT2));
  await tab.page.selectOption("#moves", "4");
  await tab.page.check("[value=cost]");
  await tab.page.fill("#cost", "3.5");
  await tab.drag([3, 2], [3, 2]);
  await tab.shows(".cost", "6.5");
  assert.equal(solve("@field", "--from", "1,2", "--to", "5,2").cost, 4);

  await tab.page.click("#save");
  await tab.page.click("#save-dialog [type=submit]");
  await tab.shows("#save-dialog .error", /already a map called 'field'/);
  await tab.page.fill("#name", "fenced");
  await tab.page.click("#save-dialog [type=submit]");
  await tab.page.waitForURL(/map=fenced&from=1,2&to=5,2/);
  assert.equal(solve("@fenced", "--from", "1,2", "--to", "5,2").cost, 6.5);
});

test("a drawing can be undone, and outlives a look at another map", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.shows(".cost", "4");
  await tab.drag([3, 0], [3, 4]);
  await tab.shows(".verdict", "No path leads to the goal");
  await tab.page.selectOption("#map", "example:blank");
  await tab.shows(".cost", "24");
  await tab.page.selectOption("#map", { label: "field (drawn on)" });
  await tab.shows(".verdict", "No path leads to the goal");
  await tab.page.click("#undo");
  await tab.shows(".cost", "4");
});

test("the address follows a dragged end, and brings the query back", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.shows(".cost", "4");
  await tab.drag([5, 2], [6, 0]);
  await tab.shows(".cost", "7");
  await tab.page.selectOption("#moves", "8");
  await tab.page.selectOption(".pane select", "zero");
  await tab.page.waitForURL(/#map=field&from=1,2&to=6,0&heuristic=zero&moves=8$/);
  await tab.page.reload();
  await tab.shows(".cost", written(3 + 2 * Math.SQRT2));
  assert.equal(await tab.page.inputValue(".pane select"), "zero");
});

test("the manual's addresses show their searches", async (t) => {
  daemon.astar("map", "put", "harbour", join(ROOT, "examples/harbour.map"), "--replace");
  const queries = readFileSync(join(ROOT, "docs/viewer.md"), "utf8").match(/(?<=:8050\/#)\S+/g) ?? [];
  assert(queries.length > 0);
  for (const query of queries) {
    const tab = await visit(t, query);
    await tab.page.locator(".cost", { hasText: /\d/ }).last().waitFor();
  }
  daemon.astar("map", "remove", "harbour");
});

test("a comparison has the command's figures, and marks the dearer path", async (t) => {
  daemon.astar("map", "put", "harbour", join(ROOT, "examples/harbour.map"), "--terrain", "S=3,W=8");
  const [exact, greedy] = ["octile", "euclidean-squared"].map((heuristic) =>
    solve("@harbour", "--from", "3,32", "--to", "73,4", "--heuristic", heuristic, "--algorithm", "astar"),
  );
  assert(greedy.cost > exact.cost);
  const tab = await visit(t, "map=harbour&from=3,32&to=73,4&heuristic=octile");
  await tab.page.click("#compare");
  await tab.shows(
    ".verdict",
    "✓ Cheapest path",
    new RegExp(`% dearer than the best, ${written(exact.cost)}$`),
  );
  await tab.page.click("#finish");
  await tab.shows(".cost", written(exact.cost), written(greedy.cost));
  await tab.shows(".expanded", written(exact.expanded), written(greedy.expanded));
  await tab.shows(".time", /^[\d.,]+ [µm]s$/, /^[\d.,]+ [µm]s$/);

  await tab.page.click("#compare");
  await tab.page.click("#compare");
  await tab.shows(".cost", written(exact.cost), written(greedy.cost), written(exact.cost), /\d/);
  assert(await tab.page.isDisabled("#compare"));
  await tab.page.locator("canvas").nth(1).focus();
  await tab.keys("ArrowRight");
  await tab.shows("#inspector", /^4,32 .* H [\d,]{5}/);
  await tab.page.locator(".close").nth(1).dispatchEvent("click");
  await tab.shows(".cost", written(exact.cost), written(exact.cost), /\d/);
  await tab.keys("End");
  await tab.shows("#inspector", /^4,32 .* H \d\d\./);
});

test("the keyboard alone inspects, draws and moves the ends", async (t) => {
  const tab = await visit(t, `${ACROSS}&heuristic=manhattan&weight=2`);
  await tab.shows(".cost", "4");
  await tab.keys("Home", ".", "ArrowRight");
  await tab.shows("#inspector", "2,2 · cost 1 · open · F 7 · G 1 · H 2×3 · from 1,2");
  await tab.keys(".");
  await tab.shows("#inspector", /^2,2 · cost 1 · closed/);
  await tab.keys("Enter");
  await tab.shows(".cost", "6");
  await tab.keys("ArrowUp", "g");
  await tab.shows(".cost", "2");
});

test("the picture has the legend's colours, and each cell's numbers when there is room", async (t) => {
  const tab = await visit(t, `${ACROSS}&heuristic=manhattan`);
  await tab.shows(".cost", "4");
  await tab.keys("Home");
  await tab.shows(".expanded", "0");
  await tab.page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    globalThis.words = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      words.add(text.replace(/^[FGH] /, ""));
      fillText.call(this, text, ...rest);
    };
  });
  await tab.keys(".");
  await tab.shows(".expanded", "1");
  assert.deepEqual(await tab.page.evaluate(() => [...words].sort().join(" ")), "0 1 3 4 5 6 G S");
  const colourAt = async (...cell) => {
    const [x, y] = await tab.cell(...cell);
    return tab.colourAt([x + 25, y]);
  };
  const [[openRed, , openBlue], [closedRed, , closedBlue]] = [await colourAt(1, 1), await colourAt(1, 2)];
  assert(openRed > openBlue + 100 && closedBlue > closedRed + 20);
  assert.deepEqual(await colourAt(4, 4), [0xfd, 0xfd, 0xfb]);
});

test("a bad file is explained, and an option mends it", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.openFiles(daemon.write("ragged.txt", "....\n....\n...\n"));
  await tab.shows("#open-dialog .error", /ragged\.txt.*3/);
  await tab.page.setInputFiles("#files", daemon.write("zeros.csv", "2,0,2\n2,2,2\n"));
  await tab.page.click("#open-dialog [type=submit]");
  await tab.shows("#open-dialog .error", /zeros\.csv.*--wall/);
  await tab.page.click("summary");
  await tab.page.fill("[name=wall]", "0");
  await tab.page.click("#open-dialog [type=submit]");
  await tab.shows("#summary, .cost", "3 × 2 cells", "6");
});

test("a dropped ROS map finds its image", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.drop({
    "room.pgm": "P2 3 2 255\n255 0 255\n255 255 255\n",
    "room.yaml":
      "image: room.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
  });
  await tab.shows("#summary, .cost", "3 × 2 cells", "3");
});

test("a stored map follows other people's edits, until the page draws on it", async (t) => {
  const put = (rows) => daemon.astar("map", "put", "changing", daemon.write("rows.txt", rows), "--replace");
  put(FIELD);
  const tab = await visit(t, "map=changing&from=1,2&to=5,2");
  await tab.shows(".cost", "4");
  put("...3...\n".repeat(5));
  await tab.shows(".cost", "6");
  await tab.drag([2, 2], [2, 2]);
  await tab.shows(".cost", "8");
  put("...#...\n".repeat(5));
  await tab.drag([5, 2], [6, 2]);
  await tab.shows(".cost", "9");
});

test("an unknown map is named, and the page still works", async (t) => {
  const tab = await visit(t, "map=nowhere");
  await tab.shows("#notice span, .verdict", /nowhere/, "✓ Cheapest path");
});

test("the wheel zooms about the pointer, and the right button drags the view", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.shows(".cost", "4");
  const { mouse } = tab.page;
  const [corner, beside] = [await tab.cell(0, 0), await tab.cell(2, 0)];
  await mouse.move(...corner);
  await mouse.wheel(0, 2000);
  await eventually(async () => {
    await mouse.move(...beside);
    assert.match(await tab.page.textContent("#inspector"), /^4,0 /);
  });
  await mouse.down({ button: "right" });
  await mouse.move(...corner);
  await mouse.up({ button: "right" });
  await mouse.move(corner[0] + 1, corner[1]);
  await tab.shows("#inspector", /^4,0 · cost 1/);
});

test(
  "on a phone, nothing overflows, and a tap draws only with a chosen tool",
  { skip: lacksTouch },
  async (t) => {
    const tab = await visit(t, ACROSS, {
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      isMobile: true,
    });
    await tab.shows(".cost", "4");
    await tab.page.touchscreen.tap(...(await tab.cell(3, 2)));
    await tab.shows("#inspector", /^3,2 · cost 1/);
    await tab.page.tap("[value=wall]");
    await tab.page.touchscreen.tap(...(await tab.cell(3, 2)));
    await tab.shows(".cost", "6");
    await tab.page.tap("#compare");
    await tab.shows(".cost", "6", "6");
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
);

test("New York's whole trace arrives", { skip: lacksData }, async (t) => {
  const roads = join(DATA, "roads/USA-road-d.NY");
  daemon.astar("map", "put", "ny", `${roads}.gr.gz`, "--nodes", `${roads}.co.gz`);
  const answer = solve("@ny", "--from", "1", "--to", "200000", "--heuristic", "zero");
  const tab = await visit(t, "map=ny&from=1&to=200000&heuristic=zero");
  await tab.page.click("#finish");
  await tab.shows(".cost, .expanded", written(answer.cost), written(answer.expanded));
});
