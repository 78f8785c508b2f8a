// Hands each event of the host's transport to the part that deals with it.
#include "host/host_session.hpp"
#include "match/reports/endings.hpp"

namespace retick::detail {

Outcome HostSession::take_in(ClientRecord& client, const message::Follow& follow) {
    Outcome followed = takeover_->on(client, follow);
    if (followed) {
        relay_.on_arrival(client, follow.peer);
    }
    return followed;
}

Outcome HostSession::on_event(const TransportEvent& event) {
    ClientRecord* const client = clients_.find(event.connection);
    if (client == nullptr) {
        if (event.kind == TransportEvent::Kind::connected) {
            clients_.accept(event.connection);
        }
    } else if (event.kind == TransportEvent::Kind::disconnected) {
        on_closed(*client);
    } else if (event.kind == TransportEvent::Kind::message) {
        if (const Outcome received = receive(*client, event); !received) {
            clients_.disconnect(*client, received.ending());
        }
    }
    return {};
}

/// A client that goes in order says so first. Any other has until its timeout to connect again.
void HostSession::on_closed(ClientRecord& client) {
    if (client.await_again()) {
        return;
    }
    if (client.is_expected_back() && handshake_.may_send_tokens()) {
        client.connection().disconnect();
    } else if (client.is(ClientStage::awaiting_hello)) {
        client.close(); // a client that had dialled again has heard the host after all
    } else {
        clients_.remove(client, connection_closed());
    }
}

Outcome HostSession::reconnect(ClientRecord& fresh, const message::Resume& resume) {
    Outcome resumed = clients_.reconnect(fresh, resume);
    if (const ClientRecord* const client = resumed ? clients_.find_admitted(resume.peer) : nullptr) {
        roster_.set_address(resume.peer, handshake_.address_of(*client));
    }
    return resumed;
}

template <class Body>
Outcome HostSession::handle(ClientRecord& client, const Body& body) {
    using namespace message;
    if constexpr (IsOneOf<Body, Follow, RosterEntry>) {
        // A voter may have answered an `Electing` of this peer's before it heard that the election was over.
        // Its packets on the other channels may have overtaken that answer.
        const bool is_late =
            (client.is_admitted() && members_.epoch() != 0) ||
            (std::is_same_v<Body, RosterEntry> && takeover_ && client.is(ClientStage::awaiting_hello));
        if (is_late && client.link().charge_message(0)) {
            return {};
        }
    }
    client.on_adopted();
    if constexpr (IsOneOf<Body, Hello, CommandTypes>) {
        return shutdown_ && !client.is_admitted() ? host_left() : handshake_.on(client, body);
    } else if constexpr (IsOneOf<Body, Application, JoinRequest>) {
        return shutdown_ ? host_left() : handshake_.on(client, body, hosted_->phase());
    } else if constexpr (std::is_same_v<Body, Resume>) {
        return reconnect(client, body);
    } else if constexpr (std::is_same_v<Body, SetProfile>) {
        return relay_.on(client, body, announced_match());
    } else if constexpr (std::is_same_v<Body, UserMessage>) {
        return relay_.on(client, body);
    } else if constexpr (IsOneOf<Body, RequestState, CaughtUp>) {
        // It may have crossed the offer of another match.
        const bool is_stale = client.is(ClientStage::changing_match) && client.link().charge_message(0);
        return is_stale ? Outcome{} : hosted_->late_join().on(client, body);
    } else if constexpr (std::is_same_v<Body, HostCommandsReceived>) {
        return HostCommandSender::on(client, body);
    } else if constexpr (std::is_same_v<Body, Finished>) {
        return hosted_->on(client, body);
    } else if constexpr (IsOneOf<Body, Checksum, HashList, Resynced>) {
        if (HostDesyncChecker* const checker = client.part().checker()) {
            Outcome checked = checker->on(body);
            if (!checked && checked.ending().reason == EndReason::desync) {
                hosted_->checkers().on_played_past_the_end(client);
            }
            return checked;
        }
    } else if constexpr (std::is_same_v<Body, Follow>) {
        if (client.is(ClientStage::awaiting_hello)) {
            return takeover_ ? take_in(client, body) : missed_migration();
        }
    } else if constexpr (IsOneOf<Body, Moved, Resign>) {
        if (client.is_admitted() && members_.rules().migrate_host) {
            succession_.on(client, body);
            return {};
        }
    } else if constexpr (std::is_same_v<Body, VotersReceived>) {
        if (client.is_admitted()) {
            return Succession::on(client, body, members_);
        }
    } else if constexpr (std::is_same_v<Body, Leave>) {
        if (client.is_admitted() && client.link().note_leave(body.tick)) {
            return {};
        }
    } else if constexpr (std::is_same_v<Body, Disconnect>) {
        // The reason is the client's own claim, so it decides no more than its vote against the host, and
        // whether its slots are held.
        if (body.ending.reason == EndReason::desync) {
            hosted_->checkers().on_played_past_the_end(client);
        }
        const bool has_left = body.ending.reason == EndReason::left;
        clients_.remove(client,
                        {has_left ? EndReason::left : EndReason::connection_lost, body.ending.message});
        return {};
    }
    return unexpected(body, client.situation());
}

Outcome HostSession::receive(ClientRecord& client, const TransportEvent& event) {
    if (event.channel == Channel::input) {
        client.on_adopted();
    } else if (client.is(ClientStage::disconnecting)) {
        // Its connection no longer reads anything, but this is how it answers `Disconnect`.
        const Result<Message> last = decode(event.message);
        if (last && std::holds_alternative<message::Resign>(*last)) {
            succession_.on(client, message::Resign{});
        } else if (last && std::holds_alternative<message::Disconnect>(*last)) {
            client.on_goodbye();
        }
    }
    // Other messages are limited where they are read, or are steps of the protocol, which has only so many.
    const bool is_repeatable = event.channel == Channel::input || client.is(ClientStage::disconnecting);
    const std::uint64_t progress = client.connection().transfer_progress();
    if (Outcome read = client.connection().receive(event, local_.now(),
                                                   [&](const auto& body) { return handle(client, body); });
        !read || !is_repeatable) {
        return read;
    }
    if (client.connection().transfer_progress() == progress && !client.link().charge_packet()) {
        return over_limit("the client sent too many messages: the limit is " +
                          std::to_string(static_cast<int>(input_packets_per_second)) + " a second");
    }
    return hosted_->authority().accept_inputs(client);
}

} // namespace retick::detail
