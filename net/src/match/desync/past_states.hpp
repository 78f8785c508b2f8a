// The confirmed worlds since the last agreed checksum, among which the first tick of a desync is sought.
#pragma once

#include "match/desync/byte_queue.hpp"

#include <retick/net/session_options.hpp>
#include <retick/snapshot/hash.hpp>

#include <optional>
#include <vector>

namespace retick::detail {

/// Holds no world, only what each confirmed step overwrote, so its memory and time follow what changes. A
/// past world is rebuilt from `newest`, the world after the last step that was added.
class PastStates {
public:
    /// Past `budget` bytes, the oldest ticks are dropped.
    explicit PastStates(std::size_t budget) noexcept : budget_(budget) {}

    /// A step that does not follow the last one starts afresh.
    void add(const ConfirmedStep& step);
    void drop_before(Tick tick);
    void clear() { drop_before(offsets_.end()); }

    /// The first tick whose world can be rebuilt.
    [[nodiscard]] Tick oldest(const World& newest) const;
    /// Nothing unless `tick` is from `oldest` to that of `newest`.
    [[nodiscard]] std::optional<World> world_at(Tick tick, const World& newest) const;
    /// The hashes of up to `max_count` ticks from `first` on, which is not before `oldest`.
    [[nodiscard]] std::vector<Hash> hashes(Tick first, std::size_t max_count, const World& newest) const;

private:
    void undo_step(World& world) const;

    std::size_t budget_;
    DeltaWriter writer_;
    std::optional<ByteQueue> deltas_;         ///< Made by the first `add`, with the allocator of its worlds.
    TickRing<std::uint64_t> offsets_{Tick{}}; ///< Of the delta that leads back to each tick.
};

} // namespace retick::detail
