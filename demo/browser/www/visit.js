// One visitor's way through the screens, and back into a match after a reload or a freeze.
import { element, field, showOnly, writeHud, writeLobby, writeMessage } from "./screens.js";

/** Longer than this between two updates, and the page was frozen. */
const freezeMs = 2000;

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
    const role = /** @type {Role | null} */ (sessionStorage.getItem(`role ${code}`));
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
    sessionStorage.removeItem(`role ${this.code}`);
    sessionStorage.removeItem(`token ${this.code}`);
    history.replaceState(null, "", location.pathname);
    this.showStart();
  }

  /** @param {Role} role @param {string} code */
  enter(role, code) {
    const name = field("name").value.trim();
    const token = role === "player" ? JSON.parse(sessionStorage.getItem(`token ${code}`) ?? "null") : null;
    localStorage.setItem("name", name);
    Object.assign(this, { role, code, match: null, isLeaving: false, hasControl: false, thawedAt: -Infinity });
    const error = this.page.enter({ ...this.config, role, code, name, token });
    if (error) {
      writeMessage("CANNOT JOIN", error, { Back: () => this.showStart() });
      showOnly("message");
    }
    this.refresh();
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
      this.remember(match);
    }
    if (match.play) {
      writeHud(match, match.play, this.isFlying, this.hasControl);
    }
    if (match.ending) {
      this.showEnding(match, match.ending);
    } else if (!this.code && match.roomError) {
      writeMessage("NO ROOM", match.roomError, {
        "Try again": () => this.enter("host", ""),
        Back: () => this.forgetRoom(),
      });
      showOnly("message");
    } else if (!this.code || match.roster.length === 0) {
      writeMessage("PLEASE WAIT", this.code ? match.status : "asking for a room", { Cancel: () => this.forgetRoom() });
      showOnly("message");
    } else if (match.isInLobby) {
      writeLobby(match, this.link);
      showOnly("lobby", "hud");
    } else {
      /** @type {Record<string, () => void>} */
      const actions = match.isPaused && this.isFlying ? { "Go on": () => this.page.togglePause() } : {};
      writeMessage(match.isPaused ? "PAUSED" : "PLEASE WAIT", match.status, actions);
      showOnly("hud", match.isPaused || match.status ? "message" : "");
    }
  }

  /** A host comes back as a player, since another has taken over by then. @param {Match} match */
  remember(match) {
    this.code = match.code;
    this.role = this.role === "host" ? "player" : this.role;
    sessionStorage.setItem(`role ${this.code}`, this.role);
    sessionStorage.setItem(`token ${this.code}`, JSON.stringify(match.token));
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
      sessionStorage.removeItem(`token ${this.code}`);
      return again();
    }
    if (ending === "lost" && performance.now() - this.thawedAt < 15_000) {
      return again();
    }
    /** @type {Record<Exclude<Ending, "badToken">, [string, Record<string, () => void>]>} */
    const screens = {
      finished: [match.play?.winner ?? "MATCH OVER", { ...create, ...back }],
      unreachable: ["CANNOT JOIN", { "Check the code": () => this.showStart(), ...create }],
      full: ["THE ROOM IS FULL", { "Watch instead": () => this.enter("spectator", this.code), ...back }],
      otherVersion: ["ANOTHER VERSION", { "Reload the page": () => location.reload(), ...back }],
      lost: ["THE HOST IS GONE", { ...create, "Try to rejoin": again, ...back }],
      other: ["MATCH OVER", { "Join again": again, ...back }],
    };
    const [title, actions] = screens[ending];
    writeMessage(title, match.status || "the match is over", actions);
    showOnly("message", match.play && match.play.tick > 0 ? "hud" : "");
  }
}
