#include "protocol/compatibility.hpp"

#include <retick/core/detail/reflect/packing.hpp>

namespace retick::detail {
namespace {

Fault differs(EndReason reason, const char* what, const std::string& on_joiner, const std::string& on_host) {
    if (on_joiner == on_host) {
        return {};
    }
    return fault(reason, std::string{what} + " differs: " + on_host + " on the host, " + on_joiner +
                             " on the joiner");
}

} // namespace

Fingerprint fingerprint_of(const Game& game) {
    const std::string input = signature(input_type_of(game.step));
    return {.schema = schema_hash(game.world.schema()),
            .input = hash_bytes(std::as_bytes(std::span{input.data(), input.size()})),
            .input_size = input_type_of(game.step).packed_size,
            .world = hash(game.world)};
}

Fault compare_versions(const message::Hello& joiner, const std::string& host_version) {
    if (Fault found = differs(EndReason::wrong_protocol, "retick's protocol version",
                              std::to_string(joiner.protocol), std::to_string(protocol_version))) {
        return found;
    }
    return differs(EndReason::wrong_version, "the game's version", '"' + joiner.game_version + '"',
                   '"' + host_version + '"');
}

Fault compare_games(const Fingerprint& joiner, const Fingerprint& host) {
    for (const Fault& found : {
             differs(EndReason::wrong_schema, "the schema (the components, their fields or the groups)",
                     to_string(joiner.schema), to_string(host.schema)),
             differs(EndReason::wrong_input, "the input's size", std::to_string(joiner.input_size),
                     std::to_string(host.input_size)),
             differs(EndReason::wrong_input, "the input's name or fields", to_string(joiner.input),
                     to_string(host.input)),
             differs(EndReason::wrong_world, "the starting world's hash", to_string(joiner.world),
                     to_string(host.world)),
         }) {
        if (found) {
            return found;
        }
    }
    return {};
}

} // namespace retick::detail
