#include "host/migration/takeover.hpp"

#include "connection/log_tail.hpp"
#include "match/reports/endings.hpp"

#include <algorithm>

namespace retick::detail {

HostTakeover::HostTakeover(const Membership& members, const CurrentMatch& match, ClientTable& clients,
                           HostRoster& roster, HostHandshake& handshake, HostMatch& hosted,
                           Time players_awaited_until, std::optional<LastHost> last_host)
    : members_(members), match_(match), clients_(clients), roster_(roster), handshake_(handshake),
      hosted_(hosted), cut_(match->log().first_incomplete_tick()),
      players_awaited_until_(players_awaited_until), last_host_(std::move(last_host)) {
    if (last_host_ && is_playing_at_cut(last_host_->info.players)) {
        hosted.authority().keep_players(last_host_->info.players, last_host_->plays_until);
    }
    for (const PeerInfo& info : members.roster().peers()) {
        if (info.peer != members.id()) {
            await(info, is_playing_at_cut(info.players));
        }
    }
}

bool HostTakeover::is_playing_at_cut(PlayerSet players) const {
    const Match& match = *match_;
    return hosted_.phase() == MatchPhase::started &&
           std::all_of(players.begin(), players.end(), [&](PlayerId slot) {
               return cut_ == match.start() || match.log().at(slot, cut_ - 1).is_playing();
           });
}

ClientRecord& HostTakeover::await(const PeerInfo& info, bool is_playing) {
    ClientRecord& client = clients_.add_unconnected();
    client.await({.id = info.peer,
                  .players = info.players,
                  .token = TokenCheck{members_.roster().entry(info.peer).token_digest.value_or(Hash{})},
                  .is_rejoining = true,
                  .is_successor = is_among(members_.successors(), info.peer)},
                 match_->sim().confirmed());
    handshake_.open(client, {}, false);
    if (is_playing) {
        client.connection().inputs().continue_from(match_->log(), cut_);
        hosted_.authority().add_players(client, cut_);
    }
    return client;
}

/// It gets a new id, since every set of voters with its old one counts on that peer never to vote.
ClientRecord* HostTakeover::readmit_last_host(const ClientRecord& client, const message::Follow& follow) {
    const PlayerSet slots = members_.slots().slots_of(follow.token);
    if (!last_host_ || follow.peer != last_host_->info.peer || slots != last_host_->info.players ||
        !(slots & members_.roster().players()).empty()) {
        return nullptr;
    }
    const PeerId id = handshake_.take_id();
    roster_.announce({id, slots, TokenCheck{follow.token}},
                     std::exchange(last_host_, std::nullopt)->info.profile, handshake_.address_of(client));
    return &await(*members_.roster().find(id), (slots - hosted_.authority().kept_players()).empty());
}

bool HostTakeover::is_over(Time now) const noexcept {
    return is_complete() && (!last_host_ || now >= last_host_->awaited_until);
}

bool HostTakeover::is_complete() const noexcept {
    return std::none_of(clients_.begin(), clients_.end(), std::mem_fn(&ClientRecord::is_following));
}

void HostTakeover::update(Time now) {
    // If late inputs are replaced, nobody waits for them.
    if (now < players_awaited_until_ || match_.settings().replace_late_inputs) {
        return;
    }
    for (ClientRecord& client : clients_) {
        if (client.is(ClientStage::awaited) && client.part().inputs() != nullptr) {
            hosted_.authority().keep_players(client);
            client.forget_match(client.part().admitted_on());
        }
    }
}

/// One that is further behind than this log reaches joins late, like one that has no match.
bool HostTakeover::has_this_match(const message::Follow& follow) const noexcept {
    return follow.phase && follow.match_number == match_.number() && hosted_.phase() != MatchPhase::waiting &&
           (follow.phase == MatchPhase::finished || follow.confirmed >= match_->log().oldest());
}

Outcome HostTakeover::check_log(const message::Follow& follow) const {
    if (follow.confirmed > cut_) {
        return Ending{EndReason::cut_off, "the client has confirmed " + name_of(follow.confirmed) +
                                              ", but the others went on from " + name_of(cut_) +
                                              " under a new host"};
    }
    if (follow.input_end < follow.confirmed ||
        (follow.phase == MatchPhase::finished && !members_.rules().lobby)) {
        return protocol_error("the client's Follow message contradicts itself");
    }
    return {};
}

Outcome HostTakeover::on(ClientRecord& client, const message::Follow& follow) {
    ClientRecord* awaited = clients_.find_admitted(follow.peer);
    awaited = awaited != nullptr ? awaited : readmit_last_host(client, follow);
    if (awaited == nullptr || !awaited->seat().token.matches(follow.token) || !awaited->await_again()) {
        return missed_migration();
    }
    const bool has_match = has_this_match(follow);
    if (Outcome fits = has_match ? check_log(follow) : Outcome{}; !fits) {
        clients_.remove(*awaited, fits.ending());
        return fits;
    }
    const bool has_finished = has_match && follow.phase == MatchPhase::finished;
    const bool can_give_inputs = awaited->players().empty() || hosted_.phase() == MatchPhase::finished ||
                                 (awaited->part().inputs() != nullptr && follow.first_input <= cut_);
    message::NewHost answer{.epoch = members_.epoch(),
                            .continues = has_finished ||
                                         (has_match && can_give_inputs && follow.epoch < members_.epoch()),
                            .tag = handshake_.open(client, follow.round_trip, follow.reads_zstd),
                            .first_input = std::max(follow.first_input, std::min(follow.input_end, cut_)),
                            .checked_from = std::max(follow.confirmed, match_->sim().confirmed()),
                            .peer = awaited->id()};
    for (const PeerInfo& info : members_.roster().peers()) {
        answer.roster.push_back(info.peer);
    }
    if (has_finished) {
        hosted_.authority().remove_players(*awaited);
    } else if (!answer.continues) {
        hosted_.authority().keep_players(*awaited);
    }
    if (follow.match_number == match_.number()) {
        answer.command_totals = match_->log().command_totals(awaited->players() & match_->log().slots());
    }
    client.take_seat_of(*awaited, follow.token, match_->sim().confirmed());
    roster_.on_arrival(client);

    if (has_match && !has_finished) {
        send_log_tail(match_->runner(), follow.confirmed, cut_, client.connection());
    }
    client.connection().send(answer);
    roster_.send_to(client);
    if (!answer.continues) {
        handshake_.offer_match(client);
    } else if (has_finished) {
        client.finish(match_->sim().confirmed());
    } else {
        continue_match(client, answer);
    }
    return {};
}

void HostTakeover::continue_match(ClientRecord& client, const message::NewHost& answer) {
    const InputLog& log = match_->log();
    client.connection().inputs().continue_from(log, cut_);
    hosted_.authority().add_players(client, answer.first_input);
    hosted_.checkers().start(client, answer.checked_from);
    client.part().host_commands() = {log.host_commands_end(), log.host_commands_end()};
    handshake_.send_course_of_match(client);
}

} // namespace retick::detail
