#include "reflect/compress_bytes.hpp"

#include "base/avx512.hpp"

#include <retick/core/detail/base/inline.hpp>

#include <algorithm>
#include <bit>

namespace retick::detail {

#ifdef RETICK_AVX512
namespace {

RETICK_AVX512 RETICK_DETAIL_INLINE std::byte* compress(const std::byte* from, std::uint64_t mask,
                                                       std::byte* to) {
    // Compressing straight to memory is many times slower on AMD's processors.
    const __m512i bytes = _mm512_maskz_compress_epi8(mask, _mm512_maskz_loadu_epi8(mask, from));
    const auto count = static_cast<unsigned>(std::popcount(mask));
    _mm512_mask_storeu_epi8(to, _bzhi_u64(~std::uint64_t{0}, count), bytes);
    return to + count;
}

RETICK_AVX512 std::byte* compress_values(KeptBytes kept, std::span<const std::byte> values,
                                         std::span<const std::uint64_t> bits, std::byte* to) {
    const std::size_t together = 64 / kept.size;
    const std::size_t step = together * kept.size;
    std::uint64_t first_bytes = 0;
    for (std::size_t value = 0; value < together; ++value) {
        first_bytes |= std::uint64_t{1} << (value * kept.size);
    }
    if (bits.empty()) {
        const std::uint64_t mask = first_bytes * kept.mask;
        std::size_t done = 0;
        for (; values.size() - done > step; done += step) {
            to = compress(values.data() + done, mask, to);
        }
        return compress(values.data() + done, _bzhi_u64(mask, static_cast<unsigned>(values.size() - done)),
                        to);
    }
    for (std::size_t word = 0; word < bits.size(); ++word) {
        if (bits[word] == 0) {
            continue;
        }
        // A fixed count, since the place of the last set bit cannot be predicted.
        std::size_t offset = word * 64 * kept.size;
        for (std::size_t first = 0; first < 64 && offset < values.size(); first += together, offset += step) {
            to =
                compress(values.data() + offset, _pdep_u64(bits[word] >> first, first_bytes) * kept.mask, to);
        }
    }
    return to;
}

} // namespace
#endif

std::optional<std::size_t> compress_bytes([[maybe_unused]] KeptBytes kept,
                                          [[maybe_unused]] std::span<const std::byte> values,
                                          [[maybe_unused]] std::span<const std::uint64_t> bits,
                                          [[maybe_unused]] std::byte* packed) {
#ifdef RETICK_AVX512
    if (has_avx512()) {
        return static_cast<std::size_t>(compress_values(kept, values, bits, packed) - packed);
    }
#endif
    return std::nullopt;
}

} // namespace retick::detail
