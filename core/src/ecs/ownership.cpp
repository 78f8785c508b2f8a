// Gives back what a value owns, when its component goes or is overwritten.
#include <retick/core/detail/ecs/ownership.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/failure.hpp>
#include <retick/core/release.hpp>

namespace retick::detail {

void require_no_blocks(const TypeInfo& type, std::span<const std::byte> values) {
    for_each_list(type, values, [&](const TypeInfo& /*list*/, const std::byte* at) {
        if (handle_at(at) != ListHandle{}) {
            fail("a new " + std::string{type.name.empty() ? "element" : type.name} +
                 " holds a List that was taken from a world. Add it with empty lists, and then fill them "
                 "with World::edit");
        }
    });
}

void Registry::release(Entity entity, ComponentId pool) {
    release(entity, {&pool, 1});
}

void Registry::release(Entity entity, std::span<const ComponentId> pools) {
    for (const ComponentId pool : pools) {
        if (const ReleaseHook hook = layout()[pool].info.release;
            hook != nullptr && filters_.has(entity.index, pool)) {
            hook(ReleaseContext{*this}, entity);
        }
    }
    for (const ComponentId pool : pools) {
        if (const TypeInfo& type = *layout()[pool].info.type;
            type.has_lists && filters_.has(entity.index, pool)) {
            std::byte* const value =
                storage_.raw_column(values_column(pool)).edit(value_position(storage_, pool, entity.index));
            const ListArena arena{storage_};
            arena.release_all(type, {value, type.size});
            arena.trim();
        }
    }
}

} // namespace retick::detail
