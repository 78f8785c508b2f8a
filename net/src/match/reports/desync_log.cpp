#include "match/reports/desync_log.hpp"

#include <retick/net/detail/names.hpp>

#include <utility>

namespace retick::detail {

void DesyncLog::begin_frame() noexcept {
    if (!latest_ && !explained_.empty()) {
        latest_ = std::move(explained_.back());
    }
    explained_.clear();
}

void DesyncLog::detected(PeerId peer, Tick tick, Hash on_host, Hash on_client) {
    latest_ = DesyncReport{.peer = peer,
                           .tick = tick,
                           .text = name_of(tick) + ": the hash is " + to_string(on_host) + " on the host, " +
                                   to_string(on_client) + " on " + name_of(peer)};
    notices_.desync_detected(*latest_);
}

const DesyncReport& DesyncLog::explained(DesyncReport report) {
    notices_.desync_explained(report);
    latest_.reset();
    return explained_.emplace_back(std::move(report));
}

const DesyncReport* DesyncLog::latest() const noexcept {
    if (latest_) {
        return &*latest_;
    }
    return explained_.empty() ? nullptr : &explained_.back();
}

} // namespace retick::detail
