// Prefabs and Tiled levels. A build without them gives RETICK_ERROR_UNSUPPORTED.
// NOLINTBEGIN(readability-identifier-naming): this is C

/// Prefabs, a level, physics or navigation. It never changes, and any threads may share it. A step may use
/// only those among its game's `assets`.
typedef struct retick_asset retick_asset;
RETICK_API retick_status retick_asset_free(retick_asset* asset);

/// The type "retick::PrefabId". It is a hash of a prefab's name, so it stays valid in saves.
typedef struct retick_prefab_id {
    uint64_t value;
} retick_prefab_id;

typedef struct retick_file {
    const char* path; ///< With `/` between folders.
    retick_bytes bytes;
} retick_file;

typedef struct retick_content_options {
    size_t size;
    const retick_file* files; ///< If there are any, paths name these, and the disk is not read.
    size_t file_count;
    const retick_asset* prefabs;      ///< For a level: those that the classes of its objects name.
    const char* const* shape_classes; ///< For a level: the classes that name no prefab.
    size_t shape_class_count;
    retick_fixed pixels_per_unit; ///< For a level. By default 1.
} retick_content_options;

/// One file, or each .json and .jsonc file in a folder. They suit any world with this one's components.
RETICK_API retick_status retick_prefabs_load(const char* path, const retick_world* world,
                                             const retick_content_options* options, retick_asset** prefabs);
/// The error for an unknown name gives the nearest.
RETICK_API retick_status retick_prefabs_find(const retick_asset* prefabs, const char* name,
                                             retick_prefab_id* id);

typedef struct retick_component {
    const retick_type* type;
    const void* value;
} retick_component;
/// Each override takes the place of a component of the root, or adds to them.
RETICK_API retick_status retick_spawn(retick_world* world, const retick_asset* prefabs, retick_prefab_id id,
                                      const retick_component* overrides, size_t override_count,
                                      retick_entity* root);

/// A .tmx or a .tmj file.
RETICK_API retick_status retick_level_load(const char* path, const retick_content_options* options,
                                           retick_asset** level);

typedef struct retick_level_object {
    const char* name;
    retick_entity entity;
    retick_vec2 position; ///< Its centre.
    retick_vec2 extent;   ///< Its whole width and height.
    retick_fixed rotation;
} retick_level_object;
/// Spawns each object that has a prefab, and moves one that has a transform to its place. The result is valid
/// until this thread's next call.
RETICK_API retick_status retick_level_spawn(retick_world* world, const retick_asset* level,
                                            const retick_level_object** objects, size_t* count);

// NOLINTEND(readability-identifier-naming)
