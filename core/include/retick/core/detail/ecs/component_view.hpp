// Reads one component of any world, with no knowledge of its C++ type.
#pragma once

#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

[[nodiscard]] inline bool is_alive(const Storage& storage, std::uint32_t index) {
    const auto generations = storage.column<std::uint32_t>(generations_column);
    return index < generations.size() && (generations[index] & dead_bit) == 0;
}

/// The length of a component's column of values. How far a tag's bits once reached is not state, so its
/// trailing zero words are left out.
[[nodiscard]] inline std::uint32_t value_count(const Storage& storage, ComponentId id) {
    std::uint32_t count = storage.length(values_column(id));
    if (storage.layout()[id].info.role == Role::tag) {
        const auto bits = storage.column<std::uint64_t>(values_column(id));
        while (count != 0 && bits[count - 1] == 0) {
            --count;
        }
    }
    return count;
}

class ComponentView {
public:
    ComponentView(const Storage& storage, ComponentId id) : storage_(&storage), id_(id) {}

    [[nodiscard]] const TypeInfo& type() const { return *storage_->layout()[id_].info.type; }
    [[nodiscard]] Role role() const { return storage_->layout()[id_].info.role; }

    /// A pool's entities, in its order.
    [[nodiscard]] std::span<const std::uint32_t> order() const {
        const auto indices = storage_->column<std::uint32_t>(entities_column(id_));
        return {indices.data(), indices.size()};
    }

    /// No index from here on has the component.
    [[nodiscard]] std::uint32_t index_limit() const {
        return role() == Role::tag ? storage_->length(values_column(id_)) * 64 : sparse().size();
    }

    [[nodiscard]] bool has(std::uint32_t index) const {
        return role() == Role::tag ? test_bit(storage_->column<std::uint64_t>(values_column(id_)), index)
                                   : index < sparse().size() && (sparse()[index] & absent_bit) == 0;
    }

    /// The packed value of an entity that has one, or of a singleton. It is valid until the next call.
    std::span<const std::byte> value(std::optional<std::uint32_t> index) {
        if (type().packed_size == 0) {
            return {};
        }
        const std::size_t position = index ? sparse()[*index] : 0;
        packed_.resize(type().dense ? 0 : type().packed_size);
        return packed_form(type(),
                           storage_->bytes(values_column(id_)).subspan(position * type().size, type().size),
                           packed_);
    }

private:
    [[nodiscard]] Column<const std::uint32_t> sparse() const {
        return storage_->column<std::uint32_t>(sparse_column(id_));
    }

    const Storage* storage_;
    ComponentId id_;
    std::vector<std::byte> packed_;
};

/// Pools and tags, and then singletons, each in the order of their names.
[[nodiscard]] inline std::vector<ComponentView> component_views(const Storage& storage) {
    std::vector<ComponentView> views;
    views.reserve(storage.layout().components.size());
    for (std::uint32_t id = 0; id < storage.layout().components.size(); ++id) {
        views.emplace_back(storage, ComponentId{id});
    }
    return views;
}

} // namespace retick::detail
