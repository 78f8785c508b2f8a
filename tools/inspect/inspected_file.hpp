// A save or a replay of any game, checked from end to end.
#pragma once

#include "replay/replay_index.hpp"

namespace retick::inspect {

struct StoredWorld {
    std::shared_ptr<const detail::SavedWorld> saved;
    World world;
};

/// A replay takes a world from the file that its steps do not lead to.
struct Jump {
    Tick from;
    Tick to;
};

class InspectedFile {
public:
    /// Reads every record, so that no command finds an error after it has begun to print.
    static Result<InspectedFile> open(Result<detail::RecordReader> reader, detail::OnDamage on_damage);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] const GameInfo& game() const { return game_; }
    /// Null for a save.
    [[nodiscard]] const detail::ReplayIndex* replay() const { return replay_ ? &*replay_ : nullptr; }

    /// The ticks whose worlds it holds, in ascending order. There is at least one.
    [[nodiscard]] std::span<const Tick> world_ticks() const { return world_ticks_; }
    /// By default the first.
    Result<StoredWorld> world(std::optional<Tick> tick) const;

    [[nodiscard]] std::span<const Jump> jumps() const { return jumps_; }
    /// Of the last tick.
    [[nodiscard]] Hash last_hash() const { return last_hash_; }
    [[nodiscard]] int player_count() const { return player_count_; }

private:
    InspectedFile(std::uint64_t size, const FileLimits& limits) : size_(size), limits_(limits) {}

    Result<> open_save(detail::RecordReader& reader);
    Result<> open_replay(detail::RecordReader reader, detail::OnDamage on_damage);
    Result<> check_world(Tick tick);
    Result<> check_steps(const detail::ReplayIndex::Entry& entry);

    std::uint64_t size_;
    FileLimits limits_;
    GameInfo game_;
    std::shared_ptr<const detail::SavedWorld> save_;
    std::optional<detail::ReplayIndex> replay_;
    std::vector<Tick> world_ticks_;
    std::vector<Jump> jumps_;
    Hash last_hash_;
    int player_count_ = 0;
};

/// Walks a replay's steps in order, with one record in memory at a time.
class StepCursor {
public:
    explicit StepCursor(const detail::ReplayIndex& file) : file_(file), rest_(file.entries()) { refill(); }

    /// False at the end, and after an error.
    [[nodiscard]] bool has_step() const { return place_ < steps_.size(); }
    [[nodiscard]] const detail::RecordedStep& step() const { return steps_[place_]; }
    /// The one that the step starts from.
    [[nodiscard]] Tick tick() const { return first_ + static_cast<std::int64_t>(place_); }
    Result<> status() const { return status_; }

    void advance() {
        ++place_;
        refill();
    }

private:
    void refill();

    const detail::ReplayIndex& file_;
    std::span<const detail::ReplayIndex::Entry> rest_;
    std::vector<detail::RecordedStep> steps_;
    std::size_t place_ = 0;
    Tick first_;
    Result<> status_;
};

} // namespace retick::inspect
