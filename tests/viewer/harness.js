// A daemon of the test's own, and a browser to look at it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = resolve(process.env.ASTAR_BUILD ?? join(ROOT, "build"));
export const DATA = resolve(ROOT, "../shared/data");

/** For a test's `skip`. In CI the test runs, and so fails, without the data. */
export const lacksData = !existsSync(DATA) && !process.env.CI && `${DATA} is missing`;

const IS_FIREFOX = process.env.ASTAR_BROWSER === "firefox";
/** Likewise. Firefox cannot be made to act as a phone from outside. */
export const lacksTouch = IS_FIREFOX && "needs a touch screen";

export async function eventually(check) {
  for (const deadline = Date.now() + 30_000; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Daemon {
  log = "";
  folder = mkdtempSync(join(tmpdir(), "astard-viewer-"));

  store = "memory";

  async start(...flags) {
    // Started again, it has the same address.
    const http = this.url ? new URL(this.url).host : "127.0.0.1:0";
    [this.address, this.url] = [];
    const apart = ["--listen", "127.0.0.1:0", "--http", http, "--store", this.store];
    this.process = spawn(join(BUILD, "bin/astard"), [...apart, "--log-level", "debug", ...flags]);
    this.exit = once(this.process, "exit");
    this.process.stderr.on("data", (bytes) => (this.log += bytes));
    for await (const line of createInterface(this.process.stdout)) {
      this.address ??= /^listening on (.*)/.exec(line)?.[1];
      this.url = /^viewer on (.*)/.exec(line)?.[1];
      if (this.url) return this;
    }
    throw new Error(`astard did not start: ${this.log}`);
  }

  async stop() {
    this.process.kill();
    const [status] = await this.exit;
    rmSync(this.folder, { recursive: true, force: true });
    assert.equal(status, 0, this.log);
  }

  json(...words) {
    return JSON.parse(this.astar(...words, "--json"));
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  astar(...words) {
    return execFileSync(join(BUILD, "bin/astar"), [...words, "--server", this.address], {
      encoding: "utf8",
      stdio: "pipe",
    });
  }
}

/** Chromium, unless $ASTAR_BROWSER is firefox. The variables CHROMIUM and FIREFOX say where they are. */
export function launchBrowser() {
  const [variable, ...names] = IS_FIREFOX
    ? ["FIREFOX", "firefox-esr", "firefox"]
    : ["CHROMIUM", "chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const executablePath = process.env[variable] ?? onPath.find(existsSync);
  assert(executablePath, `${names[0]} is not on the PATH; set ${variable} to it`);
  // That channel drives an unpatched Firefox, through WebDriver BiDi.
  return IS_FIREFOX
    ? firefox.launch({ executablePath, channel: "moz-firefox" })
    : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** One tab, used as a person would. */
export class Tab {
  /** Script errors, breaches of the security policy, and requests to anywhere else. */
  faults = [];

  static async open(browser, url, settings = {}) {
    const tab = new Tab();
    const page = (tab.page = await browser.newPage({ viewport: { width: 1100, height: 700 }, ...settings }));
    page.on("pageerror", (error) => tab.faults.push(error.stack));
    page.on(
      "console",
      (line) => /Content.Security.Policy|Trusted/i.test(line.text()) && tab.faults.push(line.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(new URL(url).origin) || tab.faults.push(request.url()),
    );
    await page.goto(url);
    return tab;
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  /** Waits until the elements that match read so, in order. */
  shows(selector, ...expected) {
    return eventually(async () => {
      const texts = await this.page.locator(selector).allTextContents();
      assert.equal(texts.length, expected.length, `${selector} shows ${JSON.stringify(texts)}`);
      expected.forEach((want, at) => (want instanceof RegExp ? assert.match : assert.equal)(texts[at], want));
    });
  }

  /** Where a cell of a grid is on the screen, while the whole map is in view. */
  async cell(x, y) {
    const [width, height] = (await this.page.textContent("#summary")).match(/\d+/g).map(Number);
    return this.point(x + 0.5, y + 0.5, width, height);
  }

  /** Likewise a point of any map, whose width and height are given. */
  async point(x, y, width, height) {
    const box = await this.page.locator("canvas").first().boundingBox();
    const scale = Math.min((box.width - 20) / width, (box.height - 20) / height, 160);
    return [
      box.x + box.width / 2 + (x - width / 2) * scale,
      box.y + box.height / 2 + (y - height / 2) * scale,
    ];
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.cell(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.cell(...to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** The red, green and blue of the picture at a point of the screen. */
  colourAt(point) {
    return this.page.locator("canvas").evaluate((canvas, [x, y]) => {
      const box = canvas.getBoundingClientRect();
      return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data].slice(0, 3);
    }, point);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async drop(files) {
    await this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
    }, Object.entries(files));
  }

  async save(name, { replace = false } = {}) {
    await this.page.click("#save");
    await this.page.fill("#name", name);
    await this.page.setChecked("[name=replace]", replace);
    await this.page.click("#save-dialog [type=submit]");
  }

  async openFiles(...paths) {
    await this.page.click("#open");
    await this.page.setInputFiles("#files", paths);
    await this.page.click("#open-dialog [type=submit]");
  }
}

export const written = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

export const FIELD = ".......\n".repeat(5);

/** Gives a file's tests a browser, and a daemon that has the slow plugin and FIELD as "field". */
export function withViewer() {
  const daemon = new Daemon();
  let browser;
  before(async () => {
    await daemon.start("--plugin-dir", join(BUILD, "tests/viewer/plugins"));
    daemon.astar("map", "put", "field", daemon.write("field.txt", FIELD));
    browser = await launchBrowser();
  });
  after(async () => {
    await browser?.close();
    await daemon.stop();
  });
  async function visit(t, address, settings) {
    const tab = await Tab.open(browser, `${daemon.url}#${address}`, settings);
    t.after(() => tab.close());
    await tab.page.waitForSelector(".pane");
    return tab;
  }
  return { daemon, visit, browser: () => browser };
}
