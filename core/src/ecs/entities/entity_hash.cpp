// The hash of one entity. Stable ids are made from it, and those are state, so it may never change.
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/entity_diff.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/reflect/nans.hpp>

#include <cstring>

namespace retick::detail {
namespace {

constexpr std::string_view stable_id_name = "retick::StableId";

std::uint64_t mix_scalars(std::uint64_t hash, const TypeInfo& type, std::span<const std::byte> bytes) {
    std::vector<std::byte> buffer;
    if (type.kind == TypeKind::floating) {
        bytes = with_one_nan(type, bytes, buffer);
    }
    for (std::size_t at = 0; at < bytes.size(); at += sizeof hash) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
        hash = mix(hash, word);
    }
    return hash;
}

/// Goes part by part, so that the result does not depend on a platform's padding.
std::uint64_t mix_value(std::uint64_t hash, const Storage& storage, const TypeInfo& type,
                        const std::byte* value, Handles handles) {
    const auto is_ignored = [&](const TypeInfo& part) {
        return handles == Handles::ignored && (part.kind == TypeKind::entity || part.name == stable_id_name);
    };
    if (is_ignored(type)) {
        return hash;
    }
    if (type.kind < TypeKind::structure) {
        return mix_scalars(hash, type, {value, type.size});
    }
    for (const FieldInfo& field : type.fields) {
        hash = mix_value(hash, storage, *field.type, value + field.offset, handles);
    }
    if (type.element == nullptr) {
        return hash;
    }
    std::uint32_t length = type.count;
    if (type.kind != TypeKind::array) {
        std::memcpy(&length, value, sizeof length);
        require(type.kind == TypeKind::list || length <= type.count,
                "an inline container's memory was overwritten");
    }
    const std::span elements =
        type.kind == TypeKind::list
            ? list_elements(storage, type, handle_at(value))
            : std::span{value + type.items_offset, std::size_t{length} * type.element->size};
    hash = mix(hash, length);
    if (type.element->kind < TypeKind::structure && !is_ignored(*type.element)) {
        return mix_scalars(hash, *type.element, elements);
    }
    for (std::size_t at = 0; at < elements.size(); at += type.element->size) {
        hash = mix_value(hash, storage, *type.element, &elements[at], handles);
    }
    return hash;
}

} // namespace

std::uint64_t hash_entity(const World& world, Entity entity, Handles handles) {
    const Storage& storage = Access::storage(world);
    const Layout& layout = storage.layout();
    const std::uint32_t* const mask =
        &storage.column<std::uint32_t>(masks_column)[entity.index * layout.mask_words];
    std::uint64_t hash = 0;
    for_each_component({mask, layout.mask_words}, [&](ComponentId id) {
        hash = mix(hash, layout[id].name_hash);
        if (const ComponentInfo& component = layout[id].info; component.role == Role::pool) {
            const std::size_t position = value_position(storage, id, entity.index);
            hash = mix_value(hash, storage, *component.type,
                             &storage.bytes(values_column(id))[position * component.type->size], handles);
        }
    });
    return hash;
}

std::uint64_t stable_id_of(const World& world, Entity entity) {
    const Storage& storage = Access::storage(world);
    const Layout& layout = storage.layout();
    const std::uint32_t* const mask =
        &storage.column<std::uint32_t>(masks_column)[entity.index * layout.mask_words];
    std::uint64_t value = 0;
    for_each_component({mask, layout.mask_words}, [&](ComponentId id) {
        if (layout[id].info.type->name == stable_id_name) {
            std::memcpy(
                &value,
                &storage.bytes(values_column(id))[value_position(storage, id, entity.index) * sizeof value],
                sizeof value);
        }
    });
    return value;
}

} // namespace retick::detail
