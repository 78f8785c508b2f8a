// Making a session, running it, and telling it what to do. Times are in seconds.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef struct retick_session retick_session;

/// What the host decides for everyone. One that the library hands out has the values in use.
typedef struct retick_match {
    size_t size;
    retick_bytes game; ///< The game's own, such as a seed and a map.
    int64_t end_tick;  ///< By default none.
    uint64_t resumed_players;
    int32_t players;           ///< By default 2.
    int32_t tick_rate;         ///< By default 60.
    int32_t prediction_window; ///< In ticks. By default 200 ms of them.
    int32_t input_delay;       ///< In ticks. By default 33 ms of them.
    int32_t hash_interval;     ///< In ticks. By default 30.
    bool lockstep;             ///< Makes the window 0.
    bool no_input_delay;       ///< Makes the delay 0.
    bool fixed_delay;          ///< No client raises its delay to suit its link.
    bool unpaced;              ///< Ticks run as fast as the inputs arrive.
    bool resync;
    bool replace_late_inputs;
} retick_match;

#define RETICK_NO_PEER UINT64_MAX

typedef struct retick_peer {
    uint64_t id;
    uint64_t players;
    const char* name;
    retick_bytes data;
    /// These three are zero for a peer that this one has no connection to. A client has one only to the host.
    double round_trip;
    double jitter;
    double loss;
    bool is_ready;
    bool is_interrupted;
} retick_peer;

/// A role ignores the other's fields.
typedef struct retick_session_options {
    size_t size;
    const char* game_version;
    const char* name;
    retick_replay_writer* replay_writer; ///< It is given each confirmed step.
    void* user;
    /// For a host. It returns RETICK_OK to admit the client, or else retick_fail with the reason to refuse
    /// it. Any other error refuses it too, and is not told to it.
    retick_status (*admit)(void* user, const retick_peer* applicant, const retick_bytes* ticket);
    /// For a client, in place of a game: fills in one for each match. Its world must last until the update
    /// returns.
    retick_status (*make_game)(void* user, const retick_match* match, retick_game* game);
    retick_bytes ticket;
    retick_bytes token; ///< From an earlier session's status, to take its slots back.
    double timeout;     ///< Also a client's wait for its host. By default 5 seconds.
    uint64_t wanted_slots;
    int32_t local_players; ///< By default 1.
    int32_t start_with;    ///< By default all.
    bool has_no_players;   ///< A spectator, or a dedicated host.
    bool lobby;
    bool send_world;
    bool migrate_host;
    bool track_entities; ///< For a view, and for the entities' changes.
    int32_t max_spectators;
    bool allow_plain_secrets; ///< For tickets and tokens over ENet, in a build without encryption.
    bool track_corrections;
    /// Each match is recorded to this file, or to the first free one of NAME.2.EXT, NAME.3.EXT and so on.
    const char* record;
    double keep_past; ///< For an instant replay. Up to a minute.
} retick_session_options;

RETICK_API retick_status retick_session_host(retick_transport* transport, const retick_game* game,
                                             const retick_match* match, const retick_session_options* options,
                                             retick_session** session);
RETICK_API retick_status retick_session_join(retick_transport* transport, const retick_game* game,
                                             const retick_session_options* options, retick_session** session);
RETICK_API retick_status retick_session_free(retick_session* session);
/// Once a frame, with retick_now or the time on another steady clock. After a callback's error the session
/// has ended, and its peers are told.
RETICK_API retick_status retick_session_update(retick_session* session, double now);

/// With a null type, a command or a message is plain bytes. A null `to` is everyone else.
RETICK_API retick_status retick_session_send_command(retick_session* session, int32_t player,
                                                     const retick_type* type, const void* value, size_t size);
RETICK_API retick_status retick_session_send_message(retick_session* session, const uint64_t* to,
                                                     const retick_type* type, const void* value, size_t size);
RETICK_API retick_status retick_session_send_text(retick_session* session, const uint64_t* to,
                                                  const char* text);
RETICK_API retick_status retick_session_set_profile(retick_session* session, const char* name,
                                                    const void* data, size_t size);
RETICK_API retick_status retick_session_set_input_delay(retick_session* session, int32_t ticks);
/// For the next match of a lobby, and for that one only.
RETICK_API retick_status retick_session_set_ready(retick_session* session, bool is_ready);
RETICK_API retick_status retick_session_leave(retick_session* session);

// For the host.
RETICK_API retick_status retick_session_set_match(retick_session* session, const retick_game* game,
                                                  const retick_match* match);
RETICK_API retick_status retick_session_start(retick_session* session);
RETICK_API retick_status retick_session_set_paused(retick_session* session, bool paused);
RETICK_API retick_status retick_session_kick(retick_session* session, uint64_t peer, const char* reason);

// NOLINTEND(readability-identifier-naming)
