// Cuts the set bits of some words into batches, so that a loop over their indices is a plain counted loop.
// That takes fewer instructions than finding each bit in turn, and has no wrongly predicted branch at the end
// of each word.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace retick::detail {

/// The instructions that may list the bits, from the narrowest up. The widest of those allowed that the
/// machine has is used. Only tests allow less than all.
enum class BitRoute : std::uint8_t { portable, sse2, vbmi2 };

class BitBatches {
public:
    /// `count` is the number of set bits.
    BitBatches(std::span<const std::uint64_t> bits, std::uint32_t count, BitRoute widest = BitRoute::vbmi2)
        : words_(bits), bit_count_(count), widest_(widest) {}

    /// Moves to the next batch. Returns false after the last.
    bool next(bool may_run);

    /// A run is a multiple of 64 consecutive indices, from `first()` on. Any other batch has the indices
    /// `first() + offsets()[i]`.
    [[nodiscard]] bool is_run() const { return is_run_; }
    [[nodiscard]] std::size_t first() const { return first_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::uint16_t* offsets() const { return offsets_.data(); }

private:
    template <class Append>
    void list_words(bool may_run, Append append);

    std::span<const std::uint64_t> words_; // those after the current batch
    std::uint32_t bit_count_;
    BitRoute widest_;
    std::size_t next_index_ = 0;
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    bool is_run_ = false;
    std::array<std::uint16_t, 1024> offsets_;
};

/// Writes the indices of all `count` set bits, in ascending order, and up to `list_bits_room` more after
/// them.
void list_bits(std::span<const std::uint64_t> bits, std::uint32_t count, std::uint32_t* list,
               BitRoute widest = BitRoute::vbmi2);
inline constexpr std::size_t list_bits_room = 16;

} // namespace retick::detail
