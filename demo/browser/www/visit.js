// One visitor's way through the screens, and back into a match after a reload or a freeze.
import { element, field, showOnly, writeHud, writeLobby, writeMessage } from "./screens.js";
import { recall, remember } from "./storage.js";

/** Longer than this between two updates, and the page was frozen. */
const freezeMs = 2000;

/** @type {Record<Problem, string>} */
const problems = {
  notACode: "That is not a room code. A code looks like K7F-XR4.",
  noRoom: "There is no room with this code. It may have closed.",
  noHost: "The host could not be reached. Their page may be asleep, or a network may block the game.",
  noServer: "The game's server cannot be reached. Check your connection.",
  busy: "The room or the server is too busy. Wait a minute.",
  noWebRtc: "This browser has WebRTC turned off, and the game needs it. Check its privacy settings and extensions.",
};

export class Visit {
  /** @param {Page} page @param {{rooms: string, seconds: number}} config */
  constructor(page, config) {
    this.page = page;
    this.config = config;
    /** @type {Match | null} */
    this.match = null;
    /** @type {Role} */
    this.role = "player";
    this.code = "";
    this.isLeaving = false;
    this.hasControl = false;
    this.updatedAt = performance.now();
    this.thawedAt = -Infinity;
  }

  get isFlying() {
    const match = this.match;
    return match !== null && !match.isInLobby && !match.ending && match.roster.some((peer) => peer.isOwn && peer.ship);
  }

  get link() {
    return `${location.origin}${location.pathname}#${this.code}`;
  }

  /** Follows the code in the page's address, if there is one. */
  open() {
    const code = location.hash.slice(1);
    const role = recall(`role ${code}`);
    field("code").value = code;
    if (role) {
      this.enter(role, code);
    } else {
      this.showStart(code ? "A friend has invited you to a room." : undefined);
    }
  }

  showStart(invitation = "Break rocks, and outscore your friends.") {
    this.page.close();
    this.match = null;
    element("invitation").textContent = invitation;
    showOnly("start");
  }

  forgetRoom() {
    for (const key of ["role", "token", "result"]) {
      remember(`${key} ${this.code}`, null);
    }
    history.replaceState(null, "", location.pathname);
    this.showStart();
  }

  /** @param {Role} role @param {string} code */
  enter(role, code) {
    const name = field("name").value.trim();
    const token = role === "player" ? recall(`token ${code}`) : null;
    remember("name", name);
    Object.assign(this, { role, code, match: null, isLeaving: false, hasControl: false, thawedAt: -Infinity });
    const problem = this.page.enter({ ...this.config, role, code, name, token });
    if (problem) {
      this.showProblem(problem);
    }
    this.refresh();
  }

  /** @param {Problem} problem */
  showProblem(problem) {
    const again = { "Try again": () => this.enter(this.role, this.code) };
    const edit = { "Check the code": () => this.showStart() };
    const back = { Back: () => this.forgetRoom() };
    const actions =
      problem === "notACode" ? edit : problem === "noRoom" ? { ...edit, ...again } : { ...again, ...back };
    writeMessage(this.role === "host" ? "NO ROOM" : "CANNOT JOIN", problems[problem], actions);
    showOnly("message");
  }

  leave() {
    this.isLeaving = true;
    this.page.leave();
  }

  /** @param {boolean} isDrawn */
  update(isDrawn) {
    const now = performance.now();
    this.thawedAt = now - this.updatedAt > freezeMs ? now : this.thawedAt;
    this.updatedAt = now;
    this.page.update(now, isDrawn);
  }

  /** Brings the panels up to date. */
  refresh() {
    const match = (this.match = this.page.match());
    if (!match) {
      return;
    }
    if (match.code && !match.ending && match.roster.length > 0) {
      this.rememberRoom(match);
    }
    if (match.play) {
      writeHud(match, match.play, this.isFlying, this.hasControl);
    }
    if (match.ending) {
      this.showEnding(match, match.ending);
    } else if (!this.code && match.problem) {
      this.showProblem(match.problem);
    } else if (!this.code || match.roster.length === 0) {
      writeMessage("PLEASE WAIT", this.code ? match.status : "Asking for a room", { Cancel: () => this.forgetRoom() });
      showOnly("message");
    } else if (match.isInLobby) {
      writeLobby(match, this.link, this.lastResult(match));
      showOnly("lobby");
    } else if (match.isPaused) {
      writeMessage("PAUSED", "", this.isFlying ? { "Go on": () => this.page.togglePause() } : {});
      showOnly("hud", "message");
    } else {
      remember(`result ${this.code}`, null);
      showOnly("hud");
    }
  }

  /** It is shown until the next match starts. A page that reloads is not sent the finished match. @param {Match} match @returns {Result | null} */
  lastResult(match) {
    if (match.hasFinished && match.play) {
      remember(`result ${this.code}`, { winner: match.play.winner, scores: match.play.scores });
    }
    return recall(`result ${this.code}`);
  }

  /** A host comes back as a player, since another has taken over by then. @param {Match} match */
  rememberRoom(match) {
    this.code = match.code;
    this.role = this.role === "host" ? "player" : this.role;
    remember(`role ${this.code}`, this.role);
    remember(`token ${this.code}`, match.token);
    if (location.hash.slice(1) !== this.code) {
      history.replaceState(null, "", this.link);
    }
  }

  /** @param {Match} match @param {Ending} ending */
  showEnding(match, ending) {
    const again = () => this.enter(this.role, this.code);
    const create = { "Create a room": () => this.enter("host", "") };
    const back = { Back: () => this.forgetRoom() };
    if (this.isLeaving) {
      return this.forgetRoom();
    }
    if (ending === "badToken") {
      remember(`token ${this.code}`, null);
      return again();
    }
    if (ending === "unreachable") {
      return this.showProblem(match.problem ?? "noHost");
    }
    if (ending === "lost" && performance.now() - this.thawedAt < 15_000) {
      return again();
    }
    /** @type {Record<Exclude<Ending, "badToken" | "unreachable">, [string, Record<string, () => void>]>} */
    const screens = {
      finished: [match.play?.winner ?? "MATCH OVER", { ...create, ...back }],
      removed: ["YOU ARE OUT", { ...create, "Join again": again, ...back }],
      full: ["THE ROOM IS FULL", { "Watch instead": () => this.enter("spectator", this.code), ...back }],
      otherVersion: ["ANOTHER VERSION", { "Reload the page": () => location.reload(), ...back }],
      lost: ["THE HOST IS GONE", { ...create, "Try to rejoin": again, ...back }],
      other: ["MATCH OVER", { "Join again": again, ...back }],
    };
    const [title, actions] = screens[ending];
    writeMessage(title, match.status || "The match is over.", actions);
    showOnly("message", match.play && match.play.tick > 0 ? "hud" : "");
  }
}
