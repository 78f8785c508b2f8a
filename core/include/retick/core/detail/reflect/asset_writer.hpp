// Turns a game's assets into bytes that are the same on every platform, to be hashed.
#pragma once

#include <retick/core/bytes.hpp>
#include <retick/core/detail/reflect/aggregate_fields.hpp>
#include <retick/core/detail/reflect/content_manifest.hpp>
#include <retick/core/player.hpp>

#include <cstring>
#include <iterator>
#include <string_view>
#include <tuple>

namespace retick {
class Fixed;
class Random;
} // namespace retick

namespace retick::detail {

/// The library's own value types that are no plain structs.
template <class T>
concept IsOwnField = std::is_same_v<T, Fixed> || std::is_same_v<T, Random> || std::is_same_v<T, PlayerSet>;

/// Takes the bytes. It has function pointers, since a virtual call would need the library to have RTTI.
struct AssetSink {
    void* self;
    /// The room for the next bytes, which is valid until the next call.
    std::span<std::byte> (*append)(void* self, std::size_t size);
    /// Is told of each piece of content, if it is not null.
    void (*note)(void* self, const ContentManifest& content) = nullptr;
};

enum class AssetRule : std::uint8_t {
    /// For `hash_assets`, whose results may never change. What cannot be written does not compile.
    everything,
    /// For assets that the game did not write with hashing in mind. It looks into plain structs, passes over
    /// what it cannot write, and gives `long` and `std::size_t` the same size everywhere.
    whatever_it_can,
};

template <AssetRule Rule>
class AssetWriter {
public:
    explicit AssetWriter(AssetSink sink) noexcept : sink_(sink) {}

    template <class T>
    void add(const T& value) {
        if constexpr (requires { value.retick_manifest(); }) {
            add_content(value.retick_manifest());
        } else if constexpr (requires {
                                 value->retick_manifest();
                                 static_cast<bool>(value);
                                 requires !std::is_array_v<T> && !requires { value.has_value(); };
                             }) {
            add(static_cast<bool>(value)); // a pointer to content, which leads no further
            if (value) {
                add(*value);
            }
        } else if constexpr (requires { value.hashed_fields(); }) {
            add(value.hashed_fields());
        } else if constexpr (!is_strict && (std::is_pointer_v<T> || std::is_null_pointer_v<T>)) {
            // An address differs between peers, and what it points to may be gone, or lead back here.
        } else if constexpr (std::is_convertible_v<const T&, std::string_view> &&
                             (is_strict || !std::is_array_v<T>)) {
            add_elements(std::string_view{value});
        } else if constexpr (requires { std::begin(value) != std::end(value); }) {
            add_elements(value);
        } else if constexpr (requires {
                                 value.has_value();
                                 *value;
                             }) {
            add(value.has_value());
            if (value.has_value()) {
                add(*value);
            }
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            if constexpr (is_strict || requires { std::get<0>(value); }) {
                std::apply([&](const auto&... parts) { (this->add(parts), ...); }, value);
            }
        } else if constexpr (is_strict) {
            constexpr bool is_field =
                std::is_arithmetic_v<T> || std::is_enum_v<T> || IsDeclared<T> || !std::is_aggregate_v<T>;
            static_assert(is_field,
                          "retick: to hash this struct, declare it with RETICK_STRUCT, or give it a member "
                          "auto hashed_fields() const { return std::tie(fields...); }");
            if constexpr (is_field) {
                add_field(value);
            }
        } else {
            add_if_possible(value);
        }
    }

private:
    static constexpr bool is_strict = Rule == AssetRule::everything;

    template <class T>
    static constexpr bool is_widened =
        !is_strict && std::is_integral_v<T> && sizeof(T) >= sizeof(std::int32_t);

    void add_content(const ContentManifest& content) {
        add_field(content.hash);
        if (sink_.note != nullptr) {
            sink_.note(sink_.self, content);
        }
    }

    template <class T>
    void add_field(const T& value) {
        pack_value(value, sink_.append(sink_.self, type_info_of<T>.packed_size));
    }

    template <class T>
    void add_if_possible([[maybe_unused]] const T& value) {
        if constexpr (std::is_same_v<T, wchar_t> || std::is_same_v<T, long double> ||
                      (std::is_scalar_v<T> && sizeof(T) > sizeof(std::uint64_t))) {
            // They differ between platforms.
        } else if constexpr (is_widened<T>) {
            // The largest std::size_t often stands for "none".
            const bool is_largest = std::is_unsigned_v<T> && value == static_cast<T>(-1);
            add_field(is_largest ? ~std::uint64_t{0} : static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || IsOwnField<T>) {
            add_field(value);
        } else if constexpr (IsDeclared<T>) {
            if constexpr (!type_info_of<T>.has_lists) {
                add_field(value);
            }
        } else if constexpr (PlainStruct<T>) {
            visit_fields(value, [&](const auto&... fields) { (this->add(fields), ...); });
        }
    }

    template <class Range>
    void add_elements([[maybe_unused]] const Range& range) {
        using Element = std::remove_cvref_t<decltype(*std::begin(range))>;
        constexpr bool has_an_order =
            !requires { typename Range::hasher; } && !std::is_same_v<Element, Range>;
        static_assert(has_an_order || !is_strict,
                      "retick: an unordered container or a path differs between platforms. "
                      "Hash a std::map, or a string");
        if constexpr (has_an_order && (is_strict || requires { std::size(range); })) {
            if constexpr (is_strict) {
                add(static_cast<std::uint64_t>(std::distance(std::begin(range), std::end(range))));
            } else {
                add(static_cast<std::uint64_t>(std::size(range)));
            }
            if constexpr (requires {
                              requires std::is_arithmetic_v<Element> || std::is_enum_v<Element>;
                              requires is_strict || (sizeof(Element) <= sizeof(std::uint16_t) &&
                                                     !std::is_same_v<Element, wchar_t>);
                              requires type_info_of<Element>.dense;
                              std::data(range);
                          }) {
                add_bytes(std::as_bytes(std::span{std::data(range), std::size(range)}));
            } else {
                for (const auto& element : range) {
                    add(element);
                }
            }
        }
    }

    void add_bytes(std::span<const std::byte> bytes) const {
        constexpr std::size_t most = 65'536; // so that the sink never holds much
        for (std::size_t at = 0; at < bytes.size(); at += most) {
            const std::size_t size = bytes.size() - at < most ? bytes.size() - at : most;
            std::memcpy(sink_.append(sink_.self, size).data(), &bytes[at], size);
        }
    }

    AssetSink sink_;
};

/// Writes a step's assets. They may be given by a pointer, which is followed.
template <class Assets>
void write_step_assets(const void* assets, AssetSink sink) {
    const Assets& own = *static_cast<const Assets*>(assets);
    AssetWriter<AssetRule::whatever_it_can> writer{sink};
    if constexpr (requires {
                      own == nullptr;
                      sizeof(*own);
                  }) {
        if (own != nullptr) {
            writer.add(*own);
        }
    } else {
        writer.add(own);
    }
}

} // namespace retick::detail
