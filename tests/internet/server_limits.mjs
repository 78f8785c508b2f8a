// Checks the limits of the manual's relay, with a TURN client of its own, and those of a room server for one address.
// Usage: server_limits.mjs PROGRAM
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHash, createHmac, randomBytes } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import WebSocket from "ws";

assert(process.env.RETICK_TEST_NETWORK, "Run this with scripts/internet.");
setTimeout(() => assert.fail("it took too long"), 60_000).unref();

const relay = "198.18.0.1";
const options = `--bind :: --port 0 --turn ${relay} --secret-file /run/secret --max-per-address 3`;
const server = spawn(process.argv[2], options.split(" "));
process.on("exit", () => server.kill());
const port = /:(\d+)\n/.exec(await once(server.stdout, "data"))[1];

/** The relay's user and password, or null if the server refuses the connection. */
async function credentials(host, localAddress) {
  const socket = new WebSocket(`ws://${host}:${port}`, { localAddress });
  try {
    await once(socket, "open");
  } catch {
    return null;
  }
  socket.send("create 1");
  return String(await once(socket, "message"))
    .split(" ")
    .slice(1, 3);
}

const methods = { binding: 1, allocate: 3, permit: 8, send: 0x16 };
const fields = {
  user: 6,
  integrity: 8,
  error: 9,
  peer: 0x12,
  data: 0x13,
  realm: 0x14,
  nonce: 0x15,
  relayed: 0x16,
  family: 0x17,
  transport: 0x19,
};
const short = (number) => Buffer.of(number >> 8, number & 255);
const field = (type, value) =>
  Buffer.concat([short(type), short(value.length), value, Buffer.alloc(-value.length & 3)]);

class Client {
  constructor([user, password]) {
    Object.assign(this, { user, key: createHash("md5").update(`${user}:retick:${password}`).digest() });
    this.socket = createSocket("udp4");
    this.id = Buffer.concat([Buffer.from("2112a442", "hex"), randomBytes(12)]);
  }

  /** Addresses are masked with the transaction's id. */
  mask(address) {
    return address.map((byte, index) => (index < 2 ? byte : byte ^ this.id[index < 4 ? index - 2 : index - 4]));
  }

  send(method, ...parts) {
    const header = (size) => Buffer.concat([short(method), short(size), this.id]);
    let body = Buffer.concat(parts);
    if (this.nonce && method !== methods.send) {
      body = Buffer.concat([
        body,
        field(fields.user, Buffer.from(this.user)),
        field(fields.realm, Buffer.from("retick")),
        field(fields.nonce, this.nonce),
      ]);
      const signature = createHmac("sha1", this.key)
        .update(header(body.length + 24))
        .update(body)
        .digest();
      body = Buffer.concat([body, field(fields.integrity, signature)]);
    }
    this.socket.send(Buffer.concat([header(body.length), body]), 3478, relay);
  }

  async receive() {
    const [bytes] = await once(this.socket, "message");
    const found = { size: bytes.length };
    for (let at = 20; at < bytes.length; at += 4 + ((bytes.readUInt16BE(at + 2) + 3) & ~3)) {
      found[bytes.readUInt16BE(at)] = bytes.subarray(at + 4, at + 4 + bytes.readUInt16BE(at + 2));
    }
    const error = found[fields.error];
    return Object.assign(found, { error: error ? 100 * error[2] + error[3] : 0 });
  }

  ask(method, ...parts) {
    this.send(method, ...parts);
    return this.receive();
  }

  /** Returns the error's number, or 0. */
  async allocate(family = 1) {
    const wishes = [field(fields.transport, Buffer.of(17, 0, 0, 0)), field(fields.family, Buffer.of(family, 0, 0, 0))];
    this.nonce = (await this.ask(methods.allocate, ...wishes))[fields.nonce];
    const answer = await this.ask(methods.allocate, ...wishes);
    this.address = answer.error ? null : this.mask(answer[fields.relayed]);
    return answer.error;
  }

  async permit(address) {
    return (await this.ask(methods.permit, field(fields.peer, this.mask(address)))).error;
  }

  sendTo(address, text) {
    this.send(methods.send, field(fields.peer, this.mask(address)), field(fields.data, Buffer.from(text)));
  }
}

// One subscriber's networks share the limit on connections, and another subscriber has its own.
const accepted = [];
for (const network of ["a:1", "a:2", "a:100", "a:ff00", "b:1"]) {
  execFileSync("ip", ["address", "add", `2001:db8:${network}::1/128`, "dev", "lo"]);
  accepted.push(await credentials("[2001:db8::1]", `2001:db8:${network}::1`));
}
assert.deepEqual(accepted.map(Boolean), [true, true, true, false, true]);

const answer = await new Client(["", ""]).ask(methods.binding);
assert.ok(answer.size <= 2 * 20, `it answers 20 bytes with ${answer.size}`);

// It leads to another allocation, and to no service of its own machine.
const [first, second] = [new Client(accepted[4]), new Client(accepted[4])];
assert.deepEqual([await first.allocate(), await second.allocate()], [0, 0]);
assert.deepEqual([await first.permit(second.address), await second.permit(first.address)], [0, 0]);
const service = createSocket("udp4", () => assert.fail("the relay has reached a service of its machine"));
await once(service.bind(0, relay), "listening");
const serviceAddress = Buffer.from(second.address);
serviceAddress.writeUInt16BE(service.address().port, 2);
first.sendTo(serviceAddress, "to the service");
first.sendTo(second.address, "to a peer");
assert.equal(String((await second.receive())[fields.data]), "to a peer");
await pause(200);

// IPv6 addresses that stand for IPv4 ones are refused. A permission sends nothing.
const overIpv6 = new Client(accepted[4]);
assert.equal(await overIpv6.allocate(2), 0);
const permitted = [];
for (const start of ["0064ff9b", "20020a00", "20010000", "20010db8"]) {
  permitted.push(await overIpv6.permit(Buffer.from(`00020050${start.padEnd(31, "0")}1`, "hex")));
}
assert.deepEqual(permitted, [403, 403, 403, 0]);

// New connections bring one subscriber no new quota.
let allocations = 0;
while ((await new Client(accepted[allocations % 3]).allocate()) === 0) {
  ++allocations;
}
assert.equal(allocations, 128);

process.exit(0);
