// Hashes, history and saves.
#include "worlds.hpp"

#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <map>

namespace retick::c {

template <>
struct Object<retick_history> {
    static constexpr const char* name = "the history";

    History history;
};

namespace {

LoadOptions load_options(const retick_load_options* given) {
    const retick_load_options options = read_options_or_zeros(given, "the load's options");
    LoadOptions load;
    const auto words = need(options.renames, 2 * options.rename_count, "the renames");
    std::map<std::string, std::string, std::greater<>> renames; // a field comes before what holds it
    for (std::size_t i = 0; i < words.size(); i += 2) {
        renames[&need(words[i], "a path")] = &need(words[i + 1], "a new name");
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
    return guarded([&] { need(hash, "the result") = retick::hash(world_at(world)).value; });
}

retick_status retick_hash_bytes(const void* bytes, size_t size, uint64_t* hash) {
    return guarded([&] { need(hash, "the result") = hash_bytes(bytes_at(bytes, size, "the bytes")).value; });
}

retick_status retick_diff(const retick_world* first, const retick_world* second, const char** text) {
    thread_local std::string report;
    return guarded([&] {
        need(text, "the result") = (report = to_string(diff(world_at(first), world_at(second)))).c_str();
    });
}

retick_status retick_history_new(uint32_t slots, retick_history** history) {
    return guarded([&] {
        detail::require_in_range("the number of slots", slots, 1, 1'000'000);
        hand_out(history, History{slots});
    });
}

retick_status retick_history_save(retick_history* history, const retick_world* world) {
    return guarded([&] { at(history).history.save(world_at(world)); });
}

retick_status retick_history_restore(const retick_history* history, int64_t tick, retick_world* world) {
    return guarded([&] { unwrap(at(history).history.restore({tick}, world_at(world))); });
}

retick_status retick_history_free(retick_history* history) {
    return guarded([&] { take_back(history); });
}

retick_status retick_save(const retick_world* world, const char* path) {
    return guarded([&] { unwrap(save_world(path_at(path), world_at(world))); });
}

retick_status retick_load(retick_world* world, const char* path, const retick_load_options* options) {
    return guarded([&] { unwrap(load_world(path_at(path), world_at(world), load_options(options))); });
}

retick_status retick_save_bytes(const retick_world* world, retick_bytes* bytes) {
    thread_local std::vector<std::byte> saved;
    return guarded([&] {
        saved = unwrap(world_to_bytes(world_at(world)));
        need(bytes, "the result") = {saved.data(), saved.size()};
    });
}

retick_status retick_load_bytes(retick_world* world, const void* bytes, size_t size,
                                const retick_load_options* options) {
    return guarded([&] {
        unwrap(world_from_bytes(bytes_at(bytes, size, "the bytes"), world_at(world), load_options(options)));
    });
}
