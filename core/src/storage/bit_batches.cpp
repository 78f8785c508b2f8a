#include "base/sse2.hpp"

#include <retick/core/detail/storage/bit_batches.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

// MinGW's g++ misaligns AVX values on the stack, and MSVC has no __builtin_cpu_supports.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
// A processor that has VBMI2 has the others too.
#define RETICK_AVX512 [[gnu::target("avx512f,avx512bw,avx512vbmi2,bmi2,popcnt")]]
#include <immintrin.h>
#endif

namespace retick::detail {
namespace {

constexpr std::uint64_t full_word = ~std::uint64_t{0};
/// The most that one word writes to the list.
constexpr std::size_t word_room = 66;

/// For each value of a byte: which bits it has, from the lowest up, and how many.
template <class Index>
struct ByteTable {
    alignas(16) std::array<std::array<Index, 8>, 256> bits{};
    std::array<std::uint8_t, 256> counts{};
};

template <class Index>
constexpr ByteTable<Index> byte_table = [] {
    ByteTable<Index> table;
    for (std::size_t byte = 0; byte < 256; ++byte) {
        for (Index bit = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1U) != 0) {
                table.bits[byte][table.counts[byte]++] = bit;
            }
        }
    }
    return table;
}();

// These append `base` plus the number of each set bit, and return the new end. They avoid a branch for
// each bit by writing more than they keep.

template <class Index>
Index* append_many_bits(const std::uint64_t& word, std::size_t base, Index* end) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&word);
    for (std::size_t i = 0; i < 8; ++i) {
        const std::uint8_t byte = bytes[i];
        for (std::size_t j = 0; j < 8; ++j) {
            end[j] = static_cast<Index>(base + 8 * i + byte_table<Index>.bits[byte][j]);
        }
        end += byte_table<Index>.counts[byte];
    }
    return end;
}

#ifdef RETICK_SSE2
template <class Index>
inline Index* append_with_sse2(const std::uint64_t& word, std::size_t base, Index* end) {
    const auto spread = [](std::size_t value) {
        return sizeof(Index) == 2 ? _mm_set1_epi16(static_cast<short>(value))
                                  : _mm_set1_epi32(static_cast<int>(value));
    };
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&word);
    for (std::size_t i = 0; i < 8; ++i) {
        const std::array<Index, 8>& bits = byte_table<Index>.bits[bytes[i]];
        const std::size_t count = byte_table<Index>.counts[bytes[i]];
        // The three have no bit in common.
        const __m128i first = _mm_or_si128(spread(base), spread(8 * i));
        for (std::size_t part = 0; part < sizeof bits / sizeof first; ++part) {
            _mm_storeu_si128(
                reinterpret_cast<__m128i*>(end) + part,
                _mm_or_si128(first, _mm_load_si128(reinterpret_cast<const __m128i*>(bits.data()) + part)));
        }
        end += count;
    }
    return end;
}
#endif

template <class Index>
Index* append_few_bits(std::uint64_t word, std::size_t base, Index* end) {
    do {
        for (int i = 0; i < 3; ++i) {
            *end = static_cast<Index>(
                base + static_cast<std::size_t>(std::countr_zero(word | std::uint64_t{1} << 63U)));
            end += word != 0 ? 1 : 0;
            word &= word - 1;
        }
    } while (word != 0);
    return end;
}

#ifdef RETICK_AVX512
template <class Index>
RETICK_AVX512 Index* append_by_compression(std::uint64_t word, std::size_t base, Index* end) {
    static constexpr auto ascending = [] {
        std::array<Index, 64> bits{};
        std::iota(bits.begin(), bits.end(), Index{0});
        return bits;
    }();
    constexpr std::size_t lanes = sizeof(__m512i) / sizeof(Index);
    for (std::size_t first = 0; first < 64; first += lanes) {
        const __m512i bits = _mm512_loadu_si512(&ascending[first]);
        const std::uint64_t part = word >> first & ((std::uint64_t{1} << lanes) - 1);
        if constexpr (sizeof(Index) == 2) {
            const __m512i indices = _mm512_or_si512(bits, _mm512_set1_epi16(static_cast<short>(base)));
            _mm512_storeu_si512(end, _mm512_maskz_compress_epi16(static_cast<__mmask32>(part), indices));
        } else {
            const __m512i indices = _mm512_or_si512(bits, _mm512_set1_epi32(static_cast<int>(base)));
            _mm512_storeu_si512(end, _mm512_maskz_compress_epi32(static_cast<__mmask16>(part), indices));
        }
        end += std::popcount(part);
    }
    return end;
}

