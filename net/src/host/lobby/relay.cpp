#include "host/lobby/relay.hpp"

namespace retick::detail {
namespace {

Outcome charge(ClientRecord& sender, std::size_t size) {
    if (sender.link().charge_message(size)) {
        return {};
    }
    return over_limit("the client sent too many messages or profiles: the limit is " +
                      std::to_string(static_cast<int>(user_messages_per_second)) + " a second");
}

} // namespace

/// `sender` is null for the host.
void Relay::route(const ClientRecord* sender, message::UserMessage user) {
    const PeerId to = std::exchange(user.peer, sender != nullptr ? sender->id() : members_.id());
    if (sender != nullptr && (!user.is_private || to == members_.id())) {
        messages_.deliver(user, members_.id());
    }
    if (backlog_) {
        Routed& routed = backlog_->emplace_back(Routed{user, to});
        routed.message.repeated_for = user.repeated_for.value_or(members_.roster().last_id());
    }
    if (!user.is_private) {
        clients_.broadcast(user, sender);
    } else if (ClientRecord* const receiver = clients_.find_admitted(to)) { // it may have left meanwhile
        receiver->connection().send(user);
    }
}

Outcome Relay::on(ClientRecord& sender, const message::SetProfile& set, std::uint64_t upcoming_match) {
    if (sender.is(ClientStage::awaiting_hello)) {
        return unexpected(set, sender.situation());
    }
    Outcome charged = charge(sender, set.profile.data.size());
    if (charged && sender.is_admitted()) {
        roster_.set_profile(sender.id(), set.profile, set.ready_for == upcoming_match);
    } else {
        sender.link().keep_profile(set.profile);
    }
    return charged;
}

Outcome Relay::on(ClientRecord& sender, const message::UserMessage& user) {
    if (!sender.is_admitted()) {
        return unexpected(user, sender.situation());
    }
    const bool is_repeat =
        user.repeated_for && members_.epoch() != 0 && sender.link().charge_repeat(user.bytes.size());
    Outcome charged = is_repeat ? Outcome{} : charge(sender, user.bytes.size());
    if (charged) {
        route(&sender, user);
    }
    return charged;
}

void Relay::on_takeover() {
    backlog_.emplace();
    for (message::UserMessage& user : messages_.repeats()) {
        route(nullptr, std::move(user));
    }
}

void Relay::on_arrival(ClientRecord& client, PeerId known_as) const {
    for (const Routed& routed : *backlog_) {
        if (routed.message.is_private ? routed.to == known_as : routed.message.peer != known_as) {
            client.connection().send(routed.message);
        }
    }
}

void Relay::send_own(const LocalOptions& options, bool is_ready) {
    const PeerProfile& profile = options.profile;
    if (members_.roster().find(members_.id())->is_ready != is_ready) {
        messages_.mark_profile_changed();
    }
    if (messages_.take_profile_change(profile)) {
        roster_.set_profile(members_.id(), profile, is_ready);
    }
    for (message::UserMessage& user : messages_.take_outgoing(true)) {
        route(nullptr, user);
        if (members_.rules().migrate_host) { // It may be replaced without knowing it yet.
            messages_.keep(std::move(user), members_.roster().last_id(), 2 * options.timeout);
        }
    }
}

} // namespace retick::detail
