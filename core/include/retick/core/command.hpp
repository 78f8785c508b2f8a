// A one-shot player action that applies on one tick, such as a move order or a purchase.
#pragma once

#include <retick/core/bytes.hpp>
#include <retick/core/detail/reflect/command_types.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace retick {

/// A player's commands on one tick share this many bytes, and each after the first takes two more.
inline constexpr std::size_t max_command_size = 768;
/// Beside those, a player's tick has room for one command that is larger, up to this size. A session sends it
/// `max_command_size` bytes a tick, and it applies whole on the last of those ticks.
inline constexpr std::size_t max_large_command_size = 16'384;

namespace detail {

inline constexpr std::size_t command_tag_size = 4;

/// A tag for the type's name, and then `packed` without the zeros at its end.
[[nodiscard]] std::vector<std::byte> tag_command(const TypeInfo& type, std::span<const std::byte> packed);

/// The inverse, into `packed`, which starts as zeros. False if `command` is not a valid value of `type`.
[[nodiscard]] bool untag_command(const TypeInfo& type, std::span<const std::byte> command,
                                 std::span<std::byte> packed) noexcept;

template <class T>
concept NotBytes = !std::is_convertible_v<const T&, std::span<const std::byte>>;

template <class T>
constexpr std::size_t packed_command_size() {
    static_assert(IsDeclared<T>, "retick: declare a command with RETICK_STRUCT(Type, fields...)");
    static_assert(type_info_of<T>.packed_size <= max_large_command_size - command_tag_size,
                  "retick: a command's struct takes at most 16,380 bytes. Send several smaller ones");
    return type_info_of<T>.packed_size;
}

template <class T>
std::vector<std::byte> command_bytes(const T& command) {
    std::array<std::byte, packed_command_size<T>()> packed{};
    pack_value(command, packed);
    return tag_command(type_info_of<T>, packed);
}

} // namespace detail

/// A view of one command, which was given either as a struct declared with RETICK_STRUCT or as bytes.
class Command {
public:
    explicit Command(std::span<const std::byte> bytes) noexcept : bytes_(bytes) {}

    /// The command's value, if it was given as a struct of T's name. Another peer can send any numbers and
    /// handles in it.
    template <class T>
    [[nodiscard]] std::optional<T> as() const {
        std::array<std::byte, detail::packed_command_size<T>()> packed{};
        (void)&detail::command_registration<T>; // instantiates it, at no cost here
        if (!detail::untag_command(detail::type_info_of<T>, bytes_, packed)) {
            return std::nullopt;
        }
        return detail::unpack_value<T>(packed);
    }

    /// For a command that was given as bytes.
    [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return bytes_; }

private:
    std::span<const std::byte> bytes_;
};

} // namespace retick
