// Applies what a file says to a value of any declared type.
#pragma once

#include "text/node.hpp"
#include "values/draft.hpp"
#include "values/prefab_names.hpp"

#include <retick/core/detail/reflect/value_parts.hpp>

namespace retick::detail {

/// The names that lead to a value, for an error. Each lies on the stack of the function that reads that
/// value.
struct Trail {
    const Trail* outer = nullptr;
    PathStep step;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] Error error(const Node& node, const Error& cause) const;
    [[nodiscard]] Error error(const Node& node, const std::string& problem) const {
        return error(node, {ErrorCode::invalid_argument, problem});
    }
};

/// A part of a value.
struct Slot {
    DraftValue* value;
    const TypeInfo* type;
    std::size_t offset = 0;

    [[nodiscard]] std::span<std::byte> bytes() const {
        return std::span{value->bytes}.subspan(offset, type->size);
    }
    /// As those of a ValueView.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Slot operator[](std::size_t index) const;
    /// It appends the position of each part on the way to `parts`.
    [[nodiscard]] Result<Slot> at(std::string_view path, std::vector<std::size_t>& parts) const;
};

class ValueReader {
public:
    /// `depth` is that of the value's entity below the prefab that is being read. Without one, no Entity can
    /// be named.
    ValueReader(Load& load, const PrefabNames& prefabs, std::optional<std::size_t> depth)
        : load_(load), prefabs_(prefabs), depth_(depth) {}

    /// An object changes only the fields that it names. An array replaces all the elements of a vector or a
    /// list.
    Result<> read(const Node& node, Slot slot, const Trail& trail) const;

private:
    Result<> read_prefab_id(const Node& node, Slot slot, const Trail& trail) const;
    Result<> read_entity(const Node& node, Slot slot, const Trail& trail) const;
    Result<> read_struct(const Node& node, Slot slot, const Trail& trail) const;
    Result<> read_elements(const Node& node, Slot slot, const Trail& trail) const;

    Load& load_;
    const PrefabNames& prefabs_;
    std::optional<std::size_t> depth_;
};

} // namespace retick::detail
