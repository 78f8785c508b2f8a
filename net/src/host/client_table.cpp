// The host's dealings with its connections: the handshake, the messages, and the ways in which a guest goes.
#include "host/host_session.hpp"
#include "protocol/compatibility.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

using GuestStage = Guest::Stage;
using NewsKind = message::News::Kind;

/// How long a guest has to disconnect after its goodbye. Until then the host stays, and resends it.
constexpr Time goodbye_patience = std::chrono::seconds{2};

/// The messages that concern one guest alone. Whatever has no overload is not a joiner's to send.
Fault handle_alone(Guest& /*guest*/, const auto& /*message*/) {
    return out_of_turn();
}

Fault handle_alone(Guest& guest, const message::WantState& /*request*/) {
    if (guest.stage != GuestStage::welcomed_late) {
        return out_of_turn();
    }
    guest.stage = GuestStage::wants_state;
    return {};
}

Fault handle_alone(Guest& guest, const message::Leave& leave) {
    if (!guest.is_admitted() || guest.leaves_on) {
        return out_of_turn();
    }
    guest.leaves_on = leave.tick;
    return {};
}

Fault handle_alone(Guest& guest, const message::Checksum& checksum) {
    return guest.audit ? guest.audit->on(checksum) : out_of_turn();
}

Fault handle_alone(Guest& guest, const message::HashList& list) {
    // One transfer at a time: a joiner that is still being sent its first state has had nothing to hash.
    const bool is_in_turn = guest.audit && !guest.transfer.upload.is_active();
    return is_in_turn ? guest.audit->on(list, guest.line->round_trip()) : out_of_turn();
}

Fault handle_alone(Guest& guest, const message::Resynced& resynced) {
    return guest.audit ? guest.audit->on(resynced) : out_of_turn();
}

bool has_given_all(const Guest& guest, const InputLog& log) {
    const PlayerSet slots = guest.granted();
    return guest.leaves_on && std::all_of(slots.begin(), slots.end(),
                                          [&](PlayerId slot) { return log.end(slot) >= *guest.leaves_on; });
}

bool is_too_far_behind(const Guest& guest, const Match& match) {
    const Tick needs =
        guest.audit ? guest.line->exchange()->least_acknowledged(match.log().slots(), guest.audit->agreed())
                    : guest.admitted_on;
    return match.timeline().confirmed() - needs > max_lag;
}

} // namespace

void Host::begin_frame(Time elapsed) {
    std::erase_if(guests_, [](const auto& guest) { return guest->stage == GuestStage::gone; });
    const double earned = static_cast<double>(std::exchange(newly_confirmed_, 0)) * input_packets_per_tick;
    for (const auto& guest : guests_) {
        guest->packets.refill(elapsed, earned);
        // Before any message is read, or another connection could still show the guest's token.
        if (guest->kick_reason && guest->is_admitted()) {
            dismiss(*guest, {EndReason::kicked, *guest->kick_reason});
        }
    }
}

void Host::on_event(const TransportEvent& event) {
    const auto found = std::find_if(guests_.begin(), guests_.end(), [&](const auto& guest) {
        return guest->link.connection() == event.connection && guest->stage != GuestStage::gone;
    });
    if (found == guests_.end()) {
        if (event.kind == TransportEvent::Kind::connected) {
            accept(event.connection);
        }
        return;
    }
    Guest& guest = **found;
    if (event.kind == TransportEvent::Kind::disconnected) {
        remove(guest, {EndReason::connection_lost, "the connection was closed"});
    } else if (event.kind == TransportEvent::Kind::message) {
        if (const Fault why = receive(guest, event)) {
            dismiss(guest, *why);
        }
    }
}

/// When too many wait, the oldest makes room. Turning the newest away would let idle connections bar the
/// door.
void Host::accept(ConnectionId connection) {
    std::erase_if(guests_, [](const auto& guest) { return guest->stage == GuestStage::gone; });
    const auto is_pending = [](const auto& guest) { return !guest->is_admitted(); };
    if (static_cast<std::size_t>(std::count_if(guests_.begin(), guests_.end(), is_pending)) >=
        max_pending_connections) {
        dismiss(**std::find_if(guests_.begin(), guests_.end(), is_pending),
                {EndReason::over_limit, "too many connections are waiting to be admitted"});
    }
    guests_.push_back(std::make_unique<Guest>(Link{transport_, connection, journal_.stats(), now_}));
}

