// Opens 2,000 rooms of two on a server of its own, and prints its memory and its latency. Then it misbehaves, and
// the rooms must still work.
// Usage: rooms_load.mjs PROGRAM
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import WebSocket from "ws";

const roomCount = 2000;
const server = spawn(process.argv[2], ["--port", "0", "--max-per-address", "10000"]);
const url = /ws:\S+/.exec(await once(server.stdout, "data"))[0];
const residentMiB = () => /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024;
setTimeout(() => assert.fail("it took too long"), 120_000).unref();

function next(socket, kind) {
  return new Promise((resolve) => {
    socket.on("message", function listen(data) {
      if (data.toString().startsWith(kind)) {
        socket.off("message", listen);
        resolve(data.toString().split(" "));
      }
    });
  });
}

async function enter(greeting) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  socket.send(greeting);
  return { socket, code: (await next(socket, "room"))[1] };
}

async function report(name, work) {
  const times = [];
  for (let room = 0; room < roomCount; ++room) {
    const start = performance.now();
    await work(room);
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * roomCount)].toFixed(2);
  console.log(`${name}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`);
}

async function signal(room) {
  const payload = `${room}`.padEnd(1000, "x");
  guests[room].socket.send(`signal 1 ${payload}`);
  assert.deepEqual(await next(hosts[room].socket, "signal"), ["signal", "2", payload]);
}

const idleMiB = residentMiB();
const hosts = [];
const guests = [];
await report("connect and create", async () => hosts.push(await enter("create 1")));
await report("connect and join", async (room) => guests.push(await enter(`join 1 ${hosts[room].code}`)));
await report("pass on 1 kB", signal);
console.log(
  `resident: ${idleMiB.toFixed(1)} MiB empty, ${residentMiB().toFixed(1)} MiB with ${roomCount} rooms of two`,
);
assert.equal(new Set(hosts.map((host) => host.code)).size, roomCount);

for (const forged of ["x".repeat(16_385), Buffer.of(0xff), "no such message"]) {
  const { socket } = await enter(`join 1 ${hosts[0].code}`);
  socket.on("error", () => {});
  socket.send(forged);
  await once(socket, "close");
}
await signal(0);

server.kill();
assert.deepEqual(await once(server, "exit"), [0, null]);
