#include "rollback/event_index.hpp"

#include <retick/core/detail/reflect/untyped_access.hpp>
#include <retick/snapshot/hash.hpp>

#include <bit>

namespace retick::detail {

std::uint64_t hash_type_of(const Event& event) {
    return hash_bytes(std::as_bytes(std::span{EventAccess::type(event).name})).value;
}

std::size_t differing_bytes(const Event& a, const Event& b) {
    const std::span<const std::byte> first = EventAccess::packed(a);
    const std::span<const std::byte> second = EventAccess::packed(b);
    std::size_t count = 0;
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
        count += first[i] != second[i] ? 1U : 0U;
    }
    return count;
}

std::uint32_t& EventIndex::bucket_of(const Event& event) {
    const std::uint64_t hash =
        hash_bytes(EventAccess::packed(event)).value + 3 * hash_type_of(event) + 5 * event.key().value_or(0);
    return buckets_[static_cast<std::size_t>(hash & (buckets_.size() - 1))];
}

void EventIndex::build(const EventList& events, std::size_t first) {
    buckets_.assign(first < events.size() ? std::bit_ceil(2 * (events.size() - first)) : 0, no_event);
    next_.resize(events.size());
    for (auto position = static_cast<std::uint32_t>(events.size()); position > first;) {
        --position;
        next_[position] = std::exchange(bucket_of(events[position]), position);
    }
}

std::optional<std::size_t> EventIndex::take(const EventList& events, const Event& event) {
    if (buckets_.empty()) {
        return std::nullopt;
    }
    for (std::uint32_t* link = &bucket_of(event); *link != no_event; link = &next_[*link]) {
        if (events[*link] == event) {
            return std::exchange(*link, next_[*link]);
        }
    }
    return std::nullopt;
}

} // namespace retick::detail
