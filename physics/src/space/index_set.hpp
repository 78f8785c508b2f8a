// A set of entities' indices, which gives them in ascending order.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace retick::detail {

class IndexSet {
public:
    void set(std::uint32_t index, bool is_member) {
        if (is_member && index / 64 >= words_.size()) {
            words_.resize(std::bit_ceil(index / 64 + 1));
        }
        if (index / 64 < words_.size()) {
            const std::uint64_t bit = std::uint64_t{1} << (index % 64);
            words_[index / 64] = is_member ? words_[index / 64] | bit : words_[index / 64] & ~bit;
        }
    }
    [[nodiscard]] bool has(std::uint32_t index) const {
        return index / 64 < words_.size() && (words_[index / 64] >> (index % 64) & 1U) != 0;
    }
    void clear() { std::fill(words_.begin(), words_.end(), 0); }

    /// `visit` may remove the index that it is given.
    template <class Visit>
    void each(const Visit& visit) const {
        for (std::uint32_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1) {
                visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(rest)));
            }
        }
    }

private:
    std::vector<std::uint64_t> words_;
};

} // namespace retick::detail
