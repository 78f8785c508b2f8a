#include "session/world_bytes.hpp"

#include "session/journal.hpp"

#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/save.hpp>

namespace retick::detail {

SharedBytes write_state(const World& world) {
    Result<std::vector<std::byte>> bytes = world_to_bytes(world);
    return std::make_shared<std::vector<std::byte>>(bytes ? std::move(*bytes) : std::vector<std::byte>{});
}

Fault read_state(std::span<const std::byte> bytes, std::size_t max_size, World& world) {
    const Result<LoadReport> loaded = world_from_bytes(bytes, world, {.limits = {.max_data_size = max_size}});
    if (!loaded) {
        const bool is_large = loaded.error().code == ErrorCode::too_large;
        return fault(is_large ? EndReason::over_limit : EndReason::protocol_error,
                     "a state cannot be loaded: " + loaded.error().message);
    }
    return expect(loaded->is_exact(), "a state is of another schema");
}

std::string describe_desync(const DesyncReport& report) {
    const std::string prefix = name_of(report.tick) + ": ";
    if (!report.host_world || !report.peer_world) {
        return prefix + "the worlds cannot be compared, since one of them was no longer kept";
    }
    const Diff differences = diff(*report.host_world, *report.peer_world);
    if (differences.empty()) {
        return prefix + "the worlds agree again, and those that differed were no longer kept";
    }
    const std::string text = prefix + to_string(differences, {"on the host", "on " + name_of(report.peer)});
    return report.is_first ? text : text + "\nearlier ticks may differ too, but were no longer kept";
}

} // namespace retick::detail
