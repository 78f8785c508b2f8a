#include "desync/client_checker.hpp"

#include <algorithm>

namespace retick::detail {

Witness::Witness(const Context& context, PeerId peer) : context_(context), peer_(peer) {
    compare_from_here();
}

void Witness::compare_from_here() {
    const World& world = context_.match.timeline().confirmed_world();
    stage_ = Stage::comparing;
    agreed_ = world.tick();
    unanswered_.restart(context_.match.checks().check_from(agreed_));
    on_confirmed(world);
}

void Witness::on_confirmed(const World& world) {
    if (inspection_) {
        inspection_->offer(world);
    } else if (is_in_sync() && context_.match.checks().is_checked(world.tick())) {
        const Hash own = hash(world);
        unanswered_.push() = own;
        context_.link.send(message::Checksum{world.tick(), own});
    }
}

Fault Witness::on(const message::Checksum& answer) {
    const std::int64_t check = unanswered_.begin();
    if (!is_in_sync() || unanswered_.empty() || answer.tick != context_.match.checks().tick_of(check)) {
        return out_of_turn();
    }
    if (answer.hash == unanswered_[check]) {
        agreed_ = answer.tick;
        context_.journal.agreed(agreed_);
    } else {
        context_.journal.desync_detected(peer_, answer.tick, answer.hash, unanswered_[check]);
        stage_ = Stage::awaiting_subject;
        evidence_ = context_.match.timeline().take_confirmed_states();
        send_hash_list();
    }
    unanswered_.drop_before(check + 1);
    return {};
}

void Witness::send_hash_list() {
    message::HashList list{.first = std::max(agreed_, evidence_->oldest())};
    for (Tick tick = list.first; evidence_->find(tick) != nullptr && list.hashes.size() < max_listed_hashes;
         ++tick) {
        list.hashes.push_back(hash(evidence_->at(tick)));
    }
    context_.link.send(list);
}

Fault Witness::on(const message::Inspect& subject) {
    if (stage_ != Stage::awaiting_subject || subject.tick < agreed_) {
        return out_of_turn();
    }
    stage_ = Stage::inspecting;
    inspection_.emplace(subject, peer_, false, context_.options.max_state_size, context_.link,
                        context_.transfer);

    const Timeline& timeline = context_.match.timeline();
    const World* own = evidence_->find(subject.tick);
    own = own != nullptr ? own : timeline.find_confirmed(subject.tick);
    if (own != nullptr) {
        inspection_->offer(*own);
    } else if (subject.tick <= timeline.confirmed()) {
        inspection_->offer_nothing();
    }
    evidence_.reset();
    return {};
}

Fault Witness::run() {
    if (inspection_ && inspection_->can_explain()) {
        if (Fault found =
                inspection_->explain(context_.match.timeline().world().schema(), context_.journal)) {
            return found;
        }
        inspection_.reset();
        stage_ = Stage::explained;
        if (context_.settings.resync) {
            replacement_ = context_.journal.desync()->host_world;
            if (!replacement_) {
                return fault(EndReason::desync, "the host sent no state to go on from");
            }
        }
    }
    if (replacement_) {
        repair();
    }
    return {};
}

void Witness::repair() {
    Match& match = context_.match;
    Timeline& timeline = match.timeline();
    for (int steps = 0;
         steps < 2 * match.max_ticks_per_update() && replacement_->tick() < timeline.confirmed(); ++steps) {
        timeline.replay_step(*replacement_, match.log());
    }
    if (replacement_->tick() < timeline.confirmed() || context_.transfer.upload.is_active()) {
        return;
    }
    timeline.correct(*replacement_);
    replacement_.reset();
    context_.link.send(message::Resynced{timeline.confirmed()});
    context_.journal.resynced(peer_, timeline.confirmed());
    compare_from_here();
    match.reconcile();
}

bool Witness::is_finished() const noexcept {
    return is_in_sync() && !context_.match.checks().has(unanswered_.begin());
}

} // namespace retick::detail
