// Reads and writes a value whose type is known only at run time. reflection.hpp finds those of a world.
#pragma once

#include <retick/core/bytes.hpp>
#include <retick/core/result.hpp>
#include <retick/core/type.hpp>

namespace retick {
namespace detail {
class Registry;
struct ValueAccess;

template <class T>
concept WholeNumber = std::is_integral_v<T> && !std::is_same_v<T, bool>;
} // namespace detail

/// A component, a singleton, or any part of one. It lasts as long as a reference to that would.
class ValueView {
public:
    /// For a value outside any world.
    template <class T>
    [[nodiscard]] static ValueView of(const T& value) noexcept {
        return {detail::standalone_type<T>(), reinterpret_cast<const std::byte*>(&value), nullptr};
    }

    [[nodiscard]] Type type() const noexcept { return Type{*type_}; }

    /// The number of its parts: a struct's fields, or the elements of an array, a vector or a list.
    [[nodiscard]] std::size_t size() const noexcept;
    /// An index that is out of range is misuse.
    [[nodiscard]] ValueView operator[](std::size_t index) const;
    /// The part at a path such as `slots[2].ammo`. The error of an unknown name gives the nearest one.
    [[nodiscard]] Result<ValueView> at(std::string_view path) const;

    /// Its value, if it is a T. An integer can be read as any integer type that holds it.
    template <class T>
    [[nodiscard]] std::optional<T> as() const {
        std::optional<T> value; // filled in place, since T may be large
        if (!copy_to(detail::standalone_type<T>(), &value.emplace())) {
            value.reset();
        }
        return value;
    }

    /// As it lies in memory. For a list, these are its elements.
    [[nodiscard]] std::span<const std::byte> bytes() const;

    /// For a person, such as `{points: 90, team: red, path: [1, 2]}`.
    friend std::string to_string(const ValueView& value);

private:
    friend class ValueEditor;
    friend detail::ValueAccess;

    ValueView(const detail::TypeInfo& type, const std::byte* data, const detail::Registry* registry) noexcept
        : type_(&type), data_(data), registry_(registry) {}

    bool copy_to(const detail::TypeInfo& type, void* value) const;

    const detail::TypeInfo* type_;
    const std::byte* data_;
    const detail::Registry* registry_; // null outside any world
};

/// Getting one marks its value as changed. So, like a mutable reference, it must not be kept past a snapshot.
/// After an error the value is as it was.
class ValueEditor : public ValueView {
public:
    template <class T>
    [[nodiscard]] static ValueEditor of(T& value) noexcept {
        static_assert(!std::is_const_v<T>, "retick: a const value has only a ValueView");
        return ValueEditor{ValueView::of(value)};
    }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a part of an editor is an editor
    [[nodiscard]] ValueEditor operator[](std::size_t index) const;
    [[nodiscard]] Result<ValueEditor> at(std::string_view path) const;
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

    /// Fails unless the value is a T. An integer fits any number that can hold it.
    template <class T>
    Result<> set(const T& value) const {
        if constexpr (detail::WholeNumber<T>) {
            return set_integer(std::to_string(+value));
        } else {
            return copy_from(detail::standalone_type<T>(), &value);
        }
    }
    /// Sets a number, a bool, an enum or a string to what a person has typed.
    Result<> parse(std::string_view text) const;

    /// For a vector or a list: replaces `removed` elements from `position` on by `added` others. They have
    /// their defaults, unless `values` holds them. It is a `too_large` error if there is no room.
    Result<> splice(std::size_t position, std::size_t removed, std::size_t added,
                    std::span<const std::byte> values = {}) const;

    /// The memory of the value, which must stay a valid one, and keep the handles of its lists.
    [[nodiscard]] std::span<std::byte> edit_bytes() const;
    /// The same for some elements of an array, a vector or a list.
    [[nodiscard]] std::span<std::byte> edit_bytes(std::size_t first, std::size_t count) const;

private:
    friend detail::ValueAccess;

    explicit ValueEditor(const ValueView& view) noexcept : ValueView(view) {}

    [[nodiscard]] detail::Registry& registry() const;
    Result<> set_integer(const std::string& digits) const;
    Result<> copy_from(const detail::TypeInfo& type, const void* value) const;
    Result<> splice_vector(std::size_t position, std::size_t removed, std::size_t added,
                           std::span<const std::byte> values) const;
};

} // namespace retick
