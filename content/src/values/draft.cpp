#include "values/draft.hpp"

#include "text/load.hpp"

#include <retick/core/detail/reflect/value_parts.hpp>

namespace retick::detail {

DraftValue DraftValue::default_of(const TypeInfo& type) {
    DraftValue value{std::vector<std::byte>(type.size)};
    write_defaults(type, value.bytes);
    return value;
}

std::uint64_t DraftValue::weight() const {
    std::uint64_t sum = part_overhead + bytes.size();
    for (const auto& [offset, elements] : lists) {
        for (const DraftValue& element : elements) {
            sum += element.weight();
        }
    }
    for (const auto& [offset, link] : links) {
        sum += part_overhead + link.path.size() + link.origin.size();
    }
    return sum;
}

std::uint64_t DraftEntity::weight() const {
    std::uint64_t sum = part_overhead + name.size();
    for (const auto& [id, value] : components) {
        sum += value.weight();
    }
    for (const DraftEntity& child : children) {
        sum += child.weight();
    }
    return sum;
}

} // namespace retick::detail
