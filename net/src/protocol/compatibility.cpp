#include "protocol/compatibility.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/detail/reflect/untyped_access.hpp>
#include <retick/snapshot/hash_assets.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

Outcome require_equal(EndReason reason, const char* what, const std::string& on_client,
                      const std::string& on_host) {
    if (on_client == on_host) {
        return {};
    }
    return Ending{reason, std::string{what} + " differs: " + on_host + " on the host, " + on_client +
                              " on the client"};
}

} // namespace

GameSignature signature_of(const Game& game) {
    const std::string input = signature(input_type_of(game.step));
    AssetHasher assets;
    SimulationAccess::write_assets(game.step, assets.sink());
    const Layout& layout = Access::layout(game.world.schema());
    std::vector<std::uint32_t> capacities(layout.components.size());
    std::transform(layout.components.begin(), layout.components.end(), capacities.begin(),
                   [](const ComponentLayout& component) { return component.capacity; });
    return {.schema = schema_hash(game.world.schema()),
            .input = hash_bytes(std::as_bytes(std::span{input.data(), input.size()})),
            .input_size = input_type_of(game.step).packed_size,
            .world = hash(game.world),
            .assets = assets.finish(),
            .max_entities = layout.max_entities,
            .max_list_bytes =
                layout.lists ? std::uint64_t{layout[layout.lists->lines].capacity} * line_bytes : 0,
            .pool_capacities = hash_bytes(std::as_bytes(std::span{capacities}))};
}

message::CommandTypes own_command_types() {
    std::vector<CommandSignature> all = command_signatures();
    std::sort(all.begin(), all.end(), [](CommandSignature a, CommandSignature b) { return a.name < b.name; });
    // Structs of one name go together or not at all, or the host could miss the one that matches its own.
    if (all.size() > max_listed_commands) {
        std::erase_if(
            all, [cut = all[max_listed_commands].name](CommandSignature type) { return type.name >= cut; });
    }
    return {all};
}

Outcome compare_commands(const message::CommandTypes& client) {
    if (const std::optional<std::string> changed = find_changed_command(client.commands)) {
        return Ending{EndReason::wrong_input, "a command's fields differ: the host has " + *changed};
    }
    return {};
}

Outcome compare_versions(const message::Hello& client, const std::string& host_version) {
    if (Outcome equal = require_equal(EndReason::wrong_protocol, "retick's protocol version",
                                      std::to_string(client.protocol), std::to_string(protocol_version));
        !equal) {
        return equal;
    }
    return require_equal(EndReason::wrong_version, "the game's version", '"' + client.game_version + '"',
                         '"' + host_version + '"');
}

Outcome compare_games(const GameSignature& client, const GameSignature& host, bool worlds_may_differ) {
    for (const Outcome& equal : {
             require_equal(EndReason::wrong_schema,
                           "the schema (the components, their fields, the groups or the pool layouts)",
                           to_string(client.schema), to_string(host.schema)),
             require_equal(EndReason::wrong_schema, "max_entities", std::to_string(client.max_entities),
                           std::to_string(host.max_entities)),
             require_equal(EndReason::wrong_schema, "max_list_bytes", std::to_string(client.max_list_bytes),
                           std::to_string(host.max_list_bytes)),
             require_equal(EndReason::wrong_schema, "the capacity of a component",
                           to_string(client.pool_capacities), to_string(host.pool_capacities)),
             require_equal(EndReason::wrong_version, "the hash of the step's assets",
                           to_string(client.assets), to_string(host.assets)),
             require_equal(EndReason::wrong_input, "the input's size", std::to_string(client.input_size),
                           std::to_string(host.input_size)),
             require_equal(EndReason::wrong_input, "the input's name or fields", to_string(client.input),
                           to_string(host.input)),
             worlds_may_differ ? Outcome{}
                               : require_equal(EndReason::wrong_world, "the starting world's hash",
                                               to_string(client.world), to_string(host.world)),
         }) {
        if (!equal) {
            return equal;
        }
    }
    return {};
}

} // namespace retick::detail
