// The ids and their table are state, so how they are made may never change.
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/entity_diff.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/list.hpp>
#include <retick/core/stable_id.hpp>

namespace retick::detail {

struct StableIdSlot {
    StableId id;
    Entity entity;
    std::uint32_t tick = 0;  // its low half
    std::uint32_t alike = 0; // how many more ids were made from the same tick and key
};
RETICK_STRUCT(retick::detail::StableIdSlot, id, entity, tick, alike);

/// A hash table with linear probing. The slots of destroyed entities are dropped only when it is rebuilt, so
/// a destroy needs no knowledge of it.
struct StableIdTable {
    List<StableIdSlot> slots;
    std::uint32_t used = 0;
};
RETICK_COMPONENT(retick::detail::StableIdTable, slots, used);

namespace {

/// The slot that has `id`, or else the empty one where it belongs. Only a table from a forged file has
/// neither.
std::optional<std::size_t> probe(std::span<const StableIdSlot> slots, StableId id) {
    for (std::size_t step = 0; step < slots.size(); ++step) {
        const auto position = static_cast<std::size_t>((id.value + step) % slots.size());
        if (slots[position].id == id || !slots[position].id) {
            return position;
        }
    }
    return std::nullopt;
}

bool is_current(const World& world, const StableIdSlot& slot) {
    const StableId* id = world.try_get<StableId>(slot.entity);
    return id != nullptr && *id == slot.id;
}

constexpr std::size_t slots_for(std::size_t ids) {
    return 2 * ids + 64;
}

/// Whether the table has no room even for the ids of the live entities. It does not read the table.
bool is_hopeless(World& world, const StableIdTable& table) {
    const Layout& layout = Access::layout(world.schema());
    const auto with_ids = std::find_if(
        layout.filters.begin(), layout.filters.end(),
        [id = layout.find(component_info<StableId>)](const FilterLayout& filter) {
            return filter.included.size() == 1 && filter.included[0] == id && filter.excluded.empty();
        });
    if (with_ids == layout.filters.end() || layout.spec.has_default_max_list_bytes) {
        return false;
    }
    const std::uint64_t bytes = std::uint64_t{type_info_of<List<StableIdSlot>>.element_room} *
                                slots_for(Access::storage(world).counter(with_ids->count));
    return !ListArena{Access::storage(world)}.can_grow(
        handle_at(reinterpret_cast<const std::byte*>(&table.slots)), block_lines_for(bytes));
}

/// Leaves the table at most half full. The slots of this tick all stay, so that no id is given twice.
bool rebuild_table(World& world, StableIdTable& table) {
    if (is_hopeless(world, table)) {
        return false;
    }
    Vector<StableIdSlot> kept{VectorAllocator<StableIdSlot>{Access::allocator(world)}};
    for (const StableIdSlot& slot : world.read(table.slots)) {
        if (slot.id &&
            (is_current(world, slot) || slot.tick == static_cast<std::uint32_t>(world.tick().value))) {
            kept.push_back(slot);
        }
    }
    const ListEditor<StableIdSlot> editor = world.edit(table.slots);
    if (!editor.resize(slots_for(kept.size()))) {
        return false;
    }
    const std::span<StableIdSlot> slots = editor.span();
    std::fill(slots.begin(), slots.end(), StableIdSlot{});
    for (const StableIdSlot& slot : kept) {
        slots[*probe(slots, slot.id)] = slot;
    }
    table.used = static_cast<std::uint32_t>(kept.size());
    return true;
}

StableId make_id(Tick tick, std::uint64_t key, std::uint32_t ordinal) {
    const std::uint64_t value =
        mix(mix(mix(mix(0, 1), static_cast<std::uint64_t>(tick.value)), key), ordinal);
    return {value != 0 ? value : 1};
}

} // namespace
} // namespace retick::detail

namespace retick {

void register_stable_ids(SchemaBuilder& builder) {
    builder.singletons<detail::StableIdTable>();
    static_cast<void>(builder.filter<StableId>()); // it counts them
}

StableId assign_stable_id(World& world, Entity entity) {
    detail::Access::registry(world).tasks().require_no_tasks("assign_stable_id");
    detail::Access::registry(world).require_alive(entity, "assign_stable_id");
    return assign_stable_id(world, entity, detail::hash_entity(world, entity));
}

StableId assign_stable_id(World& world, Entity entity, std::uint64_t key) {
    detail::Registry& registry = detail::Access::registry(world);
    registry.tasks().require_no_tasks("assign_stable_id");
    registry.require_alive(entity, "assign_stable_id");
    if (world.has<StableId>(entity)) {
        detail::fail("assign_stable_id: " + to_string(entity) + " has an id already");
    }
    auto& table = world.singleton<detail::StableIdTable>();
    if (!registry.pools().has_room_for(registry.layout().find(detail::component_info<StableId>), {entity}) ||
        (table.used >= table.slots.size() / 4 * 3 && !detail::rebuild_table(world, table))) {
        return {};
    }
    const ListEditor<detail::StableIdSlot> slots = world.edit(table.slots);
    StableId id = detail::make_id(world.tick(), key, 0);
    std::optional<std::size_t> position = detail::probe(world.read(table.slots), id);
    if (position && slots[*position].id) {
        id = detail::make_id(world.tick(), key, ++slots[*position].alike);
        position = detail::probe(world.read(table.slots), id);
    }
    if (!position) {
        return {};
    }
    slots[*position] = {id, entity, static_cast<std::uint32_t>(world.tick().value)};
    ++table.used;
    world.add(entity, id);
    return id;
}

Entity find_entity(const World& world, StableId id) {
    const auto slots = world.read(world.singleton<detail::StableIdTable>().slots);
    const std::optional<std::size_t> position = id ? detail::probe(slots, id) : std::nullopt;
    return position && slots[*position].id == id && detail::is_current(world, slots[*position])
               ? slots[*position].entity
               : Entity{};
}

} // namespace retick
