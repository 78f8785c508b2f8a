// The moves that wait for the outermost loop to end.
#include "ecs/filter_update.hpp"

#include <functional>

namespace retick::detail {

Registry::Hold::Hold(Registry& registry, std::span<const Entity> handles) {
    const auto block = registry.storage_.block();
    const auto* first = reinterpret_cast<const std::byte*>(handles.data());
    if (!std::less{}(first, block.data()) && std::less{}(first, block.data() + block.size())) {
        registry_ = &registry;
        ++registry.loop_depth_;
    }
}

Registry::Hold::~Hold() {
    if (registry_ != nullptr) {
        registry_->end_loop();
    }
}

void Registry::end_loop() const {
    if (--loop_depth_ == 0 && !postponed_.empty()) {
        // Work was postponed, so whatever the loop was given, the world itself is not const.
        const_cast<Registry*>(this)->settle();
    }
}

void Registry::move_in_group(FilterId group, std::uint32_t index, bool member) {
    if (in_loop()) {
        postponed_.push_back({Postponed::Kind::regroup, number(group), index});
        unsettled_[number(group)] = 1;
    } else {
        regroup(storage_, layout()[group], index, member);
    }
}

void Registry::detach_later(std::uint32_t index, ComponentId pool) {
    const Pool values{storage_, pool};
    values.set_entry(index, values.entry(index) | absent_bit);
    postponed_.push_back({Postponed::Kind::erase, number(pool), index});
}

void Registry::release_index_later(std::uint32_t index) {
    postponed_.push_back({Postponed::Kind::release, 0, index});
}

void Registry::settle() {
    using Kind = Postponed::Kind;
    // The marks on removed values go first, as moving a value rewrites its sparse entry. The masks still
    // tell.
    for (const auto [kind, subject, index] : postponed_) {
        if (kind == Kind::erase) {
            const Pool pool{storage_, ComponentId{subject}};
            pool.set_entry(index, pool.entry(index) & ~absent_bit);
        }
    }
    // An entity may have come and gone several times, so each step looks at whether it is still needed.
    for (const auto [kind, subject, index] : postponed_) {
        if (kind == Kind::regroup) {
            const FilterLayout& group = layout()[FilterId{subject}];
            const bool member = test_bit(storage_.column<std::uint64_t>(group.members), index);
            if (member != (Pool{storage_, group.owned[0]}.entry(index) < storage_.counter(group.front))) {
                regroup(storage_, group, index, member);
            }
            unsettled_[subject] = 0;
        } else if (kind == Kind::erase) {
            const Pool pool{storage_, ComponentId{subject}};
            if ((mask_of(index)[subject / 32] >> (subject % 32) & 1U) == 0 &&
                pool.entry(index) != no_position) {
                pool.erase(index);
            }
        } else {
            release_index(index);
        }
    }
    postponed_.clear();
}

} // namespace retick::detail
