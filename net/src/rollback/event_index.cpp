#include "rollback/event_index.hpp"

#include <retick/snapshot/hash.hpp>

#include <bit>

namespace retick::detail {

struct EventAccess {
    /// Equal for equal events, even if two shared libraries each have a description of their type.
    static std::uint64_t hash_of(const Event& event) {
        const std::string_view name = event.type_->name;
        return hash_bytes(event.packed_).value + 3 * hash_bytes(std::as_bytes(std::span{name})).value;
    }
};

std::uint32_t& EventIndex::bucket_of(const Event& event) {
    return buckets_[static_cast<std::size_t>(EventAccess::hash_of(event) & (buckets_.size() - 1))];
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
