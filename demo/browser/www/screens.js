// Fills in the page's panels. What players wrote only ever becomes a text node.

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** Leaves equal text alone, and so a selection in it. @type {(id: string, text: string | number) => void} */
function write(id, text) {
  if (element(id).textContent !== String(text)) {
    element(id).textContent = String(text);
  }
}

/** One with `removes` is a button, which removes that peer. @typedef {{text: string | number, colour?: number, removes?: number}} Cell */

/** @type {(id: string, rows: Cell[][]) => void} */
function writeRows(id, rows) {
  const list = element(id);
  if (list.dataset.rows === JSON.stringify(rows)) {
    return;
  }
  list.dataset.rows = JSON.stringify(rows);
  const scrolled = list.scrollTop;
  list.replaceChildren();
  for (const cells of rows) {
    const row = list.appendChild(document.createElement("li"));
    for (const { text, colour, removes } of cells) {
      const cell = row.appendChild(document.createElement(removes === undefined ? "span" : "button"));
      if (removes !== undefined) {
        cell.dataset.removes = String(removes);
        cell.ariaLabel = cell.title = "Remove from the room";
      }
      cell.textContent = String(text);
      cell.style.color = colour ? `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255})` : "";
    }
  }
  list.scrollTop = id === "lines" ? list.scrollHeight : scrolled;
}

/** A finger that taps twice, or still holds a control, must not press what has just appeared under it. */
const settleMs = 700;
let shown = "";
let settling = 0;

/** @type {(...ids: string[]) => void} */
export function showOnly(...ids) {
  const screen = ids.join() + (ids.includes("message") ? element("title").textContent : "");
  if (screen === shown) {
    return;
  }
  document.body.classList.toggle("settling", shown !== "");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), settleMs);
  shown = screen;
  for (const id of ["start", "message", "lobby", "hud"]) {
    element(id).hidden = !ids.includes(id);
  }
  // The chat loses the focus as it moves, and so gives the keys to the ship at the start.
  const home = element(ids.includes("lobby") ? "lobby-chat" : "hud");
  if (element("chat").parentElement !== home) {
    home.append(element("chat"));
    element("lines").scrollTop = element("lines").scrollHeight;
  }
}

/** The first action is the likely one. @type {(title: string, detail: string, actions: Record<string, () => void>) => void} */
export function writeMessage(title, detail, actions) {
  write("title", title);
  write("detail", detail);
  const row = element("actions");
  if (row.textContent !== Object.keys(actions).join("")) {
    row.replaceChildren(
      ...Object.keys(actions).map((textContent) => Object.assign(document.createElement("button"), { textContent })),
    );
    row.firstElementChild?.classList.add("main");
  }
  row.querySelectorAll("button").forEach((button, index) => (button.onclick = Object.values(actions)[index]));
}

/** @type {(result: Result | null) => Cell[][]} */
const rowsOf = (result) =>
  result?.scores.map(({ name, colour, score }) => [{ text: score }, { text: name, colour }]) ?? [];

/** @type {(peer: Peer) => string} */
const stateOf = (peer) =>
  peer.isAway ? "away" : peer.isHost ? "host" : !peer.ship ? "watching" : peer.isReady ? "ready" : "not ready";

/** @type {(match: Match) => boolean} */
const offersSeat = (match) =>
  !match.ending &&
  match.roster.some((peer) => peer.isOwn && !peer.ship && !peer.isHost) &&
  match.roster.filter((peer) => peer.ship).length < match.slots;

/** @type {(match: Match, link: string, result: Result | null) => void} */
export function writeLobby(match, link, result) {
  const own = match.roster.find((peer) => peer.isOwn);
  const players = match.roster.filter((peer) => peer.ship);
  const awaited = players.filter((peer) => peer.isAway || (!peer.isReady && !peer.isHost));
  write("heading", result?.winner ?? "LOBBY");
  writeRows("result", rowsOf(result));
  write("room-code", match.code);
  element("room").hidden = !match.code;
  element("closed").hidden = !!match.code;
  element("link").hidden ||= !match.code;
  if (field("link").value !== link) {
    field("link").value = link;
  }
  writeRows(
    "roster",
    match.roster.map((peer) => [
      { text: peer.name + (peer.isOwn ? " (you)" : ""), colour: peer.colour },
      { text: stateOf(peer) },
      own?.isHost && !peer.isOwn ? { text: "✕", removes: peer.id } : { text: "" },
    ]),
  );
  const waiting =
    awaited.length === 0
      ? ""
      : `. Waiting for ${awaited.length > 1 ? awaited.length : awaited[0].isOwn ? "you" : awaited[0].name}`;
  write("seats", `${players.length} of ${match.slots} players${waiting}`);

  const offersBots = players.length === 1 && !match.play?.hasBots;
  write("begin", result ? "Rematch" : "Start");
  write("ready", own?.isReady ? "Not ready" : "Ready");
  write("bots", offersBots ? "Play with bots" : match.play?.hasBots ? "No bots" : "Add bots");
  element("bots").classList.toggle("main", offersBots);
  element("begin").classList.toggle("main", !offersBots);
  element("begin").toggleAttribute("disabled", !match.canStart);
  element("begin").hidden = element("map").hidden = element("bots").hidden = !own?.isHost;
  element("ready").hidden = !own?.ship || own.isHost;
  element("seat").hidden = !offersSeat(match);
}

/** @type {(match: Match, play: Play, isFlying: boolean, hasControl: boolean) => void} */
export function writeHud(match, play, isFlying, hasControl) {
  writeRows("scores", rowsOf(play));
  writeRows(
    "lines",
    match.chat.map((text) => [{ text }]),
  );
  write("status", match.ending ? "" : match.status);
  write("clock", `${Math.floor(play.seconds / 60)}:${String(play.seconds % 60).padStart(2, "0")}`);
  write("hud-code", match.code || "closed");
  write("path", match.path || "none");
  write("ping", `${Math.round(match.ping)} ms`);
  write("rollbacks", match.rollbacks);
  write("tick", play.tick);
  write("hash", play.hash);
  const howToFly = matchMedia("(pointer: coarse)").matches
    ? "Press a button to take over."
    : "Take over: arrows or WASD steer, Space fires, T chats.";
  write("hint", isFlying && !hasControl ? `A bot flies your ship. ${howToFly}` : "");
  element("play").hidden = !offersSeat(match);
  element("pause").hidden = element("touch").hidden = !isFlying;
  element("words").hidden = match.ending !== null;
  element("leave").hidden = match.ending !== null;
}
