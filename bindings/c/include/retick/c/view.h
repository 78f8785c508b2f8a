// For drawing: an object of the game's for each member of a filter, and the last seconds again.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef struct retick_view retick_view;

typedef struct retick_view_options {
    size_t size;
    const char* field;          ///< The path of a vector in the component. By default its first.
    float correction_half_life; ///< In seconds. By default 0.06, and below zero nothing is smoothed.
    float longest_move;         ///< A longer move in one tick is a teleport. By default there is none.
} retick_view_options;

typedef struct retick_view_member {
    uint32_t id; ///< It stays with the entity through rollbacks, even if the handle changes.
    retick_entity entity;
    float x, y, z; ///< Between the last two ticks, plus what is left of the corrections.
} retick_view_member;

/// It is valid until the view's next update.
typedef struct retick_view_frame {
    const retick_view_member* members;
    size_t member_count;
    const uint32_t* removed; ///< The ids of those that were members in the last frame.
    size_t removed_count;
} retick_view_frame;

/// Each member of the filter must have the component `place`.
RETICK_API retick_status retick_view_new(const retick_filter* filter, const retick_type* place,
                                         const retick_view_options* options, retick_view** view);
/// After each update of a session that has `track_entities`. `seconds` have passed since the last.
RETICK_API retick_status retick_view_update(retick_view* view, retick_session* session, float seconds,
                                            retick_view_frame* frame);
/// The same for two worlds that are a tick apart, such as those of an instant replay.
RETICK_API retick_status retick_view_follow(retick_view* view, const retick_world* previous,
                                            const retick_world* current, float blend,
                                            retick_view_frame* frame);
RETICK_API retick_status retick_view_free(retick_view* view);

/// Plays the last seconds of a match again, as for a kill-cam, while the match goes on.
typedef struct retick_instant_replay retick_instant_replay;

typedef struct retick_instant_replay_status {
    const retick_world* world; ///< These two follow the replay, and last as long.
    const retick_world* previous_world;
    double blend;
    bool at_end;
} retick_instant_replay_status;

/// The session needs `keep_past`.
RETICK_API retick_status retick_instant_replay_new(retick_session* session, double seconds,
                                                   retick_instant_replay** replay);
/// Simulates the ticks that are due since the first call. For slow motion, give it a slower clock.
RETICK_API retick_status retick_instant_replay_update(retick_instant_replay* replay, double now);
RETICK_API retick_status retick_instant_replay_get_status(retick_instant_replay* replay,
                                                          const retick_instant_replay_status** status);
/// Those of the last update. RETICK_NONE after the last.
RETICK_API retick_status retick_instant_replay_event(retick_instant_replay* replay, size_t index,
                                                     const retick_event** event);
RETICK_API retick_status retick_instant_replay_free(retick_instant_replay* replay);

// NOLINTEND(readability-identifier-naming)
