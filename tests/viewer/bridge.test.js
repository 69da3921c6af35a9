// The listener and the bridge, without a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { message, record } from "../../daemon/viewer/page/records.js";
import { BUILD, Daemon, eventually } from "./harness.js";

const PLUGINS = ["--plugin-dir", join(BUILD, "tests/viewer/plugins")];
const LONG_SEARCH = message({
  map: { name: "plain" },
  from: { x: 0, y: 0 },
  to: [{ x: 499, y: 499 }],
  options: { heuristic: "slow" },
});

let daemon;

async function startWithPlain(...flags) {
  const started = await new Daemon().start(...PLUGINS, ...flags);
  started.astar("map", "put", "plain", started.write("plain.txt", `${".".repeat(500)}\n`.repeat(500)));
  return started;
}

before(async () => (daemon = await startWithPlain("--http-host", "maps.test")));
after(() => daemon.stop());

async function send(path, { body, headers, to = daemon } = {}) {
  const sent = request(new URL(path, to.url), { method: body ? "POST" : "GET", headers, agent: false });
  sent.end(body && Buffer.from(await body.arrayBuffer()));
  return (await once(sent, "response"))[0];
}

async function ask(path, settings) {
  const response = await send(path, settings);
  return { status: response.statusCode, headers: response.headers, text: String(await buffer(response)) };
}

test("other sites can neither read nor change anything", async () => {
  const { host, port } = new URL(daemon.url);
  const put = new Blob([
    message({ name: "planted", chunk: { shape: { grid: { width: 1, height: 1 } }, walls: "AA==" } }),
  ]);
  const strangers = [
    { Origin: "http://other.test" },
    { Origin: "null" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: `http://${host}.other.test` },
    { Host: `other.test:${port}`, Origin: `http://other.test:${port}` },
    { Host: `127.0.0.1.other.test:${port}` },
  ];
  for (const headers of strangers) {
    for (const [path, body] of [["/"], ["/v1/maps"], ["/api/PutMap", put]]) {
      const reply = await ask(path, { body, headers });
      assert.equal(reply.status, 403, `${path} ${JSON.stringify(headers)}`);
      // Otherwise the unread body would be taken for a request of its own.
      assert.equal(reply.headers.connection, "close");
    }
  }
  assert.doesNotMatch(daemon.astar("map", "list"), /planted/);

  for (const Host of [host, `localhost:${port}`, `[::1]:${port}`, "MAPS.test"]) {
    assert.match((await ask("/v1/maps", { headers: { Host, Origin: `http://${Host}` } })).text, /plain/);
  }
  assert.match((await ask("/api/PutMap", { body: put })).text, /status:0$/);
  assert.equal((await ask("/api/PutMap")).status, 405);
  assert.match(
    (await ask("/")).headers["content-security-policy"],
    /default-src 'none'.*frame-ancestors 'none'/,
  );
});

test("a request that cannot be right is answered in words", async () => {
  const shape = message({ chunk: { shape: { grid: { width: 2, height: 1, weighted: true } } } });
  const cases = [
    ["DownloadMap", ["abc"], /status:3.*ends within a record/],
    ["DownloadMap", [record("message", "{")], /status:3.*cannot be read/],
    ["DownloadMap", [message({}), message({})], /status:3.*one message/],
    ["DownloadMap", [message({ name: "absent" })], /status:5.*absent/],
    ["UploadMap", [shape, record("costs", "123"), message({})], /status:3.*within a number/],
    ["UploadMap", [shape, record("colours", ""), message({})], /status:3.*colours/],
    ["UploadMap", [shape, record("costs", Float64Array.of(1)), message({})], /status:3/],
  ];
  for (const [method, records, expected] of cases) {
    assert.match((await ask(`/api/${method}`, { body: new Blob(records) })).text, expected);
  }
  const claim = { body: new Blob([]), headers: { "Content-Length": 2 ** 30 } };
  assert.match((await ask("/api/UploadMap", claim)).text, /status:8.*256 MiB/);
  assert.match(
    (await ask("/api/DownloadMap", { body: message({}), headers: { Authorization: "é" } })).text,
    /status:3.*token/,
  );
});

test("open streams leave room for quick routes, and end with their clients", async () => {
  const streams = await Promise.all(
    Array.from({ length: 70 }, () => send("/api/StreamSearch", { body: LONG_SEARCH })),
  );
  const accepted = streams.filter((stream) => stream.statusCode === 200);
  assert.equal(accepted.length, 48);
  assert(streams.every((stream) => [200, 503].includes(stream.statusCode)));
  assert.equal((await ask("/")).status, 200);
  for (const stream of streams) stream.destroy();
  await eventually(() => assert.equal(daemon.log.match(/StreamSearch.*cancel/gi)?.length, 48));
});

test("the daemon stops while a search is being watched", async () => {
  const own = await startWithPlain();
  const stream = await send("/api/StreamSearch", { body: LONG_SEARCH, to: own });
  stream.on("error", () => {});
  await once(stream, "data");
  await own.stop();
});

test("a port that is taken is refused", () => {
  const flags = ["--listen", "127.0.0.1:0", "--http", new URL(daemon.url).host, "--store", "memory"];
  const { status, stderr } = spawnSync(join(BUILD, "bin/astard"), flags, {
    encoding: "utf8",
    timeout: 20_000,
  });
  assert.equal(status, 2);
  assert.match(stderr, /cannot serve HTTP on 127\.0\.0\.1/);
});
