#include "format/world_record.hpp"

#include "format/players_record.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/reflect/packing.hpp>

namespace retick::detail {
namespace {

void append_words(Bytes& out, const Storage& storage, ColumnId id) {
    append_number<std::uint32_t>(out, storage.length(id));
    append_bytes(out, storage.bytes(id));
}

void append_tag(Bytes& out, const Storage& storage, ComponentId id) {
    const auto words = without_trailing_zeros(storage.bits(values_column(id)));
    append_number<std::uint32_t>(out, words.size());
    append_bytes(out, std::as_bytes(words));
}

/// As differences, since runs of indices then compress to almost nothing.
void append_members(Bytes& out, const Storage& storage, ComponentId id) {
    const std::size_t count = value_count(storage, id);
    append_number<std::uint32_t>(out, count);
    const auto append = [at = append_room(out, count * 4).data(),
                         previous = std::uint32_t{0}](std::uint32_t index) mutable {
        const std::uint32_t difference = index - std::exchange(previous, index);
        std::memcpy(std::exchange(at, at + 4), &difference, 4);
    };
    if (const auto presence = storage.layout().bits_of(id)) {
        for_each_bit(storage.bits(*presence), append);
    } else {
        const auto indices = storage.column<std::uint32_t>(entities_column(id)).elements();
        std::for_each(indices.begin(), indices.end(), append);
    }
}

void append_values(Bytes& out, const Storage& storage, ComponentId id) {
    pack_values(storage, id,
                append_room(out, value_count(storage, id) * storage.layout()[id].info.type->packed_size));
}

void append_world(Bytes& out, const Storage& storage) {
    out.reserve(out.size() + storage.live_bytes());
    append_words(out, storage, generations_column);
    append_words(out, storage, free_column);
    for (std::uint32_t i = 0; i < storage.layout().components.size(); ++i) {
        const ComponentId id{i};
        const Role role = storage.layout()[id].info.role;
        if (role == Role::pool) {
            append_members(out, storage, id);
        }
        role == Role::tag ? append_tag(out, storage, id) : append_values(out, storage, id);
    }
    for (std::uint32_t i = 0; i < storage.layout().components.size(); ++i) {
        for_each_nested_list(storage, ComponentId{i}, [&](const TypeInfo& list, ListHandle handle) {
            pack(*list.element, list_elements(storage, list, handle),
                 append_room(out, std::size_t{handle.size} * list.element->packed_size));
        });
    }
}

SavedColumn read_column(ByteReader& in, const SavedComponent& component, std::uint32_t index_count) {
    SavedColumn column{component, component.role == Role::singleton ? 1U : 0U};
    const bool is_tag = component.role == Role::tag;
    if (component.role != Role::singleton) {
        const std::uint64_t count = in.number<std::uint32_t>();
        if (count > (is_tag ? (index_count + 63) / 64 : index_count)) {
            in.refuse("gives " + escape(component.type->name) + " to more entities than it has: " +
                      std::to_string(count) + (is_tag ? " words of bits" : " values") + " for " +
                      std::to_string(index_count) + " indices");
        }
        column.members = in.take(count * (is_tag ? 8 : 4));
    }
    if (is_tag) {
        for (std::size_t at = 0; at < column.members.size(); at += 8) {
            column.count +=
                static_cast<std::uint32_t>(std::popcount(number_at<std::uint64_t>(&column.members[at])));
        }
    } else {
        column.count += static_cast<std::uint32_t>(column.members.size() / 4);
    }
    column.values = in.take(std::uint64_t{column.count} * component.type->packed_size);
    if (!is_valid_packed(*component.type, column.values)) {
        in.refuse("has a " + escape(component.type->name) +
                  " with a bool, a length or unused capacity that is not valid");
    }
    return column;
}

} // namespace

std::vector<std::uint32_t> SavedColumn::indices() const {
    std::vector<std::uint32_t> result;
    result.reserve(count);
    if (role == Role::tag) {
        for (std::uint32_t at = 0; at < members.size(); at += 8) {
            for (auto bits = number_at<std::uint64_t>(&members[at]); bits != 0; bits &= bits - 1) {
                result.push_back(at * 8 + static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
        }
    } else {
        std::uint32_t index = 0;
        for (std::size_t at = 0; at < members.size(); at += 4) {
            index += number_at<std::uint32_t>(&members[at]);
            result.push_back(index);
        }
    }
    return result;
}

Bytes encode_world(const World& world) {
    Bytes bytes;
    append_world(bytes, Access::snapshot(world, "saving"));
    return bytes;
}

Result<SavedWorld> read_world_record(const RecordReader& reader, const RecordHeader& record,
                                     const std::optional<RecordHeader>& players,
                                     std::shared_ptr<const SavedSchema> schema) {
    auto origin = read_players_record(reader, players);
    auto payload = origin ? reader.read(record) : origin.error();
    if (!payload) {
        return payload.error();
    }
    SavedWorld world{std::move(schema), std::move(*payload), record.tick};
    world.origin = std::move(*origin);
    ByteReader in{world.payload.bytes(), "the world"};
    world.generations = in.take(std::uint64_t{in.count(entity_limit, "entities")} * 4);
    world.free = in.take(std::uint64_t{in.number<std::uint32_t>()} * 4);
    if (world.free.size() > world.generations.size()) {
        in.refuse("has more free indices than indices: " + std::to_string(world.free.size() / 4) + " and " +
                  std::to_string(world.index_count()));
    }
    for (const SavedComponent& component : world.schema->components) {
        world.columns.push_back(read_column(in, component, world.index_count()));
    }
    // A lowered limit is meant for the payload, in which a short list takes far less than a line.
    world.lists = SavedLists{std::max(reader.limits().max_data_size, FileLimits{}.max_data_size)};
    for (const SavedColumn& column : world.columns) {
        world.lists.read(in, *column.type, column.values);
    }
    world.lists.finish();
    if (const auto finished = in.finish(); !finished) {
        return finished.error();
    }
    return world;
}

} // namespace retick::detail
