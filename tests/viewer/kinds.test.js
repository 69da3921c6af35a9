// Each kind of map, and each thing that can be shown on one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, withViewer, written } from "./harness.js";

const { daemon, visit } = withViewer();

const put = (name, file, content, ...options) =>
  daemon.astar("map", "put", name, daemon.write(file, content), ...options);
const costOn = (name, from, to, ...options) =>
  daemon.json("solve", `@${name}`, "--from", from, "--to", to, ...options).cost;
const isPath = ([red, , blue]) => red > 200 && blue < 60;

async function saveAs(tab, name) {
  await tab.save(name);
  await tab.shows("#map option:checked", name);
}

test("every example opens with an answer, and leaves its settings behind", async (t) => {
  const tab = await visit(t, "example=fleet");
  await tab.shows(".verdict", /^✓ No collisions/);
  for (const [name, verdict] of Object.entries({
    streets: /^✓ Cheapest path · [\d.]+ km in \d+ min/,
    reach: /nodes within a cost of 200$/,
    hexes: "✓ Cheapest path",
    "any-angle": /with 8 moves$/,
    voxels: "✓ Cheapest path",
    flow: /nodes within reach$/,
    links: "✓ Cheapest path",
  })) {
    await tab.page.selectOption("#map", `example:${name}`);
    await tab.shows("#notice span, .verdict", "", verdict);
  }
});

test("hexes of each layout lie where the solver has them, and can be drawn on", async (t) => {
  const tab = await visit(t, "");
  const [long, short] = [3.5, Math.sqrt(3) + 2 / Math.sqrt(3)];
  // A point near the edge of the middle line, which is in its second hex only if that line is shoved.
  for (const [layout, point, name] of [
    ["odd-rows", [2.3, short / 2, long, short], "1,1"],
    ["even-rows", [2.3, short / 2, long, short], "2,1"],
    ["odd-columns", [short / 2, 2.3, short, long], "1,1"],
    ["even-columns", [short / 2, 2.3, short, long], "1,2"],
  ]) {
    put(layout, "hexes.txt", "...\n...\n..3\n", "--moves", `hex-${layout}`);
    await tab.page.evaluate((hash) => (location.hash = hash), `map=${layout}&from=0,0&to=2,2`);
    await tab.shows("#map option:checked, .cost", layout, written(costOn(layout, "0,0", "2,2")));
    await tab.page.mouse.click(...(await tab.point(...point)));
    await tab.shows("#inspector", new RegExp(`^${name} · wall`));
    daemon.astar("map", "edit", layout, "--wall", name);
    await tab.shows(".cost", written(costOn(layout, "0,0", "2,2")));
  }
});

test("voxels are shown and drawn on a layer at a time", async (t) => {
  put("block", "block.3dmap", "voxel 3 2 3\n0 0 1\n0 1 1\n1 0 1\n", "--moves", "6");
  const tab = await visit(t, "map=block&from=0,0,0&to=0,0,2");
  await tab.shows("#layer-value, .cost", "0", "6");
  await tab.keys("PageUp");
  await tab.shows("#layer-value", "1");
  await tab.page.mouse.move(...(await tab.cell(1, 0)));
  await tab.shows("#inspector", "1,0,1 · wall");
  await tab.drag([1, 1], [2, 1]);
  await tab.drag([2, 0], [2, 0]);
  await tab.shows(".verdict", "No path leads to the goal");
  await tab.drag([2, 1], [2, 1]);
  await tab.shows(".cost", "8");
  await saveAs(tab, "hatch");
  assert.equal(costOn("hatch", "0,0,0", "0,0,2"), 8);
  await tab.page.check("[value=goal]");
  await tab.drag([2, 1], [2, 1]);
  await tab.shows(".cost", "4");
});

test("an any-angle path bends at a wall's corners, beside the path of steps", async (t) => {
  put("post", "post.txt", ".......\n...@...\n...@...\n.......\n.......\n");
  const tab = await visit(t, "map=post&from=1,2&to=5,2&moves=any-angle");
  await tab.shows(
    ".verdict, .cost",
    "✓ Cheapest path · 4.83 with 8 moves",
    written(1 + 2 * Math.hypot(1.5, 0.5)),
  );
  await tab.keys("End");
  await eventually(async () => assert(isPath(await tab.colourAt(await tab.cell(3, 2.5)))));
});

