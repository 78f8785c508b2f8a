// Loads the arena, connects the buttons, and runs the frames.
import { listenToControls, readControls } from "./controls.js";
import { element, field, writeMessage } from "./screens.js";
import { recall } from "./storage.js";
import { Visit } from "./visit.js";

const canvas = /** @type {HTMLCanvasElement} */ (element("arena"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** @param {Visit} visit */
function connectButtons(visit) {
  const page = visit.page;
  element("start").onsubmit = (event) => {
    event.preventDefault();
    visit.enter(event.submitter?.id === "watch" ? "spectator" : "player", field("code").value);
  };
  element("chat").onsubmit = (event) => {
    event.preventDefault();
    if (field("words").value.trim()) {
      page.say(field("words").value);
    }
    field("words").value = "";
    if (visit.isFlying) {
      field("words").blur();
    }
  };
  element("create").onclick = () => visit.enter("host", "");
  element("begin").onclick = () => page.start();
  element("ready").onclick = () => page.toggleReady();
  element("map").onclick = () => page.nextMap();
  element("bots").onclick = () => page.toggleBots();
  element("seat").onclick = element("play").onclick = () => visit.enter("player", visit.code);
  element("roster").onclick = ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.removes) {
      page.remove(Number(target.dataset.removes));
    }
  };
  element("pause").onclick = () => page.togglePause();
  element("leave").onclick = element("exit").onclick = () => visit.leave();
  element("copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(visit.link);
      element("copy").textContent = "Copied";
      setTimeout(() => (element("copy").textContent = "Copy link"), 2000);
    } catch {
      // Only a secure page has a clipboard.
      element("link").hidden = false;
      field("link").select();
    }
  };
  addEventListener("keydown", (event) => {
    if (event.code === "KeyT" && visit.match && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      field("words").focus();
    }
  });
  addEventListener("hashchange", () => visit.open());
  // A lone client takes over only from a host that has said that it leaves.
  addEventListener("pagehide", () => {
    if (visit.match?.roster.some((peer) => peer.isOwn && peer.isHost)) {
      page.leave();
      visit.update(false);
    }
  });
}

/** @param {Page} page @param {number} seconds */
function draw(page, seconds) {
  const scale = Math.min(devicePixelRatio, 2);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (canvas.width !== Math.round(width * scale) || canvas.height !== Math.round(height * scale)) {
    Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
  }
  context.setTransform(scale, 0, 0, scale, 0, 0);
  Object.assign(context, {
    globalAlpha: 1,
    fillStyle: "#05060f",
    textAlign: "center",
    textBaseline: "middle",
    font: '13px "DejaVu Sans Mono", monospace',
  });
  context.fillRect(0, 0, width, height);
  page.draw(width, height, seconds);
}

/** @param {Visit} visit */
function run(visit) {
  let drawnAt = performance.now();
  let refreshedAt = 0;
  /** @param {boolean} isDrawn */
  const advance = (isDrawn) => {
    const { turn, thrust, fire } = readControls();
    visit.hasControl ||= visit.isFlying && (turn !== 0 || thrust || fire);
    if (visit.hasControl) {
      visit.page.steer(turn, thrust, fire);
    }
    visit.update(isDrawn);
    if (visit.updatedAt - refreshedAt >= 100) {
      refreshedAt = visit.updatedAt;
      visit.refresh();
    }
  };
  requestAnimationFrame(function frame() {
    advance(true);
    draw(visit.page, Math.min((visit.updatedAt - drawnAt) / 1000, 0.25));
    drawnAt = visit.updatedAt;
    requestAnimationFrame(frame);
  });
  // Without frames the match must still go on, above all if this page is its host.
  new Worker("ticker.js").onmessage = () => {
    if (visit.match && performance.now() - drawnAt > 50 && performance.now() - visit.updatedAt > 8) {
      advance(false);
    }
  };
}

try {
  const [arena, config] = await Promise.all([
    loadArena({ context }),
    fetch("config.json").then((reply) => reply.json()),
  ]);
  const visit = new Visit(new arena.Page(), { rooms: "", seconds: 120, ...config });
  field("name").value = recall("name") ?? "";
  connectButtons(visit);
  listenToControls(() => visit.isFlying);
  visit.open();
  run(visit);
} catch (error) {
  console.error(error);
  writeMessage("CANNOT START", "The game did not load. Check your connection.", {
    "Reload the page": () => location.reload(),
  });
}