/// The loop over the words is inlined here, since only here can `append_by_compression` be inlined into it.
template <class List>
RETICK_AVX512 [[gnu::flatten]] void with_compression(List list) {
    list([](std::uint64_t word, std::size_t base, auto* end) {
        return word != 0 ? append_by_compression(word, base, end) : end;
    });
}
#endif

/// Calls `list(append)` with whichever is the fastest for so many bits in so many words.
template <class List>
void with_appender(std::size_t bit_count, std::size_t word_count, [[maybe_unused]] BitRoute widest,
                   List list) {
    if (bit_count >= 4 * word_count) {
#ifdef RETICK_AVX512
        if (widest >= BitRoute::vbmi2 && __builtin_cpu_supports("avx512vbmi2")) {
            return with_compression(list);
        }
#endif
#ifdef RETICK_SSE2
        if (widest >= BitRoute::sse2) {
            return list([](const std::uint64_t& word, std::size_t base, auto* end) {
                return word != 0 ? append_with_sse2(word, base, end) : end;
            });
        }
#endif
        list([](const std::uint64_t& word, std::size_t base, auto* end) {
            return word != 0 ? append_many_bits(word, base, end) : end;
        });
    } else {
        // Whether a word is empty can be predicted only if most are.
        list([skips_empty = bit_count < word_count / 2](std::uint64_t word, std::size_t base, auto* end) {
            return skips_empty && word == 0 ? end : append_few_bits(word, base, end);
        });
    }
}

/// A single full word is not worth leaving a list for.
bool starts_run(std::span<const std::uint64_t> words) {
    return words[0] == full_word && words.size() > 1 && words[1] == full_word;
}

} // namespace

template <class Append>
void BitBatches::list_words(bool may_run, Append append) {
    constexpr std::size_t most_words = 65'536 / 64; // so that an offset fits 16 bits
    const std::span<const std::uint64_t> words = words_.first(std::min(words_.size(), most_words));
    std::uint16_t* end = offsets_.data();
    std::size_t word = 0;
    for (; word < words.size() && end <= offsets_.data() + offsets_.size() - word_room; ++word) {
        if (starts_run(words.subspan(word)) && may_run) [[unlikely]] {
            break;
        }
        end = append(words[word], word * 64, end);
    }
    size_ = static_cast<std::size_t>(end - offsets_.data());
    next_index_ += word * 64;
    words_ = words_.subspan(word);
}

bool BitBatches::next(bool may_run) {
    const std::size_t all_words = next_index_ / 64 + words_.size();
    const auto skip = [&](std::uint64_t value) {
        const auto other =
            std::find_if(words_.begin(), words_.end(), [&](std::uint64_t word) { return word != value; });
        next_index_ += static_cast<std::size_t>(other - words_.begin()) * 64;
        words_ = {other, words_.end()};
    };
    skip(0);
    if (words_.empty()) {
        return false;
    }
    first_ = next_index_;
    is_run_ = may_run && starts_run(words_);
    if (is_run_) {
        skip(full_word);
        size_ = next_index_ - first_;
    } else {
        with_appender(bit_count_, all_words, widest_, [&](auto append) { list_words(may_run, append); });
    }
    return true;
}

void list_bits(std::span<const std::uint64_t> bits, std::uint32_t count, std::uint32_t* list,
               BitRoute widest) {
    with_appender(count, bits.size(), widest, [&](auto append) {
        for (std::size_t word = 0; word < bits.size(); ++word) {
            list = append(bits[word], word * 64, list);
        }
    });
}

} // namespace retick::detail
