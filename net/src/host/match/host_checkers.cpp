#include "host/match/host_checkers.hpp"

#include <algorithm>

namespace retick::detail {

HostCheckers::HostCheckers(const Match& match, const LocalOptions& options, ClientTable& clients,
                           DesyncLog& desyncs)
    : match_(match), max_state_size_(options.max_state_size), clients_(clients), desyncs_(desyncs),
      past_{.states = PastStates{options.desync_memory}} {
    past_.checksums.restart(match.checksum_schedule().index_from(match.sim().confirmed()));
    add_checksum_if_due(match.sim().confirmed_world());
}

void HostCheckers::start(ClientRecord& client, Tick from) {
    client.start_checking({match_, past_, desyncs_, client.connection(), client.id(), from, max_state_size_});
}

void HostCheckers::add_checksum_if_due(const World& confirmed) {
    if (match_.checksum_schedule().is_due(past_.checksums.end(), confirmed.tick())) {
        past_.checksums.push() = hash(confirmed);
    }
}

void HostCheckers::on_confirmed(const ConfirmedStep& step) {
    add_checksum_if_due(step.after);
    bool is_checked = false;
    for (ClientRecord& client : clients_) {
        if (HostDesyncChecker* const checker = client.part().checker()) {
            checker->on_confirmed(step.after);
            is_checked = true;
        }
    }
    if (is_checked) {
        past_.states.add(step);
    }
}

bool HostCheckers::has_objected(PeerId peer, Tick tick) const {
    return std::any_of(objections_.begin(), objections_.end(),
                       [&](const Objection& each) { return each.peer == peer && each.tick == tick; });
}

/// Whether the client has objected to a hash on which some players have yet to be heard. It may have taken
/// the host's world since, so its last checksum would prove nothing.
bool HostCheckers::may_be_right(const ClientRecord& client) const {
    return std::any_of(objections_.begin(), objections_.end(), [&](const Objection& objection) {
        const auto is_unheard = [&](const ClientRecord& other) {
            const HostDesyncChecker* const checker = other.part().checker();
            return checker != nullptr && !other.players().empty() && checker->agreed() < objection.tick &&
                   std::none_of(objections_.begin(), objections_.end(),
                                [&](const Objection& each) { return each.peer == other.id(); });
        };
        return objection.peer == client.id() && std::any_of(clients_.begin(), clients_.end(), is_unheard);
    });
}

Outcome HostCheckers::update(ClientRecord& client, Time elapsed) {
    HostDesyncChecker& checker = *client.part().checker();
    Outcome updated = checker.update(elapsed, !outvoted_on_ && !may_be_right(client));
    if (const std::optional<message::Checksum> mismatch = checker.take_mismatch()) {
        add(client, mismatch->tick, mismatch->hash);
    }
    return updated;
}

void HostCheckers::on_played_past_the_end(const ClientRecord& client) {
    if (const std::optional<Tick> end = match_.end().early_tick();
        end && client.part().checker() != nullptr && !match_.end().is_host_leaving()) {
        add(client, *end, std::nullopt);
    }
}

void HostCheckers::add(const ClientRecord& client, Tick tick, std::optional<Hash> hash) {
    if (client.players().empty() || has_objected(client.id(), tick)) {
        return;
    }
    objections_.push_back({client.id(), tick, hash});
    // A player is counted by its objection, or else by its client.
    auto others = 1 + std::count_if(clients_.begin(), clients_.end(), [&](const ClientRecord& each) {
                      return (each.part().checker() != nullptr || each.part().has_finished()) &&
                             !each.players().empty() && !has_objected(each.id(), tick);
                  });
    std::ptrdiff_t agreeing = 0;
    for (const Objection& each : objections_) {
        if (each.tick == tick) {
            ++(!hash || !each.hash || each.hash == hash ? agreeing : others);
        }
    }
    if (agreeing > others) {
        outvoted_on_ = outvoted_on_.value_or(tick);
    }
}

Outcome HostCheckers::check_host() const {
    const auto is_being_explained = [](const ClientRecord& client) {
        return client.part().checker() != nullptr && !client.part().checker()->is_in_sync();
    };
    if (!outvoted_on_ || std::any_of(clients_.begin(), clients_.end(), is_being_explained)) {
        return {};
    }
    return Ending{EndReason::desync, "desync: on " + name_of(*outvoted_on_) +
                                         " most of the players agree with each other, and not with the host"};
}

void HostCheckers::trim() {
    Tick agreed = match_.sim().confirmed();
    for (const ClientRecord& client : clients_) {
        if (const HostDesyncChecker* const checker = client.part().checker()) {
            agreed = std::min(agreed, checker->agreed());
        }
    }
    std::erase_if(objections_, [&](const Objection& objection) { return objection.tick < agreed; });
    past_.states.drop_before(agreed);
    past_.checksums.drop_before(match_.checksum_schedule().index_from(agreed));
}

} // namespace retick::detail
