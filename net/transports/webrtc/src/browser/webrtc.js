// The JavaScript half of browser_platform.cpp, as an emscripten library. What happens between frames waits in a queue.
// Emscripten 3.1.6's optimiser cannot read `?.`, `??`, a declaration that destructures or a spread in an object.

/**
 * @typedef {object} RetickObject
 * @property {{code: number, bytes: Uint8Array}[]} events
 * @property {() => void} close
 * @property {(text: string) => void} [sendText]
 * @property {RTCPeerConnection} [peer]
 * @property {RTCDataChannel[]} [channels]
 * @property {boolean} [isRelayed]
 */

const RetickLibrary = {
  $Retick: {
    // As RtcEvent::Kind.
    kinds: { description: 0, candidate: 1, open: 2, message: 3, closed: 4 },
    /** @type {Record<number, RetickObject>} */
    objects: {},
    objectsMade: 0,

    /** @type {(object: RetickObject) => number} */
    add: function (object) {
      Retick.objects[++Retick.objectsMade] = object;
      return Retick.objectsMade;
    },

    /** @type {(object: RetickObject, kind: number, data?: string | ArrayBuffer, channel?: number) => void} */
    report: function (object, kind, data = "", channel = 0) {
      const bytes = typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data);
      const isInput = object.peer !== undefined && kind === Retick.kinds.message && channel === 0;
      // A page whose frames have stopped keeps only so much.
      if (object.events.length >= 16384 || bytes.length > 32768) {
        object.close();
        object.events = [{ code: Retick.kinds.closed, bytes: new Uint8Array() }];
      } else if (!isInput || object.events.length < 4096) {
        object.events.push({ code: kind + 256 * channel, bytes });
      }
    },

    /** @type {(object: RetickObject, peer: RTCPeerConnection) => Promise<void>} */
    watchPath: async function (object, peer) {
      while (peer.signalingState !== "closed") {
        const stats = await peer.getStats();
        stats.forEach((entry) => {
          // The second form is Firefox's.
          const pair = entry.selectedCandidatePairId
            ? stats.get(entry.selectedCandidatePairId)
            : entry.selected && entry;
          if (pair) {
            const ends = [stats.get(pair.localCandidateId), stats.get(pair.remoteCandidateId)];
            object.isRelayed = ends.some((end) => end && (end.candidateType === "relay" || end.relayProtocol));
          }
        });
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    },

    /** @type {(object: RetickObject, configuration: RTCConfiguration, offer: string) => Promise<void>} */
    connect: async function (object, configuration, offer) {
      const kinds = Retick.kinds;
      const report = Retick.report;
      const peer = new RTCPeerConnection(configuration);
      const channels = [{ ordered: false, maxRetransmits: 0 }, {}, {}].map((options, id) =>
        peer.createDataChannel(`retick ${id}`, Object.assign({ id, negotiated: true }, options)),
      );
      Object.assign(object, { peer, channels, close: () => peer.close() });

      // One channel may get a message before another is open.
      /** @type {(() => void)[] | null} */
      let early = [];
      channels.forEach((channel, id) => {
        channel.binaryType = "arraybuffer";
        channel.onclose = () => report(object, kinds.closed);
        channel.onmessage = (event) => {
          const deliver = () => report(object, kinds.message, event.data, id);
          if (early === null) {
            deliver();
          } else {
            early.push(deliver);
          }
        };
        channel.onopen = () => {
          if (early !== null && channels.every((each) => each.readyState === "open")) {
            report(object, kinds.open);
            early.forEach((deliver) => deliver());
            early = null;
            Retick.watchPath(object, peer).catch(() => {}); // It was closed meanwhile.
          }
        };
      });
      peer.onicecandidate = ({ candidate }) => {
        if (candidate && candidate.candidate) {
          report(object, kinds.candidate, candidate.candidate);
        }
      };
      peer.onconnectionstatechange = () => {
        if (peer.connectionState === "failed") {
          report(object, kinds.closed);
        }
      };

      if (offer) {
        await peer.setRemoteDescription({ type: "offer", sdp: offer });
      }
      const description = await (offer ? peer.createAnswer() : peer.createOffer());
      report(object, kinds.description, description.sdp);
      await peer.setLocalDescription(description);
    },
  },

  /** @type {() => boolean} */
  retick_has_webrtc: function () {
    try {
      new RTCPeerConnection().close();
      return true;
    } catch {
      return false;
    }
  },

  /** @type {(url: number) => number} */
  retick_open_socket: function (url) {
    /** @type {RetickObject} */
    const object = { events: [], close: () => {} };
    try {
      const socket = new WebSocket(UTF8ToString(url));
      /** @type {string[]} */
      const unsent = [];
      const flush = () => socket.readyState === WebSocket.OPEN && unsent.splice(0).forEach((text) => socket.send(text));
      object.close = () => socket.close();
      object.sendText = (text) => {
        unsent.push(text);
        flush();
      };
      socket.binaryType = "arraybuffer";
      socket.onopen = flush;
      socket.onmessage = (event) => Retick.report(object, Retick.kinds.message, event.data);
      // A browser does not tell a page why.
      socket.onclose = () => Retick.report(object, Retick.kinds.closed, "it was refused or closed");
    } catch (error) {
      Retick.report(object, Retick.kinds.closed, String(error));
    }
    return Retick.add(object);
  },

  /** @type {(socket: number, text: number) => void} */
  retick_send_text: function (socket, text) {
    const object = Retick.objects[socket];
    if (object.sendText) {
      object.sendText(UTF8ToString(text));
    }
  },

  /** @type {(urls: number, user: number, password: number, relayOnly: number, offer: number) => number} */
  retick_open_peer: function (urls, user, password, relayOnly, offer) {
    /** @type {RetickObject} */
    const object = { events: [], close: () => {} };
    const server = {
      urls: UTF8ToString(urls).split(" "),
      username: UTF8ToString(user),
      credential: UTF8ToString(password),
    };
    Retick.connect(
      object,
      { iceServers: server.urls[0] ? [server] : [], iceTransportPolicy: relayOnly ? "relay" : "all" },
      UTF8ToString(offer),
    ).catch(() => Retick.report(object, Retick.kinds.closed));
    return Retick.add(object);
  },

  /** @type {(peer: number, description: number) => void} */
  retick_set_answer: function (peer, description) {
    const object = Retick.objects[peer];
    if (object.peer) {
      object.peer
        .setRemoteDescription({ type: "answer", sdp: UTF8ToString(description) })
        .catch(() => Retick.report(object, Retick.kinds.closed));
    }
  },

  /** @type {(peer: number, candidate: number) => void} */
  retick_add_candidate: function (peer, candidate) {
    const object = Retick.objects[peer];
    if (object.peer) {
      object.peer
        .addIceCandidate({ candidate: UTF8ToString(candidate).replace(/^a=/, ""), sdpMLineIndex: 0 })
        .catch(() => {}); // Another may do.
    }
  },

  /** @type {(peer: number, id: number, bytes: number, size: number) => void} */
  retick_send_message: function (peer, id, bytes, size) {
    const object = Retick.objects[peer];
    const channel = object.channels && object.channels[id];
    // An input that would have to wait is worth nothing.
    if (channel && channel.readyState === "open" && (id !== 0 || channel.bufferedAmount < 131072)) {
      try {
        channel.send(HEAPU8.slice(bytes, bytes + size));
      } catch {
        Retick.report(object, Retick.kinds.closed); // The browser's own queue is full.
      }
    }
  },

  /** @type {(peer: number) => boolean} */
  retick_is_relayed: function (peer) {
    return Retick.objects[peer].isRelayed === true;
  },

  /** @type {(object: number) => number} */
  retick_next_event_size: function (object) {
    const events = Retick.objects[object].events;
    return events.length > 0 ? events[0].bytes.length : -1;
  },

  /** @type {(object: number, bytes: number) => number} */
  retick_take_event: function (object, bytes) {
    const event = Retick.objects[object].events.splice(0, 1)[0];
    HEAPU8.set(event.bytes, bytes);
    return event.code;
  },

  /** @type {(object: number) => void} */
  retick_close: function (object) {
    Retick.objects[object].close();
    delete Retick.objects[object];
  },
};

autoAddDeps(RetickLibrary, "$Retick");
mergeInto(LibraryManager.library, RetickLibrary);
