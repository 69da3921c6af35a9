// The page loses no work, and shows nothing that is not so.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sumOf } from "../../daemon/viewer/page/numbers.js";
import { Daemon, DATA, eventually, FIELD, lacksData, Tab, withViewer } from "./harness.js";

const ACROSS = "map=field&from=1,2&to=5,2";

const { daemon, visit, browser } = withViewer();

const put = (name, rows = FIELD) =>
  daemon.astar("map", "put", name, daemon.write("rows.txt", rows), "--replace");
const costOn = (name) => daemon.json("solve", `@${name}`, "--from", "1,2", "--to", "5,2").cost;

test("an open and a save that are cancelled while the daemon stalls do nothing, and the drawing stays unsaved", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.shows(".cost", "4");
  daemon.process.kill("SIGSTOP");
  try {
    await tab.openFiles(daemon.write("late.txt", "..\n..\n"));
    await tab.page.click("#open-dialog .cancel");
    await tab.save("cancelled");
    await tab.page.click("#save-dialog .cancel");
    await tab.drag([3, 1], [3, 3]);
    await tab.shows(".verdict", /does not answer/);
  } finally {
    daemon.process.kill("SIGCONT");
  }
  await tab.shows("#map option:checked, #notice span, .cost", "field (drawn on)", "", "8");
  assert.doesNotMatch(daemon.astar("map", "list"), /cancelled/);
});

test("saving takes the map that was shown, and warns of someone else's changes", async (t) => {
  put("shared");
  const tab = await visit(t, "map=shared&from=1,2&to=5,2");
  await tab.drag([3, 1], [3, 3]);
  await tab.shows(".cost", "8");
  put("shared", "...3...\n".repeat(5));
  await tab.save("shared", { replace: true });
  await tab.shows("#save-dialog .error", /someone has changed 'shared'/);
  assert.equal(costOn("shared"), 6);
  await tab.drop({ "other.txt": "..\n..\n" });
  await tab.page.click("#save-dialog [type=submit]");
  await tab.shows("#map option:checked", "shared");
  assert.equal(costOn("shared"), 8);

  const stale = await fetch(`${daemon.url}v1/maps/shared?replace&expected_revision=2`, {
    method: "PUT",
    body: FIELD,
  });
  assert.deepEqual([stale.status, costOn("shared")], [409, 8]);
});

test("a saved map comes back with the moves and the ends that were shown", async (t) => {
  const tab = await visit(t, "example=blank&from=1,2&to=4,6&moves=4");
  await tab.shows(".cost", "7");
  await tab.save("blocks");
  await tab.page.waitForURL(/map=blocks/);
  await tab.page.selectOption("#moves", "");
  await tab.page.selectOption("#map", "example:garden");
  await tab.shows("#summary", "32 × 19 cells");
  await tab.page.selectOption("#map", "map:blocks");
  await tab.shows("#moves option:checked, .cost", "4 (default)", "7");
});

test("options of a cancelled Open are forgotten, and a file that cannot be read is named", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.page.click("#open");
  await tab.page.click("summary");
  await tab.page.check("[name=undirected]");
  await tab.keys("Escape");
  await tab.openFiles(daemon.write("small.txt", "..\n..\n"));
  await tab.shows("#summary", "2 × 2 cells");

  await tab.page.click("#open");
  await tab.page.setInputFiles("#files", daemon.write("gone.txt", "..\n"));
  rmSync(join(daemon.folder, "gone.txt"));
  await tab.page.click("#open-dialog [type=submit]");
  await tab.shows("#open-dialog .error", /^gone.txt cannot be read/);
});

test("a cost is drawn as it was typed, or not at all", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.page.check("[value=cost]");
  await tab.page.fill("#cost", "-3");
  await tab.drag([3, 2], [3, 2]);
  await tab.shows("#notice span, .cost", /'-3' is not a number/, "4");
  await tab.page.fill("#cost", "2,5");
  await tab.drag([3, 2], [3, 2]);
  await tab.shows(".cost", "5.5");
});

test("undo and redo take strokes and dragged ends in turn", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.shows(".cost", "4");
  await tab.drag([3, 1], [3, 3]);
  await tab.drag([5, 2], [6, 2]);
  for (const [key, cost] of [
    ["0", "9"],
    ["Control+z", "8"],
    ["Control+z", "4"],
    ["Control+Shift+z", "8"],
    ["Control+y", "9"],
  ]) {
    await tab.keys(key);
    await tab.shows(".cost", cost);
  }
});

