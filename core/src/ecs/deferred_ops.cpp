// The moves that are deferred until the outermost loop ends.
#include "ecs/filter_update.hpp"
#include "ecs/index_allocation.hpp"

namespace retick::detail {

Registry::DeferScope::DeferScope(Registry& registry, std::span<const Entity> handles) {
    if (registry.storage_.holds(handles.data())) {
        registry_ = &registry;
        ++registry.loop_depth_;
    }
}

Registry::DeferScope::~DeferScope() {
    if (registry_ != nullptr) {
        registry_->end_loop();
    }
}

void Registry::end_loop() const {
    if (--loop_depth_ == 0 && !deferred_.empty()) {
        // Work was deferred, so whatever the loop was given, the world itself is not const.
        const_cast<Registry*>(this)->apply_deferred();
    }
}

RETICK_DETAIL_NOINLINE void Registry::move_in_group(FilterId group, std::uint32_t index, bool member) {
    if (in_loop()) {
        deferred_.push_back({Deferred::Kind::regroup, number(group), index});
        has_deferred_moves_[number(group)] = 1;
    } else {
        regroup(storage_, layout()[group], index, member);
    }
}

RETICK_DETAIL_NOINLINE void Registry::defer_erase(std::uint32_t index, ComponentId pool) {
    const SparseSet values{storage_, pool};
    values.set_entry(index, values.entry(index) | absent_bit);
    deferred_.push_back({Deferred::Kind::erase, number(pool), index});
}

RETICK_DETAIL_NOINLINE void Registry::defer_release(std::uint32_t index) {
    deferred_.push_back({Deferred::Kind::release, 0, index});
}

void Registry::apply_deferred() {
    using Kind = Deferred::Kind;
    // Moving a value rewrites its sparse entry, so `absent_bit` is cleared from all of them first. The masks
    // still say which values were removed.
    for (const auto [kind, subject, index] : deferred_) {
        if (kind == Kind::erase) {
            const SparseSet pool{storage_, ComponentId{subject}};
            pool.set_entry(index, pool.entry(index) & ~absent_bit);
        }
    }
    // An entity may have come and gone several times, so each step looks at whether it is still needed.
    for (const auto [kind, subject, index] : deferred_) {
        if (kind == Kind::regroup) {
            regroup_if_misplaced(storage_, layout()[FilterId{subject}], index);
            has_deferred_moves_[subject] = 0;
        } else if (kind == Kind::erase) {
            const SparseSet pool{storage_, ComponentId{subject}};
            if (!has_mask_bit(index, ComponentId{subject}) && pool.entry(index) != no_position) {
                pool.erase(index);
            }
        } else {
            release_index(index);
        }
    }
    deferred_.clear();
}

} // namespace retick::detail
