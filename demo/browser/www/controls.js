// The ship's controls: a keyboard, a gamepad, or buttons on a touch screen.

/** @type {Record<string, string>} */
const keys = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "thrust",
  KeyW: "thrust",
  Space: "fire",
};

/** Each key or finger that is down, and its control. @type {Map<string | number, string>} */
const held = new Map();
/** Since the last read, so that a tap between two frames counts. @type {Set<string>} */
const tapped = new Set();

/** @type {(source: string | number, control: string) => void} */
function press(source, control) {
  held.set(source, control);
  tapped.add(control);
}

/** @param {() => boolean} isFlying Whether the keys are the ship's now. */
export function listenToControls(isFlying) {
  addEventListener("keydown", (event) => {
    const isForPage = event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey;
    if (event.code in keys && isFlying() && !isForPage) {
      event.preventDefault();
      press(event.code, keys[event.code]);
    }
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());

  for (const button of document.querySelectorAll("button")) {
    const control = button.dataset.control;
    if (control) {
      button.onpointerdown = (event) => {
        button.setPointerCapture(event.pointerId);
        button.classList.add("held");
        press(event.pointerId, control);
      };
      button.onlostpointercapture = (event) => {
        button.classList.remove("held");
        held.delete(event.pointerId);
      };
      button.oncontextmenu = (event) => event.preventDefault();
    }
  }
}

/** @returns {{turn: number, thrust: boolean, fire: boolean}} */
export function readControls() {
  const down = new Set([...held.values(), ...tapped]);
  tapped.clear();
  const pad = navigator.getGamepads?.().find((each) => each !== null);
  /** @type {(...buttons: number[]) => boolean} */
  const pressed = (...buttons) => buttons.some((button) => pad?.buttons[button]?.pressed);
  // A stick is never quite still. Coarse steps keep its input from being mispredicted on every tick.
  const stick = Math.trunc((pad?.axes[0] ?? 0) * 4.9) / 4;
  return {
    turn: Number(down.has("right") || pressed(15)) - Number(down.has("left") || pressed(14)) || stick,
    thrust: down.has("thrust") || pressed(1, 6),
    fire: down.has("fire") || pressed(0, 7),
  };
}
