// A hash of a game's assets, for peers to compare before they play.
#pragma once

#include <retick/core/bytes.hpp>
#include <retick/snapshot/hash.hpp>

#include <iterator>
#include <string_view>
#include <tuple>

namespace retick {
namespace detail {

class AssetHasher {
public:
    template <class T>
    void add(const T& value) {
        if constexpr (requires { value.hashed_fields(); }) {
            add(value.hashed_fields());
        } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
            const std::string_view text{value};
            add_elements(text);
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
            std::apply([&](const auto&... parts) { (add(parts), ...); }, value);
        } else {
            constexpr bool is_field =
                std::is_arithmetic_v<T> || std::is_enum_v<T> || IsDeclared<T> || !std::is_aggregate_v<T>;
            static_assert(is_field,
                          "retick: to hash this struct, declare it with RETICK_STRUCT, or give it a member "
                          "auto hashed_fields() const { return std::tie(fields...); }");
            if constexpr (is_field) {
                pack_value(value, append(type_info_of<T>.packed_size));
            }
        }
    }

    [[nodiscard]] Hash finish();

private:
    template <class Range>
    void add_elements(const Range& range) {
        using Element = std::remove_cvref_t<decltype(*std::begin(range))>;
        constexpr bool has_an_order =
            !requires { typename Range::hasher; } && !std::is_same_v<Element, Range>;
        static_assert(has_an_order, "retick: an unordered container or a path differs between platforms. "
                                    "Hash a std::map, or a string");
        if constexpr (has_an_order) {
            add(static_cast<std::uint64_t>(std::distance(std::begin(range), std::end(range))));
            if constexpr (requires {
                              requires std::is_arithmetic_v<Element> || std::is_enum_v<Element>;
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

    /// Valid until the next call.
    std::span<std::byte> append(std::size_t size);
    void add_bytes(std::span<const std::byte> bytes);

    std::vector<std::byte> pending_;
    std::uint64_t hash_ = 0; // of the whole blocks before them
};

} // namespace detail

/// The same on every platform, if the numbers have fixed sizes. Give it to `LocalOptions::game_version` with
/// `to_string`.
///
/// An asset is anything that can be a field of a component, a string, or an ordered container, optional, pair
/// or tuple of assets. A struct that holds such things lists them in a member: `auto hashed_fields() const {
/// return std::tie(name, tiles); }`.
template <class... Assets>
[[nodiscard]] Hash hash_assets(const Assets&... assets) {
    detail::AssetHasher hasher;
    (hasher.add(assets), ...);
    return hasher.finish();
}

} // namespace retick
