import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { message } from "../../daemon/viewer/page/records.js";
import { Daemon, eventually, Tab, withViewer } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";

const { daemon, visit, browser } = withViewer();

test("names that hold markup stay text, and survive saving", async (t) => {
  const tab = await visit(t, `map=field&heuristic=${encodeURIComponent(MARKUP)}&from=<b>`);
  await tab.shows(".verdict", /<img src=x/);
  await tab.shows("#notice span", /'<b>'/);
  assert.match(await tab.page.getAttribute("option[value=slow]", "title"), /^<img src=x>/);

  await tab.page.selectOption(".pane select", "zero");
  await tab.openFiles(
    daemon.write("nodes.csv", `id,x,y\n${MARKUP},0,0\na&b=c,1,1\n`),
    daemon.write(`${MARKUP}.csv`, `source,target,weight\n${MARKUP},a&b=c,7\n`),
  );
  await tab.shows("#map option:checked, .cost", `nodes.csv + ${MARKUP}.csv`, "7");
  await tab.page.locator("canvas").focus();
  await tab.keys("End", "ArrowRight");
  await tab.shows("#inspector", `a&b=c · closed · F 7 · G 7 · H 0 · from ${MARKUP}`);

  await tab.page.click("#save");
  await tab.page.fill("#name", MARKUP);
  await tab.page.click("#save-dialog [type=submit]");
  await tab.shows("#save-dialog .error", /<img src=x/);
  assert.equal(await tab.page.locator("img[src=x]").count(), 0);
  await tab.page.fill("#name", "pair");
  await tab.page.click("#save-dialog [type=submit]");
  await tab.page.waitForURL(/map=pair/);
  await tab.page.reload();
  await tab.shows("#summary, .cost, #notice span", "2 nodes, 1 arc", "", "7");
});

test("closing the tab cancels its search", async () => {
  const tab = await Tab.open(browser(), `${daemon.url}#example=islands&heuristic=slow`);
  await tab.shows(".expanded", /^[1-9]/);
  daemon.log = "";
  await tab.close();
  await eventually(() => assert.match(daemon.log, /StreamSearch.*cancel/i));
});

test("another site's page can neither read nor plant a map", async (t) => {
  const site = createServer((_, response) => response.end("another site")).listen(0, "127.0.0.1");
  await once(site, "listening");
  const page = await browser().newPage();
  t.after(() => page.close().finally(() => site.close()));
  await page.goto(`http://127.0.0.1:${site.address().port}/`);

  const put = message({
    name: "planted",
    chunk: { shape: { grid: { width: 1, height: 1 } }, walls: "AA==" },
  });
  const request = [`${daemon.url}api/PutMap`, [...new Uint8Array(await put.arrayBuffer())]];
  const attempt = async ([url, bytes]) => {
    for (const mode of ["no-cors", "cors"]) {
      const reply = await fetch(url, { method: "POST", mode, body: new Uint8Array(bytes) }).catch(() => {});
      if (reply?.ok) return reply.text();
    }
  };
  assert.equal(await page.evaluate(attempt, request), undefined);
  assert.doesNotMatch(daemon.astar("map", "list"), /planted/);
  await page.goto(daemon.url);
  assert.match(await page.evaluate(attempt, request), /status:0$/);
});

test("a site that is allowed may use the JSON routes, and no other may", async (t) => {
  const site = createServer((_, response) => response.end("a site")).listen(0, "127.0.0.1");
  await once(site, "listening");
  const { port } = site.address();
  const open = await new Daemon().start("--allow-origin", `http://localhost:${port}`);
  const page = await browser().newPage();
  t.after(() => page.close().finally(() => (site.close(), open.stop())));
  const attempt = async (url) => {
    const refused = () => "refused";
    const cost = async () => {
      const headers = { Authorization: "Bearer unused", "Content-Type": "text/csv" };
      await fetch(`${url}v1/maps/m?replace`, { method: "PUT", body: "...", headers });
      return (await (await fetch(`${url}v1/maps/m/path?from=0,0&to=2,0`)).json()).cost;
    };
    // It is left open, and the daemon's answer to its second request closes it.
    const events = (resolve) => {
      const source = new EventSource(`${url}v1/maps/m/path?from=0,0&to=1,0`);
      const costs = [];
      source.addEventListener("result", ({ data }) => costs.push(JSON.parse(data).cost));
      source.onerror = () => source.readyState === EventSource.CLOSED && resolve(costs);
    };
    const viewer = () => fetch(url).then(() => "read");
    return [await cost().catch(refused), await new Promise(events), await viewer().catch(refused)];
  };
  await page.goto(`http://127.0.0.1:${port}/`);
  assert.deepEqual(await page.evaluate(attempt, open.url), ["refused", [], "refused"]);
  assert.equal(open.astar("map", "list", "--json"), "");
  await page.goto(`http://localhost:${port}/`);
  assert.deepEqual(await page.evaluate(attempt, open.url), [2, [1], "refused"]);
});

test("the page asks for a token, and for a better one to save", async (t) => {
  const [searching, changing] = ["token-for-searching", "token-for-changing"];
  const guarded = new Daemon();
  await guarded.start(
    ...["--search-tokens", guarded.write("search", searching)],
    ...["--admin-tokens", guarded.write("admin", changing)],
  );
  const tab = await Tab.open(browser(), guarded.url);
  t.after(() => tab.close().finally(() => guarded.stop()));
  const give = async (token) => {
    await tab.page.fill("[name=token]", token);
    await tab.keys("Enter");
  };
  await give("a-token-that-is-wrong");
  await tab.shows("#token-dialog[open] .error", /token/);
  await give(searching);
  await tab.shows(".verdict", "✓ Cheapest path");
  await tab.page.reload();
  await tab.shows(".verdict", "✓ Cheapest path");

  await tab.page.click("#save");
  await tab.page.click("#save-dialog [type=submit]");
  await give(changing);
  await tab.page.waitForURL(/#map=garden/);
});
