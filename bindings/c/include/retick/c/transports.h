// Transports. One that the build has left out is RETICK_ERROR_UNSUPPORTED. Times are in seconds.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef struct retick_transport retick_transport;
typedef struct retick_network retick_network;

/// For one direction.
typedef struct retick_conditions {
    size_t size;
    uint64_t seed;
    double latency;
    double jitter;
    double loss; ///< From 0 to 1.
} retick_conditions;

/// Port 0 takes a free one.
RETICK_API retick_status retick_enet_listen(const char* address, uint16_t port, retick_transport** transport);
RETICK_API retick_status retick_enet_connect(const char* host, uint16_t port, retick_transport** transport);
RETICK_API retick_status retick_enet_port(const retick_transport* transport, uint16_t* port);

typedef struct retick_webrtc_options {
    size_t size;
    double connect_timeout; ///< By default 10 seconds.
    bool relay_only;        ///< So that no peer learns this one's address.
} retick_webrtc_options;

/// `rooms` is the URL of a room server.
RETICK_API retick_status retick_webrtc_host(const char* rooms, const retick_webrtc_options* options,
                                            retick_transport** transport);
RETICK_API retick_status retick_webrtc_join(const char* rooms, const char* code,
                                            const retick_webrtc_options* options,
                                            retick_transport** transport);
/// RETICK_NONE until the room server has answered, and an error if the room is lost.
RETICK_API retick_status retick_webrtc_room_code(retick_transport* transport, const char** code);

/// `key` is 64 hexadecimal digits.
RETICK_API retick_status retick_transport_encrypt(retick_transport* inner, bool is_host, const char* key,
                                                  retick_transport** transport);
RETICK_API retick_status retick_transport_impair(retick_transport* inner, const retick_conditions* conditions,
                                                 retick_transport** transport);
RETICK_API retick_status retick_transport_free(retick_transport* transport);

typedef int32_t retick_channel;
enum {
    RETICK_CHANNEL_INPUT,   ///< Unreliable: a message may be lost, repeated or overtaken, but arrives whole.
    RETICK_CHANNEL_CONTROL, ///< Reliable and in order.
    RETICK_CHANNEL_TRANSFER ///< The same, for large transfers. It may share a lane with the control channel.
};
typedef int32_t retick_transport_event_kind;
enum { RETICK_TRANSPORT_CONNECTED, RETICK_TRANSPORT_MESSAGE, RETICK_TRANSPORT_DISCONNECTED };
typedef struct retick_transport_event {
    retick_bytes message; ///< It must last until the next poll.
    uint64_t connection;  ///< The game's own number. No two connections may ever have the same.
    retick_transport_event_kind kind;
    retick_channel channel;
} retick_transport_event;

/// A transport of the game's own, such as Steam's. None of these may block. The host's reports a connection
/// for each peer that arrives, and a client's reports one, to the host. A message has at most 1,164 bytes. An
/// error ends the session, and its update returns that.
typedef struct retick_carrier {
    size_t size;
    void* user;
    /// Gives the next event, or returns RETICK_NONE. A connection's first is RETICK_TRANSPORT_CONNECTED.
    retick_status (*poll)(void* user, double now, retick_transport_event* event);
    /// Queues a copy. It does nothing if the connection is gone.
    retick_status (*send)(void* user, uint64_t connection, retick_channel channel, const void* bytes,
                          size_t size);
    /// Closes a connection once its reliable messages are delivered, and reports nothing more of it.
    retick_status (*disconnect)(void* user, uint64_t connection);
    retick_status (*flush)(void* user, double now); ///< May be null. Sends what is queued.
    /// May be null, and is needed to reconnect and to migrate the host. Gives the text by which any peer can
    /// dial the far end of a connection. It must last until the next call.
    retick_status (*address_of)(void* user, uint64_t connection, const char** address);
    /// Goes with `address_of`. Begins a further connection, which `poll` reports as connected or
    /// disconnected. With these two, a client's transport must also report the peers that dial it.
    retick_status (*dial)(void* user, const char* address, uint64_t* connection);
    retick_status (*release)(void* user); ///< May be null. It is the last call.
} retick_carrier;
/// The carrier is trusted to keep tickets and tokens secret. If it cannot, use retick_transport_encrypt.
RETICK_API retick_status retick_transport_new(const retick_carrier* carrier, retick_transport** transport);

/// A simulated network, on virtual time.
RETICK_API retick_status retick_network_new(const retick_conditions* conditions, retick_network** network);
RETICK_API retick_status retick_network_endpoint(retick_network* network, bool is_host,
                                                 retick_transport** transport);
RETICK_API retick_status retick_network_advance(retick_network* network, double duration, double* now);
RETICK_API retick_status retick_network_free(retick_network* network);

// NOLINTEND(readability-identifier-naming)
