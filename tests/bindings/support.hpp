#pragma once

#include <retick/retick.h>

#include <gmock/gmock.h>

#include <memory>

#define EXPECT_OK(call) EXPECT_EQ(call, RETICK_OK) << retick_error()
#define ASSERT_OK(call) ASSERT_EQ(call, RETICK_OK) << retick_error()
#define EXPECT_ERROR(call, status, words)                                                                    \
    do {                                                                                                     \
        EXPECT_EQ(call, status);                                                                             \
        EXPECT_THAT(retick_error(), testing::HasSubstr(words));                                              \
    } while (false)

namespace support {

template <class T>
using Owned = std::unique_ptr<T, retick_status (*)(T*)>;

/// Calls a function whose last argument is its result.
template <class T>
T result_of(auto* function, auto... arguments) {
    T result{};
    EXPECT_OK(function(arguments..., &result));
    return result;
}

inline const retick_type* describe(const char* signature, std::size_t size) {
    return result_of<const retick_type*>(retick_type_describe, signature, size);
}

inline Owned<retick_world> make_world(retick_world_options options) {
    options.size = sizeof options;
    return {result_of<retick_world*>(retick_world_new, &options), retick_world_free};
}

inline std::uint64_t hash_of(const retick_world* world) {
    return result_of<std::uint64_t>(retick_hash, world);
}

} // namespace support
