#include "replay/replay_index.hpp"

#include "format/game_record.hpp"

namespace retick::detail {

Bytes encode_match(int tick_rate, const RecordedRules& rules) {
    Bytes bytes;
    append_number<std::uint32_t>(bytes, tick_rate);
    append_bytes(bytes, rules.input_type);
    return bytes;
}

Result<ReplayIndex> ReplayIndex::open(RecordReader reader, OnDamage on_damage) {
    ReplayIndex file{std::move(reader)};
    const auto opening = file.read_preamble();
    if (const auto rest = opening ? file.read_entries(on_damage) : opening; !rest) {
        return rest.error();
    }
    return file;
}

Result<> ReplayIndex::read_preamble() {
    const auto is_replay = reader_.expect(FileKind::replay);
    auto game = is_replay ? read_game_record(reader_) : is_replay.error();
    const auto match = game ? read_match() : game.error();
    const auto schema = match ? read_schema_record(reader_) : match.error();
    if (!schema) {
        return schema.error();
    }
    game_ = std::move(*game);
    schema_ = *schema;
    return {};
}

Result<> ReplayIndex::read_match() {
    const auto payload = reader_.read_next(RecordType::match);
    if (!payload) {
        return payload.error();
    }
    ByteReader in{payload->bytes(), "the match record"};
    tick_rate_ = static_cast<int>(in.count(max_recorded_tick_rate, "ticks a second"));
    input_type_ = &input_types_->read_type(in);
    if (tick_rate_ == 0) {
        in.refuse("has a tick rate of 0");
    } else if (input_type_->has_lists) {
        in.refuse("has an input with a list");
    } else if (input_type_->packed_size > max_input_size) {
        in.refuse("has an input of " + std::to_string(input_type_->packed_size) +
                      " bytes, and the limit is 128 bytes",
                  ErrorCode::too_large);
    }
    return in.finish();
}

Result<> ReplayIndex::read_entries(OnDamage on_damage) {
    for (;;) {
        const auto record = on_damage == OnDamage::skip ? next_playable_record() : reader_.next();
        players_ = reader_.passed_players();
        if (on_damage == OnDamage::skip && players_) {
            if (const auto stored = reader_.read_stored(*players_); !stored) {
                damage_ = damage_.value_or(stored.error());
                players_.reset();
            }
        }
        if (damage_ && entries_.empty() && !(record && record->type == RecordType::world)) {
            return *damage_;
        }
        if (!record) {
            is_cut_short_ = record.error().code == ErrorCode::truncated && !entries_.empty();
            return is_cut_short_ ? Result<>{} : record.error();
        }
        if (!add_entry(*record)) {
            return RecordReader::out_of_order(*record);
        }
        if (record->type == RecordType::end) {
            return {};
        }
    }
}

Result<RecordHeader> ReplayIndex::next_playable_record() {
    for (bool has_gap = false;;) {
        auto record = reader_.next();
        const auto stored = record ? reader_.read_stored(*record) : record.error();
        if (!stored) {
            if (stored.error().code != ErrorCode::corrupt) {
                return stored.error();
            }
            damage_ = damage_.value_or(stored.error());
            // The steps after a key frame can be played without it.
            has_gap = has_gap || !record || record->type != RecordType::key_frame;
            if (const auto found = record ? Result<>{} : reader_.find_next_header(); !found) {
                return found.error();
            }
        } else if (!has_gap || !holds_steps(record->type)) {
            if (has_gap && record->type == RecordType::key_frame) {
                record->type = RecordType::world; // no steps lead to it, so the match restarts there
            } else if (has_gap && record->type == RecordType::end && !entries_.empty()) {
                record->tick = last_tick();
            }
            return record;
        }
    }
}

bool ReplayIndex::add_entry(const RecordHeader& record) {
    if (record.type == RecordType::world) {
        while (!entries_.empty() && entries_.back().first >= record.tick) {
            entries_.pop_back();
        }
        if (!entries_.empty()) {
            entries_.back().last = std::min(last_tick(), record.tick);
        }
        entries_.push_back({record, record.tick, record.tick, players_});
        return true;
    }
    if (entries_.empty()) {
        return false;
    }
    const std::int64_t advance = record.tick - last_tick();
    const bool is_steps = holds_steps(record.type) && advance > 0 && advance <= max_steps_in_record;
    const bool is_key_frame =
        record.type == RecordType::key_frame && advance == 0 && !entries_.back().is_world();
    if (is_steps || is_key_frame) {
        entries_.push_back({record, last_tick(), record.tick, players_});
        return true;
    }
    return record.type == RecordType::end && advance == 0;
}

std::optional<std::size_t> ReplayIndex::world_before(Tick tick) const {
    auto after = std::partition_point(entries_.begin(), entries_.end(),
                                      [&](const Entry& entry) { return entry.first <= tick; });
    if (after == entries_.begin() || after[-1].last < tick) {
        return std::nullopt;
    }
    while (!after[-1].is_world()) {
        --after;
    }
    return static_cast<std::size_t>(after - entries_.begin()) - 1;
}

Result<std::vector<std::string>> ReplayIndex::changed_content(const Simulation& simulation) const {
    if (!reader_.passed_content()) {
        return std::vector<std::string>{};
    }
    return compare_content(reader_, *reader_.passed_content(), simulation);
}

Result<SavedWorld> ReplayIndex::read_world(const Entry& entry) const {
    return read_world_record(reader_, entry.record, entry.players, schema_);
}

Result<std::vector<RecordedStep>> ReplayIndex::read_steps(const Entry& entry) const {
    const auto payload = reader_.read(entry.record);
    auto steps = payload ? decode_steps(entry.record.type, payload->bytes(), entry.record.tick - entry.first,
                                        *input_type_)
                         : payload.error();
    if (steps) {
        steps->resize(static_cast<std::size_t>(entry.last - entry.first));
    }
    return steps;
}

} // namespace retick::detail
