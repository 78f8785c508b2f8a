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

/** @typedef {{text: string | number, colour?: number}} Cell */

/** @type {(id: string, rows: Cell[][]) => void} */
function writeRows(id, rows) {
  const list = element(id);
  if (list.dataset.rows === JSON.stringify(rows)) {
    return;
  }
  list.dataset.rows = JSON.stringify(rows);
  list.replaceChildren();
  for (const cells of rows) {
    const row = list.appendChild(document.createElement("li"));
    for (const { text, colour } of cells) {
      const cell = row.appendChild(document.createElement("span"));
      cell.textContent = String(text);
      cell.style.color = colour ? `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255})` : "";
    }
  }
}

/** @type {(...ids: string[]) => void} */
export function showOnly(...ids) {
  for (const id of ["start", "message", "lobby", "hud"]) {
    element(id).hidden = !ids.includes(id);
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

/** @type {(match: Match, link: string) => void} */
export function writeLobby(match, link) {
  const own = match.roster.find((peer) => peer.isOwn);
  write("heading", match.hasFinished && match.play ? match.play.winner : "LOBBY");
  write("room-code", match.code || "closed");
  if (field("link").value !== link) {
    field("link").value = link;
  }
  writeRows(
    "roster",
    match.roster.map((peer) => [
      { text: peer.ship || "watching", colour: peer.colour },
      { text: peer.name + (peer.isOwn ? " (you)" : "") },
      { text: peer.isHost ? "host" : !peer.ship ? "" : peer.isReady ? "ready" : "not ready" },
    ]),
  );
  write("seats", `${match.roster.filter((peer) => peer.ship).length} of ${match.slots} players`);
  write("begin", match.hasFinished ? "Rematch" : "Start");
  write("ready", own?.isReady ? "Not ready" : "Ready");
  element("begin").hidden = element("map").hidden = !own?.isHost;
  element("ready").hidden = !own?.ship || own.isHost;
}

/** @type {(match: Match, play: Play, isFlying: boolean, hasControl: boolean) => void} */
export function writeHud(match, play, isFlying, hasControl) {
  writeRows(
    "scores",
    play.scores.map(({ name, colour, score }) => [{ text: score }, { text: name, colour }]),
  );
  writeRows(
    "lines",
    match.chat.map((text) => [{ text }]),
  );
  write("clock", `${Math.floor(play.seconds / 60)}:${String(play.seconds % 60).padStart(2, "0")}`);
  write("hud-code", match.code || "closed");
  write("path", match.path || "none");
  write("ping", `${Math.round(match.ping)} ms`);
  write("rollbacks", match.rollbacks);
  write("tick", play.tick);
  write("hash", play.hash);
  write(
    "hint",
    isFlying && !hasControl ? "A bot has your ship. Take over: arrows or WASD steer, Space fires, T chats" : "",
  );
  element("pause").hidden = element("touch").hidden = !isFlying;
  element("words").hidden = match.ending !== null;
  element("leave").hidden = match.ending !== null || match.isInLobby;
}
