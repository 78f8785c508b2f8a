#include "rollback/correction_log.hpp"

namespace retick::detail {
namespace {

const World& copy_into(History& history, const World& world) {
    history.save(world);
    return *history.find(world.tick());
}

} // namespace

void CorrectionLog::begin_rollback(const World& predicted) {
    if (pending_.size() == copies_.size()) {
        copies_.emplace_back();
    }
    predicted_ = &copy_into(copies_[pending_.size()].before, predicted);
}

void CorrectionLog::end_rollback(const World& corrected) {
    pending_.push_back({*predicted_, copy_into(copies_[pending_.size()].after, corrected)});
}

void CorrectionLog::publish() {
    published_.swap(pending_);
    pending_.clear();
}

} // namespace retick::detail
