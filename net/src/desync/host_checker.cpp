#include "desync/host_checker.hpp"

#include <algorithm>

namespace retick::detail {

Audit::Audit(const Context& context, PeerId peer, Tick from)
    : context_(context), peer_(peer), agreed_(from), peer_hashes_(context.match.checks().check_from(from)) {}

bool Audit::is_too_far_ahead(Tick tick) const noexcept {
    return tick > context_.match.timeline().tick() + max_input_lead;
}

Fault Audit::on(const message::Checksum& checksum) {
    const CheckSchedule& checks = context_.match.checks();
    const std::int64_t check = peer_hashes_.end();
    if (!checks.has(check) || checksum.tick != checks.tick_of(check)) {
        return fault(EndReason::protocol_error, "a hash is not of the tick that was due");
    }
    if (is_too_far_ahead(checksum.tick)) {
        return fault(EndReason::over_limit, "the peer sent a hash too far ahead of the host");
    }
    peer_hashes_.push() = checksum.hash;
    if (stage_ != Stage::comparing) {
        peer_hashes_.drop_before(check + 1); // it was sent before the joiner knew
    }
    return {};
}

void Audit::compare() {
    while (stage_ == Stage::comparing && !peer_hashes_.empty() &&
           context_.host_hashes.contains(peer_hashes_.begin())) {
        const std::int64_t check = peer_hashes_.begin();
        const Tick tick = context_.match.checks().tick_of(check);
        const Hash own = context_.host_hashes[check];
        context_.link.send(message::Checksum{tick, own});
        if (own == peer_hashes_[check]) {
            agreed_ = tick;
            context_.journal.agreed(tick);
        } else {
            stage_ = Stage::awaiting_list;
            context_.journal.desync_detected(peer_, tick, own, peer_hashes_[check]);
        }
        peer_hashes_.drop_before(check + 1);
    }
}

message::Inspect Audit::choose_tick(const message::HashList& list, Time round_trip) const {
    const Timeline& timeline = context_.match.timeline();
    bool previous_agrees = false;
    Tick tick = list.first;
    for (const Hash listed : list.hashes) {
        const World* own = tick >= agreed_ ? timeline.find_confirmed(tick) : nullptr;
        if (own != nullptr && hash(*own) != listed) {
            return {tick, previous_agrees};
        }
        previous_agrees = own != nullptr;
        ++tick;
    }
    // The two no longer keep a differing tick in common, so take one that both have yet to confirm.
    const double lead = to_ticks(time_to_answer(round_trip), context_.settings.tick_rate);
    tick = timeline.tick() + static_cast<std::int64_t>(lead) +
           4 * std::int64_t{context_.match.max_ticks_per_update()};
    return {std::min(tick, context_.settings.end_tick.value_or(tick)), false};
}

Fault Audit::on(const message::HashList& list, Time round_trip) {
    if (stage_ != Stage::awaiting_list) {
        return out_of_turn();
    }
    if (!state_requests_.take()) {
        return fault(EndReason::over_limit, "the peer fell out of sync, and asked for the state, too often");
    }
    const message::Inspect subject = choose_tick(list, round_trip);
    context_.link.send(subject);
    stage_ = Stage::inspecting;

    const Timeline& timeline = context_.match.timeline();
    const std::size_t plausible_size = 4 * timeline.confirmed_world().live_bytes() + (std::size_t{4} << 20U);
    inspection_.emplace(subject, peer_, true, std::min(plausible_size, context_.options.max_state_size),
                        context_.link, context_.transfer);
    if (const World* own = timeline.find_confirmed(subject.tick)) {
        inspection_->offer(*own);
    }
    return {};
}

void Audit::on_confirmed(const World& world) {
    if (inspection_) {
        inspection_->offer(world);
    }
}

Fault Audit::on(const message::Resynced& resynced) {
    const Tick tick = resynced.tick;
    if (stage_ != Stage::explained || !context_.settings.resync || context_.transfer.upload.is_active()) {
        return out_of_turn();
    }
    if (tick < agreed_ || tick > context_.settings.end_tick.value_or(tick) || is_too_far_ahead(tick)) {
        return fault(EndReason::protocol_error, "the peer cannot have resynced on that tick");
    }
    stage_ = Stage::comparing;
    agreed_ = tick;
    peer_hashes_.restart(context_.match.checks().check_from(tick));
    context_.journal.resynced(peer_, tick);
    return {};
}

Fault Audit::run(Time elapsed) {
    state_requests_.refill(elapsed);
    compare();
    if (inspection_ && inspection_->can_explain()) {
        if (Fault found =
                inspection_->explain(context_.match.timeline().world().schema(), context_.journal)) {
            return found;
        }
        inspection_.reset();
        stage_ = Stage::explained;
        const std::string& text = context_.journal.desync()->text;
        finding_ = "desync at " + text.substr(0, text.find('\n'));
    }
    if (stage_ == Stage::explained && !context_.settings.resync && !context_.transfer.upload.is_active()) {
        return fault(EndReason::desync, finding_);
    }
    return {};
}

bool Audit::is_finished() const noexcept {
    return stage_ == Stage::comparing && !context_.match.checks().has(peer_hashes_.begin());
}

} // namespace retick::detail
