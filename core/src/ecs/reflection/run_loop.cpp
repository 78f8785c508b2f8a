#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/run_loop.hpp>

#include <algorithm>
#include <numeric>

namespace retick {

std::optional<AnyFilter> AnyFilter::find(const Schema& schema, std::span<const FilterTerm> terms,
                                         bool is_group) {
    using Use = FilterTerm::Use;
    const detail::Layout& layout = detail::Access::layout(schema);
    AnyFilter found;
    found.is_group_ = is_group;
    detail::FilterKey key;
    for (const FilterTerm term : terms) {
        detail::require_in_range("a component's id", number(term.component), 0,
                                 std::ssize(layout.components) - 1);
        const detail::ComponentInfo& component = layout[term.component].info;
        (term.use == Use::without ? key.excluded : key.included) += component.key;
        if (term.use == Use::read || term.use == Use::write) {
            detail::require(component.role != ComponentRole::tag, "a tag has no value to read or write");
            detail::require(found.value_count_ < max_loop_values,
                            "a loop can have the values of 16 components");
            found.values_[found.value_count_++] = term;
            key.owned += is_group ? component.key : 0;
        }
    }
    for (std::uint32_t index = 0; index < layout.filters.size(); ++index) {
        if (layout.filters[index].key == key.value() && layout.filters[index].owned.empty() != is_group) {
            found.handle_ = {index, key.value()};
            return found;
        }
    }
    return std::nullopt;
}

std::size_t AnyFilter::count(const World& world) const {
    const detail::Storage& storage = detail::Access::storage(world);
    return storage.counter(storage.layout().find(handle_).count);
}

RunLoop::RunLoop(World& world, const AnyFilter& filter)
    : loop_(detail::Access::registry(world), filter.handle_, filter.is_group_),
      pool_count_(filter.value_count_) {
    find_pools(detail::Access::registry(world), filter, true);
}

RunLoop::RunLoop(const World& world, const AnyFilter& filter)
    : loop_(detail::Access::registry(world), filter.handle_, filter.is_group_),
      pool_count_(filter.value_count_) {
    find_pools(detail::Access::registry(world), filter, false);
}

void RunLoop::find_pools(const detail::Registry& registry, const AnyFilter& filter, bool may_write) {
    const detail::Storage& storage = registry.storage();
    for (std::size_t i = 0; i < pool_count_; ++i) {
        const bool is_written = may_write && filter.values_[i].use == FilterTerm::Use::write;
        const detail::ComponentLayout& component = storage.layout()[filter.values_[i].component];
        const ComponentId pool =
            is_written ? registry.find<void>(component.info) : registry.find<const void>(component.info);
        const bool is_by_entity = component.store == detail::Store::by_entity;
        pools_[i] = {storage.memory(values_column(pool)),
                     is_by_entity ? nullptr : storage.column<std::uint32_t>(sparse_column(pool)).data(),
                     is_written};
        is_by_entity_ = is_by_entity_ && is_by_entity;
        if (is_by_entity && is_written) {
            mark_dirty_where(pools_[i].memory, loop_.bits(), loop_.count());
        }
    }
}

bool RunLoop::next() {
    do {
        if (!(loop_.is_packed() ? take_consecutive(loop_.order().size() - cursor_)
              : is_by_entity_   ? next_by_entity()
                                : next_in_order())) {
            offsets_ = {};
            return false;
        }
        drop_former_members();
    } while (offsets_.empty());
    for (std::size_t i = 0; i < pool_count_; ++i) {
        const Pool& pool = pools_[i];
        const std::size_t position = loop_.is_packed() ? first_ : pool.position(first_);
        values_[i] = pool.memory.data + position * pool.memory.element_size;
        if (pool.sparse != nullptr && pool.is_written) {
            std::fill(pool.memory.line_versions + (position >> pool.memory.line_shift),
                      pool.memory.line_versions + ((position + offsets_.back()) >> pool.memory.line_shift) +
                          1,
                      detail::LineVersion::dirty);
        }
    }
    return true;
}

Entity RunLoop::entity(std::size_t offset) const {
    if (const std::size_t extent = offsets_.empty() ? 0 : offsets_.back() + 1U; offset >= extent) {
        detail::fail("offset " + std::to_string(offset) + " is outside a run whose extent is " +
                     std::to_string(extent));
    }
    const std::uint32_t index = index_at(offset);
    return loop_.members().is_member(index) ? loop_.members().entity(index) : Entity{};
}

std::uint32_t RunLoop::index_at(std::size_t offset) const {
    return loop_.is_packed() ? loop_.order()[first_ + offset] : static_cast<std::uint32_t>(first_ + offset);
}

bool RunLoop::take_consecutive(std::size_t count) {
    static constexpr std::array<std::uint16_t, max_run> consecutive = [] {
        std::array<std::uint16_t, max_run> offsets{};
        std::iota(offsets.begin(), offsets.end(), std::uint16_t{0});
        return offsets;
    }();
    offsets_ = {consecutive.data(), std::min(count, max_run)};
    first_ = std::exchange(cursor_, cursor_ + offsets_.size());
    return !offsets_.empty();
}

bool RunLoop::next_by_entity() {
    if (cursor_ == batch_end_) {
        if (!batches_.next(/*may_run=*/true)) {
            return false;
        }
        first_ = cursor_ = batches_.first();
        batch_end_ = cursor_ + (batches_.is_run() ? batches_.size() : 0);
    }
    if (batches_.is_run()) {
        return take_consecutive(batch_end_ - cursor_);
    }
    offsets_ = {batches_.offsets(), batches_.size()};
    return true;
}

/// Packed pools that no group orders give a run for each stretch in which they all happen to be in order.
bool RunLoop::next_in_order() {
    cursor_ = loop_.next_member(static_cast<std::uint32_t>(cursor_));
    const auto continues = [&](std::size_t index) {
        return (loop_.bits()[index / 64] >> (index % 64) & 1U) != 0 &&
               std::all_of(pools_.begin(), pools_.begin() + static_cast<std::ptrdiff_t>(pool_count_),
                           [&](const Pool& pool) {
                               return pool.position(index) == pool.position(cursor_) + (index - cursor_);
                           });
    };
    std::size_t count = 0;
    while (cursor_ + count < loop_.end() && count < max_run && continues(cursor_ + count)) {
        ++count;
    }
    return take_consecutive(count);
}

void RunLoop::drop_former_members() {
    if (!loop_.members().is_unedited()) {
        offsets_ = {remaining_.data(), std::copy_if(offsets_.begin(), offsets_.end(), remaining_.data(),
                                                    [&](std::uint16_t offset) {
                                                        return loop_.members().is_member(index_at(offset));
                                                    })};
    }
}

} // namespace retick
