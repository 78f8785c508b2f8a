// Simulates an open replay again, and compares each tick with what was recorded.
#pragma once

#include "replay/replay_index.hpp"

#include <retick/snapshot/replay.hpp>

namespace retick::detail {

[[nodiscard]] inline std::string tick_text(Tick tick) {
    return "tick " + std::to_string(tick.value);
}

class Playback {
public:
    /// `path` is for errors, and may be empty.
    static Result<std::unique_ptr<Playback>> open(const std::filesystem::path& path,
                                                  Result<RecordReader> reader, const Schema& schema,
                                                  Simulation simulation, OnDamage on_damage);
    Playback(std::filesystem::path path, ReplayIndex file, const Schema& schema, Simulation simulation);

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    [[nodiscard]] const ReplayIndex& file() const noexcept { return file_; }
    [[nodiscard]] const World& world() const noexcept { return world_; }
    [[nodiscard]] const TickInputs& inputs() const noexcept { return inputs_; }
    [[nodiscard]] std::span<const std::string> changed_content() const noexcept { return changed_content_; }
    /// Whether the last `step` called `finish`.
    [[nodiscard]] bool has_finished() const noexcept { return has_finished_; }
    /// Whether it took a world from the file, and not the one that the steps lead to.
    [[nodiscard]] bool has_jumped() const noexcept { return has_jumped_; }

    /// Those of the next `step`, or null if that jumps over a gap. The replay must not be at its end.
    Result<const TickInputs*> next_inputs();
    Result<> step(EventList* events, DebugDrawing* drawing = nullptr);
    Result<> seek(Tick tick);

private:
    bool had_hash(Hash recorded);
    void note_unused_changes(const SavedWorld& saved, std::vector<std::string>& changed) const;
    Result<World> read_world(std::size_t entry) const;
    Result<> restore(std::size_t entry);
    [[nodiscard]] const RecordedStep& next_step() const;
    Result<> simulate(EventList* events, DebugDrawing* drawing);
    Result<> check_recorded_world();

    std::filesystem::path path_;
    ReplayIndex file_;
    World world_;
    TickInputs inputs_;
    Simulation simulation_;
    std::vector<std::string> changed_content_;
    std::size_t next_ = 0;        // the entry to play next
    std::size_t steps_entry_ = 0; // the entry that `steps_` came from; 0 for none
    std::vector<RecordedStep> steps_;
    std::optional<World> with_nan_bits_; // a copy, so that it has a cache of its own
    bool is_in_sync_ = true;             // `world_` is the recorded one
    bool has_finished_ = false;
    bool has_jumped_ = false;
};

} // namespace retick::detail
