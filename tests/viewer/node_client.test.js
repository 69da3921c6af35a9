// The manual's Node.js client. It is tested here because this folder has the project's npm packages.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Daemon, ROOT } from "./harness.js";

test("the manual's client streams a search", async (t) => {
  const daemon = await new Daemon().start();
  t.after(() => daemon.stop());
  const trails = [join(ROOT, "examples/trails.csv"), "--nodes", join(ROOT, "examples/places.csv")];
  daemon.astar("map", "put", "trails", ...trails);
  const { cost, path } = JSON.parse(
    daemon.astar("solve", "@trails", "--from", "Harbour", "--to", "Summit", "--json"),
  );

  symlinkSync(join(ROOT, "proto"), join(daemon.folder, "proto"));
  symlinkSync(join(ROOT, "tests/viewer/node_modules"), join(daemon.folder, "node_modules"));
  const [, program] = /^```js\n(.*?)^```$/ms.exec(readFileSync(join(ROOT, "docs/grpc.md"), "utf8"));
  const printed = execFileSync(process.execPath, [daemon.write("watch.mjs", program)], {
    cwd: daemon.folder,
    env: { ...process.env, ASTAR_SERVER: daemon.address },
    encoding: "utf8",
  });

  assert.match(printed, /^searching with euclidean\n[1-9]\d* steps\n/);
  const [, given, names] = /^OUTCOME_FOUND (\S+) (.*)\n$/m.exec(printed);
  assert(Math.abs(given - cost) < 1e-9, printed);
  assert.equal(names, path.join(" "));
});
