#include "host/lobby/handshake.hpp"

#include "match/validate_options.hpp"
#include "protocol/compatibility.hpp"

#include <algorithm>
#include <cstring>

namespace retick::detail {
namespace {

Ending bad_token() {
    return {EndReason::bad_token, "the rejoin token is invalid or has expired"};
}

} // namespace

Outcome HostHandshake::on(ClientRecord& client, const message::Hello& hello) {
    if (!client.is(ClientStage::awaiting_hello)) {
        return unexpected(hello, client.situation());
    }
    if (Outcome same = compare_versions(hello, local_.options().game_version); !same) {
        return same;
    }
    clients_.make_room_in(ClientStage::awaiting_application);
    client.on_hello();
    return {};
}

void HostHandshake::offer_match(ClientRecord& client) {
    if (client.is_admitted()) {
        client.offer_another_match(match_->sim().confirmed());
        open(client, client.connection().inputs().round_trip(), client.connection().transfer().may_compress);
    }
    client.connection().send(message::MatchInfo{match_.settings(), members_.rules(),
                                                client.link().make_offer(), match_.resumed_players()});
}

std::uint16_t HostHandshake::open(ClientRecord& client, Time round_trip, bool reads_zstd) const {
    auto tag = static_cast<std::uint16_t>(admission_.entropy());
    if (client.connection().is_open() && tag == client.connection().inputs().tag()) {
        ++tag;
    }
    client.connection().open(tag, round_trip, reads_zstd, match_->runner(), match_.settings().tick_rate);
    return tag;
}

Outcome HostHandshake::on(ClientRecord& client, const message::CommandTypes& types) {
    if (!client.is(ClientStage::awaiting_application) || !client.link().note_command_types()) {
        return unexpected(types, client.situation());
    }
    return compare_commands(types);
}

Outcome HostHandshake::on(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase) {
    const ClientLink::Answer answer = client.link().take_answer(request.offer);
    if (answer == ClientLink::Answer::unexpected) {
        return unexpected(request, client.situation());
    }
    if (answer == ClientLink::Answer::to_earlier_offer) {
        return {}; // the match has changed since
    }
    if (Outcome same = compare_games(request.game, match_->signature(), members_.rules().send_world); !same) {
        return same;
    }
    if (!client.is_admitted()) {
        return admit(client, request, phase);
    }
    accept(client, request, phase);
    return {};
}

Outcome HostHandshake::find_slots(const message::Application& application, MatchPhase phase,
                                  Applicant& applicant) const {
    if (application.token) {
        applicant.players = members_.slots().slots_of(*application.token);
        const bool is_valid = !applicant.players.empty() && (applicant.players & members_.players()).empty();
        return is_valid ? Outcome{} : bad_token();
    }
    const HostRules& rules = members_.rules();
    if ((rules.has_admit && !admission_.admit) || (rules.has_assign_slots && !admission_.assign_slots)) {
        return Ending{EndReason::refused,
                      "the host has changed, and the new one admits only clients with a rejoin token"};
    }
    if (application.players == 0) {
        const auto is_spectator = [](const ClientRecord& other) {
            return other.is(ClientStage::awaiting_join_request)
                       ? other.link().reservation().players.empty()
                       : other.is_admitted() && other.players().empty();
        };
        if (rules.max_spectators == 0) {
            return Ending{EndReason::full, "the host admits no spectators: its max_spectators is 0"};
        }
        if (std::count_if(clients_.begin(), clients_.end(), is_spectator) >= rules.max_spectators) {
            return Ending{EndReason::full, "the match has no room for another spectator: the limit is " +
                                               std::to_string(rules.max_spectators)};
        }
        return {};
    }

    const PlayerSet free = applicant.free_slots;
    if (free.size() < application.players) {
        return Ending{EndReason::full,
                      "the match has too few free slots: " + std::to_string(application.players) +
                          " needed, " + std::to_string(free.size()) + " free"};
    }
    const SavedSeats saved{match_.resumed_players(), match_->sim().world()};
    // A saved player that is not there at the start leaves on the first tick.
    const PlayerSet kept =
        phase == MatchPhase::waiting ? saved.kept_from(applicant.profile.name) : PlayerSet{};
    applicant.players = application.wanted_slots.empty()
                            ? saved.choose(free - kept, application.players, applicant.profile.name, false)
                            : lowest(free & application.wanted_slots, application.players);
    if (admission_.assign_slots) {
        applicant.players = admission_.assign_slots(applicant);
    }
    if (applicant.players.size() == application.players && (applicant.players - free).empty()) {
        return {};
    }
    if (!admission_.assign_slots && application.wanted_slots.empty()) {
        return Ending{EndReason::full, "the match resumes a save, and keeps " + name_of(kept & free) +
                                           " for the name that it was saved under"};
    }
    const PlayerSet unavailable =
        (admission_.assign_slots ? applicant.players : application.wanted_slots) - free;
    return Ending{EndReason::full, unavailable.empty()
                                       ? "the host has no slots for the client"
                                       : "the match has no free slot for " + name_of(unavailable)};
}

RejoinToken HostHandshake::new_token() const {
    RejoinToken token;
    const std::array<std::uint64_t, 2> bits{admission_.entropy(), admission_.entropy()};
    std::memcpy(token.bytes.data(), bits.data(), sizeof bits);
    return token;
}

bool HostHandshake::may_send_tokens() const {
    return static_cast<bool>(validate_secret("", transport_, local_.options()));
}

PeerId HostHandshake::next_id() const noexcept {
    return PeerId{static_cast<std::uint64_t>(std::max(members_.roster().last_id(), last_reserved_)) + 1};
}

PeerAddress HostHandshake::address_of(const ClientRecord& client) const {
    return members_.rules().migrate_host ? transport_.dial_support()->address_of(*client.connection().id())
                                         : PeerAddress{};
}

PlayerSet HostHandshake::free_slots() const {
    return members_.slots().free_slots(match_.settings().players, local_.now());
}

Outcome HostHandshake::on(ClientRecord& client, const message::Application& application, MatchPhase phase) {
    if (!client.is(ClientStage::awaiting_application)) {
        return unexpected(application, client.situation());
    }
    if (Outcome same = application.game ? compare_games(*application.game, match_->signature(),
                                                        members_.rules().send_world)
                                        : Outcome{};
        !same) {
        return same;
    }
    PlayerSet unreserved = free_slots();
    for (const ClientRecord& other : clients_) {
        if (other.is(ClientStage::awaiting_join_request)) {
            unreserved = unreserved - other.link().reservation().players;
        }
    }
    const std::string identity{transport_.connection_info(*client.connection().id()).identity};
    Applicant applicant{.ticket = application.ticket,
                        .peer = next_id(),
                        .rejoining = application.token.has_value(),
                        .late = phase == MatchPhase::started,
                        .profile = client.link().profile(),
                        .local_players = application.players,
                        .wanted_slots = application.wanted_slots,
                        .free_slots = unreserved,
                        .identity = identity};
    if (Outcome found = find_slots(application, phase, applicant); !found) {
        return found;
    }
    if (const auto refusal = admission_.admit ? admission_.admit(applicant) : std::nullopt) {
        return Ending{EndReason::refused, "the host refused: " + *refusal};
    }
    clients_.make_room_in(ClientStage::awaiting_join_request); // one token can be shown on many connections
    last_reserved_ = applicant.peer;
    client.reserve({applicant.peer, applicant.players, application.token});
    offer_match(client);
    return {};
}

/// Since the reservation, a token may have taken its slots back, or the match may have changed.
Outcome HostHandshake::check_still_free(const Reservation& reservation) const {
    if (reservation.token) {
        return members_.slots().slots_of(*reservation.token) == reservation.players ? Outcome{} : bad_token();
    }
    const PlayerSet lost = reservation.players - free_slots();
    return lost.empty() ? Outcome{}
                        : Ending{EndReason::full, "the match no longer has a slot for " + name_of(lost)};
}

Outcome HostHandshake::admit(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase) {
    const Reservation reserved = client.link().reservation();
    if (Outcome free = check_still_free(reserved); !free) {
        return free;
    }
    for (ClientRecord& other : clients_) {
        if (other.is_admitted() && !(other.players() & reserved.players).empty()) {
            clients_.disconnect(other,
                                {EndReason::kicked, "another connection used the client's rejoin token"});
        }
    }

    open(client, request.round_trip, request.reads_zstd);
    // A token outlives a rejoin, so that a client that is cut off again before `JoinAccepted` still has one.
    const TokenCheck token{reserved.token ? *reserved.token : new_token()};
    roster_.add(client, {reserved.peer, reserved.players, token, reserved.token.has_value()},
                client.link().profile(), address_of(client));
    accept(client, request, phase);
    return {};
}

void HostHandshake::accept(ClientRecord& client, const message::JoinRequest& request,
                           MatchPhase phase) const {
    const Match& match = *match_;
    Connection& connection = client.connection();
    client.accept(phase, request.game.world == match.signature().world, match.sim().confirmed());
    connection.send(message::JoinAccepted{
        .peer = client.id(),
        .players = client.players(),
        .host = members_.id(),
        .tag = connection.inputs().tag(),
        .token = may_send_tokens() ? client.seat().token.whole().value_or(RejoinToken{}) : RejoinToken{},
        .phase = phase,
        .start = match.start(),
        .world = match.signature().world,
        .match_number = match_.number(),
        .epoch = members_.epoch()});
    if (phase == MatchPhase::waiting) {
        connection.inputs().send_from(match.log(), match.start());
    } else if (phase == MatchPhase::started) {
        send_course_of_match(client);
    }
}

void HostHandshake::send_course_of_match(ClientRecord& client) const {
    if (const message::Pause pause = match_->pause().latest_change();
        pause.serial != 0 || members_.epoch() != 0) {
        client.connection().send(pause);
    }
    if (const std::optional<Tick> end = match_->end().early_tick()) {
        client.connection().send(message::EndTick{*end});
    }
}

} // namespace retick::detail
