// What page.cpp and describe_match.cpp give the page's scripts.

type Role = "host" | "player" | "spectator";

interface RoomRequest {
  role: Role;
  rooms: string;
  code: string;
  name: string;
  /** The length of a match that this page hosts. */
  seconds: number;
  token: number[] | null;
}

interface Peer {
  id: number;
  name: string;
  /** Red is its lowest byte. */
  colour: number;
  /** Empty for a spectator. */
  ship: string;
  isHost: boolean;
  isReady: boolean;
  /** It has fallen silent. */
  isAway: boolean;
  isOwn: boolean;
}

interface Result {
  winner: string;
  scores: { name: string; colour: number; score: number }[];
}

interface Play extends Result {
  hasBots: boolean;
  seconds: number;
  /** The confirmed tick, and its hash. */
  tick: number;
  hash: string;
}

type Ending = "finished" | "unreachable" | "removed" | "full" | "badToken" | "otherVersion" | "lost" | "other";

/** Why a room cannot be made, joined or kept. */
type Problem = "notACode" | "noRoom" | "noHost" | "noServer" | "busy" | "noWebRtc";

interface Match {
  /** Why it is not running, or has ended. */
  status: string;
  ending: Ending | null;
  code: string;
  problem: Problem | null;
  isInLobby: boolean;
  hasFinished: boolean;
  canStart: boolean;
  isPaused: boolean;
  slots: number;
  roster: Peer[];
  chat: string[];
  ping: number;
  path: string;
  rollbacks: number;
  token: number[] | null;
  play: Play | null;
}

interface Page {
  enter(request: RoomRequest): Problem | "";
  close(): void;
  update(milliseconds: number, isDrawn: boolean): void;
  draw(width: number, height: number, seconds: number): void;
  match(): Match | null;
  steer(turn: number, thrust: boolean, fire: boolean): void;
  say(text: string): void;
  toggleReady(): void;
  togglePause(): void;
  start(): void;
  nextMap(): void;
  toggleBots(): void;
  remove(peer: number): void;
  leave(): void;
}

declare function loadArena(options: {
  context: CanvasRenderingContext2D;
}): Promise<{ Page: new () => Page; playOffline(ticks: number): string }>;
