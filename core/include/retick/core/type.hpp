// What RETICK_COMPONENT knows of a type, for code that works with any: an editor, a loader, a script.
#pragma once

#include <retick/core/component.hpp>

#include <string>
#include <vector>

namespace retick {

/// One of `boolean`, `signed_integer`, `unsigned_integer`, `floating`, `fixed`, `entity`, `structure`,
/// `array`, `vector` (an InlineVector), `string` (an InlineString) and `list`. An enum has the kind of its
/// integer.
using TypeKind = detail::TypeKind;

/// A `name` and its `value`, from RETICK_ENUM.
using Enumerator = detail::Enumerator;

/// A cheap handle. One that comes from a schema lasts as long as that.
class Type {
public:
    struct Field;

    template <class T>
    [[nodiscard]] static constexpr Type of() noexcept {
        return Type{detail::type_info_of<T>};
    }
    explicit constexpr Type(const detail::TypeInfo& info) noexcept : info_(&info) {}

    [[nodiscard]] constexpr TypeKind kind() const noexcept { return info_->kind; }
    /// Of a struct, as it was declared.
    [[nodiscard]] constexpr std::string_view name() const noexcept { return info_->name; }
    /// In memory, on this platform.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return info_->size; }

    /// In the order in which they were listed. Only a struct has any.
    [[nodiscard]] std::vector<Field> fields() const;
    /// Of an array, a vector, a string or a list. For any other type it is misuse.
    [[nodiscard]] Type element() const;
    /// The length of an array, or the capacity of a vector or a string. Otherwise it is 0.
    [[nodiscard]] constexpr std::size_t capacity() const noexcept { return info_->count; }
    [[nodiscard]] constexpr std::span<const Enumerator> enumerators() const noexcept {
        return info_->enumerators;
    }

    /// Equal in name, fields and layout.
    friend bool operator==(Type a, Type b) noexcept;
    /// Such as `Health{points:i32,shielded:bool}`.
    friend std::string to_string(Type type);

private:
    const detail::TypeInfo* info_;
};

struct Type::Field {
    std::string_view name;
    Type type;
    std::size_t offset = 0; ///< In memory.
};

} // namespace retick
