// A game's rules, what its step is given, and playing it with no network.
// NOLINTBEGIN(readability-identifier-naming): this is C

/// In the place of a player, for the host's own commands.
enum { RETICK_HOST = -1 };

/// It is valid during the step's callback. Each set has a bit for each player.
typedef struct retick_step {
    int64_t tick;
    uint64_t players;
    uint64_t joined;
    uint64_t left;
    int32_t player_count;
    int32_t tick_rate;
} retick_step;

/// A callback returns RETICK_OK or an error, which ends the match. Whatever is given a game copies it, but
/// not what `user` points to.
typedef struct retick_game {
    size_t size;
    const retick_world* world;     ///< The starting world. A step cannot change it.
    const retick_type* input_type; ///< Null for a game with no input.
    void* user;
    retick_status (*step)(void* user, retick_world* world, const retick_step* step);
    /// Fills in a local player's input, which starts as the default.
    retick_status (*input)(void* user, int32_t player, int64_t tick, void* input);
    /// May be null. Turns a player's last known input, which is `age` ticks old, into a prediction.
    retick_status (*predict)(void* user, int32_t player, int32_t age, void* input);
    const retick_type* const* commands; ///< May be null. The handshake compares these with the host's.
    size_t command_count;
    /// May be null. The handshake compares them, in this order, as it does the fields of C++'s assets.
    const retick_asset* const* assets;
    size_t asset_count;
    /// May be null. Gives the tag "retick::Culled" to what these players cannot see, in a copy of the world
    /// from which the next ticks are predicted. It need not be deterministic.
    retick_status (*cull)(void* user, retick_world* world, uint64_t local_players);
} retick_game;

/// The default for a player who is not playing.
RETICK_API retick_status retick_step_input(const retick_step* step, int32_t player, void* input, size_t size);
/// RETICK_NONE after the last.
RETICK_API retick_status retick_step_command(const retick_step* step, int32_t player, size_t index,
                                             retick_bytes* command);
/// RETICK_NONE unless the command, or the message, was sent as this type.
RETICK_API retick_status retick_command_read(retick_bytes command, const retick_type* type, void* value,
                                             size_t size);
/// The key may be null.
RETICK_API retick_status retick_step_emit(const retick_step* step, const retick_type* type, const void* value,
                                          size_t size, const uint64_t* key);
RETICK_API retick_status retick_step_finish(const retick_step* step);
/// RETICK_NONE unless the tick rests on a guess. A session runs it again if the step was told so.
RETICK_API retick_status retick_step_is_predicted(const retick_step* step);

/// One tick's inputs, for playing with no network. At first all players join.
typedef struct retick_inputs retick_inputs;
RETICK_API retick_status retick_inputs_new(const retick_type* input_type, int32_t players,
                                           retick_inputs** inputs);
RETICK_API retick_status retick_inputs_set(retick_inputs* inputs, int32_t player, const void* input,
                                           size_t size);
/// With a null type, a command is plain bytes.
RETICK_API retick_status retick_inputs_add_command(retick_inputs* inputs, int32_t player,
                                                   const retick_type* type, const void* value, size_t size);
/// The inputs repeat, and the commands are gone.
RETICK_API retick_status retick_inputs_next_tick(retick_inputs* inputs);
RETICK_API retick_status retick_inputs_free(retick_inputs* inputs);

typedef struct retick_step_options {
    size_t size;
    int32_t tick_rate; ///< By default 60.
} retick_step_options;

/// Runs one step, and drops its events.
RETICK_API retick_status retick_game_step(const retick_game* game, retick_world* world,
                                          const retick_inputs* inputs, const retick_step_options* options);

typedef struct retick_sync_test_options {
    size_t size;
    /// Before each tick it may add commands. `user` is the game's.
    retick_status (*give_commands)(void* user, const retick_world* world, retick_inputs* inputs);
    int32_t players;        ///< By default 2.
    int32_t rollback_depth; ///< By default 8.
    int32_t tick_rate;      ///< By default 60.
    bool own_inputs_only;   ///< By default the step is also tried with inputs and commands that are made up.
} retick_sync_test_options;

/// Rolls back after every tick, and compares. A difference is RETICK_ERROR_MISMATCH.
RETICK_API retick_status retick_sync_test(const retick_game* game, int64_t ticks,
                                          const retick_sync_test_options* options);

// NOLINTEND(readability-identifier-naming)
