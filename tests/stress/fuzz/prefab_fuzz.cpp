// Loads a file of prefabs. Whatever loads is spawned, saved, and written back as a prefab that gives the same
// world.
#include "content/game.hpp"
#include "fuzz_target.hpp"

#include <retick/content/asset.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

std::vector<fuzz::Bytes> fuzz::seeds() {
    std::vector<Bytes> all;
    for (
        const std::string_view text :
        {R"({"a": {"extends": "b", "Unit": {"team": "red", "speed": 1.5e-3, "name": "x", "slots": [{"ammo": 2}], "mass": -0.1},
                    "Asleep": null, "StableId": true, "children": {"c": null, "d": {"extends": "b", "Aim": {"others": ["."]}}}}, // c
              "b": {"Gun": ["a", 2], "Asleep": {}, "Route": {"legs": [{"via": "d", "stops": [[1, 2]]}], "waits": [3]},
                    "children": {"c": {"Place": [0, 1]}, "d": {}}}})",
         R"({"a": {"points": 3, "spare": [[1, true]], "weight": "inf", "seed": "0xff"}})"}) {
        const auto bytes = std::as_bytes(std::span{text});
        all.emplace_back(bytes.begin(), bytes.end());
    }
    return all;
}

void fuzz::run(std::span<const std::byte> input) {
    using namespace retick;
    static const Schema schema = rich::content_schema({.max_entities = 256, .max_list_bytes = 1 << 16});
    const MemoryFiles files{{"a.json", {reinterpret_cast<const char*>(input.data()), input.size()}}};
    static_cast<void>(load_asset<std::map<std::string, rich::Unit>>({"a.json", files}));
    const Result<Prefabs> prefabs = load_prefabs({"a.json", files}, schema);
    for (const Prefab& prefab : prefabs ? prefabs->all() : std::span<const Prefab>{}) {
        World world{schema};
        const Entity root = spawn(world, prefab);
        World again{schema};
        detail::require(static_cast<bool>(world_from_bytes(*world_to_bytes(world), again)),
                        "a spawned world does not load");
        if (const auto text = root ? to_prefab_text(world, root, "written back", *prefabs) : Error{}) {
            MemoryFiles both = files;
            both["b.json"] = *text;
            if (prefabs->find(PrefabId::of("written back")) == nullptr) {
                again = World{schema};
                spawn(again, (*load_prefabs({"", both}, schema))["written back"]);
                detail::require(hash(again) == hash(world),
                                "a prefab that was written back gives another world");
            }
        }
    }
}
