#include "migration/load_plan.hpp"
#include "replay/replay_index.hpp"
#include "save/load.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>
#include <retick/snapshot/detail/other_hashes.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/replay.hpp>

namespace retick {

using detail::OnDamage;

class ReplayPlayer::Playback {
public:
    Playback(std::filesystem::path source, detail::ReplayIndex opened, const Schema& schema,
             Simulation simulation)
        : path(std::move(source)), file(std::move(opened)), world(schema),
          simulation_(std::move(simulation)) {}

    /// `source` is a path or the file's bytes. `path` is for errors, and may be empty.
    static Result<ReplayPlayer> open(const std::filesystem::path& path, const auto& source,
                                     const Schema& schema, Simulation simulation, const FileLimits& limits,
                                     OnDamage on_damage) {
        auto reader = detail::RecordReader::open(source, detail::limits_for(schema, limits));
        if (!reader) {
            return reader.error();
        }
        auto file = detail::ReplayIndex::open(std::move(*reader), on_damage);
        if (!file) {
            const bool is_damaged = file.error().code == ErrorCode::corrupt && on_damage == OnDamage::fail;
            return Error{file.error().code,
                         file.error().message +
                             (is_damaged ? ". ReplayPlayer::recover may play the undamaged parts" : "")};
        }
        if (!detail::same_shape(file->input_type(), detail::input_type_of(simulation))) {
            return Error{ErrorCode::mismatch,
                         "the recorded input is " + detail::abbreviate(signature(file->input_type())) +
                             ", and this game's is " + signature(detail::input_type_of(simulation))};
        }
        const Result<Schema> recorded = in_recorded_layout(schema, file->schema().groups);
        if (!recorded) {
            return recorded.error();
        }
        auto playback = std::make_unique<Playback>(path, std::move(*file), *recorded, std::move(simulation));
        if (const auto restored = playback->restore(0); !restored) {
            return restored.error();
        }
        return ReplayPlayer{std::move(playback)};
    }

    Result<> step(EventList* events) {
        if (world.tick() == file.last_tick()) {
            return Error{ErrorCode::not_found, "the recording ends at " + tick_text(world.tick())};
        }
        if (file.entries()[next_].is_world()) {
            return restore(next_);
        }
        if (auto read = read_steps(); !read) {
            return read;
        }
        const Result<> simulated = simulate(events);
        const Result<> passed = check_recorded_world();
        is_in_sync_ = is_in_sync_ && simulated && passed;
        return passed ? simulated : passed;
    }

    Result<> seek(Tick tick) {
        const auto start = file.world_before(tick);
        if (!start) {
            return Error{ErrorCode::not_found,
                         tick_text(tick) + " is not in the recording, which runs from " +
                             tick_text(file.first_tick()) + " to " + tick_text(file.last_tick())};
        }
        const bool can_continue = is_in_sync_ && next_ > *start && world.tick() <= tick;
        Result<> result = can_continue ? Result<>{} : restore(*start);
        while (result && world.tick() < tick) {
            result = step(nullptr);
        }
        return result;
    }

    std::filesystem::path path;
    detail::ReplayIndex file;
    World world;
    TickInputs inputs;

private:
    static std::string tick_text(Tick tick) { return "tick " + std::to_string(tick.value); }

    /// The layout of the pools is part of the hash.
    static Result<Schema> in_recorded_layout(const Schema& schema, std::span<const std::string> groups) {
        const detail::Layout& own = detail::Access::layout(schema);
        const auto recorded = detail::with_pools_of(own, groups);
        if (!recorded) {
            return recorded.error();
        }
        const auto is_alike = [&](const detail::ComponentLayout& a, const detail::ComponentLayout& b) {
            return a.store == b.store;
        };
        // With the game's own schema, copying the played world into one of the game's allocates nothing.
        return std::equal(own.components.begin(), own.components.end(), (*recorded)->components.begin(),
                          is_alike)
                   ? schema
                   : detail::Access::make_schema(*recorded);
    }

    /// Up to release 1.1, the hash told NaNs apart by their bits.
    bool had_hash(Hash recorded) {
        with_nan_bits_ = world;
        return detail::hash_with_nan_bits(*with_nan_bits_) == recorded;
    }

    /// Loading ignores a component that no entity has, but a later step may use it.
    void note_unused_changes(const detail::SavedWorld& saved, std::vector<std::string>& changed) const {
        const auto& current = detail::Access::layout(world.schema()).components;
        for (const detail::SavedColumn& column : saved.columns) {
            const auto is_same = [&](const detail::ComponentLayout& other) {
                return other.info.type->name == column.type->name && other.info.role == column.role &&
                       detail::same_shape(*other.info.type, *column.type);
            };
            if (column.count == 0 && std::none_of(current.begin(), current.end(), is_same)) {
                changed.push_back(detail::escape(column.type->name));
            }
        }
    }

    /// Inputs give the same match only on the same schema, so nothing is migrated.
    Result<World> read_world(std::size_t entry) const {
        const auto saved = file.read_world(file.entries()[entry]);
        World loaded{world.schema()};
        auto report =
            saved ? detail::load_into_new(loaded, *saved, {Migration{}.drop_unmatched()}) : saved.error();
        if (!report) {
            return report.error();
        }
        note_unused_changes(*saved, report->changed);
        if (!report->is_exact()) {
            const auto& names = report->changed.empty() ? report->added : report->changed;
            return Error{ErrorCode::mismatch, "this game's schema differs from the recorded one in " +
                                                  detail::list_briefly(names)};
        }
        return loaded;
    }

