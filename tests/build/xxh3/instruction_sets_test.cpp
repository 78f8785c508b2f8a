// Each vector build of XXH3 against the scalar code.
#define XXH_VECTOR 0
#include "hash/xxh3.hpp"

#include <retick/core/random.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

namespace instruction_sets_test {

TEST(Xxh3, EveryInstructionSetGivesTheScalarHash) {
    retick::Random random{1};
    std::vector<std::byte> buffer(4200);
    for (std::byte& byte : buffer) {
        byte = static_cast<std::byte>(random.next());
    }
    for (std::size_t size = 0; size <= 4100; size += 1 + size / 256) {
        const auto bytes = std::span{buffer}.subspan(size % 64, size);
        const std::uint64_t expected = XXH3_64bits(bytes.data(), size);
        ASSERT_EQ(retick::hash_bytes(bytes).value, expected) << size;
        ASSERT_EQ(retick::detail::xxh3_baseline(bytes.data(), size), expected) << size;
        if (__builtin_cpu_supports("avx2")) {
            ASSERT_EQ(retick::detail::xxh3_avx2(bytes.data(), size), expected) << size;
        }
    }
}

} // namespace instruction_sets_test
