// Browsers and native peers in the homes of tests/internet/network.sh, with the page and a room server between them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

assert(process.env.RETICK_TEST_NETWORK, "Run these tests with scripts/browser test.");

export const build = fileURLToPath(new URL("../../build/", import.meta.url));
export const site = "http://198.18.0.1/";
export const rooms = "ws://198.18.0.1:7000";
/** As `scripts/browser` serves the page, with no STUN server. It is reached from home 0. */
export const local = { site: "http://127.0.0.1/", rooms: "ws://127.0.0.1:7001" };

export class Program {
  /** Home 0 is the server. */
  constructor(home, command) {
    const words = (home === 0 ? command : `ip netns exec home${home} ${command}`).split(" ");
    const path = `${build}release/bin:${process.env.PATH}`;
    this.process = spawn(words[0], words.slice(1), { env: { PATH: path }, cwd: `${build}wasm/page` });
    this.ended = once(this.process, "close");
    this.text = "";
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.on("data", (data) => (this.text += data));
    }
  }

  async printed(pattern) {
    await eventually(
      () => pattern.test(this.text),
      () => this.text,
    );
    return pattern.exec(this.text)[1];
  }

  async finalHash() {
    assert.deepEqual(await this.ended, [0, null], this.text);
    return this.printed(/in sync at tick \d+, hash (\w+)/);
  }
}

export async function eventually(isDone, explain = () => String(isDone)) {
  for (const deadline = Date.now() + 40_000; !(await isDone()); await pause(50)) {
    if (Date.now() > deadline) {
      assert.fail(await explain());
    }
  }
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const browsers = new Map();
const servers = [];

export async function startServers() {
  mkdirSync(`${build}wasm/screenshots`, { recursive: true });
  servers.push(
    new Program(0, "retick-rooms --bind 198.18.0.1 --port 7000 --turn 198.18.0.1 --secret-file /run/secret"),
    new Program(0, "retick-rooms --port 7001"),
    new Program(0, "python3 -u -m http.server 80"),
  );
  writeFileSync(`${build}wasm/page/config.json`, JSON.stringify({ rooms: local.rooms }));
  for (const server of servers) {
    await server.printed(/listening|Serving/);
  }
}

export async function stopAll() {
  servers.forEach((server) => server.process.kill());
  for (const browser of browsers.values()) {
    await browser.close();
  }
}

async function browserIn(home) {
  if (!browsers.has(home)) {
    const launcher = `${build}wasm/chromium-in-home${home}`;
    writeFileSync(launcher, `#!/bin/sh\nexec ${home === 0 ? "" : `ip netns exec home${home}`} chromium "$@"\n`, {
      mode: 0o755,
    });
    browsers.set(home, await chromium.launch({ executablePath: launcher, args: ["--disable-gpu", "--disable-quic"] }));
  }
  return browsers.get(home);
}

export function native(test, home, options) {
  const program = new Program(home, `retick-demo ${options} --rooms ${rooms}`);
  test.after(() => program.process.kill("SIGKILL"));
  return program;
}

export async function nativeHost(test, home, options) {
  const host = native(test, home, `host --mode rollback ${options}`);
  return Object.assign(host, { code: await host.printed(/the room code is (\S+)\n/) });
}

/** A small window, since these machines paint without a graphics card. The test fails on any error in its console. */
export async function visit(test, home, { path = "", config = {}, prepare, ...device } = {}) {
  const context = await (await browserIn(home)).newContext({ viewport: { width: 480, height: 420 }, ...device });
  const page = await context.newPage();
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.stack));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.route("**/config.json", (route) =>
    route.fulfill({ json: { rooms: home === 0 ? local.rooms : rooms, ...config } }),
  );
  if (prepare) {
    await page.addInitScript(prepare);
  }
  await page.goto((home === 0 ? local.site : site) + path);

  const text = (id) => page.locator(`#${id}`).textContent();
  const shows = (id, pattern) =>
    eventually(
      async () => (await page.locator(`#${id}`).isVisible()) && pattern.test(await text(id)),
      async () => `#${id} is not ${pattern} in: ${await page.locator("body").innerText()}`,
    );
  return Object.assign(page, {
    errors,
    text,
    shows,
    reaches: (tick) =>
      eventually(
        async () => Number(await text("tick")) >= tick,
        () => page.locator("body").innerText(),
      ),
    async hashOn(tick) {
      await eventually(
        async () => (await text("tick")) === `${tick}`,
        () => page.locator("body").innerText(),
      );
      return text("hash");
    },
    /** Stops its scripts, as a phone does. */
    async freezeUntil(isDone) {
      const devtools = await context.newCDPSession(page);
      await devtools.send("Debugger.enable");
      await devtools.send("Debugger.pause");
      await isDone();
      await devtools.send("Debugger.resume");
    },
    photograph: (name) => page.screenshot({ path: `${build}wasm/screenshots/${name}.png` }),
  });
}

export async function joinBy(test, home, code, { name = "", button = "#join", ...options } = {}) {
  const page = await visit(test, home, { path: `#${code}`, ...options });
  await page.fill("#name", name);
  await page.click(button);
  return page;
}

export async function createRoom(test, home, seconds, { name = "", ...options } = {}) {
  const page = await visit(test, home, { config: { seconds }, ...options });
  await page.fill("#name", name);
  await page.click("#create");
  await page.shows("room-code", /-/);
  return Object.assign(page, { code: await page.text("room-code") });
}
