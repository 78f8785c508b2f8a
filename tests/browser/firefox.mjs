// Debian's Firefox in home 0, over WebDriver BiDi. Playwright drives only its own build of it.
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import WebSocket from "ws";
import { eventually, Program } from "./harness.mjs";

/** Returns a function that evaluates an expression in the page. */
export async function openInFirefox(test, url) {
  const home = mkdtempSync("/run/firefox");
  const firefox = new Program(
    0,
    `env HOME=${home} firefox-esr --headless --profile ${home} --remote-debugging-port 0 --width 480 --height 420`,
  );
  test.after(() => firefox.process.kill());
  const socket = new WebSocket(`${await firefox.printed(/listening on (ws:\S+)/)}/session`);
  test.after(() => socket.terminate());
  await once(socket, "open");
  const call = async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    return JSON.parse((await once(socket, "message"))[0]).result;
  };
  await call("session.new", { capabilities: {} });
  const { context } = await call("browsingContext.create", { type: "tab" });
  await call("browsingContext.navigate", { context, url, wait: "complete" });
  const evaluate = async (expression) =>
    (await call("script.evaluate", { expression, target: { context }, awaitPromise: false })).result?.value;
  return Object.assign(evaluate, {
    until: (expression) =>
      eventually(
        () => evaluate(expression),
        () => evaluate("document.body.innerText"),
      ),
  });
}
