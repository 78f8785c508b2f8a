#include "replay/match_recording.hpp"

#include "format/game_record.hpp"
#include "format/players_record.hpp"

#include <retick/core/detail/ecs/access.hpp>

namespace retick::detail {

MatchRecording::MatchRecording(std::filesystem::path path, std::optional<AtomicFile> file,
                               RecordedRules rules, const ReplayOptions& options)
    : path_(std::move(path)), file_(std::move(file)), records_(FileKind::replay, options.compress),
      rules_(std::move(rules)), tick_rate_(options.tick_rate),
      key_frame_interval_(options.key_frame_interval), flush_interval_(options.flush_interval),
      flush_on_failure_([this] {
          if (const std::unique_lock lock{mutex_, std::try_to_lock}; lock && status_) {
              add_waiting();
              flush();
          }
      }) {
    const std::lock_guard lock{mutex_};
    records_.add(RecordType::game, {}, encode_game_info(options.game));
    flush();
}

MatchRecording::EncodedWorld MatchRecording::encode(const World& world) {
    return {world.tick(), encode_players(world), encode_world(world)};
}

bool MatchRecording::is_continued_by(const World& world) const {
    if (!has_steps_ || !status_) {
        return true;
    }
    const bool is_new = Access::origin(world).tick_rate == 0;
    const auto schema = encode_schema(world.schema());
    return world.tick() > first_tick_ && !(is_new && world.tick() < tick_) && schema && *schema == **schema_;
}

void MatchRecording::start(const World& world) {
    if (!status_) {
        return;
    }
    EncodedWorld encoded = encode(world);
    const std::lock_guard lock{mutex_};
    if (is_playable_) {
        add_waiting();
        add_world(RecordType::world, encoded);
        return;
    }
    schema_ = encode_schema(world.schema());
    keep_first_error(*schema_ ? check_tick_range(world.tick()) : schema_->error());
    first_tick_ = tick_ = world.tick();
    first_world_ = std::move(encoded);
}

void MatchRecording::record(const TickInputs& inputs, const World& after) {
    if (!status_) {
        return;
    }
    require(schema_.has_value(), "a replay needs start(world) before its first step");
    if (after.tick() != tick_ + 1) {
        fail("ReplayWriter::record got a world at tick " + std::to_string(after.tick().value) +
             ", expected " + std::to_string(tick_.value + 1) +
             ". If the world was replaced, call start(world) first");
    }
    if (inputs.input_size() != rules_.input_size) {
        fail("ReplayWriter::record got inputs of " + std::to_string(inputs.input_size()) +
             " bytes, but the replay's input type has " + std::to_string(rules_.input_size));
    }
    const Hash result = hash(after);
    const bool is_key_frame =
        after.tick() - (first_world_ ? first_tick_ : key_frame_tick_) >= key_frame_interval_;
    const std::optional<EncodedWorld> key_frame = is_key_frame ? std::optional{encode(after)} : std::nullopt;

    const std::lock_guard lock{mutex_};
    if (const int seen = Access::origin(after).tick_rate; seen != 0 && seen != tick_rate_) {
        if (!first_world_ || seen < 0 || seen > max_recorded_tick_rate) {
            add_waiting();
            flush();
            keep_first_error(Error{ErrorCode::invalid_argument, "a step ran at " + std::to_string(seen) +
                                                                    " ticks a second, in a recording at " +
                                                                    std::to_string(tick_rate_)});
            return;
        }
        tick_rate_ = seen;
    }
    if (first_world_ || !steps_.accepts(inputs)) {
        add_waiting();
    }
    steps_.add(inputs, result);
    ++tick_;
    has_steps_ = true;
    if (key_frame) {
        add_waiting();
        add_world(RecordType::key_frame, *key_frame);
    } else if (steps_.count() >= flush_interval_) {
        add_waiting();
        flush();
    }
}

Result<> MatchRecording::finish() {
    const std::lock_guard lock{mutex_};
    if (status_) {
        add_waiting();
    }
    if (!is_playable_) {
        if (file_) {
            file_->discard();
        }
        keep_first_error(Error{ErrorCode::invalid_argument, "nothing was recorded"});
    } else if (status_) {
        records_.add(RecordType::end, tick_, Bytes{});
        flush();
        keep_first_error(status_ && file_ ? file_->commit() : status_);
    }
    return status();
}

void MatchRecording::add_waiting() {
    if (const std::optional<EncodedWorld> first = std::exchange(first_world_, std::nullopt)) {
        records_.add(RecordType::match, {}, encode_match(tick_rate_, rules_));
        records_.add(RecordType::schema, {}, *schema_);
        if (!rules_.content.empty()) {
            records_.add(RecordType::content, {}, rules_.content);
        }
        add_world(RecordType::world, *first);
        is_playable_ = static_cast<bool>(status_);
    }
    if (steps_.count() != 0) {
        records_.add(RecordType::steps, tick_, steps_.take());
    }
}

void MatchRecording::add_world(RecordType type, const EncodedWorld& world) {
    key_frame_tick_ = tick_ = world.tick;
    if (!world.players.empty()) {
        records_.add(RecordType::players, tick_, world.players);
    }
    records_.add(type, tick_, world.state);
    flush();
}

void MatchRecording::flush() {
    const auto bytes = status_ ? records_.take() : status_.error();
    if (!bytes) {
        keep_first_error(bytes.error());
    } else if (file_) {
        keep_first_error(file_->write(*bytes));
    } else {
        append_bytes(memory_, *bytes);
    }
}

void MatchRecording::keep_first_error(const Result<>& result) {
    if (status_ && !result) {
        Error error = result.error();
        if (is_playable_ && file_ && !file_->partial_path().empty()) {
            error.message += ". What was recorded is in " + path_text(file_->partial_path());
        }
        status_ = std::move(error);
    }
}

} // namespace retick::detail
