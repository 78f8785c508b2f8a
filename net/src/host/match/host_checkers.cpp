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

void HostCheckers::trim() {
    Tick agreed = match_.sim().confirmed();
    for (const ClientRecord& client : clients_) {
        if (const HostDesyncChecker* const checker = client.part().checker()) {
            agreed = std::min(agreed, checker->agreed());
        }
    }
    past_.states.drop_before(agreed);
    past_.checksums.drop_before(match_.checksum_schedule().index_from(agreed));
}

} // namespace retick::detail
