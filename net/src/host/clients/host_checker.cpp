#include "host/clients/host_checker.hpp"

#include "match/reports/endings.hpp"

#include <algorithm>

namespace retick::detail {

HostDesyncChecker::HostDesyncChecker(const Match& match, const HostPast& host, DesyncLog& desyncs,
                                     Connection& connection, PeerId client, Tick from,
                                     std::size_t max_state_size)
    : match_(match), host_(host), desyncs_(desyncs), connection_(connection), client_(client),
      max_state_size_(max_state_size), agreed_(from),
      client_checksums_(match.checksum_schedule().index_from(from)) {}

Tick HostDesyncChecker::latest_allowed_tick() const noexcept {
    return match_.sim().tick() + match_.limits().input_lead;
}

const char* HostDesyncChecker::situation() const noexcept {
    if (connection_.transfer().upload.is_active()) {
        return "the host is sending a state";
    }
    return stage_ == Stage::in_sync ? "the client is in sync" : "a desync is being explained";
}

Outcome HostDesyncChecker::on(const message::Checksum& checksum) {
    const std::int64_t index = client_checksums_.end();
    if (const std::optional<Tick> end = match_.end().tick(); end && checksum.tick > *end) {
        return played_past_the_end(*end);
    }
    if (!match_.checksum_schedule().has(index)) {
        return unexpected(checksum, "the match is past its last checksum");
    }
    if (checksum.tick != match_.checksum_schedule().tick_of(index)) {
        return protocol_error("got a checksum for " + name_of(checksum.tick) + ", expected " +
                              name_of(match_.checksum_schedule().tick_of(index)));
    }
    if (checksum.tick > latest_allowed_tick()) {
        return over_limit("the client sent a checksum too far ahead of the host: for " +
                          name_of(checksum.tick) + " when the limit was " + name_of(latest_allowed_tick()));
    }
    client_checksums_.push() = checksum.hash;
    if (stage_ != Stage::in_sync) {
        client_checksums_.drop_before(index + 1); // the client sent it before it knew of the desync
    }
    return {};
}

void HostDesyncChecker::compare_checksums(bool may_finish) {
    while (stage_ == Stage::in_sync && !client_checksums_.empty() &&
           host_.checksums.contains(client_checksums_.begin())) {
        const std::int64_t index = client_checksums_.begin();
        const Tick tick = match_.checksum_schedule().tick_of(index);
        if (!may_finish && tick == match_.end().tick()) {
            return;
        }
        const Hash own = host_.checksums[index];
        connection_.send(message::Checksum{tick, own});
        if (own == client_checksums_[index]) {
            agreed_ = tick;
            desyncs_.agreed(tick);
        } else {
            stage_ = Stage::awaiting_hash_list;
            mismatch_ = {tick, client_checksums_[index]};
            desyncs_.detected(client_, tick, own, client_checksums_[index]);
        }
        client_checksums_.drop_before(index + 1);
    }
}

message::ExchangeWorlds HostDesyncChecker::find_first_difference(const message::HashList& list) const {
    const MatchRunner& match = match_.runner();
    const World& confirmed = match.sim().confirmed_world();
    const Tick first = std::max({list.first, agreed_, host_.states.oldest(confirmed)});
    if (const std::int64_t skipped = first - list.first; skipped < std::ssize(list.hashes)) {
        const auto listed = std::span{list.hashes}.subspan(static_cast<std::size_t>(skipped));
        const std::vector<Hash> own = host_.states.hashes(first, listed.size(), confirmed);
        if (const auto differing = std::mismatch(own.begin(), own.end(), listed.begin()).first;
            differing != own.end()) {
            return {first + (differing - own.begin()), differing != own.begin()};
        }
    }
    // The two no longer keep a differing tick in common, so take one that both have yet to confirm.
    const double lead =
        to_ticks(time_to_answer(connection_.inputs().round_trip()), match_.settings().tick_rate);
    const Tick tick =
        match.sim().tick() + static_cast<std::int64_t>(lead) + 4 * std::int64_t{match.max_ticks_per_update()};
    return {match_.end().clamp(tick), false};
}

Outcome HostDesyncChecker::on(const message::HashList& list) {
    // One transfer at a time. A client that is still being sent its first state has had nothing to hash.
    if (stage_ != Stage::awaiting_hash_list || connection_.transfer().upload.is_active()) {
        return unexpected(list, situation());
    }
    if (!state_requests_.take()) {
        return over_limit("the client fell out of sync too often: the limit is once a second");
    }
    const message::ExchangeWorlds request = find_first_difference(list);
    connection_.send(request);
    stage_ = Stage::exchanging_worlds;

    const World& confirmed = match_.sim().confirmed_world();
    const std::size_t plausible_size = 4 * confirmed.live_bytes() + (std::size_t{4} << 20U);
    exchange_.emplace(request, Side::host, client_, std::min(plausible_size, max_state_size_),
                      connection_.transfer());
    if (const std::optional<World> own = host_.states.world_at(request.tick, confirmed)) {
        exchange_->offer(*own);
    }
    return {};
}

void HostDesyncChecker::on_confirmed(const World& world) {
    if (exchange_) {
        exchange_->offer(world);
    }
}

Outcome HostDesyncChecker::on(const message::Resynced& resynced) {
    if (!match_.settings().resync) {
        return unexpected(resynced, "resync is off");
    }
    if (stage_ != Stage::explained || connection_.transfer().upload.is_active()) {
        return unexpected(resynced, situation());
    }
    const Tick tick = resynced.tick;
    const Tick latest = match_.end().clamp(latest_allowed_tick());
    if (tick < agreed_ || tick > latest) {
        return protocol_error("the client resynced on " + name_of(tick) + ", expected " + name_of(agreed_) +
                              " to " + name_of(latest));
    }
    stage_ = Stage::in_sync;
    agreed_ = tick;
    client_checksums_.restart(match_.checksum_schedule().index_from(tick));
    desyncs_.resynced(client_, tick);
    return {};
}

Outcome HostDesyncChecker::update(Time elapsed, bool may_finish) {
    state_requests_.refill(elapsed);
    compare_checksums(may_finish);
    if (exchange_ && match_.runner().is_over()) {
        exchange_->offer_last(match_.sim().confirmed_world());
    }
    if (exchange_ && exchange_->is_complete()) {
        if (Outcome finished = exchange_->finish(match_.sim().world().schema()); !finished) {
            return finished;
        }
        const std::string& text = desyncs_.explained(exchange_->take_report()).text;
        summary_ = text.substr(0, text.find('\n'));
        exchange_.reset();
        stage_ = Stage::explained;
    }
    if (stage_ == Stage::explained && !match_.settings().resync &&
        !connection_.transfer().upload.is_active()) {
        return Ending{EndReason::desync, "desync at " + summary_};
    }
    return {};
}

bool HostDesyncChecker::is_finished() const noexcept {
    return stage_ == Stage::in_sync && !match_.checksum_schedule().has(client_checksums_.begin());
}

} // namespace retick::detail