Fault Host::receive(Guest& guest, const TransportEvent& event) {
    guest.link.count_received(event.message.size());
    // A reliable message is either a step of the protocol, of which there are only so many, or a fault.
    const bool is_repeatable = event.channel == Channel::input || guest.stage == GuestStage::closing;
    if (is_repeatable && !guest.packets.take()) {
        return fault(EndReason::over_limit, "the peer sent too many messages");
    }
    if (event.message.size() > max_message_size) {
        return fault(EndReason::over_limit, "the peer sent a message that is too large");
    }
    if (is_repeatable) {
        const Authority authority{.slots = guest.granted(),
                                  .limit = match_->timeline().tick() + max_input_lead};
        return guest.is_admitted()
                   ? guest.line->receive(event.message, now_, authority, guest.link, match_->log())
                   : Fault{};
    }

    message_ = decode(event.message);
    if (!message_) {
        return fault(EndReason::protocol_error, "the peer sent a malformed message");
    }
    guest.link.hear(now_);
    return std::visit(
        [&]<class Body>(const Body& body) {
            if constexpr (IsTransferMessage<Body>) {
                return guest.transfer.on(body, guest.link);
            } else if constexpr (IsOneOf<Body, message::Hello, message::Apply, message::Bye,
                                         message::CaughtUp>) {
                return on(guest, body);
            } else {
                return handle_alone(guest, body);
            }
        },
        *message_);
}

Fault Host::on(Guest& guest, const message::Hello& hello) {
    if (guest.stage != GuestStage::greeting) {
        return out_of_turn();
    }
    if (Fault found = compare_versions(hello, options_.game_version)) {
        return found;
    }
    guest.stage = GuestStage::applying;
    guest.link.send(message::Offer{settings_});
    return {};
}

Fault Host::on(Guest& guest, const message::Apply& apply) {
    if (guest.stage != GuestStage::applying) {
        return out_of_turn();
    }
    if (state_ == SessionState::closing) {
        return farewell();
    }
    const auto spectators = std::count_if(guests_.begin(), guests_.end(), [](const auto& other) {
        return other->is_admitted() && other->players.empty();
    });
    Seat seat;
    if (Fault found =
            admission_.consider(apply, static_cast<int>(spectators), starts_at_.has_value(), now_, seat)) {
        return found;
    }
    for (const auto& other : guests_) {
        if (other->is_admitted() && (other->players.bits() & seat.players.bits()) != 0) {
            dismiss(*other, {EndReason::kicked, "another connection showed the peer's token"});
        }
    }
    guest.transfer.may_compress = apply.reads_zstd;
    welcome(guest, seat, apply.round_trip);
    return {};
}

void Host::welcome(Guest& guest, const Seat& seat, Time round_trip) {
    const bool is_late = starts_at_.has_value();
    const std::uint16_t tag = admission_.draw_tag();
    const RejoinToken token = admission_.take(seat);
    guest.id = seat.peer;
    guest.is_rejoining = seat.token.has_value();
    guest.players = seat.players;
    guest.admitted_on = match_->timeline().confirmed();
    guest.line.emplace(tag, round_trip, *match_, settings_.tick_rate);
    if (!is_late) {
        guest.line->stream_from(match_->start(), true);
    }
    guest.link.send(message::Welcome{guest.id, guest.players, players_, tag, token, is_late});
    for (const auto& other : guests_) {
        if (other->is_admitted()) {
            guest.link.send(message::News{NewsKind::joined, other->id, other->players});
        }
    }
    announce(guest, NewsKind::joined);
    guest.stage = is_late ? GuestStage::welcomed_late : GuestStage::lobby;
}

Fault Host::on(Guest& guest, const message::CaughtUp& /*caught_up*/) {
    if (guest.stage != GuestStage::following) {
        return out_of_turn();
    }
    // Far enough ahead for the grant to arrive and the first input to come back.
    const double lead = to_ticks(time_to_answer(guest.line->round_trip()), settings_.tick_rate);
    Tick first = match_->timeline().tick() + std::min(static_cast<std::int64_t>(lead), max_input_lead);
    for (const PlayerId slot : guest.players) {
        first = std::max(first, match_->log().end(slot));
    }
    seal(guest.players, first);
    guest.stage = GuestStage::playing;
    guest.first_input = first;
    guest.link.send(message::Grant{first});
    return {};
}

Fault Host::on(Guest& guest, const message::Bye& bye) {
    // The reason is the guest's own claim, so it decides no more than whether the slots are held.
    const bool has_left = bye.ending.reason == EndReason::left;
    remove(guest, {has_left ? EndReason::left : EndReason::connection_lost, bye.ending.message});
    return {};
}

