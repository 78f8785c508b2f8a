// The encoding of commands that are structs. Replays store it, so it may never change.
#include <retick/core/command.hpp>
#include <retick/core/detail/reflect/component_info.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

using CommandTag = std::array<std::byte, command_tag_size>;

CommandTag command_tag(const TypeInfo& type) noexcept {
    return __builtin_bit_cast(CommandTag, static_cast<std::uint32_t>(hash_name(type.name)));
}

} // namespace

std::vector<std::byte> tag_command(const TypeInfo& type, std::span<const std::byte> packed) {
    while (!packed.empty() && packed.back() == std::byte{0}) {
        packed = packed.first(packed.size() - 1);
    }
    const CommandTag tag = command_tag(type);
    std::vector<std::byte> command(tag.size() + packed.size());
    std::copy(packed.begin(), packed.end(), std::copy(tag.begin(), tag.end(), command.begin()));
    return command;
}

bool untag_command(const TypeInfo& type, std::span<const std::byte> command,
                   std::span<std::byte> packed) noexcept {
    const CommandTag tag = command_tag(type);
    if (command.size() < tag.size() || command.size() > tag.size() + packed.size() ||
        !std::equal(tag.begin(), tag.end(), command.begin())) {
        return false;
    }
    const auto value = command.subspan(tag.size());
    std::copy(value.begin(), value.end(), packed.begin());
    return is_valid_packed(type, packed);
}

} // namespace retick::detail
