#include "replay/playback.hpp"

#include "migration/load_plan.hpp"
#include "save/load.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>
#include <retick/snapshot/detail/other_hashes.hpp>
#include <retick/snapshot/diff.hpp>

namespace retick::detail {
namespace {

/// The layout of the pools is part of the hash.
Result<Schema> in_recorded_layout(const Schema& schema, std::span<const std::string> groups) {
    const Layout& own = Access::layout(schema);
    const auto recorded = with_pools_of(own, groups);
    if (!recorded) {
        return recorded.error();
    }
    const auto is_alike = [&](const ComponentLayout& a, const ComponentLayout& b) {
        return a.store == b.store;
    };
    // With the game's own schema, copying the played world into one of the game's allocates nothing.
    return std::equal(own.components.begin(), own.components.end(), (*recorded)->components.begin(), is_alike)
               ? schema
               : Access::make_schema(*recorded);
}

} // namespace

Playback::Playback(std::filesystem::path path, ReplayIndex file, const Schema& schema, Simulation simulation)
    : path_(std::move(path)), file_(std::move(file)), world_(schema), simulation_(std::move(simulation)) {}

Result<std::unique_ptr<Playback>> Playback::open(const std::filesystem::path& path,
                                                 Result<RecordReader> reader, const Schema& schema,
                                                 Simulation simulation, OnDamage on_damage) {
    if (!reader) {
        return reader.error();
    }
    auto file = ReplayIndex::open(std::move(*reader), on_damage);
    if (!file) {
        const bool is_damaged = file.error().code == ErrorCode::corrupt && on_damage == OnDamage::fail;
        return Error{file.error().code,
                     file.error().message +
                         (is_damaged ? ". ReplayPlayer::recover may play the undamaged parts" : "")};
    }
    if (!same_shape(file->input_type(), input_type_of(simulation))) {
        return Error{ErrorCode::mismatch, "the recorded input is " +
                                              abbreviate(signature(file->input_type())) +
                                              ", and this game's is " + signature(input_type_of(simulation))};
    }
    const Result<Schema> recorded = in_recorded_layout(schema, file->schema().groups);
    if (!recorded) {
        return recorded.error();
    }
    auto changed = file->changed_content(simulation);
    if (!changed && on_damage == OnDamage::fail) {
        return changed.error();
    }
    auto playback = std::make_unique<Playback>(path, std::move(*file), *recorded, std::move(simulation));
    if (changed) {
        playback->changed_content_ = *std::move(changed);
    }
    if (const auto restored = playback->restore(0); !restored) {
        return restored.error();
    }
    return playback;
}

Result<const TickInputs*> Playback::next_inputs() {
    if (file_.entries()[next_].is_world()) {
        return static_cast<const TickInputs*>(nullptr);
    }
    if (steps_entry_ != next_) {
        auto steps = file_.read_steps(file_.entries()[next_]);
        if (!steps) {
            return steps.error();
        }
        steps_ = std::move(*steps);
        steps_entry_ = next_;
    }
    return &next_step().inputs;
}

const RecordedStep& Playback::next_step() const {
    return steps_[static_cast<std::size_t>(world_.tick() - file_.entries()[next_].first)];
}

Result<> Playback::step(EventList* events, DebugDrawing* drawing) {
    if (world_.tick() == file_.last_tick()) {
        return Error{ErrorCode::not_found, "the recording ends at " + tick_text(world_.tick())};
    }
    const Result<const TickInputs*> inputs = next_inputs();
    if (!inputs) {
        return inputs.error();
    }
    has_finished_ = false;
    has_jumped_ = *inputs == nullptr;
    if (has_jumped_) {
        return restore(next_);
    }
    const Result<> simulated = simulate(events, drawing);
    const Result<> passed = check_recorded_world();
    is_in_sync_ = is_in_sync_ && simulated && passed;
    Result<> result = passed ? simulated : passed;
    if (!result && result.error().code == ErrorCode::mismatch && !changed_content_.empty()) {
        return Error{ErrorCode::mismatch,
                     result.error().message + ". Since it was recorded, " + list_briefly(changed_content_)};
    }
    return result;
}

Result<> Playback::seek(Tick tick) {
    const auto start = file_.world_before(tick);
    if (!start) {
        return Error{ErrorCode::not_found, tick_text(tick) + " is not in the recording, which runs from " +
                                               tick_text(file_.first_tick()) + " to " +
                                               tick_text(file_.last_tick())};
    }
    const bool can_continue = is_in_sync_ && next_ > *start && world_.tick() <= tick;
    Result<> result = can_continue ? Result<>{} : restore(*start);
    while (result && world_.tick() < tick) {
        result = step(nullptr);
    }
    return result;
}

/// Up to release 1.1, the hash told NaNs apart by their bits.
bool Playback::had_hash(Hash recorded) {
    with_nan_bits_ = world_;
    return hash_with_nan_bits(*with_nan_bits_) == recorded;
}

/// Loading ignores a component that no entity has, but a later step may use it.
void Playback::note_unused_changes(const SavedWorld& saved, std::vector<std::string>& changed) const {
    const auto& current = Access::layout(world_.schema()).components;
    for (const SavedColumn& column : saved.columns) {
        const auto is_same = [&](const ComponentLayout& other) {
            return other.info.type->name == column.type->name && other.info.role == column.role &&
                   same_shape(*other.info.type, *column.type);
        };
        if (column.count == 0 && std::none_of(current.begin(), current.end(), is_same)) {
            changed.push_back(escape(column.type->name));
        }
    }
}

/// Inputs give the same match only on the same schema, so nothing is migrated.
Result<World> Playback::read_world(std::size_t entry) const {
    const auto saved = file_.read_world(file_.entries()[entry]);
    World loaded{world_.schema()};
    auto report = saved ? load_into_new(loaded, *saved, {Migration{}.drop_unmatched()}) : saved.error();
    if (!report) {
        return report.error();
    }
    note_unused_changes(*saved, report->changed);
    if (!report->is_exact()) {
        const auto& names = report->changed.empty() ? report->added : report->changed;
        return Error{ErrorCode::mismatch,
                     "this game's schema differs from the recorded one in " + list_briefly(names)};
    }
    return loaded;
}

Result<> Playback::restore(std::size_t entry) {
    auto loaded = read_world(entry);
    if (!loaded) {
        return loaded.error();
    }
    world_ = *loaded;
    inputs_ = {};
    next_ = entry + 1;
    is_in_sync_ = true;
    return {};
}

Result<> Playback::simulate(EventList* events, DebugDrawing* drawing) {
    const RecordedStep& recorded = next_step();
    inputs_ = recorded.inputs;
    simulation_.step(
        world_, inputs_,
        {.tick_rate = file_.tick_rate(), .events = events, .finished = &has_finished_, .drawing = drawing});
    if (world_.tick() == file_.entries()[next_].last) {
        ++next_;
    }
    if (const Hash played = hash(world_); played != recorded.hash && !had_hash(recorded.hash)) {
        return Error{ErrorCode::mismatch, tick_text(world_.tick()) +
                                              " differs from the recording: its hash is " +
                                              to_string(played) + ", and was " + to_string(recorded.hash)};
    }
    return {};
}

/// Handles a world that was recorded on the current tick. A restart is loaded. A key frame is compared, since
/// a seek will trust it.
Result<> Playback::check_recorded_world() {
    const auto entries = file_.entries();
    if (next_ == entries.size() || !entries[next_].is_world() || entries[next_].first != world_.tick()) {
        return {};
    }
    if (entries[next_].record.type == RecordType::world) {
        const Hash played = hash(world_);
        Result<> restored = restore(next_);
        has_jumped_ = hash(world_) != played;
        return restored;
    }
    const auto recorded = read_world(next_++);
    if (!recorded) {
        return recorded.error();
    }
    if (hash(*recorded) != hash(world_)) {
        return Error{ErrorCode::mismatch,
                     tick_text(world_.tick()) + " differs from the recording: " +
                         to_string(diff(world_, *recorded), {"now", "in the recording"})};
    }
    return {};
}

} // namespace retick::detail
