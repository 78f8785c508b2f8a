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
  name: string;
  /** Red is its lowest byte. */
  colour: number;
  /** Empty for a spectator. */
  ship: string;
  isHost: boolean;
  isReady: boolean;
  isOwn: boolean;
}

interface Play {
  seconds: number;
  /** The confirmed tick, and its hash. */
  tick: number;
  hash: string;
  winner: string;
  scores: { name: string; colour: number; score: number }[];
}

type Ending = "finished" | "unreachable" | "full" | "badToken" | "otherVersion" | "lost" | "other";

interface Match {
  /** Why it is not running, or has ended. */
  status: string;
  ending: Ending | null;
  code: string;
  roomError: string;
  isInLobby: boolean;
  hasFinished: boolean;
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
  enter(request: RoomRequest): string;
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
  leave(): void;
}

declare function loadArena(options: {
  context: CanvasRenderingContext2D;
}): Promise<{ Page: new () => Page; playOffline(ticks: number): string }>;
