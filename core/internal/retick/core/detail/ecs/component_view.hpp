// Reads one component of any world, with no knowledge of its C++ type.
#pragma once

#include <retick/core/detail/ecs/registry.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>

namespace retick::detail {

[[nodiscard]] inline bool is_alive(const Storage& storage, std::uint32_t index) {
    const auto generations = storage.column<std::uint32_t>(generations_column);
    return index < generations.size() && (generations[index] & dead_bit) == 0;
}

/// The length of a component's column of entities or of values, without what is not state: a column of bits
/// may end in zero words, which only show how far it once reached.
[[nodiscard]] inline std::uint32_t state_length(const Storage& storage, ComponentId id, ColumnId column) {
    const Store store = storage.layout()[id].store;
    const bool holds_bits = column == values_column(id) ? store == Store::tag : store == Store::by_entity;
    return holds_bits ? static_cast<std::uint32_t>(without_trailing_zeros(storage.bits(column)).size())
                      : storage.length(column);
}

/// The values of all the entities in a pool, in its order, or a singleton's value, packed into `buffer`.
inline std::span<std::byte> pack_values(const Storage& storage, ComponentId id, std::span<std::byte> buffer) {
    const ColumnLayout& column = storage.layout()[values_column(id)];
    if (column.presence) {
        return pack_where(*column.type, storage.bytes(values_column(id)), storage.bits(*column.presence),
                          buffer);
    }
    const auto packed =
        buffer.first(std::size_t{storage.length(values_column(id))} * column.type->packed_size);
    pack(*column.type, storage.bytes(values_column(id)), packed);
    return packed;
}

/// Calls `visit(position, bytes)` for each of those values, in its form in memory.
template <class Visitor>
void for_each_value(const Storage& storage, ComponentId id, Visitor visit) {
    const ColumnLayout& column = storage.layout()[values_column(id)];
    const auto visit_at = [&](std::uint32_t position) {
        visit(position, storage.bytes(values_column(id))
                            .subspan(std::size_t{position} * column.type->size, column.type->size));
    };
    if (column.presence) {
        for_each_bit(storage.bits(*column.presence), visit_at);
        return;
    }
    for (std::uint32_t position = 0; position < storage.length(values_column(id)); ++position) {
        visit_at(position);
    }
}

/// How many they are.
[[nodiscard]] inline std::size_t value_count(const Storage& storage, ComponentId id) {
    const auto presence = storage.layout()[values_column(id)].presence;
    return presence ? count_bits(storage.bits(*presence)) : storage.length(values_column(id));
}

class ComponentView {
public:
    ComponentView(const Storage& storage, ComponentId id) : storage_(&storage), id_(id) {}

    [[nodiscard]] const TypeInfo& type() const { return *storage_->layout()[id_].info.type; }
    [[nodiscard]] Role role() const { return storage_->layout()[id_].info.role; }

    /// Only a packed pool's order is state.
    [[nodiscard]] bool has_order() const { return storage_->layout()[id_].store == Store::packed; }
    /// The entities of a packed pool, in its order. Otherwise it is empty.
    [[nodiscard]] std::span<const std::uint32_t> order() const {
        return has_order() ? storage_->column<std::uint32_t>(entities_column(id_)).elements()
                           : std::span<const std::uint32_t>{};
    }

    /// No index from here on has the component.
    [[nodiscard]] std::uint32_t index_limit() const {
        const auto bits = storage_->layout().bits_of(id_);
        return bits ? storage_->length(*bits) * 64 : sparse().size();
    }

    [[nodiscard]] bool has(std::uint32_t index) const {
        const auto bits = storage_->layout().bits_of(id_);
        return bits ? test_bit(storage_->column<std::uint64_t>(*bits), index)
                    : index < sparse().size() && (sparse()[index] & absent_bit) == 0;
    }

    /// The packed value of an entity that has one, or of a singleton. It is valid until the next call.
    std::span<const std::byte> value(std::optional<std::uint32_t> index) {
        if (type().packed_size == 0) {
            return {};
        }
        const std::size_t position = index ? value_position(*storage_, id_, *index) : 0;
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
