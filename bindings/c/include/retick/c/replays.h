// Recording a match by hand, and playing one back.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef struct retick_replay_writer retick_replay_writer;
/// `tick_rate` must be that of the steps that it records.
RETICK_API retick_status retick_replay_writer_new(const char* path, const retick_type* input_type,
                                                  int32_t tick_rate, retick_replay_writer** writer);
/// The world that the next step starts from.
RETICK_API retick_status retick_replay_writer_start(retick_replay_writer* writer, const retick_world* world);
/// A step's inputs, and the world after it.
RETICK_API retick_status retick_replay_writer_record(retick_replay_writer* writer,
                                                     const retick_inputs* inputs, const retick_world* world);
/// Finishes the file, and returns any error that the recording has met.
RETICK_API retick_status retick_replay_writer_free(retick_replay_writer* writer);

typedef struct retick_replay_player retick_replay_player;
RETICK_API retick_status retick_replay_player_new(const char* path, const retick_game* game,
                                                  retick_replay_player** player);
RETICK_API retick_status retick_replay_player_ticks(const retick_replay_player* player, int64_t* first,
                                                    int64_t* last);
/// It follows the player, and lasts as long.
RETICK_API retick_status retick_replay_player_world(const retick_replay_player* player,
                                                    const retick_world** world);
/// Plays one tick, and checks its hash. RETICK_NONE at the end.
RETICK_API retick_status retick_replay_player_step(retick_replay_player* player);
RETICK_API retick_status retick_replay_player_seek(retick_replay_player* player, int64_t tick);
RETICK_API retick_status retick_replay_player_free(retick_replay_player* player);

typedef struct retick_verify_options {
    size_t size;
    int64_t end_tick;  ///< Without one, a step must finish the match.
    int32_t players;   ///< The most slots. By default 64.
    int32_t tick_rate; ///< By default 60.
} retick_verify_options;

/// Plays a whole replay, and gives its last world. It is RETICK_ERROR_MISMATCH unless the replay begins with
/// the game's world, makes every later one by a step, and ends where the match does.
RETICK_API retick_status retick_verify_replay(const char* path, const retick_game* game,
                                              const retick_verify_options* options, retick_world** world);

// NOLINTEND(readability-identifier-naming)
