#include <retick/core/detail/ecs/loop.hpp>
#include <retick/core/detail/storage/bit_batches.hpp>

#include <algorithm>
#include <mutex>

namespace retick::detail {

// Nothing joins or leaves while the tasks of a parallel loop run. If they may write, no other thread has the
// world, so a loop inside one keeps no records at all.

Loop::Loop(Registry& registry, FilterHandle filter, bool packed)
    : Loop(registry, registry.has_tasks_ ? nullptr : &registry, filter, packed) {}

Loop::Loop(const Registry& registry, FilterHandle filter, bool packed)
    : Loop(registry, nullptr, filter, packed) {}

Loop::Loop(const Registry& registry, Registry* writable, FilterHandle filter, bool packed)
    : registry_(&registry), writable_(writable), copied_bits_(registry.spare_bitsets_.get_allocator()),
      list_(copied_bits_.get_allocator()) {
    std::unique_lock lock{registry.loop_mutex_, std::defer_lock};
    if (writable != nullptr) {
        ++writable->writing_loops_;
    } else if (!registry.has_writing_tasks_) {
        lock.lock();
    }
    const Storage& storage = registry.storage();
    const FilterLayout& layout = registry.layout().find(filter);
    const auto members = storage.column<std::uint64_t>(layout.members);
    members_ = {&registry.edited_, members.data(), storage.column<std::uint32_t>(generations_column).data()};
    if (!registry.has_writing_tasks_ && registry.loop_depth_++ == 0) {
        registry.edited_ = Edited::no;
    }

    count_ = storage.counter(layout.count);
    packed_ = packed && registry.has_deferred_moves_[filter.index] == 0;
    if (packed_) {
        order_ = {storage.column<std::uint32_t>(entities_column(layout.owned[0])).data(),
                  storage.counter(layout.front)};
    } else if (registry.has_writing_tasks_) {
        bits_ = members.elements();
    } else if (count_ != 0) {
        if (!registry.spare_bitsets_.empty()) {
            copied_bits_ = std::move(registry.spare_bitsets_.back());
            registry.spare_bitsets_.pop_back();
        }
        // Every buffer is made large enough for any filter, so that it does not matter which loop gets which.
        copied_bits_.reserve(std::bit_ceil(storage.length(generations_column) / 64 + 1));
        copied_bits_.assign(members.data(), members.data() + members.size());
        bits_ = copied_bits_;
    }
}

std::size_t next_remaining(const std::uint64_t* members, std::span<const std::uint32_t> list,
                           std::size_t first) noexcept {
    while (first != list.size() && !Loop::Members{.bits = members}.is_member(list[first])) {
        ++first;
    }
    return first;
}

std::span<std::uint32_t> Loop::room_for_members() {
    if (count_ == 0) {
        return {};
    }
    std::unique_lock lock{registry_->loop_mutex_, std::defer_lock};
    if (writable_ == nullptr) {
        lock.lock();
    }
    if (!registry_->spare_lists_.empty()) {
        list_ = std::move(registry_->spare_lists_.back());
        registry_->spare_lists_.pop_back();
    }
    list_.resize(std::max<std::size_t>(
        list_.size(), std::bit_ceil(registry_->storage().length(generations_column)) + list_bits_room));
    return {list_.data(), count_};
}

std::span<const std::uint32_t> Loop::list_members() {
    const std::span<std::uint32_t> list = room_for_members();
    if (!list.empty()) {
        list_bits(bits_, count_, list.data());
    }
    return list;
}

std::uint32_t Loop::next_member(std::uint32_t cursor) const noexcept {
    if (packed_) {
        while (cursor < order_.size() && !members_.is_member(order_[cursor])) {
            ++cursor;
        }
        return cursor;
    }
    for (; cursor / 64 < bits_.size(); cursor = (cursor | 63U) + 1) {
        if (const std::uint64_t rest = (bits_[cursor / 64] & members_.bits[cursor / 64]) >> (cursor % 64)) {
            return cursor + static_cast<std::uint32_t>(std::countr_zero(rest));
        }
    }
    return end();
}

Loop::~Loop() {
    const bool keeps_records = !registry_->has_writing_tasks_;
    std::unique_lock lock{registry_->loop_mutex_, std::defer_lock};
    if (writable_ != nullptr) {
        --writable_->writing_loops_;
    } else if (keeps_records || !list_.empty()) {
        lock.lock();
    }
    if (!list_.empty()) {
        registry_->spare_lists_.push_back(std::move(list_));
    }
    if (copied_bits_.capacity() != 0) {
        registry_->spare_bitsets_.push_back(std::move(copied_bits_));
    }
    if (keeps_records) {
        registry_->end_loop();
    }
}

} // namespace retick::detail
