#include "ecs/filters/batches.hpp"

#include <retick/core/detail/ecs/registry.hpp>

#include <bit>

namespace retick::detail {

Registry::Registry(const Layout& layout, Allocator* allocator, Storage::Fit fit)
    : storage_(layout, allocator, fit) {}

Entity Registry::create(std::span<const ComponentId> components) {
    if (!entities_.has_room(1) || !pools_.has_room(1, components)) [[unlikely]] {
        require_chosen_capacity(1);
        return {};
    }
    const Entity entity = entities_.allocate();
    if (entity.generation == 1) { // a new index
        filters_.cover(entities_.index_count());
    }
    for (const ComponentId id : components) {
        pools_.attach(entity.index, id);
    }
    filters_.enter(entity.index, components, groups());
    return entity;
}

bool Registry::create(std::span<Entity> entities, std::span<const ComponentId> components) {
    if (!entities_.has_room(entities.size()) || !pools_.has_room(entities.size(), components)) {
        require_chosen_capacity(entities.size());
        return false;
    }
    in_batches(entities, [&](std::span<Entity> batch) {
        entities_.allocate(batch);
        filters_.cover(entities_.index_count());
        for (const ComponentId id : components) {
            pools_.attach(batch, id, entities_.index_count());
        }
        filters_.enter(batch, components, groups());
    });
    return true;
}

void Registry::destroy(Entity entity) {
    detail::require_alive(entities_.generations(), entity, "destroy");
    if (!layout().owners.empty()) [[unlikely]] {
        release(entity, layout().owners);
    }
    const std::uint32_t index = entity.index;
    loops_.note_edit();
    entities_.kill(entity);
    filters_.leave(index, groups(), [&](ComponentId id) { pools_.detach(index, id, loops_); });
    loops_.in_loop() ? loops_.defer_free(index) : entities_.free_index(index);
}

void Registry::destroy(std::span<const Entity> entities) {
    const DeferScope scope{*this, entities};
    // A release hook must find the entities before its own destroyed, and those after it alive.
    if (loops_.in_loop() || layout().has_release_hooks) {
        for (const Entity entity : entities) {
            destroy(entity);
        }
        return;
    }
    in_batches(entities, [this](std::span<const Entity> batch) {
        entities_.kill_and_free(batch);
        if (!layout().owners.empty()) {
            for (const Entity entity : batch) {
                release(entity, layout().owners);
            }
        }
        const MaskWords any = filters_.leave(batch, groups());
        for_each_component({any.data(), layout().mask_words},
                           [&](ComponentId id) { pools_.detach(batch, id); });
    });
}

void Registry::clear() {
    const Generations generations = entities_.generations();
    for (std::uint32_t index = entities_.index_count(); index-- > 0;) {
        if ((generations[index] & dead_bit) == 0) {
            destroy({index, generations[index]});
        }
    }
}

std::size_t Registry::add(Entity entity, ComponentId pool) {
    require_alive(entity, "add");
    if (filters_.has(entity.index, pool)) [[unlikely]] {
        fail_present(entity, pool);
    }
    if (!pools_.try_attach(entity.index, pool)) {
        return PoolLookup::none;
    }
    loops_.note_edit();
    filters_.set<true>(entity.index, pool, groups());
    return value_position(storage_, pool, entity.index);
}

bool Registry::remove(Entity entity, ComponentId component) {
    require_alive(entity, "remove");
    if (layout()[component].is_owner) [[unlikely]] {
        release(entity, component);
    }
    if (!filters_.set<false>(entity.index, component, groups())) {
        return false;
    }
    loops_.note_edit();
    pools_.detach(entity.index, component, loops_);
    return true;
}

void Registry::set_tag(std::span<const Entity> entities, ComponentId tag, bool present) {
    const DeferScope scope{*this, entities};
    // The bulk path marks and scans whole columns, which pays only for a large enough share of the world.
    if (!loops_.in_loop() && entities.size() > entities_.index_count() / 64) {
        filters_.set_tag(entities, tag, present, pools_.edit_tag(tag, entities_.index_count()),
                         entities_.generations(), groups());
        return;
    }
    for (const Entity entity : entities) {
        present ? set_tag<true>(entity, tag) : set_tag<false>(entity, tag);
    }
}

void Registry::clear(ComponentId component) {
    // During a loop, a packed pool may still list entities that were destroyed.
    const auto remove_from = [&, generations = entities_.generations()](std::uint32_t index) {
        if (filters_.has(index, component)) {
            remove({index, generations[index]}, component);
        }
    };
    if (const auto column = layout().bits_of(component)) {
        const auto bits = storage_.column<std::uint64_t>(*column);
        for (std::uint32_t word = bits.size(); word-- > 0;) {
            while (bits[word] != 0) {
                remove_from(word * 64 + 63 - static_cast<std::uint32_t>(std::countl_zero(bits[word])));
            }
        }
    } else {
        const auto indices = storage_.column<std::uint32_t>(entities_column(component));
        for (std::uint32_t position = indices.size(); position-- > 0;) {
            remove_from(indices[position]);
        }
    }
}

Registry::DeferScope::DeferScope(Registry& registry, std::span<const Entity> handles) {
    if (registry.storage_.holds(handles.data())) {
        registry_ = &registry;
        registry.loops_.begin_loop(true);
    }
}

Registry::DeferScope::~DeferScope() {
    if (registry_ != nullptr) {
        registry_->end_loop(true);
    }
}

void Registry::end_loop(bool writes) const {
    if (loops_.end_loop(writes)) {
        // Work was deferred, so whatever the loop was given, the world itself is not const.
        const_cast<Registry*>(this)->apply_deferred();
    }
}

void Registry::apply_deferred() {
    using Kind = DeferredWork::Kind;
    for (const auto [kind, subject, index] : loops_.deferred()) {
        if (kind == Kind::erase) {
            pools_.unmark_removed(index, ComponentId{subject});
        }
    }
    // An entity may have come and gone several times, so each step looks at whether it is still needed.
    for (const auto [kind, subject, index] : loops_.deferred()) {
        if (kind == Kind::regroup) {
            const auto members = storage_.column<std::uint64_t>(layout()[FilterId{subject}].members);
            pools_.regroup_if_misplaced(FilterId{subject}, index, test_bit(members, index));
        } else if (kind == Kind::free_index) {
            entities_.free_index(index);
        } else if (!filters_.has(index, ComponentId{subject})) {
            pools_.erase_if_present(index, ComponentId{subject});
        }
    }
    loops_.clear_deferred();
}

} // namespace retick::detail
