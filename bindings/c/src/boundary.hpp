// What every exported function does at its edge: errors become statuses, and arguments are checked.
#pragma once

#include <retick/core/entity.hpp>
#include <retick/core/result.hpp>
#include <retick/retick.h>

#include <cstddef>
#include <cstring>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace retick::c {

/// Unwinds to the exported function, and never through the game's own frames.
struct Failure {
    retick_status status;
    std::string message;
};

[[noreturn]] void misuse(std::string message);
[[noreturn]] void raise(const Error& error);
/// Call it in a catch block.
retick_status report_exception() noexcept;

/// `body` returns nothing, or whether there was such a thing.
template <class Body>
retick_status guarded(Body body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return RETICK_OK;
        } else {
            return body() ? RETICK_OK : RETICK_NONE;
        }
    } catch (...) {
        return report_exception();
    }
}

template <class T>
T unwrap(Result<T> result) { // NOLINT(performance-unnecessary-value-param): a value is moved out
    if (!result) {
        raise(result.error());
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}

template <class T>
T& need(T* pointer, const char* name) {
    if (pointer == nullptr) [[unlikely]] {
        misuse(std::string{name} + " is null");
    }
    return *pointer;
}

template <class T>
std::span<const T> need(const T* first, std::size_t count, const char* name) {
    return {count != 0 ? &need(first, name) : nullptr, count};
}

/// Writes a pointer or an entity, unless it is null. Returns whether it did.
template <class Out, class Value>
bool give(Out* out, Value value) {
    Out& result = need(out, "the result");
    if constexpr (std::is_same_v<Value, Entity>) {
        result = value ? Out{value.index, value.generation} : result;
    } else {
        result = value ? value : result;
    }
    return static_cast<bool>(value);
}

inline std::span<const std::byte> bytes_at(const void* bytes, std::size_t size, const char* name) {
    return need(static_cast<const std::byte*>(bytes), size, name);
}

inline std::vector<std::byte> copy_of(retick_bytes bytes, const char* name) {
    const auto view = bytes_at(bytes.data, bytes.size, name);
    return {view.begin(), view.end()};
}

inline std::filesystem::path path_at(const char* path) {
    return reinterpret_cast<const char8_t*>(&need(path, "the path"));
}

/// The sizeof of a struct in the first release that had it.
template <class Options>
inline constexpr std::size_t first_size_of = sizeof(Options);
template <>
inline constexpr std::size_t first_size_of<retick_session_options> =
    offsetof(retick_session_options, max_spectators);
/// Where pointers have 8 bytes, `reserved` was its padding.
template <>
inline constexpr std::size_t first_size_of<retick_sync_test_options> =
    sizeof(void*) == 8 ? offsetof(retick_sync_test_options, own_inputs_only)
                       : offsetof(retick_sync_test_options, reserved);

/// For a struct that begins with its size. A smaller one is from an earlier header. A larger one is from a
/// later header, and valid if it uses nothing new. Returns how many bytes both have.
std::size_t check_options(const void* options, std::size_t first_size, std::size_t known_size,
                          const char* name);

template <class Options>
Options read_options(const Options* options, const char* name) {
    Options known{};
    std::memcpy(&known, options,
                check_options(&need(options, name), first_size_of<Options>, sizeof(Options), name));
    return known;
}

template <class Options>
Options read_options_or_zeros(const Options* options, const char* name) {
    return options != nullptr ? read_options(options, name) : Options{};
}

/// Zero stands for the default.
template <class Value, class Given>
void override_default(Value& value, Given given) {
    if (given != Given{}) {
        value = given;
    }
}

/// Calls one of the game's callbacks, and throws if it fails.
void check_callback(retick_status status, const char* name);
void clear_error() noexcept;

template <class Function, class... Arguments>
void call_back(const char* name, Function* function, Arguments... arguments) {
    clear_error();
    check_callback((*function)(arguments...), name);
}

} // namespace retick::c
