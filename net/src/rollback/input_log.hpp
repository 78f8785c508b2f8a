// The inputs that are known for each slot. Every entry is final.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/core/detail/reflect/type_info.hpp>
#include <retick/core/tick_inputs.hpp>

#include <array>
#include <span>
#include <vector>

namespace retick::detail {

using InputBytes = std::array<std::byte, max_input_size>;

/// One slot on one tick. An empty slot has entries too, which only the host writes. That is how joins and
/// leaves travel in the stream.
struct InputEntry {
    bool playing = false;
    bool repeats = false;            ///< It equals the entry before it, and has no commands.
    InputBytes input{};              ///< Zero past the input's size, and all zero if not playing.
    std::vector<std::byte> commands; ///< As `Commands::encoded` gives them.
};

class InputLog {
public:
    /// Every slot counts as empty before `origin`.
    InputLog(int players, const TypeInfo& input_type, Tick origin);

    [[nodiscard]] PlayerSet slots() const noexcept { return slots_; }
    [[nodiscard]] const TypeInfo& input_type() const noexcept { return *input_type_; }
    [[nodiscard]] std::size_t input_size() const noexcept { return input_type_->packed_size; }
    [[nodiscard]] Tick origin() const noexcept { return origin_; }

    /// The first tick that is not known for this slot.
    [[nodiscard]] Tick end(PlayerId slot) const { return entries_[slot.index].end(); }
    /// The first tick that is not known for every slot.
    [[nodiscard]] Tick first_incomplete_tick() const;

    [[nodiscard]] const InputEntry& at(PlayerId slot, Tick tick) const { return entries_[slot.index][tick]; }
    [[nodiscard]] const InputEntry& last(PlayerId slot) const { return at(slot, end(slot) - 1); }

    void push(PlayerId slot, std::span<const std::byte> input, std::span<const std::byte> commands = {});
    void push_absent(PlayerId slot);

    /// Keeps the entry before `tick` too, since the one at `tick` is coded against it.
    void drop_before(Tick tick);

private:
    void append(PlayerId slot, bool playing, const InputBytes& input, std::span<const std::byte> commands);

    PlayerSet slots_;
    const TypeInfo* input_type_;
    Tick origin_;
    std::vector<TickRing<InputEntry>> entries_;
};

} // namespace retick::detail
