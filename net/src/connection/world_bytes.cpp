#include "connection/world_bytes.hpp"

#include <retick/snapshot/save.hpp>

namespace retick::detail {

SharedBytes write_state(const World& world, bool compress) {
    Result<std::vector<std::byte>> bytes = world_to_bytes(world, {.compress = compress});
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

} // namespace retick::detail
