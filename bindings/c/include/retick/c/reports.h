// What a session tells the game. It is valid until the next call that changes the session, or the next call
// of the same function.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef int32_t retick_session_state;
enum {
    RETICK_CONNECTING,
    RETICK_WAITING,
    RETICK_DOWNLOADING,
    RETICK_CATCHING_UP,
    RETICK_RUNNING,
    RETICK_CLOSING,
    RETICK_ENDED
};
/// Later versions may add reasons.
typedef int32_t retick_end_reason;
enum {
    RETICK_END_NONE = -1,
    RETICK_END_FINISHED,
    RETICK_END_LEFT,
    RETICK_END_HOST_LEFT,
    RETICK_END_KICKED,
    RETICK_END_UNREACHABLE,
    RETICK_END_TIMED_OUT,
    RETICK_END_CONNECTION_LOST,
    RETICK_END_FELL_BEHIND,
    RETICK_END_DESYNC,
    RETICK_END_PROTOCOL_ERROR,
    RETICK_END_OVER_LIMIT,
    RETICK_END_WRONG_PROTOCOL,
    RETICK_END_WRONG_VERSION,
    RETICK_END_WRONG_SCHEMA,
    RETICK_END_WRONG_INPUT,
    RETICK_END_WRONG_WORLD,
    RETICK_END_FULL,
    RETICK_END_BAD_TOKEN,
    RETICK_END_REFUSED,
    RETICK_END_GAME_ERROR,
    RETICK_END_CUT_OFF,
    RETICK_END_HOST_REPLACED
};

typedef struct retick_session_status {
    /// These three are null until a client has made its game. They follow the session, and last as long.
    const retick_world* world;
    const retick_world* previous_world;
    const retick_world* confirmed_world;
    const retick_match* match;
    const char* end_message; ///< Null until it has ended.
    const char* desync;      ///< The latest report, or null.
    retick_bytes token;
    uint64_t local_peer;
    uint64_t host_peer;
    uint64_t local_players;
    uint64_t rollbacks;
    uint64_t stalled_frames;
    double round_trip; ///< The longest.
    double blend;
    retick_session_state state;
    retick_end_reason end_reason;
    bool is_paused;
    bool all_ready; ///< This is the host, it could start, and every peer with players is ready.
    int32_t input_delay;
    const char* recording;       ///< The file of the last match that was recorded, or null.
    const char* recording_error; ///< What ended that recording early, or null.
    uint64_t received_bytes;     ///< These three say how far a late joiner has come.
    uint64_t total_bytes;
    int64_t ticks_behind;
} retick_session_status;
RETICK_API retick_status retick_session_get_status(retick_session* session,
                                                   const retick_session_status** status);

/// Later versions may add kinds.
typedef int32_t retick_notice_kind;
enum {
    RETICK_NOTICE_STARTED,
    RETICK_NOTICE_PEER_JOINED,
    RETICK_NOTICE_PEER_LEFT,
    RETICK_NOTICE_PEER_REFUSED,
    RETICK_NOTICE_PLAYERS_JOINED,
    RETICK_NOTICE_PLAYERS_LEFT,
    RETICK_NOTICE_INTERRUPTED,
    RETICK_NOTICE_RESUMED,
    RETICK_NOTICE_DESYNC_DETECTED,
    RETICK_NOTICE_DESYNC_EXPLAINED,
    RETICK_NOTICE_RESYNCED,
    RETICK_NOTICE_ENDED,
    RETICK_NOTICE_INPUTS_REPLACED,
    RETICK_NOTICE_WINDOW_TOO_SHORT,
    RETICK_NOTICE_PROFILE_CHANGED,
    RETICK_NOTICE_MATCH_CHANGED,
    RETICK_NOTICE_PAUSED,
    RETICK_NOTICE_UNPAUSED,
    RETICK_NOTICE_FINISHED,
    RETICK_NOTICE_HOST_CHANGED,
    RETICK_NOTICE_RECORDED
};
typedef struct retick_notice {
    const char* message;
    uint64_t peer;
    uint64_t players;
    int64_t tick;
    retick_notice_kind kind;
    retick_end_reason reason;
} retick_notice;

typedef int32_t retick_event_stage;
enum { RETICK_RAISED, RETICK_CONFIRMED, RETICK_CANCELLED, RETICK_CORRECTED };
typedef struct retick_event {
    const retick_type* type;
    const void* value;
    uint64_t id;
    int64_t tick;
} retick_event;

typedef struct retick_message {
    uint64_t from;
    retick_bytes bytes; ///< For retick_command_read, or else the text, which has no zero at its end.
    bool is_text;
    bool is_private;
} retick_message;

typedef int32_t retick_entity_change;
enum { RETICK_VANISHED, RETICK_APPEARED, RETICK_REPLACED };

// These four return RETICK_NONE after the last.
RETICK_API retick_status retick_session_notice(retick_session* session, size_t index,
                                               const retick_notice** notice);
RETICK_API retick_status retick_session_event(retick_session* session, retick_event_stage stage, size_t index,
                                              const retick_event** event);
RETICK_API retick_status retick_session_message(retick_session* session, size_t index,
                                                const retick_message** message);
RETICK_API retick_status retick_session_roster(retick_session* session, size_t index,
                                               const retick_peer** peer);
/// It needs `track_entities`.
RETICK_API retick_status retick_session_entity_changes(retick_session* session, retick_entity_change change,
                                                       const retick_entity** entities, size_t* count);

/// What one rollback of the last update did to the newest tick.
typedef struct retick_correction {
    const retick_world* before;
    const retick_world* after;
} retick_correction;
/// It needs `track_corrections`. RETICK_NONE after the last.
RETICK_API retick_status retick_session_correction(retick_session* session, size_t index,
                                                   retick_correction* correction);

// NOLINTEND(readability-identifier-naming)
