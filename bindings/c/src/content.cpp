// Prefabs and levels.
#include "assets.hpp"
#include "types.hpp"

#ifdef RETICK_WITH_CONTENT
#include <retick/core/detail/ecs/ownership.hpp>
#include <retick/navigation/tiled.hpp>

namespace retick::c {
namespace {

/// Calls `load(const ContentSource&)`.
auto load_from(const char* path, const retick_content_options& options, const auto& load) {
    MemoryFiles files;
    for (const retick_file& file : need(options.files, options.file_count, "the files")) {
        const auto bytes = bytes_at(file.bytes.data, file.bytes.size, "a file's bytes");
        files[&need(file.path, "a file's path")].assign(reinterpret_cast<const char*>(bytes.data()),
                                                        bytes.size());
    }
    return unwrap(load(files.empty() ? ContentSource{path_at(path)} : ContentSource{path_at(path), files}));
}

const Level& level_at(const retick_asset* level) {
    return asset_at<Level>(level, "a level");
}

bool has_transform(const World& world, Entity entity) {
    const Result<ComponentType> transform = find_component(world.schema(), Type::of<Transform>().name());
    return transform && transform->type == Type::of<Transform>() && world.has<Transform>(entity);
}

} // namespace

TerrainPlan terrain_of(const retick_asset* level, const char* layer) {
    return unwrap(terrain_plan(level_at(level), &need(layer, "the layer")));
}

NavigationGrid grid_of(const retick_asset* level, const char* layer, Fixed cell_size) {
    return unwrap(navigation_grid(level_at(level), &need(layer, "the layer"), cell_size));
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_prefabs_load(const char* path, const retick_world* world,
                                  const retick_content_options* options, retick_asset** prefabs) {
    return guarded([&] {
        hand_out_asset(prefabs, load_from(path, read_options(options, "the content's options"),
                                          [&](const ContentSource& source) {
                                              return load_prefabs(source, world_at(world).schema());
                                          }));
    });
}

retick_status retick_prefabs_find(const retick_asset* prefabs, const char* name, retick_prefab_id* id) {
    return guarded([&] {
        need(id, "the result").value =
            asset_at<Prefabs>(prefabs, "prefabs")[&need(name, "the name")].id().value;
    });
}

retick_status retick_spawn(retick_world* world, const retick_asset* prefabs, retick_prefab_id id,
                           const retick_component* overrides, size_t override_count, retick_entity* root) {
    thread_local std::vector<detail::NewValue> values;
    return guarded([&] {
        retick_entity& result = need(root, "the result");
        World& own = world_to_fill_at(world);
        const Prefab& prefab = asset_at<Prefabs>(prefabs, "prefabs")[PrefabId{id.value}];
        bool is_placed = false;
        values.clear();
        for (const retick_component& each : need(overrides, override_count, "the overrides")) {
            const ComponentId component = component_in(own, each.type);
            const auto bytes = bytes_at(each.value, each.type->info.fields.empty() ? 0 : each.type->info.size,
                                        "an override");
            require_valid(*each.type, bytes);
            require_no_blocks(each.type->info, bytes);
            detail::require(std::none_of(values.begin(), values.end(),
                                         [&](const auto& other) { return other.component == component; }),
                            "two overrides are of one component");
            values.emplace_back(component, bytes);
            is_placed = is_placed || each.type->component.key == detail::component_info<Transform>.key;
        }
        const Entity made = detail::spawn_prefab(own, prefab, values);
        if (!made) {
            raise(
                {ErrorCode::too_large, "the world has no room for the prefab " + std::string{prefab.name()}});
        }
        is_placed ? detail::move_children<Transform>(own, prefab, made) : void();
        result = to_c(made);
    });
}

retick_status retick_level_load(const char* path, const retick_content_options* options,
                                retick_asset** level) {
    return guarded([&] {
        const retick_content_options given = read_options(options, "the content's options");
        LevelOptions settings;
        override_default(settings.pixels_per_unit, as<Fixed>(given.pixels_per_unit));
        for (const char* const name :
             need(given.shape_classes, given.shape_class_count, "the shape classes")) {
            settings.shape_classes.emplace_back(&need(name, "a shape class"));
        }
        hand_out_asset(level, load_from(path, given, [&](const ContentSource& source) {
                           return load_level(source,
                                             given.prefabs != nullptr
                                                 ? asset_at<Prefabs>(given.prefabs, "prefabs")
                                                 : Prefabs{},
                                             settings);
                       }));
    });
}

retick_status retick_level_spawn(retick_world* world, const retick_asset* level,
                                 const retick_level_object** objects, size_t* count) {
    thread_local std::vector<retick_level_object> spawned;
    return guarded([&] {
        World& own = world_to_fill_at(world);
        spawned.clear();
        give_all(objects, count, spawned); // which refuses null before anything is spawned
        unwrap(spawn_objects(own, level_at(level), [&](Entity entity, const LevelObject& object) {
            if (has_transform(own, entity)) {
                teleport(own, entity, {object.shape.position, object.shape.rotation});
            }
            spawned.push_back({object.name.c_str(), to_c(entity), as<retick_vec2>(object.shape.position),
                               as<retick_vec2>(object.shape.size), object.shape.rotation.raw()});
        }));
        give_all(objects, count, spawned);
    });
}

#else

using namespace retick;

TerrainPlan c::terrain_of(const retick_asset* /*level*/, const char* /*layer*/) {
    misuse("this asset is not a level");
}
NavigationGrid c::grid_of(const retick_asset* /*level*/, const char* /*layer*/, Fixed /*cell_size*/) {
    misuse("this asset is not a level");
}

retick_status retick_prefabs_load(const char* path, const retick_world* world,
                                  const retick_content_options* options, retick_asset** prefabs) {
    return c::left_out("RETICK_WITH_CONTENT", path, world, options, prefabs);
}
retick_status retick_prefabs_find(const retick_asset* prefabs, const char* name, retick_prefab_id* id) {
    return c::left_out("RETICK_WITH_CONTENT", prefabs, name, id);
}
retick_status retick_spawn(retick_world* world, const retick_asset* prefabs, retick_prefab_id id,
                           const retick_component* overrides, size_t override_count, retick_entity* root) {
    return c::left_out("RETICK_WITH_CONTENT", world, prefabs, id, overrides, override_count, root);
}
retick_status retick_level_load(const char* path, const retick_content_options* options,
                                retick_asset** level) {
    return c::left_out("RETICK_WITH_CONTENT", path, options, level);
}
retick_status retick_level_spawn(retick_world* world, const retick_asset* level,
                                 const retick_level_object** objects, size_t* count) {
    return c::left_out("RETICK_WITH_CONTENT", world, level, objects, count);
}

#endif