test("undo waits until a stroke is finished", async (t) => {
  const tab = await visit(t, ACROSS);
  await tab.shows(".cost", "4");
  const { mouse } = tab.page;
  await mouse.move(...(await tab.cell(3, 1)));
  await mouse.down();
  await mouse.move(...(await tab.cell(3, 2)));
  await tab.keys("Control+z");
  await mouse.move(...(await tab.cell(3, 3)));
  await mouse.up();
  await tab.shows(".cost", "8");
  await tab.keys("Control+z");
  await tab.shows(".cost", "4");
});

test("a double click on a dialog's button draws nothing, and keys then go to playback", async (t) => {
  const tab = await visit(t, "example=blank");
  await tab.page.click("#help");
  await tab.page.dblclick("#help-dialog button");
  await tab.page.click("#rewind");
  await tab.keys(" ");
  await tab.shows(".expanded", /^[1-9]/);
  await tab.page.focus("#moves");
  await tab.keys("End", "ArrowDown", "ArrowDown", "g");
  await tab.shows("#map option:checked, #moves option:checked, .cost", "Blank sheet", "8 (default)", "2");
});

test("printed figures add up", () => {
  assert.deepEqual(sumOf({ f: 27.07, g: 2.83 }, 1, 1), { f: "27.1", g: "2.8", h: "24.3" });
  assert.deepEqual(sumOf({ f: 39.19, g: 2.83 }, 1.5, 1), { f: "39.1", g: "2.8", h: "1.5×24.2" });
});

test("a pane names the method that ran", async (t) => {
  put("prepared");
  daemon.astar("map", "prepare", "prepared");
  const tab = await visit(t, "map=prepared&heuristic=zero&algorithm=index");
  await tab.shows(".method, .verdict", "Index", "✓ Cheapest path");
  assert(await tab.page.isHidden(".pane select"));
  await tab.page.selectOption("#algorithm", "auto");
  await tab.shows(".verdict", "✓ Cheapest path");
});

test("Back returns to the map before, with its drawing and its panes", async (t) => {
  const tab = await visit(t, `${ACROSS}&heuristic=zero&heuristic=manhattan`);
  await tab.shows(".cost", "4", "4");
  await tab.drag([3, 1], [3, 3]);
  await tab.shows(".cost", "8", "8");
  await tab.page.selectOption("#map", "example:maze");
  await tab.page.waitForURL(/example=maze/);
  await tab.page.evaluate(() => history.back());
  await tab.shows("#map option:checked, .cost", "field (drawn on)", "8", "8");
  await eventually(() => assert.match(tab.page.url(), /#map=field&.*heuristic=zero&heuristic=manhattan/));
});

test("the page recovers by itself when the daemon returns", async (t) => {
  const own = await new Daemon().start();
  const tab = await Tab.open(browser(), `${own.url}#example=blank`);
  t.after(() => tab.close().finally(() => own.stop()));
  await tab.shows(".cost", "24");
  own.process.kill();
  await own.exit;
  await tab.drag([20, 11], [20, 11]);
  await tab.shows("#notice span, .verdict", /does not answer/, /does not answer/);
  await own.start();
  await tab.shows("#notice span, .cost", "", "24.83");
});

test("real maps open with ends that a path joins", { skip: lacksData }, async (t) => {
  for (const file of ["ros/nav2_tb3_sandbox/tb3_sandbox.yaml", "terrain/battleground.map"]) {
    daemon.astar("map", "put", "real", join(DATA, file), "--replace");
    const tab = await visit(t, "map=real");
    await tab.shows(".verdict, .cost", "✓ Cheapest path", /^[1-9]\d/);
  }
});

test("at any size, verdicts are whole and the maps and the list have room", async (t) => {
  const tab = await visit(t, "example=garden&heuristic=octile&heuristic=euclidean-squared");
  await tab.shows(".verdict", "✓ Cheapest path", /dearer/);
  for (const [width, height] of [
    [768, 1024],
    [900, 700],
    [1024, 768],
    [1225, 700],
    [1280, 720],
    [844, 390],
  ]) {
    await tab.page.setViewportSize({ width, height });
    const cramped = await tab.page.evaluate(() =>
      [
        ...[...document.querySelectorAll(".verdict, header, html")].filter(
          (it) => it.scrollWidth > it.clientWidth,
        ),
        ...[...document.querySelectorAll("canvas")].filter((it) => it.clientHeight < 190),
        ...[...document.querySelectorAll("#map")].filter((it) => it.clientWidth < 150),
      ].map((it) => it.tagName),
    );
    assert.deepEqual(cramped, [], `${width} x ${height}`);
  }
});
