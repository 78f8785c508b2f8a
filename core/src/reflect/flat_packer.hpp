// Packs many small values of a type that holds no vector or string.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <array>
#include <optional>

namespace retick::detail {

/// Turns a type into a few moves of a fixed width. A move may copy more than its field: the next move then
/// overwrites the excess. Near the end of the values or of the buffer it copies exactly.
class FlatPacker {
public:
    /// Nothing if the type has a container, or needs too many moves.
    [[nodiscard]] static std::optional<FlatPacker> make(const TypeInfo& type);

    /// These are as the functions in packing.hpp. `pack_where` returns the packed size.
    void pack(std::span<const std::byte> values, std::span<std::byte> packed) const;
    [[nodiscard]] std::size_t pack_where(std::span<const std::byte> values,
                                         std::span<const std::uint64_t> bits,
                                         std::span<std::byte> buffer) const;

private:
    static constexpr std::size_t max_moves = 8;
    static constexpr std::uint32_t max_width = 16;

    struct Move {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::uint32_t size = 0;
    };

    bool add(const TypeInfo& type, std::uint32_t offset);
    bool add_bytes(std::uint32_t offset, std::uint32_t size);
    void pack_exactly(const std::byte* value, std::byte* packed) const;
    void pack_listed(std::span<const std::byte> values, std::span<const std::uint16_t> list,
                     std::span<std::byte> buffer) const;
    template <class Function>
    void with_wide_moves(Function function) const;

    std::array<Move, max_moves> moves_{};
    std::size_t move_count_ = 0;
    std::size_t size_ = 0;
    std::uint32_t packed_size_ = 0;
};

} // namespace retick::detail
