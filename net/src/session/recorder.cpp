#include "session/recorder.hpp"

#include <retick/snapshot/detail/replay_writer_access.hpp>

namespace retick::detail {

Recorder::Recorder(const LocalOptions& options, const CurrentMatch& match, NoticeQueue& notices)
    : options_(options), match_(match), notices_(notices) {
    if (std::error_code ignored; !options.record.path.empty()) {
        path_ = std::filesystem::absolute(options.record.path, ignored);
    }
}

void Recorder::begin() {
    const bool is_first = std::exchange(match_number_, match_.number()) == 0;
    Result<ReplayWriter> made = ReplayWriterAccess::create(
        path_, is_first && options_.record.replace, match_->sim().simulation(),
        {.game = {options_.game_version, match_.settings().game}, .tick_rate = match_.settings().tick_rate});
    if (made) {
        writer_.emplace(std::move(*made));
    } else {
        report({.path = path_, .status = made.error()});
    }
}

void Recorder::on_confirmed(const ConfirmedStep& step) {
    if (path_.empty() && !options_.record.to_memory) {
        return;
    }
    if (match_number_ != match_.number()) {
        finish();
        begin();
    }
    if (writer_) {
        if (step.fresh) {
            writer_->start(step.before);
        }
        writer_->record(step.inputs, step.after);
    }
}

void Recorder::update() {
    const bool is_over = match_ && (match_number_ != match_.number() || match_->has_reported_finish());
    if (writer_ && (is_over || !writer_->status())) {
        finish();
    }
}

void Recorder::finish() {
    if (std::optional<ReplayWriter> writer = std::exchange(writer_, std::nullopt)) {
        Result<> status = writer->finish();
        report({writer->path(), ReplayWriterAccess::take_memory(*writer), std::move(status)});
    }
}

void Recorder::report(Recording recording) {
    notices_.recorded(latest_.emplace(std::move(recording)));
}

} // namespace retick::detail
