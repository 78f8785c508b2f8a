// What every exported function does at its edge: errors become statuses, and arguments are checked.
#pragma once

#include "thread_claims.hpp"

#include <retick/core/entity.hpp>
#include <retick/core/result.hpp>
#include <retick/retick.h>

#include <bit>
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
    const ClaimScope claims;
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

/// For a struct that begins with its size. A larger one is from a later header, and valid if it uses nothing
/// new.
void check_options(const void* options, std::size_t known_size, const char* name);

template <class Options>
Options read_options(const Options* options, const char* name) {
    if (options == nullptr) {
        return {};
    }
    check_options(options, sizeof(Options), name);
    return *options;
}

/// The same bytes as the other language's type.
template <class To, class From>
To as(const From& value) {
    return std::bit_cast<To>(value);
}

/// Hands out an array that the library keeps, of a C++ type that lies as `Item` does.
template <class Item, class Items>
void give_all(const Item** first, std::size_t* count, const Items& items) {
    static_assert(sizeof(Item) == sizeof(*items.data()));
    std::size_t& size = need(count, "the count");
    need(first, "the result") = reinterpret_cast<const Item*>(items.data());
    size = items.size();
}

/// For a function that this build lacks.
retick_status left_out(const char* option, const auto&... /*arguments*/) {
    return guarded([&] {
        raise({ErrorCode::unsupported, std::string{"this retick was built without "} + option});
    });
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
