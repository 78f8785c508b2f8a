// The arena's page in Chromium. It leaves a picture of each screen in build/wasm/screenshots.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  build,
  createRoom,
  eventually,
  joinBy,
  native,
  nativeHost,
  pause,
  Program,
  rooms,
  site,
  startServers,
  stopAll,
  visit,
} from "./harness.mjs";

const desktop = { viewport: { width: 1280, height: 720 } };
const phone = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };

/** The different inputs that a player gave, from a recording. */
async function inputsOf(file, player) {
  const dump = new Program(0, `retick-inspect dump ${file} --json`);
  await dump.ended;
  const entries = JSON.parse(dump.text).steps.flatMap((step) => step.players);
  return entries
    .filter((entry) => entry.player === player && entry.input && !entry.input.autopilot)
    .map((entry) => entry.input);
}

async function startWhenReady(host, ready) {
  await host.shows("roster", new RegExp(`(.*[^ ]ready){${ready}}`));
  await host.click("#begin");
}

describe("the page", { timeout: 900_000 }, () => {
  before(startServers);
  after(stopAll);

  test("is under 1 MB compressed, and plays offline to the native hash", async (t) => {
    const files = readdirSync(`${build}wasm/page`).filter((name) => !name.startsWith("example"));
    const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(`${build}wasm/page/${name}`)).length, 0);
    assert.ok(bytes < 1_000_000);

    const ticks = 20_000;
    const start = performance.now();
    const hash = await new Program(0, `retick-demo offline --ticks ${ticks}`).finalHash();
    const nativeMs = performance.now() - start;
    const page = await visit(t, 1);
    const played = await page.evaluate(async (ticks) => {
      const arena = await loadArena({});
      const start = performance.now();
      return { hash: arena.playOffline(ticks), ms: performance.now() - start };
    }, ticks);
    assert.equal(played.hash, hash);
    const step = (ms) => ((1000 * ms) / ticks).toFixed(1);
    t.diagnostic(`${bytes} bytes; a step takes ${step(played.ms)} µs, and natively ${step(nativeMs)} µs`);
  });

  test("joins a native host, and is steered by keys and by a gamepad", async (t) => {
    const host = await nativeHost(t, 2, "--ticks 300 --record /run/keys");
    const page = await joinBy(t, 1, host.code.toLowerCase());
    await page.reaches(10);
    await page.keyboard.down("ArrowLeft");
    await page.keyboard.down("Space");
    await page.reaches(Number(await page.text("tick")) + 30);
    await page.keyboard.up("ArrowLeft");
    await page.keyboard.up("Space");
    await page.evaluate(
      () => (navigator.getGamepads = () => [null, { axes: [0.5], buttons: [{}, { pressed: true }] }]),
    );
    await page.shows("path", /direct/);
    assert.equal(await page.hashOn(300), await host.finalHash());
    await page.shows("title", /WIN|DRAW/);
    const inputs = await inputsOf("/run/keys", 1);
    assert.ok(inputs.some((input) => input.turn === -100 && input.fire));
    assert.ok(inputs.some((input) => input.turn === 50 && input.thrust));
  });

  test("hosts native peers, one of them through the relay", async (t) => {
    const page = await visit(t, 1, { config: { seconds: 6 }, ...desktop });
    await page.fill("#name", "Host");
    await page.photograph("start");
    await page.click("#create");
    await page.shows("room-code", /-/);
    const code = await page.text("room-code");
    const peers = [2, 3, 6].map((home) => native(t, home, `join --room ${code} --name Home${home}`));
    await page.shows("seats", /4 of 8/);
    await page.photograph("lobby");
    await page.click("#begin");
    await page.shows("path", /1 of 3 relayed/);
    await page.reaches(240);
    await page.photograph("match");
    const hash = await page.hashOn(360);
    assert.deepEqual(await Promise.all(peers.map((peer) => peer.finalHash())), [hash, hash, hash]);
    await page.shows("begin", /Rematch/);
    await page.photograph("result");
  });

  test("plays another browser, keeps names and chat as text, and has a rematch with a spectator", async (t) => {
    const markup = "<img src=x><b>é";
    const host = await createRoom(t, 1, 2);
    const guest = await joinBy(t, 2, host.code, { name: markup });
    await guest.click("#ready");
    await guest.fill("#words", "<script>alert(1)</script>");
    await guest.press("#words", "Enter");
    await host.shows("lines", /<<img src=x><b>é> <script>alert\(1\)<\/script>/);
    await startWhenReady(host, 1);
    assert.equal(await guest.hashOn(120), await host.hashOn(120));
    assert.equal(await host.locator("body img, body b, body script").count(), 0);

    await host.click("#map");
    const spectator = await joinBy(t, 2, host.code, { button: "#watch" });
    await spectator.shows("roster", /watching/);
    await guest.click("#ready");
    await startWhenReady(host, 1);
    const hash = await host.hashOn(120);
    assert.deepEqual([await guest.hashOn(120), await spectator.hashOn(120)], [hash, hash]);
  });

  test("plays by touch on a phone, through the relay", async (t) => {
    const host = await nativeHost(t, 7, "--ticks 240 --record /run/touch");
    const page = await visit(t, 6, { path: `#${host.code}`, ...phone });
    await page.photograph("phone-start");
    await page.tap("#join");
    await page.reaches(10);
    const { x, y } = await page.locator("[data-control=thrust]").boundingBox();
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 30, y: y + 30 }] });
    await eventually(async () => (await page.text("path")) === "relayed");
    await page.reaches(120);
    await page.photograph("phone-match");
    assert.equal(await page.hashOn(240), await host.finalHash());
    assert.ok((await inputsOf("/run/touch", 1)).some((input) => input.thrust));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
  });

  test("goes on hosting when its frames stop, as in a hidden tab", async (t) => {
    const page = await createRoom(t, 1, 3, phone);
    const peer = native(t, 2, `join --room ${page.code}`);
    await page.shows("seats", /2 of 8/);
    await page.photograph("phone-lobby");
    await page.click("#begin");
    await page.evaluate(() => (window.requestAnimationFrame = () => {}));
    assert.equal(await peer.finalHash(), await page.hashOn(180));
  });

  test("catches up after a short freeze, and comes back by itself after a long one", async (t) => {
    const host = await nativeHost(t, 2, "--ticks 780 --replace-late --timeout 2500");
    const page = await joinBy(t, 1, host.code);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Debugger.enable");
    await page.reaches(10);
    const frozenOn = Number(await page.text("tick"));
    await devtools.send("Debugger.pause");
    await pause(1200);
    await devtools.send("Debugger.resume");
    await page.reaches(frozenOn + 120);
    assert.match(host.text, /replac/);
    assert.doesNotMatch(host.text, /player 1 left/);

    await devtools.send("Debugger.pause");
    await host.printed(/player 1 left/);
    await devtools.send("Debugger.resume");
    assert.equal(await page.hashOn(780), await host.finalHash());
    await page.shows("scores", /YOU/);
  });

  test("takes its slot back after a reload, as a guest and as the host", async (t) => {
    const page = await createRoom(t, 1, 13);
    const guest = await joinBy(t, 2, page.code);
    const peer = native(t, 3, `join --room ${page.code} --slot 2`);
    await guest.click("#ready");
    await startWhenReady(page, 2);
    const colourOf = (each) => each.locator("#scores span", { hasText: "YOU" }).getAttribute("style");
    for (const each of [guest, page]) {
      await each.reaches(30);
      const colour = await colourOf(each);
      await each.reload();
      assert.equal(await colourOf(each), colour);
      await pause(1000);
    }
    const hash = await peer.finalHash();
    assert.deepEqual([await page.hashOn(780), await guest.hashOn(780)], [hash, hash]);
  });

  test("explains a wrong code and a full room, and offers a way on", async (t) => {
    const host = await nativeHost(t, 2, "--players 1 --ticks 720");
    const page = await joinBy(t, 1, "AAA-AAA");
    await page.shows("detail", /no room with this code/);
    await page.photograph("wrong-code");
    await page.click("text=Check the code");
    await page.fill("#code", "hello");
    await page.click("#join");
    await page.shows("detail", /not a room code/);
    await page.click("text=Check the code");
    await page.fill("#code", `${site}#${host.code}`);
    await page.click("#join");
    await page.shows("title", /FULL/);
    await page.photograph("full-room");
    await page.click("text=Watch instead");
    assert.equal(await page.hashOn(720), await host.finalHash());
  });

  test("explains a lost host and another version, and offers a way on", async (t) => {
    const host = await nativeHost(t, 2, "--ticks 9000");
    const page = await joinBy(t, 1, host.code);
    await page.reaches(10);
    host.process.kill("SIGKILL");
    await page.shows("title", /HOST IS GONE/);
    await page.photograph("lost-host");
    await page.click("#actions >> text=Create a room");
    await page.shows("seats", /1 of 8/);
    await page.click("#exit");
    await page.shows("start", /Create a room/);

    const other = new Program(3, `example-internet ${rooms}`);
    t.after(() => other.process.kill());
    await page.fill("#code", await other.printed(/code is (\S+)\n/));
    await page.click("#join");
    await page.shows("title", /ANOTHER VERSION/);
    await page.shows("actions", /Reload/);
    await page.photograph("other-version");
  });

  test("of the small example plays the same file built as a program", async (t) => {
    const program = new Program(2, `example-internet ${rooms}`);
    const code = await program.printed(/code is (\S+)\n/);
    const page = await visit(t, 1, { path: `example-internet.html?rooms=${rooms}&code=${code}` });
    const result = await program.printed(/(finished on .*)\n/);
    await eventually(async () => (await page.text("output")).includes(result));
  });
});
