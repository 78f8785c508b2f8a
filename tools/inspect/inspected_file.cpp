#include "inspected_file.hpp"

#include "save/load.hpp"

namespace retick::inspect {

Result<InspectedFile> InspectedFile::open(Result<detail::RecordReader> reader, detail::OnDamage on_damage) {
    if (!reader) {
        return reader.error();
    }
    InspectedFile file{reader->file_size(), reader->limits()};
    const bool is_save = reader->kind() == detail::FileKind::save;
    const Result<> opened =
        is_save ? file.open_save(*reader) : file.open_replay(std::move(*reader), on_damage);
    if (!opened) {
        Error error = opened.error();
        if (!is_save && error.code == ErrorCode::corrupt && on_damage == detail::OnDamage::fail) {
            error.message += ". --recover may read the undamaged parts";
        }
        return error;
    }
    return file;
}

Result<> InspectedFile::open_save(detail::RecordReader& reader) {
    auto save = read_save(reader);
    if (!save) {
        return save.error();
    }
    game_ = std::move(save->game);
    save_ = std::make_shared<detail::SavedWorld>(std::move(save->world));
    return check_world(save_->tick);
}

Result<> InspectedFile::open_replay(detail::RecordReader reader, detail::OnDamage on_damage) {
    auto replay = detail::ReplayIndex::open(std::move(reader), on_damage);
    if (!replay) {
        return replay.error();
    }
    replay_ = std::move(*replay);
    game_ = replay_->game();
    std::optional<Tick> reached;
    for (const detail::ReplayIndex::Entry& entry : replay_->entries()) {
        const Hash before = last_hash_;
        if (auto checked = entry.is_world() ? check_world(entry.first) : check_steps(entry); !checked) {
            return checked;
        }
        if (entry.is_world() && reached && last_hash_ != before) {
            jumps_.push_back({*reached, entry.first});
        }
        reached = entry.last;
    }
    return {};
}

Result<> InspectedFile::check_world(Tick tick) {
    world_ticks_.push_back(tick);
    const auto stored = world(tick);
    if (!stored) {
        return stored.error();
    }
    last_hash_ = hash(stored->world);
    return {};
}

Result<> InspectedFile::check_steps(const detail::ReplayIndex::Entry& entry) {
    const auto steps = replay_->read_steps(entry);
    if (!steps) {
        return steps.error();
    }
    last_hash_ = steps->back().hash;
    player_count_ = std::max(player_count_, steps->back().inputs.player_count());
    return {};
}

Result<StoredWorld> InspectedFile::world(std::optional<Tick> tick) const {
    const Tick wanted = tick.value_or(world_ticks_.front());
    if (!std::binary_search(world_ticks_.begin(), world_ticks_.end(), wanted)) {
        return Error{ErrorCode::not_found, "no world is stored for tick " + std::to_string(wanted.value) +
                                               ". `retick-inspect info` says which ticks have one"};
    }
    std::shared_ptr<const detail::SavedWorld> saved = save_;
    if (replay_) {
        auto read = replay_->read_world(replay_->entries()[*replay_->world_before(wanted)]);
        if (!read) {
            return read.error();
        }
        saved = std::make_shared<detail::SavedWorld>(std::move(*read));
    }
    auto loaded = load_without_game(*saved, limits_);
    if (!loaded) {
        return loaded.error();
    }
    return StoredWorld{std::move(saved), std::move(*loaded)};
}

void StepCursor::refill() {
    for (; !has_step() && status_ && !rest_.empty(); rest_ = rest_.subspan(1)) {
        if (rest_[0].is_world()) {
            continue;
        }
        if (auto steps = file_.read_steps(rest_[0])) {
            steps_ = std::move(*steps);
            place_ = 0;
            first_ = rest_[0].first;
        } else {
            status_ = steps.error();
        }
    }
}

} // namespace retick::inspect
