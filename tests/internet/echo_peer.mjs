// A peer on libdatachannel, written from docs/dev/protocol.md. It sends each message back.
// Usage: echo_peer.mjs URL [CODE]
import datachannel from "node-datachannel";
import WebSocket from "ws";

const [url, code] = process.argv.slice(2);
const [message, open, accept, close] = [0, 1, 2, 3];
const room = new WebSocket(url);
let iceServers = [];
let peer;

function connect(member, role, link) {
  const signal = (text) => room.send(`signal ${member} ${role} ${link} ${text}`);
  peer = new datachannel.PeerConnection("echo", { iceServers, disableAutoNegotiation: true });
  peer.onLocalDescription((description, kind) => signal(`${kind} ${description}`));
  peer.onLocalCandidate((candidate) => signal(`candidate ${candidate}`));
  const channels = [{ unordered: true, maxRetransmits: 0 }, {}, {}].map((options, id) =>
    peer.createDataChannel(`${id}`, { ...options, id, negotiated: true }),
  );
  let closes = 0;
  for (const channel of channels) {
    channel.onMessage((data) => {
      const frame = Buffer.from(data);
      if (frame[0] === message) {
        channel.sendMessageBinary(frame);
      } else if (frame[0] === open) {
        channel.sendMessageBinary(Buffer.of(accept));
      } else if (frame[0] === close && ++closes === 2) {
        process.exit(0);
      }
    });
  }
  if (role === "caller") {
    channels[1].onOpen(() => channels[1].sendMessageBinary(Buffer.of(open)));
  }
}

room.on("open", () => room.send(code ? `join 1 ${code}` : "create 1"));
room.on("message", (data) => {
  const [kind, ...words] = data.toString().split(" ");
  if (kind === "servers") {
    iceServers = [`stun:${words[3]}:${words[4]}`];
  } else if (kind === "room" && !code) {
    console.log(`room ${words[0]}`);
  } else if (kind === "room") {
    connect(words[2], "caller", 1);
    peer.setLocalDescription("offer");
  } else if (kind === "signal") {
    console.log(data.toString());
    const [member, , link, content, ...text] = words;
    if (content === "offer") {
      connect(member, "callee", link);
      peer.setRemoteDescription(text.join(" "), content);
      peer.setLocalDescription("answer");
    } else if (content === "answer") {
      peer.setRemoteDescription(text.join(" "), content);
    } else {
      peer.addRemoteCandidate(text.join(" "), "0");
    }
  }
});
