// A ring of past ticks to roll back to.
#pragma once

#include <retick/core/result.hpp>
#include <retick/core/world.hpp>

#include <optional>
#include <vector>

namespace retick {

/// Keeps the worlds of one timeline's last few ticks. Tick `t` goes in slot `t` modulo the number of slots.
///
/// A slot reserves what is live and a little more, from the saved world's allocator, so saving allocates only
/// while the world grows. A save or a restore copies only what differs.
class History {
public:
    /// To roll back `n` ticks, have `n + 1` slots. Zero is misuse.
    explicit History(std::size_t slots);

    History(History&&) noexcept = default;
    History& operator=(History&&) noexcept = default;

    /// Keeps `world` under its tick, and forgets the later ticks, which belong to an abandoned timeline.
    void save(const World& world);

    /// Assigns the world of `tick` to `world`. A tick that is not kept is a `not_found` error.
    Result<> restore(Tick tick, World& world) const;

    /// The world of `tick`, or null if it is not kept. It can be read, hashed and copied, until a later save
    /// takes its slot.
    [[nodiscard]] const World* find(Tick tick) const noexcept;

    /// Forgets every tick, and keeps the memory.
    void clear() noexcept;

private:
    struct Slot {
        std::optional<World> world;
        bool is_kept = false;
    };

    [[nodiscard]] std::size_t slot_of(Tick tick) const noexcept;
    [[nodiscard]] Error missing(Tick tick) const;

    std::vector<Slot> slots_;
    std::optional<Tick> newest_;
};

} // namespace retick
