// What visitors do to the page: they reload, freeze, block things, come alone and hold small phones.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { openInFirefox } from "./firefox.mjs";
import { createRoom, eventually, joinBy, local, native, pause, startServers, stopAll, visit } from "./harness.mjs";

/** Runs in the page. Adds 80 ms to all that its data channels send and receive. */
function addLatency() {
  const channel = RTCDataChannel.prototype;
  const send = channel.send;
  channel.send = function (data) {
    setTimeout(() => this.readyState === "open" && send.call(this, data), 80);
  };
  for (const name of ["onmessage", "onclose"]) {
    const { set } = Object.getOwnPropertyDescriptor(channel, name);
    Object.defineProperty(channel, name, {
      set(handler) {
        set.call(this, (event) => setTimeout(() => handler(event), 80));
      },
    });
  }
}

async function startWith(host, guest) {
  await guest.click("#ready");
  await host.click("#begin");
  await guest.reaches(10);
}

async function scoreOf(page, name) {
  const row = await page.locator("#scores li", { hasText: name }).textContent();
  return parseInt(row);
}

/** Each control that is shown is large enough for a finger, in view, and covered by nothing. No two panels overlap. */
async function checkLayout(page, screen) {
  for (const [width, height] of [
    [844, 340],
    [667, 320],
    [320, 568],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForSelector("body:not(.settling)", { state: "attached" });
    const faults = await page.evaluate(() => {
      const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
      const hasDialog = shown(".dialog").length > 0;
      const found = shown(hasDialog ? ".dialog :is(button, input):not(#roster *)" : "button, input").filter(
        (control) => {
          const { x, y, right, bottom, height } = control.getBoundingClientRect();
          const isOnTop = (at) => document.elementFromPoint((x + right) / 2, at) === control;
          return height < 44 || x < 0 || right > innerWidth || !isOnTop(y + 2) || !isOnTop(bottom - 2);
        },
      );
      const panels = shown("#hud > :not(#touch), #touch button");
      for (const a of panels) {
        const first = a.getBoundingClientRect();
        const overlaps = (second) =>
          first.x < second.right && second.x < first.right && first.y < second.bottom && second.y < first.bottom;
        found.push(...panels.filter((b) => b !== a && overlaps(b.getBoundingClientRect())));
      }
      return found.map((each) => each.id || each.textContent);
    });
    await page.photograph(`${screen}-${width}`);
    assert.deepEqual(faults, [], `${screen} at ${width}`);
  }
}

describe("a visitor", { timeout: 900_000 }, () => {
  before(startServers);
  after(stopAll);

  test("who hosts one other can reload or close the tab, and keeps the score", async (t) => {
    const ann = await createRoom(t, 1, 120, { name: "Ann" });
    const bob = await joinBy(t, 2, ann.code, { name: "Bob", prepare: addLatency });
    await startWith(ann, bob);
    await eventually(async () => (await scoreOf(bob, "Ann")) > 0);
    const score = await scoreOf(bob, "Ann");
    await ann.reload();
    await bob.shows("lines", /Bob is the host now.*Ann joined/);
    await ann.reaches(Number(await bob.text("tick")) + 30);
    assert.ok((await scoreOf(ann, "YOU")) >= score);

    const cy = await createRoom(t, 1, 120, { name: "Cy" });
    await bob.goto(cy.url());
    await bob.click("#join");
    await startWith(cy, bob);
    await cy.close({ runBeforeUnload: true });
    await bob.shows("lines", /Bob is the host now/);
    await bob.reaches(Number(await bob.text("tick")) + 30);
  });

  test("keeps the guest through a freeze in the lobby, and the result through a reload and a newcomer", async (t) => {
    const ann = await createRoom(t, 1, 8, { name: "Ann" });
    const bob = await joinBy(t, 2, ann.code, { name: "Bob" });
    await ann.shows("seats", /Waiting for Bob/);
    assert.ok(await ann.locator("#begin").isDisabled());
    await ann.freezeUntil(() => pause(9000));

    await bob.click("#words");
    await bob.keyboard.type("are you there yet\nare you there yet\n");
    await ann.shows("lines", /(<Bob> are you there yet){2}/);
    await bob.locator("#ready").dispatchEvent("click");
    await ann.click("#begin");
    await bob.reaches(10);
    await bob.keyboard.press("KeyA");
    await eventually(async () => (await bob.text("hint")) === "");
    assert.equal(await bob.inputValue("#words"), "");

    await bob.freezeUntil(() => ann.shows("status", /Bob is not responding/));
    assert.ok(await ann.locator("#message").isHidden());
    await bob.shows("result", /Ann/);
    await ann.shows("result", /Bob/);
    const [heading, result] = [await ann.text("heading"), await ann.text("result")];
    assert.match(heading, /^(YOU WIN|Bob WINS|A DRAW)$/);
    const bobsResult = await bob.text("result");
    await bob.reload();
    await bob.shows("result", new RegExp(`^${bobsResult}$`));

    await ann.click("#roster button");
    await bob.shows("detail", /The host removed you/);
    const cy = await joinBy(t, 2, ann.code, { name: "Cy", button: "#watch" });
    await cy.click("#seat");
    await ann.shows("seats", /2 of 8 players. Waiting for Cy/);
    assert.deepEqual([await ann.text("heading"), await ann.text("result")], [heading, result]);
  });

  test("on a small phone reaches every button, and can play with bots", async (t) => {
    const page = await visit(t, 1, { config: { seconds: 12 }, isMobile: true, hasTouch: true });
    await page.fill("#name", "Wolfgang Amadeus");
    await checkLayout(page, "start");
    await page.tap("#create");
    await page.waitForSelector("#lobby");
    const { x, y } = await page.locator("#exit").boundingBox();
    await page.touchscreen.tap(x + 20, y + 20); // A second tap comes too soon to count.
    await page.shows("seats", /1 of 8/);
    await checkLayout(page, "lobby");
    await page.tap("#bots");
    await page.shows("scores", /BOT.*BOT.*BOT/);
    await page.shows("hint", /A bot flies your ship. Press a button/);
    const code = await page.text("room-code");
    ["Maximilian", "Bo"].forEach((name) => native(t, 2, `join --room ${code} --name ${name}`));
    await page.shows("scores", /Maximilian/);
    await checkLayout(page, "match");
    await page.shows("result", /YOU/);
    for (let line = 0; line < 4; ++line) {
      await page.fill("#words", "a long line ".repeat(15));
      await page.press("#words", "Enter");
    }
    await checkLayout(page, "result");
    assert.ok(await page.locator("#lines").evaluate((lines) => lines.scrollTop > 0));
    await page.tap("#exit");
    await page.fill("#code", "AAA-AAA");
    await page.tap("#join");
    await page.shows("actions", /Try again/);
    await checkLayout(page, "no-room");
  });

  test("is told that WebRTC is off or the server is down, and needs no storage", async (t) => {
    const off = await joinBy(t, 1, "AAA-AAA", { prepare: "delete window.RTCPeerConnection" });
    await off.shows("detail", /This browser has WebRTC turned off/);
    const down = await joinBy(t, 1, "AAA-AAA", { config: { rooms: "ws://198.18.0.1:7002" } });
    await down.shows("detail", /^The game's server cannot be reached/);
    await down.shows("actions", /Try again/);
    down.errors.length = 0; // The browser's own line on the socket.
    const blockStorage = () => {
      for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get: () => undefined.blocked });
      }
    };
    const page = await createRoom(t, 1, 1, { prepare: blockStorage });
    await page.click("#begin");
    await page.shows("result", /YOU/);
  });

  test("in Firefox plays one in Chromium, with no STUN server", async (t) => {
    const host = await createRoom(t, 0, 3);
    const firefox = await openInFirefox(t, `${local.site}#${host.code}`);
    await firefox.until("!document.getElementById('start').hidden");
    await firefox("document.getElementById('join').click()");
    await firefox.until("!document.getElementById('lobby').hidden");
    await firefox("document.getElementById('ready').click()");
    await host.click("#begin");
    await firefox.until("document.getElementById('tick').textContent === '180'");
    assert.equal(await firefox("document.getElementById('hash').textContent"), await host.hashOn(180));
  });
});