    Result<> restore(std::size_t entry) {
        auto loaded = read_world(entry);
        if (!loaded) {
            return loaded.error();
        }
        world = *loaded;
        inputs = {};
        next_ = entry + 1;
        is_in_sync_ = true;
        return {};
    }

    Result<> read_steps() {
        if (steps_entry_ != next_) {
            auto steps = file.read_steps(file.entries()[next_]);
            if (!steps) {
                return steps.error();
            }
            steps_ = std::move(*steps);
            steps_entry_ = next_;
        }
        return {};
    }

    Result<> simulate(EventList* events) {
        const detail::ReplayIndex::Entry& entry = file.entries()[next_];
        const detail::RecordedStep& recorded = steps_[static_cast<std::size_t>(world.tick() - entry.first)];
        inputs = recorded.inputs;
        simulation_.step(world, inputs, {.tick_rate = file.tick_rate(), .events = events});
        if (world.tick() == entry.last) {
            ++next_;
        }
        if (const Hash played = hash(world); played != recorded.hash && !had_hash(recorded.hash)) {
            return Error{ErrorCode::mismatch,
                         tick_text(world.tick()) + " differs from the recording: its hash is " +
                             to_string(played) + ", and was " + to_string(recorded.hash)};
        }
        return {};
    }

    /// Handles a world that was recorded on the current tick. A restart is loaded. A key frame is compared,
    /// since a seek will trust it.
    Result<> check_recorded_world() {
        const auto entries = file.entries();
        if (next_ == entries.size() || !entries[next_].is_world() || entries[next_].first != world.tick()) {
            return {};
        }
        if (entries[next_].record.type == detail::RecordType::world) {
            return restore(next_);
        }
        const auto recorded = read_world(next_++);
        if (!recorded) {
            return recorded.error();
        }
        if (hash(*recorded) != hash(world)) {
            return Error{ErrorCode::mismatch,
                         tick_text(world.tick()) + " differs from the recording: " +
                             to_string(diff(world, *recorded), {"now", "in the recording"})};
        }
        return {};
    }

    Simulation simulation_;
    std::size_t next_ = 0;        // the entry to play next
    std::size_t steps_entry_ = 0; // the entry that `steps_` came from; 0 for none
    std::vector<detail::RecordedStep> steps_;
    std::optional<World> with_nan_bits_; // a copy, so that it has a cache of its own
    bool is_in_sync_ = true;             // `world` is the recorded one
};

Result<ReplayPlayer> ReplayPlayer::open(const std::filesystem::path& path, const Schema& schema,
                                        Simulation simulation, const FileLimits& limits) {
    return detail::with_path(
        path, Playback::open(path, path, schema, std::move(simulation), limits, OnDamage::fail));
}

Result<ReplayPlayer> ReplayPlayer::from_bytes(std::span<const std::byte> bytes, const Schema& schema,
                                              Simulation simulation, const FileLimits& limits) {
    return Playback::open({}, bytes, schema, std::move(simulation), limits, OnDamage::fail);
}

Result<ReplayPlayer> ReplayPlayer::recover(const std::filesystem::path& path, const Schema& schema,
                                           Simulation simulation, const FileLimits& limits) {
    return detail::with_path(
        path, Playback::open(path, path, schema, std::move(simulation), limits, OnDamage::skip));
}

Result<ReplayPlayer> ReplayPlayer::recover_from_bytes(std::span<const std::byte> bytes, const Schema& schema,
                                                      Simulation simulation, const FileLimits& limits) {
    return Playback::open({}, bytes, schema, std::move(simulation), limits, OnDamage::skip);
}

ReplayPlayer::ReplayPlayer(std::unique_ptr<Playback> playback) noexcept : playback_(std::move(playback)) {}
ReplayPlayer::ReplayPlayer(ReplayPlayer&& other) noexcept = default;
ReplayPlayer& ReplayPlayer::operator=(ReplayPlayer&& other) noexcept = default;
ReplayPlayer::~ReplayPlayer() = default;

const World& ReplayPlayer::world() const noexcept {
    return playback_->world;
}

const TickInputs& ReplayPlayer::inputs() const noexcept {
    return playback_->inputs;
}

Tick ReplayPlayer::first_tick() const noexcept {
    return playback_->file.first_tick();
}

Tick ReplayPlayer::last_tick() const noexcept {
    return playback_->file.last_tick();
}

int ReplayPlayer::tick_rate() const noexcept {
    return playback_->file.tick_rate();
}

bool ReplayPlayer::is_cut_short() const noexcept {
    return playback_->file.is_cut_short();
}

std::optional<Error> ReplayPlayer::damage() const {
    const std::optional<Error>& damage = playback_->file.damage();
    return damage ? std::optional{detail::with_path(playback_->path, Result<>{*damage}).error()} : damage;
}

Result<> ReplayPlayer::step(EventList* events) {
    return detail::with_path(playback_->path, playback_->step(events));
}

Result<> ReplayPlayer::seek(Tick tick) {
    return detail::with_path(playback_->path, playback_->seek(tick));
}

} // namespace retick
