// What the tests of files share.
#pragma once

#include "sample_play.hpp"
#include "support/folder.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace files {

/// AddressSanitizer reserves terabytes of address space, so it cannot run under a cap on it.
#if defined(__SANITIZE_ADDRESS__)
inline constexpr bool is_sanitized = true;
#elif defined(__has_feature)
inline constexpr bool is_sanitized = __has_feature(address_sanitizer);
#else
inline constexpr bool is_sanitized = false;
#endif

template <class T>
testing::AssertionResult succeeds(const retick::Result<T>& result) {
    return result ? testing::AssertionSuccess() : testing::AssertionFailure() << result.error().message;
}

template <class T>
testing::AssertionResult fails(const retick::Result<T>& result, retick::ErrorCode code,
                               std::string_view words) {
    if (result) {
        return testing::AssertionFailure() << "it succeeded";
    }
    const retick::Error& error = result.error();
    return testing::AssertionResult{error.code == code && error.message.find(words) != std::string::npos}
           << "code " << static_cast<int>(error.code) << ": " << error.message;
}

using support::Folder;

#ifdef RETICK_FIXTURES
inline std::filesystem::path fixture(const std::string& name) {
    return std::filesystem::path{RETICK_FIXTURES} / name;
}
#endif

inline void write_file(const std::filesystem::path& path, const Bytes& bytes) {
    std::ofstream{path, std::ios::binary}.write(reinterpret_cast<const char*>(bytes.data()),
                                                std::ssize(bytes));
}

} // namespace files
