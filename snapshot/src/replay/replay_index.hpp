// An open replay: its settings and schema, and the positions of its other records. It needs no game code.
#pragma once

#include "format/content_record.hpp"
#include "format/steps_record.hpp"
#include "format/world_record.hpp"

namespace retick::detail {

inline constexpr int max_recorded_tick_rate = 1'000'000;

/// What a recording keeps of a simulation, which need not outlive it.
struct RecordedRules {
    explicit RecordedRules(const Simulation& simulation)
        : input_size(input_type_of(simulation).packed_size), content(encode_content(simulation)) {
        append_type(input_type, input_type_of(simulation));
    }

    Bytes input_type;
    std::size_t input_size;
    Bytes content;
};

[[nodiscard]] Bytes encode_match(int tick_rate, const RecordedRules& rules);

enum class OnDamage : std::uint8_t { fail, skip };

class ReplayIndex {
public:
    /// A world, or the steps that lead from `first` to `last`.
    struct Entry {
        RecordHeader record;
        Tick first;
        Tick last; // before the record's own tick, if a later start replaced the rest
        std::optional<RecordHeader> players{};

        [[nodiscard]] bool is_world() const { return !holds_steps(record.type); }
    };

    /// Reads the header of every record, but the payloads of only the first few. To skip damage, it verifies
    /// every payload too.
    static Result<ReplayIndex> open(RecordReader reader, OnDamage on_damage);

    [[nodiscard]] const GameInfo& game() const { return game_; }
    [[nodiscard]] int tick_rate() const { return tick_rate_; }
    [[nodiscard]] const SavedSchema& schema() const { return *schema_; }
    [[nodiscard]] const TypeInfo& input_type() const { return *input_type_; }
    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }
    /// The first damage that was skipped.
    [[nodiscard]] const std::optional<Error>& damage() const { return damage_; }

    /// In the order of their ticks. The first is a world.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] Tick first_tick() const { return entries_.front().first; }
    [[nodiscard]] Tick last_tick() const { return entries_.back().last; }
    /// The index in `entries` of the world from which `tick` is reached, if it was recorded.
    [[nodiscard]] std::optional<std::size_t> world_before(Tick tick) const;

    /// Empty if the match was played with no content.
    Result<std::vector<std::string>> changed_content(const Simulation& simulation) const;
    Result<SavedWorld> read_world(const Entry& entry) const;
    Result<std::vector<RecordedStep>> read_steps(const Entry& entry) const;

private:
    explicit ReplayIndex(RecordReader reader) : reader_(std::move(reader)) {}

    Result<> read_preamble();
    Result<> read_match();
    Result<> read_entries(OnDamage on_damage);
    /// The next record that is intact and does not depend on a damaged one.
    Result<RecordHeader> next_playable_record();
    /// False if the record cannot follow those before it.
    bool add_entry(const RecordHeader& record);

    RecordReader reader_;
    GameInfo game_;
    int tick_rate_ = 0;
    std::unique_ptr<SavedTypes> input_types_ = std::make_unique<SavedTypes>();
    const TypeInfo* input_type_ = nullptr;
    std::shared_ptr<const SavedSchema> schema_;
    std::vector<Entry> entries_;
    std::optional<RecordHeader> players_; // of the record that is being added
    bool is_cut_short_ = false;
    std::optional<Error> damage_;
};

} // namespace retick::detail
