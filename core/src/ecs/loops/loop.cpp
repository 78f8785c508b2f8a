#include <retick/core/detail/ecs/loops/loop.hpp>
#include <retick/core/detail/storage/bit_batches.hpp>

#include <algorithm>
#include <mutex>

namespace retick::detail {
namespace {

std::unique_lock<Mutex> lock_if(bool is_shared, LoopState& loops) {
    return is_shared ? std::unique_lock{loops.mutex()} : std::unique_lock<Mutex>{};
}

} // namespace

// Nothing joins or leaves while the tasks of a parallel loop run. If they may write, no other thread has the
// world, so a loop inside one keeps no records at all.

Loop::Loop(Registry& registry, FilterHandle filter, bool packed)
    : Loop(registry, !registry.tasks().has_tasks(), filter, packed) {}

Loop::Loop(const Registry& registry, FilterHandle filter, bool packed)
    : Loop(registry, false, filter, packed) {}

Loop::Loop(const Registry& registry, bool writes, FilterHandle filter, bool packed)
    : registry_(&registry), copied_bits_(VectorAllocator<std::uint64_t>{registry.storage().allocator()}),
      list_(copied_bits_.get_allocator()), writes_(writes) {
    LoopState& loops = registry.loops();
    const bool keeps_records = !registry.tasks().has_writing_tasks();
    const auto lock = lock_if(!writes && keeps_records, loops);
    const Storage& storage = registry.storage();
    const FilterLayout& layout = registry.layout().find(filter);
    const auto members = storage.column<std::uint64_t>(layout.members);
    members_ = {&loops.edited(), members.data(), storage.column<std::uint32_t>(generations_column).data()};
    if (keeps_records) {
        loops.begin_loop(writes);
    }

    count_ = storage.counter(layout.count);
    packed_ = packed && !loops.has_deferred_moves(FilterId{filter.index});
    if (packed_) {
        order_ = {storage.column<std::uint32_t>(entities_column(layout.owned[0])).data(),
                  storage.counter(layout.front)};
    } else if (!keeps_records) {
        bits_ = members.elements();
    } else if (count_ != 0) {
        copied_bits_ = loops.bitsets().borrow();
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
    const auto lock = lock_if(!writes_, registry_->loops());
    list_ = registry_->loops().lists().borrow();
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
    LoopState& loops = registry_->loops();
    const bool keeps_records = !registry_->tasks().has_writing_tasks();
    const auto lock = lock_if(!writes_ && (keeps_records || !list_.empty()), loops);
    loops.lists().give_back(std::move(list_));
    loops.bitsets().give_back(std::move(copied_bits_));
    if (keeps_records) {
        registry_->end_loop(writes_);
    }
}

} // namespace retick::detail
