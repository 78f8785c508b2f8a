#include "lobby/relay.hpp"

namespace retick::detail {
namespace {

Outcome charge(ClientRecord& sender, std::size_t size) {
    if (sender.user_messages.take(user_message_cost(size))) {
        return {};
    }
    return over_limit("the client sent too many messages or profiles: the limit is " +
                      std::to_string(static_cast<int>(user_messages_per_second)) + " a second");
}

void change_profile(SessionContext& session, ClientTable& clients, PeerId peer, const PeerProfile& profile) {
    message::RosterEntry entry = session.roster.entry(peer);
    entry.info.profile = profile;
    clients.update_roster(entry);
}

/// `sender` is null for the host.
void route(SessionContext& session, ClientTable& clients, const ClientRecord* sender,
           message::UserMessage user) {
    const PeerId to = std::exchange(user.peer, sender != nullptr ? sender->id : session.id);
    if (sender != nullptr && (!user.is_private || to == session.id)) {
        session.messages.deliver(user);
    }
    if (!user.is_private) {
        clients.broadcast(user, sender);
    } else if (ClientRecord* const receiver = clients.find_admitted(to)) { // it may have left meanwhile
        receiver->connection.send(user);
    }
}

} // namespace

Outcome relay(SessionContext& session, ClientTable& clients, ClientRecord& sender,
              const message::SetProfile& set) {
    if (sender.stage == ClientStage::awaiting_hello) {
        return unexpected(set, situation_of(sender.stage));
    }
    Outcome charged = charge(sender, set.profile.data.size());
    if (charged && sender.is_admitted()) {
        change_profile(session, clients, sender.id, set.profile);
    } else {
        sender.profile = set.profile;
    }
    return charged;
}

Outcome relay(SessionContext& session, ClientTable& clients, ClientRecord& sender,
              const message::UserMessage& user) {
    if (!sender.is_admitted()) {
        return unexpected(user, situation_of(sender.stage));
    }
    Outcome charged = charge(sender, user.bytes.size());
    if (charged) {
        route(session, clients, &sender, user);
    }
    return charged;
}

void send_own_messages(SessionContext& session, ClientTable& clients) {
    if (session.messages.take_profile_change(session.options.profile)) {
        change_profile(session, clients, session.id, session.options.profile);
    }
    for (message::UserMessage& user : session.messages.take_outgoing(true)) {
        route(session, clients, nullptr, std::move(user));
    }
}

} // namespace retick::detail
