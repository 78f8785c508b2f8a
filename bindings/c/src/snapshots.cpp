// Hashes, history and saves.
#include "loops.hpp"
#include "types.hpp"

#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <map>

struct retick::detail::MigrationAccess {
    static void add(Migration& migration, MigrationRule rule) { migration.add(std::move(rule)); }
};

namespace retick::c {

template <>
struct Object<retick_history> {
    static constexpr const char* name = "the history";

    History history;
};

namespace {

thread_local LoadReport last_report;

detail::MigrationRule to_rule(const retick_conversion& conversion) {
    need(conversion.convert, "a conversion's function");
    const retick_type& from = need(conversion.from, "a conversion's old type");
    const retick_type& to = need(conversion.to, "a conversion's new type");
    return {.kind = detail::MigrationRule::Kind::convert,
            .path = &need(conversion.path, "a conversion's path"),
            .from = &from.info,
            .to = &to.info,
            .convert = [conversion, &from, &to](std::span<const std::byte> saved,
                                                std::span<std::byte> converted) {
                std::vector<std::byte> before(from.info.size);
                std::vector<std::byte> after(to.info.size);
                unpack_standalone(from, saved, before.data(), before.size());
                write_defaults(to.info, after);
                const LoopScope loops;
                call_back("a conversion", conversion.convert, conversion.user, before.data(), after.data());
                const auto packed = pack_standalone(to, after.data(), after.size());
                std::copy(packed.begin(), packed.end(), converted.begin());
            }};
}

/// The game writes through plain pointers, so only a load shows that all it wrote is valid.
std::vector<std::byte> loadable_bytes(const retick_world* handle) {
    at(handle).may_have_assigned_lists = true; // through a pointer that was kept
    const World& world = sound_world_at(handle);
    std::vector<std::byte> bytes = unwrap(world_to_bytes(world));
    World trial{world.schema()};
    if (const Result<LoadReport> loaded = world_from_bytes(bytes, trial); !loaded) {
        misuse("this world was not saved, since it could not be loaded again: " + loaded.error().message);
    }
    return bytes;
}

LoadOptions load_options(const retick_load_options* given) {
    const retick_load_options options = read_options(given, "the load's options");
    LoadOptions load;
    const auto words = need(options.renames, 2 * options.rename_count, "the renames");
    std::map<std::string, std::string, std::greater<>> renames; // a field comes before what holds it
    for (std::size_t i = 0; i < words.size(); i += 2) {
        renames[&need(words[i], "a path")] = &need(words[i + 1], "a new name");
    }
    for (const retick_conversion& conversion :
         need(options.conversions, options.conversion_count, "the conversions")) {
        detail::MigrationRule rule = to_rule(conversion);
        rule.is_renamed_at_once = renames.contains(rule.path);
        detail::MigrationAccess::add(load.migration, std::move(rule));
    }
    for (const auto& [path, name] : renames) {
        load.migration.rename(path, name);
    }
    if (options.drop_unmatched) {
        load.migration.drop_unmatched();
    }
    return load;
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_hash(const retick_world* world, uint64_t* hash) {
    return guarded([&] { need(hash, "the result") = retick::hash(sound_world_at(world)).value; });
}

retick_status retick_hash_bytes(const void* bytes, size_t size, uint64_t* hash) {
    return guarded([&] { need(hash, "the result") = hash_bytes(bytes_at(bytes, size, "the bytes")).value; });
}

retick_status retick_diff(const retick_world* first, const retick_world* second, const char** text) {
    thread_local std::string report;
    return guarded([&] {
        need(text, "the result") =
            (report = to_string(diff(sound_world_at(first), sound_world_at(second)))).c_str();
    });
}

retick_status retick_history_new(uint32_t slots, retick_history** history) {
    return guarded([&] {
        detail::require_in_range("the number of slots", slots, 1, 1'000'000);
        hand_out(history, History{slots});
    });
}

retick_status retick_history_save(retick_history* history, const retick_world* world) {
    return guarded([&] { at(history).history.save(sound_world_at(world)); });
}

retick_status retick_history_restore(const retick_history* history, int64_t tick, retick_world* world) {
    return guarded([&] { unwrap(at(history).history.restore({tick}, world_to_fill_at(world))); });
}

retick_status retick_history_free(retick_history* history) {
    return guarded([&] { take_back(history); });
}

retick_status retick_save(const retick_world* world, const char* path) {
    return guarded([&] {
        loadable_bytes(world);
        unwrap(save_world(path_at(path), world_at(world)));
    });
}

retick_status retick_load(retick_world* world, const char* path, const retick_load_options* options) {
    return guarded([&] {
        const InUse in_use{world};
        last_report = unwrap(load_world(path_at(path), world_to_fill_at(world), load_options(options)));
    });
}

retick_status retick_save_bytes(const retick_world* world, retick_bytes* bytes) {
    thread_local std::vector<std::byte> saved;
    return guarded([&] {
        saved = loadable_bytes(world);
        need(bytes, "the result") = {saved.data(), saved.size()};
    });
}

retick_status retick_load_bytes(retick_world* world, const void* bytes, size_t size,
                                const retick_load_options* options) {
    return guarded([&] {
        const InUse in_use{world};
        last_report = unwrap(world_from_bytes(bytes_at(bytes, size, "the bytes"), world_to_fill_at(world),
                                              load_options(options)));
    });
}

retick_status retick_load_report(retick_load_change change, size_t index, const char** name) {
    return guarded([&] {
        detail::require_in_range("the change", change, RETICK_LOAD_ADDED, RETICK_LOAD_CHANGED);
        const std::vector<std::string>& names = change == RETICK_LOAD_ADDED     ? last_report.added
                                                : change == RETICK_LOAD_DROPPED ? last_report.dropped
                                                                                : last_report.changed;
        return give(name, index < names.size() ? names[index].c_str() : nullptr);
    });
}
