// Finds an event by its value in a list, in constant time.
#pragma once

#include <retick/core/event.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace retick::detail {

/// The same in every shared library, though each has its own description of the type.
[[nodiscard]] std::uint64_t hash_type_of(const Event& event);
/// For two events of one type.
[[nodiscard]] std::size_t differing_bytes(const Event& a, const Event& b);

/// A hash table of positions in an `EventList`. It keeps its memory, so a steady match does not allocate.
class EventIndex {
public:
    /// Indexes the events from `first` on, in place of what it held.
    void build(const EventList& events, std::size_t first);

    /// Removes the earliest indexed event that equals `event`, and returns its position. `events` is the list
    /// that was indexed, and may have grown since.
    std::optional<std::size_t> take(const EventList& events, const Event& event);

private:
    static constexpr std::uint32_t no_event = ~std::uint32_t{0};

    std::uint32_t& bucket_of(const Event& event);

    std::vector<std::uint32_t> buckets_; ///< The first position of each chain.
    std::vector<std::uint32_t> next_;    ///< For each position, the next of its chain.
};

} // namespace retick::detail
