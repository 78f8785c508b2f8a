#include "replay/playback.hpp"
#include "save/load.hpp"

#include <retick/snapshot/diff.hpp>

namespace retick {
namespace detail {
namespace {

Error unverified(std::string cause) {
    return {ErrorCode::mismatch, std::move(cause)};
}

Result<> check_beginning(const Playback& replay, const World& start, const VerifyOptions& options) {
    if (const int rate = replay.file().tick_rate(); rate != options.tick_rate) {
        return unverified("the replay has " + std::to_string(rate) + " ticks a second, and " +
                          std::to_string(options.tick_rate) + " are expected");
    }
    if (hash(replay.world()) != hash(start)) {
        return unverified("the replay starts from another world: " +
                          to_string(diff(replay.world(), start), {"in the replay", "expected"}));
    }
    return {};
}

/// A session never has a player join twice, or play without having joined.
Result<> check_players(const TickInputs& inputs, PlayerSet before, Tick tick, const VerifyOptions& options) {
    if (inputs.player_count() > options.players) {
        return unverified("the replay has " + std::to_string(inputs.player_count()) + " slots, and at most " +
                          std::to_string(options.players) + " are expected");
    }
    if ((inputs.players(PlayerStatus::present) | inputs.players(PlayerStatus::left)) != before) {
        return unverified("on " + tick_text(tick) + ", the joins and leaves do not fit who was playing");
    }
    return {};
}

Result<World> verify_playback(Playback& replay, const World& start, const VerifyOptions& options) {
    if (const Result<> begins = check_beginning(replay, start, options); !begins) {
        return begins.error();
    }
    const Tick last = replay.file().last_tick();
    PlayerSet players = start.players();
    while (!replay.has_finished() && replay.world().tick() != options.end_tick) {
        const Tick tick = replay.world().tick();
        if (tick == last) {
            return unverified("the replay stops on " + tick_text(last) + ", before the match has finished");
        }
        const Result<const TickInputs*> inputs = replay.next_inputs();
        Result<> played = inputs ? Result<>{} : inputs.error();
        if (played && *inputs != nullptr) {
            played = check_players(**inputs, std::exchange(players, (*inputs)->players()), tick, options);
        }
        played = played ? replay.step(nullptr) : played;
        if (!played) {
            return played.error();
        }
        if (replay.has_jumped()) {
            return unverified("the replay jumps on " + tick_text(replay.world().tick()) +
                              " to a world that no step has made");
        }
    }
    if (replay.world().tick() != last) {
        return unverified("the match finished on " + tick_text(replay.world().tick()) +
                          ", but the replay goes on to " + tick_text(last));
    }
    return replay.world();
}

/// `source` is a path or the file's bytes.
Result<World> verify_source(const auto& source, const World& start, Simulation simulation,
                            const VerifyOptions& options) {
    const auto replay =
        Playback::open({}, RecordReader::open(source, limits_for(start.schema(), options.limits)),
                       start.schema(), std::move(simulation), OnDamage::fail);
    return replay ? verify_playback(**replay, start, options) : replay.error();
}

} // namespace
} // namespace detail

Result<World> verify_replay(const std::filesystem::path& path, const World& start, Simulation simulation,
                            const VerifyOptions& options) {
    return detail::with_path(path, detail::verify_source(path, start, std::move(simulation), options));
}

Result<World> verify_replay(std::span<const std::byte> bytes, const World& start, Simulation simulation,
                            const VerifyOptions& options) {
    return detail::verify_source(bytes, start, std::move(simulation), options);
}

} // namespace retick
