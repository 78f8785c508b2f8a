#include "connection/world_bytes.hpp"

#include <retick/snapshot/save.hpp>

namespace retick::detail {

Result<SharedBytes> write_state(const World& world, bool compress, std::vector<std::byte> attachment) {
    Result<std::vector<std::byte>> bytes =
        world_to_bytes(world, {.game = {.data = std::move(attachment)}, .compress = compress});
    if (!bytes) {
        return bytes.error();
    }
    return SharedBytes{std::make_shared<std::vector<std::byte>>(std::move(*bytes))};
}

Outcome read_state(std::span<const std::byte> bytes, std::size_t max_size, World& world) {
    const Result<LoadReport> loaded = world_from_bytes(bytes, world, {.limits = {.max_data_size = max_size}});
    if (!loaded) {
        const bool is_large = loaded.error().code == ErrorCode::too_large;
        return Ending{is_large ? EndReason::over_limit : EndReason::protocol_error,
                      "the state that was sent cannot be loaded: " + loaded.error().message};
    }
    if (!loaded->is_exact()) {
        return protocol_error("the state that was sent has another schema");
    }
    return {};
}

} // namespace retick::detail
