// Hashes, history and saves. What these hand out is valid until this thread's next call of the same
// function.
// NOLINTBEGIN(readability-identifier-naming): this is C

RETICK_API retick_status retick_hash(const retick_world* world, uint64_t* hash);
RETICK_API retick_status retick_hash_bytes(const void* bytes, size_t size, uint64_t* hash);
/// A line for each difference.
RETICK_API retick_status retick_diff(const retick_world* first, const retick_world* second,
                                     const char** text);

typedef struct retick_history retick_history;
RETICK_API retick_status retick_history_new(uint32_t slots, retick_history** history);
RETICK_API retick_status retick_history_save(retick_history* history, const retick_world* world);
RETICK_API retick_status retick_history_restore(const retick_history* history, int64_t tick,
                                                retick_world* world);
RETICK_API retick_status retick_history_free(retick_history* history);

/// Covers a change of type, in a save that has a `from` at `path`. `to_value` starts as the default. If the
/// two types are the same, the path must be renamed too, so that no later save matches.
typedef struct retick_conversion {
    const char* path; ///< As it is in the save, before the renames.
    const retick_type* from;
    const retick_type* to;
    void* user;
    retick_status (*convert)(void* user, const void* from_value, void* to_value);
} retick_conversion;

typedef struct retick_load_options {
    size_t size;
    const char* const* renames; ///< Pairs of a saved path and its new name: "Health.hp" and "points".
    size_t rename_count;        ///< Of pairs.
    bool drop_unmatched;        ///< Otherwise saved data that has no place in the world is an error.
    const retick_conversion* conversions; ///< In the order of the changes.
    size_t conversion_count;
} retick_load_options;

/// It refuses a world that could not be loaded again, and then leaves the file as it was.
RETICK_API retick_status retick_save(const retick_world* world, const char* path);
RETICK_API retick_status retick_load(retick_world* world, const char* path,
                                     const retick_load_options* options);
RETICK_API retick_status retick_save_bytes(const retick_world* world, retick_bytes* bytes);
RETICK_API retick_status retick_load_bytes(retick_world* world, const void* bytes, size_t size,
                                           const retick_load_options* options);

typedef int32_t retick_load_change;
enum {
    RETICK_LOAD_ADDED,   ///< A field or a singleton that took its default.
    RETICK_LOAD_DROPPED, ///< Saved data that had no place.
    RETICK_LOAD_CHANGED  ///< A component, a group or a pool's layout that differs.
};
/// How the world of this thread's last load differs from the saved one. RETICK_NONE after the last.
RETICK_API retick_status retick_load_report(retick_load_change change, size_t index, const char** name);

// NOLINTEND(readability-identifier-naming)