/// Returns why the guest should go, if it should.
Fault Host::tend(Guest& guest, Time elapsed) {
    if (guest.stage >= GuestStage::closing) {
        if (now_ >= guest.closing_deadline) {
            remove(guest, {});
        }
        return {};
    }
    if (guest.link.silence(now_) >= options_.timeout) {
        return fault(EndReason::timed_out, "the host heard nothing from the peer for too long");
    }
    if (!guest.is_admitted()) {
        return {};
    }
    if (const auto change = guest.link.check_interruption(now_, options_.interrupt_after)) {
        announce(guest, *change);
    }
    guest.line->settle();
    if (has_given_all(guest, match_->log())) {
        return fault(EndReason::left, "the peer left");
    }
    if (is_too_far_behind(guest, *match_)) {
        return fault(EndReason::fell_behind,
                     "the peer fell more than " + std::to_string(max_lag) + " ticks behind");
    }
    if (Fault found = guest.audit ? guest.audit->run(elapsed) : Fault{}) {
        return found;
    }
    if (guest.audit && guest.audit->is_finished()) {
        return finish();
    }
    return {};
}

void Host::announce(const Guest& guest, NewsKind kind, const Ending& why) {
    const message::News news{kind, guest.id, guest.players, why.reason};
    journal_.news(news, why.message);
    if (kind == NewsKind::left && (why.reason == EndReason::finished || why.reason == EndReason::host_left)) {
        return; // the others are about to go for the same reason
    }
    for (const auto& other : guests_) {
        if (other.get() != &guest && other->is_admitted()) {
            other->link.send(news);
        }
    }
}

/// Says goodbye. Only a guest that is in good standing and can answer is waited for.
void Host::dismiss(Guest& guest, const Ending& why) {
    if (guest.stage < GuestStage::closing) {
        guest.link.send(message::Bye{why});
    }
    if (guest.stage >= GuestStage::closing || why.reason == EndReason::protocol_error ||
        why.reason == EndReason::over_limit || why.reason == EndReason::timed_out) {
        remove(guest, why);
        return;
    }
    unseat(guest, why);
    guest.stage = GuestStage::closing;
    guest.closing_deadline = now_ + goodbye_patience;
}

void Host::remove(Guest& guest, const Ending& why) {
    unseat(guest, why);
    guest.stage = GuestStage::gone;
    guest.link.disconnect();
}

/// A player goes on the first tick for which the host has no input. No other peer can have one either.
void Host::unseat(Guest& guest, const Ending& why) {
    if (!guest.is_admitted()) {
        if (guest.stage < GuestStage::closing) {
            journal_.refused(why);
        }
        return;
    }
    InputLog& log = match_->log();
    for (const PlayerId slot : guest.granted()) {
        if (log.end(slot) == match_->start()) {
            // It joins with a default input, so that the step sees everyone who started the match come and
            // go.
            log.push(slot, match_->timeline().default_inputs().input_bytes({}));
        }
        log.push_absent(slot);
    }
    // A stranger that never got to play must not keep others out.
    const bool is_owed = starts_at_ && (guest.stage == GuestStage::playing || guest.is_rejoining);
    admission_.vacate(guest.players, guest.kick_reason ? EndReason::kicked : why.reason, is_owed, now_);
    guest.audit.reset();
    guest.transfer = {};
    announce(guest, NewsKind::left, why);
}

Result<> Host::kick(PeerId peer, std::string_view reason) {
    for (const auto& guest : guests_) {
        if (guest->is_admitted() && guest->id == peer) {
            guest->kick_reason = "kicked by the host" + (reason.empty() ? "" : ": " + std::string{reason});
            return {};
        }
    }
    return Error{ErrorCode::not_found, name_of(peer) + " is not a joiner of this match"};
}

void Host::hang_up(const Ending& ending) {
    for (const auto& guest : guests_) {
        if (guest->stage < GuestStage::closing) {
            guest->link.send(message::Bye{{EndReason::host_left, ending.message}});
        }
        guest->stage = GuestStage::gone;
        guest->link.disconnect();
    }
}

void Host::list_peers(std::vector<PeerStats>& peers) const {
    for (const auto& guest : guests_) {
        if (guest->is_admitted()) {
            PeerStats& stats = peers.emplace_back(PeerStats{
                .peer = guest->id, .players = guest->players, .stalled_frames = guest->stalled_frames});
            guest->link.describe(stats);
            guest->line->describe(stats, now_, *match_);
        }
    }
}

} // namespace retick::detail