test("links and one-way cells are drawn, undone, erased and saved with a map's classes", async (t) => {
  put("aisle", "aisle.txt", ".......\n@@@@@@@\nSS.<...\n", "--terrain", "S=3");
  const tab = await visit(t, "map=aisle&from=0,0&to=6,0");
  await tab.shows(".cost", "6");
  await tab.page.check("[value=one-way]");
  await tab.drag([4, 0], [2, 0]);
  await tab.shows(".verdict", "No path leads to the goal");
  await tab.page.check("[value=link]");
  await tab.page.fill("#cost", "1.5");
  await tab.drag([1, 0], [5, 0]);
  await tab.shows(".cost", "3.5");
  await tab.page.mouse.move(...(await tab.cell(1, 0)));
  await tab.shows("#inspector", /^1,0 · cost 1 · link to 5,0 for 1.5 · closed/);
  await tab.page.check("[value=erase]");
  await tab.drag([1, 0], [4, 0]);
  await tab.shows(".cost", "6");
  await tab.page.click("#undo");
  await tab.shows(".cost", "3.5");
  await tab.page.check("[value=cost]");
  await tab.drag([1, 2], [1, 2]);
  await saveAs(tab, "linked");
  assert.match(
    daemon.astar("map", "export", "linked"),
    /one-way 2 0 3 left\none-way 3 2 1 left\nlink 1 0 5 0 1.5\nend/,
  );
  assert.equal(costOn("linked", "0,2", "1,2", "--terrain", "S=10"), (10 + 1.5) / 2);
});

test("a field has each cell's cost, colour and next step, up to a limit", async (t) => {
  put("bend", "bend.txt", "....\n@@..\n");
  const tab = await visit(t, "map=bend&from=0,0&to=3,0&algorithm=flow&heuristic=zero&heuristic=octile");
  await tab.shows(".verdict", "6 nodes within reach");
  await tab.keys("End");
  await tab.page.mouse.move(...(await tab.cell(0, 0)));
  await tab.shows("#inspector", "0,0 · cost 1 · 3 to the goal, by 1,0");
  const [near, far] = [
    await tab.colourAt(await tab.cell(3, 0.3)),
    await tab.colourAt(await tab.cell(0, 0.3)),
  ];
  assert(near[0] > near[2] && far[0] < far[2]);
  await tab.page.selectOption("#algorithm", "reach");
  await tab.page.fill("#max-cost", "2");
  await tab.keys("Enter");
  await tab.shows(".verdict", "3 nodes within a cost of 2");
  await tab.page.waitForURL(/algorithm=reach&max-cost=2$/);
});

test("a fleet's plan plays in time, and says why there is none", async (t) => {
  const tab = await visit(t, "map=field&from=0,0&to=6,0&algorithm=fleet&agents=1");
  await tab.shows(".cost", "6");
  await tab.keys("Home", ".", ".");
  await tab.page.mouse.move(...(await tab.cell(2, 0)));
  await tab.shows(".step, .arrived, #inspector", "2", "0", "2,0 · cost 1 · agent 0 · at 6,0 from step 6");
  await tab.page.fill("#agents", "12");
  await tab.keys("Enter", "End");
  await tab.shows(".verdict, .arrived", /^✓ No collisions/, "12");
  await tab.page.fill("#agents", "40");
  await tab.keys("Enter");
  await tab.shows(".verdict", "the start reaches 35 places, which is too few for 40 agents");
});

test("a street keeps its shape, and a click puts an end part of the way along it", async (t) => {
  const edges =
    'u,v,length,geometry\na,b,100,"LINESTRING (0 0, 0 3, 4 3, 4 0)"\nb,c,40,"LINESTRING (4 0, 4 -1)"\n';
  put(
    "loop",
    "edges.csv",
    edges,
    "--nodes",
    daemon.write("nodes.csv", "id,x,y\na,0,0\nb,4,0\nc,4,-1\nd,0,3\n"),
    "--coordinates",
    "planar",
  );
  const tab = await visit(t, "map=loop&from=a&to=c");
  await tab.shows(".cost", "140");
  // Four nodes make the map two units a side, within a margin.
  const pointOf = async (x, y) => {
    const box = await tab.page.locator("canvas").boundingBox();
    const scale = (box.height - 20) / 2.6 / 2;
    return [box.x + box.width / 2 + (x - 2) * scale, box.y + box.height / 2 - (y - 1) * scale];
  };
  await tab.keys("End");
  await eventually(async () => assert(isPath(await tab.colourAt(await pointOf(2, 3)))));
  await tab.page.mouse.click(...(await pointOf(2, 2.8)));
  await tab.shows(".cost", /^(49\.[89]|50$|50\.[01])/);
  await tab.page.waitForURL(/to=[\d.]+,3$/);
  await saveAs(tab, "lane");
  await tab.page.waitForURL(/map=lane/);
  await tab.page.reload();
  await tab.shows(".cost", /^(49\.[89]|50$|50\.[01])/);

  await tab.page.selectOption("#algorithm", "reach");
  await tab.page.fill("#max-cost", "40");
  await tab.keys("Enter", "End");
  await eventually(async () =>
    assert.deepEqual(await tab.colourAt(await pointOf(0.5, 2.96)), [0xff, 0xe2, 0xb8]),
  );
  assert.deepEqual(await tab.colourAt(await pointOf(1.5, 2.96)), [0, 0, 0]);
});
