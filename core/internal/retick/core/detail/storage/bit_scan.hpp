// Finds the set bits in a sequence of words, where bit i is bit i % 64 of word i / 64.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace retick::detail {

/// Calls `visit(index)` for each set bit, in ascending order.
template <class Visitor>
void for_each_bit(std::span<const std::uint64_t> words, Visitor visit) {
    std::uint32_t base = 0;
    for (std::uint64_t bits : words) {
        for (; bits != 0; bits &= bits - 1) {
            visit(base + static_cast<std::uint32_t>(std::countr_zero(bits)));
        }
        base += 64;
    }
}

/// Cuts the bits into blocks of `1 << shift`, and calls `visit(block)` for each block that has a set bit, in
/// ascending order.
template <class Visitor>
void for_each_occupied_block(std::span<const std::uint64_t> words, std::uint32_t shift, Visitor visit) {
    if (shift >= 6) {
        // Where the next block starts does not depend on a load here, so several are under way at once.
        const std::size_t last_in_block = (std::size_t{1} << (shift - 6)) - 1;
        for (std::size_t word = 0; word < words.size(); ++word) {
            if (words[word] != 0) {
                visit(static_cast<std::uint32_t>(word >> (shift - 6)));
                word |= last_in_block;
            }
        }
        return;
    }
    for (std::uint32_t index = 0; index / 64 < words.size();) {
        if (const std::uint64_t rest = words[index / 64] >> (index % 64); rest != 0) {
            const std::uint32_t block = (index + static_cast<std::uint32_t>(std::countr_zero(rest))) >> shift;
            visit(block);
            index = (block + 1) << shift;
        } else {
            index = (index | 63U) + 1;
        }
    }
}

/// Unlike std::popcount, this stays inline and vectorises when the build may not assume the instruction.
inline std::uint32_t count_bits(std::uint64_t word) {
    word -= word >> 1U & 0x5555'5555'5555'5555U;
    word = (word & 0x3333'3333'3333'3333U) + (word >> 2U & 0x3333'3333'3333'3333U);
    word = (word + (word >> 4U)) & 0x0F0F'0F0F'0F0F'0F0FU;
    word += word >> 8U;
    word += word >> 16U;
    return static_cast<std::uint32_t>((word + (word >> 32U)) & 0x7FU);
}

inline std::uint32_t count_bits(std::span<const std::uint64_t> words) {
    std::uint32_t count = 0;
    for (const std::uint64_t word : words) {
        count += count_bits(word);
    }
    return count;
}

/// One of the blocks of `1 << shift` bits, with its first bit as bit 0. It may lie partly or wholly past the
/// last word.
class BitBlock {
public:
    BitBlock(std::span<const std::uint64_t> words, std::uint32_t shift, std::uint32_t block) {
        const std::size_t first = std::size_t{block} << shift;
        words = words.subspan(std::min(first / 64, words.size()));
        if (shift >= 6) {
            whole_ = words.first(std::min(std::size_t{1} << (shift - 6), words.size()));
        } else if (!words.empty()) {
            part_ = words[0] >> (first % 64) & ((std::uint64_t{1} << (1U << shift)) - 1);
        }
    }

    /// They are valid as long as this object.
    [[nodiscard]] std::span<const std::uint64_t> words() const {
        return whole_.empty() ? std::span{&part_, 1} : whole_;
    }
    [[nodiscard]] bool any() const {
        return part_ != 0 ||
               std::any_of(whole_.begin(), whole_.end(), [](std::uint64_t word) { return word != 0; });
    }

private:
    std::span<const std::uint64_t> whole_;
    std::uint64_t part_ = 0;
};

inline std::span<const std::uint64_t> without_trailing_zeros(std::span<const std::uint64_t> words) {
    while (!words.empty() && words.back() == 0) {
        words = words.first(words.size() - 1);
    }
    return words;
}

} // namespace retick::detail
