#include "client/client_checker.hpp"

#include <algorithm>

namespace retick::detail {

ClientDesyncChecker::ClientDesyncChecker(const Match& match, MatchRunner& runner, const LocalOptions& options,
                                         DesyncLog& desyncs, Connection& connection, PeerId client, Tick from)
    : match_(match), runner_(runner), max_state_size_(options.max_state_size), desyncs_(desyncs),
      connection_(connection), client_(client), past_(options.desync_memory) {
    start_comparing(from);
}

const char* ClientDesyncChecker::situation() const noexcept {
    return stage_ == Stage::in_sync ? "the client is in sync" : "a desync is being explained";
}

void ClientDesyncChecker::start_comparing(Tick from) {
    stage_ = Stage::in_sync;
    agreed_ = from;
    unanswered_.restart(match_.checksum_schedule().index_from(agreed_));
    send_checksum_if_due(match_.sim().confirmed_world());
}

void ClientDesyncChecker::send_checksum_if_due(const World& confirmed) {
    if (match_.checksum_schedule().is_due(unanswered_.end(), confirmed.tick())) {
        const Hash own = hash(confirmed);
        unanswered_.push() = own;
        connection_.send(message::Checksum{confirmed.tick(), own});
    }
}

void ClientDesyncChecker::on_confirmed(const ConfirmedStep& step) {
    if (exchange_) {
        exchange_->offer(step.after);
    } else if (stage_ == Stage::in_sync) {
        past_.add(step);
        send_checksum_if_due(step.after);
    }
}

Outcome ClientDesyncChecker::on(const message::Checksum& answer) {
    if (stage_ != Stage::in_sync) {
        return unexpected(answer, situation());
    }
    if (unanswered_.empty()) {
        return unexpected(answer, "no checksum awaits an answer");
    }
    const std::int64_t index = unanswered_.begin();
    if (answer.tick != match_.checksum_schedule().tick_of(index)) {
        return protocol_error("got a checksum for " + name_of(answer.tick) + ", expected " +
                              name_of(match_.checksum_schedule().tick_of(index)));
    }
    if (answer.hash == unanswered_[index]) {
        agreed_ = answer.tick;
        desyncs_.agreed(agreed_);
        past_.drop_before(agreed_);
    } else {
        desyncs_.detected(client_, answer.tick, answer.hash, unanswered_[index]);
        stage_ = Stage::awaiting_request;
        last_of_past_ = match_.sim().confirmed_world();
        send_hash_list();
    }
    unanswered_.drop_before(index + 1);
    return {};
}

void ClientDesyncChecker::send_hash_list() {
    const Tick first = std::max(agreed_, past_.oldest(*last_of_past_));
    connection_.send(message::HashList{first, past_.hashes(first, max_listed_hashes, *last_of_past_)});
}

Outcome ClientDesyncChecker::on(const message::ExchangeWorlds& request) {
    if (stage_ != Stage::awaiting_request) {
        return unexpected(request, situation());
    }
    if (request.tick < agreed_) {
        return protocol_error("the host asked for the world of " + name_of(request.tick) + ", though " +
                              name_of(agreed_) + " agreed");
    }
    stage_ = Stage::exchanging_worlds;
    exchange_.emplace(request, Side::client, client_, max_state_size_, connection_.transfer());

    const RollbackSim& sim = match_.sim();
    const std::optional<World> past = past_.world_at(request.tick, *last_of_past_);
    if (const World* own = past ? &*past : sim.find_confirmed(request.tick)) {
        exchange_->offer(*own);
    } else if (request.tick <= sim.confirmed()) {
        exchange_->offer_nothing();
    }
    last_of_past_.reset();
    return {};
}

Outcome ClientDesyncChecker::update() {
    // The end tick may have been announced after it was confirmed.
    if (runner_.is_over() && exchange_) {
        exchange_->offer_last(runner_.sim().confirmed_world());
    } else if (runner_.is_over() && stage_ == Stage::in_sync) {
        send_checksum_if_due(runner_.sim().confirmed_world());
    }
    if (exchange_ && exchange_->is_complete()) {
        if (Outcome finished = finish_exchange(); !finished) {
            return finished;
        }
    }
    if (resynced_) {
        continue_resync();
    }
    return {};
}

Outcome ClientDesyncChecker::finish_exchange() {
    if (Outcome finished = exchange_->finish(match_.sim().world().schema()); !finished) {
        return finished;
    }
    const DesyncReport& report = desyncs_.explained(exchange_->take_report());
    exchange_.reset();
    stage_ = Stage::explained;
    if (match_.settings().resync) {
        if (!report.host_world) {
            return Ending{EndReason::desync, "the host sent no world to resync from: " + report.text};
        }
        resynced_ = report.host_world;
    }
    return {};
}

/// Simulates a few steps in each update. The wrong world stays in play meanwhile, so that this client's
/// inputs keep coming and nobody waits.
void ClientDesyncChecker::continue_resync() {
    RollbackSim& sim = runner_.sim();
    for (int steps = 0; steps < 2 * runner_.max_ticks_per_update() && resynced_->tick() < sim.confirmed();
         ++steps) {
        sim.replay_step(*resynced_, runner_.log());
    }
    if (resynced_->tick() < sim.confirmed() || connection_.transfer().upload.is_active()) {
        return;
    }
    sim.correct(*resynced_);
    resynced_.reset();
    connection_.send(message::Resynced{sim.confirmed()});
    desyncs_.resynced(client_, sim.confirmed());
    past_.clear();
    start_comparing(sim.confirmed());
    runner_.rollback_if_mispredicted();
}

bool ClientDesyncChecker::is_finished() const noexcept {
    return stage_ == Stage::in_sync && !match_.checksum_schedule().has(unanswered_.begin());
}

} // namespace retick::detail
