// The generator's bits, and unbiased ranges from them.
#include <retick/core/detail/math/philox.hpp>
#include <retick/core/fixed_text.hpp>
#include <retick/core/random.hpp>

namespace retick {
namespace {

constexpr std::uint32_t low_half(std::uint64_t word) {
    return static_cast<std::uint32_t>(word);
}

constexpr std::uint32_t high_half(std::uint64_t word) {
    return low_half(word >> 32);
}

std::string bound_text(detail::RandomBound bound) {
    return bound.is_negative ? std::to_string(static_cast<std::int64_t>(bound.bits))
                             : std::to_string(bound.bits);
}

} // namespace

void detail::fail_between(const char* requirement, RandomBound low, RandomBound high) {
    fail(std::string{"Random::between "} + requirement + ": got " + bound_text(low) + " and " +
         bound_text(high));
}

void detail::fail_between_fixed(Fixed low, Fixed high) {
    fail("Random::between needs low <= high: got " + to_string(low) + " and " + to_string(high));
}

detail::PhiloxBlock detail::philox(PhiloxBlock counter, std::uint64_t key) noexcept {
    std::uint32_t key_0 = low_half(key);
    std::uint32_t key_1 = high_half(key);
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t product_0 = std::uint64_t{0xd251'1f53} * counter[0];
        const std::uint64_t product_2 = std::uint64_t{0xcd9e'8d57} * counter[2];
        counter = {high_half(product_2) ^ counter[1] ^ key_0, low_half(product_2),
                   high_half(product_0) ^ counter[3] ^ key_1, low_half(product_0)};
        key_0 += 0x9e37'79b9;
        key_1 += 0xbb67'ae85;
    }
    return counter;
}

std::uint64_t Random::next() noexcept {
    const std::uint64_t index = draws_ / 2;
    const auto block =
        detail::philox({low_half(index), high_half(index), low_half(stream_), high_half(stream_)}, seed_);
    const std::uint64_t first = std::uint64_t{block[1]} << 32 | block[0];
    const std::uint64_t second = std::uint64_t{block[3]} << 32 | block[2];
    return draws_++ % 2 == 0 ? first : second;
}

// Lemire's method: the high word of a product, redrawn in the few cases that would favour some results.
std::uint64_t Random::up_to(std::uint64_t highest) noexcept {
    const std::uint64_t count = highest + 1;
    if (count == 0) {
        return next();
    }
    for (;;) {
        const detail::UInt128 product = detail::wide_product(next(), count);
        const std::uint64_t rest = detail::low_word(product);
        if (rest >= count || rest >= (0 - count) % count) {
            return detail::high_word(product);
        }
    }
}

} // namespace retick
