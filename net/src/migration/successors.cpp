#include "migration/successors.hpp"

#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// What arrives this long after a loss was not sent before it.
constexpr Time max_packet_age = std::chrono::milliseconds{250};

bool has_the_match(const ClientRecord& client, MatchPhase phase) {
    if (client.leaves_on || !client.is_admitted()) {
        return false;
    }
    if (client.stage == ClientStage::awaited) {
        return client.is_successor;
    }
    if (client.is_loading() && phase == MatchPhase::waiting) {
        return client.is_successor || !client.players.empty(); // it can vote, and the start waits for it
    }
    return client.stage == ClientStage::in_lobby || client.stage == ClientStage::playing ||
           client.has_finished;
}

} // namespace

void HostSuccessors::on_takeover(bool is_handover) {
    electors_ = session_.successors;
    missing_answers_ = std::max<std::size_t>(electors_.size() / 2, is_handover ? 0 : 1);
}

void HostSuccessors::on_answer(PeerId client) {
    if (std::erase(electors_, client) != 0 && missing_answers_ != 0) {
        --missing_answers_;
    }
}

void HostSuccessors::on_leave(const ClientRecord& client, const Ending& why) {
    // One that is dropped while it is silent has not been told, whatever the reason.
    const bool is_lost = why.reason == EndReason::timed_out || why.reason == EndReason::connection_lost ||
                         (why.reason == EndReason::kicked &&
                          client.connection.silence(session_.now) >= session_.options.interrupt_after);
    if (client.is_successor && is_lost) {
        count_loss(false);
    }
}

void HostSuccessors::count_loss(bool is_leaving) noexcept {
    are_all_lost_leaving_ = is_leaving && (lost_ == 0 || are_all_lost_leaving_);
    ++lost_;
    last_loss_ = session_.now;
}

void HostSuccessors::on(ClientRecord& client, const message::Moved& moved) {
    if (client.is_successor && moved.host != session_.id && session_.roster.find(moved.host) != nullptr) {
        rival_ = session_.roster.entry(moved.host);
    }
    clients_.remove(client, {EndReason::connection_lost, "it has gone on with another host"});
}

/// Those with players, of which the ones that are in sync come first. A single one is given a spectator, to
/// show it that its own link works. The others do not count, since nobody waits for a spectator.
/// While some are lost, those that are left stay and none is added, since the lost ones vote by the old list.
void HostSuccessors::choose(MatchPhase phase) {
    // One that drops out votes as a successor until it has heard so.
    const auto drop_unless = [&](const auto& stays) {
        for (ClientRecord& client : clients_) {
            if (client.is_successor && client.is_admitted() && !stays(client)) {
                client.is_successor = false;
                count_loss(client.leaves_on.has_value());
            }
        }
    };
    drop_unless([&](const ClientRecord& client) { return has_the_match(client, phase); });
    chosen_.clear();
    const auto add = [&](const auto& is_wanted) {
        const auto first = std::ssize(chosen_);
        for (ClientRecord& client : clients_) {
            if (has_the_match(client, phase) && (lost_ == 0 || client.is_successor) && is_wanted(client)) {
                chosen_.push_back(client.id);
            }
        }
        std::sort(chosen_.begin() + first, chosen_.end());
    };
    const auto is_in_sync = [](const ClientRecord& client) {
        return !client.checker || client.checker->is_in_sync();
    };
    add([&](const ClientRecord& client) { return !client.players.empty() && is_in_sync(client); });
    add([&](const ClientRecord& client) { return !client.players.empty() && !is_in_sync(client); });
    if (const std::size_t with_players = chosen_.size(); with_players == 1 || lost_ != 0) {
        add([](const ClientRecord& client) { return client.players.empty(); });
        chosen_.resize(std::min(chosen_.size(), with_players + 1));
    }
    const auto is_chosen = [&](const ClientRecord& client) {
        return client.is_admitted() && std::find(chosen_.begin(), chosen_.end(), client.id) != chosen_.end();
    };
    drop_unless(is_chosen);
    for (ClientRecord& client : clients_) {
        client.is_successor = is_chosen(client);
    }
}

/// Only input packets count. A reliable message may have been sent long before it arrives.
int HostSuccessors::count_heard_after(Time time, bool only_successors) const {
    return static_cast<int>(std::count_if(clients_.begin(), clients_.end(), [&](const ClientRecord& client) {
        return client.is_admitted() && client.stage != ClientStage::awaited &&
               (client.is_successor || !only_successors) && client.connection.inputs().last_received() > time;
    }));
}

/// A single successor cannot elect itself, unless the host leaves.
std::size_t HostSuccessors::needed_acknowledgements() const noexcept {
    const std::size_t count = chosen_.size() + lost_;
    return count < 2 && !session_.asked_to_leave_at ? 0 : (count + 1) / 2;
}

std::optional<Ending> HostSuccessors::judge_losses() {
    if (are_all_lost_leaving_ && chosen_.empty()) {
        lost_ = 0; // none of them wants to play on
    }
    std::erase_if(electors_, [&](PeerId peer) { return clients_.find_admitted(peer) == nullptr; });
    const bool is_abandoned = electors_.size() < missing_answers_;
    const bool is_alone =
        std::none_of(clients_.begin(), clients_.end(), std::mem_fn(&ClientRecord::is_admitted));
    const std::size_t needed = needed_acknowledgements();
    const bool may_be_outvoted = needed > chosen_.size();
    if (rival_ && (may_be_outvoted || is_abandoned)) {
        // Any client that is left is sent to the new host.
        session_.host = rival_->info.peer;
        clients_.update_roster(*rival_);
        clients_.broadcast(message::Successors{{session_.host}});
        return Ending{EndReason::host_replaced,
                      "the others have gone on with " + name_of(session_.host) + " as their host"};
    }
    if (is_abandoned || (is_alone && may_be_outvoted)) {
        return cut_off();
    }
    const int heard = lost_ != 0 ? count_heard_after(last_loss_ + max_packet_age, !may_be_outvoted) : 0;
    if (heard >= (may_be_outvoted ? 1 : static_cast<int>(needed))) {
        lost_ = 0;
        rival_.reset();
    }
    return std::nullopt;
}

void HostSuccessors::raise_confirm_limit() {
    MatchRunner& match = *session_.match;
    const Tick complete = match.log().first_incomplete_tick();
    acknowledged_.clear();
    for (const ClientRecord& client : clients_) {
        if (client.is_successor && (client.has_finished || client.connection.inputs().is_remote_ready())) {
            acknowledged_.push_back(client.has_finished ? complete
                                                        : client.connection.inputs().acknowledged());
        }
    }
    const std::size_t needed = needed_acknowledgements();
    Tick safe = match.start();
    if (missing_answers_ == 0 && acknowledged_.size() >= needed) {
        std::sort(acknowledged_.begin(), acknowledged_.end(), std::greater{});
        // What lies past a pause is not sent, and by the time that it is, more may be needed.
        safe = needed == 0 ? std::min(complete, session_.match_state.pause.lasting_tick().value_or(complete))
                           : acknowledged_[needed - 1];
    }
    RollbackSim& sim = match.sim();
    is_ahead_ = session_.asked_to_leave_at && chosen_.size() == 1 && safe < sim.confirmed();
    sim.set_confirm_limit(
        std::max(session_.asked_to_leave_at ? sim.confirmed() : *sim.confirm_limit(), safe));
}

void HostSuccessors::send_slots(ClientRecord& client, PlayerSet slots) const {
    for (const PlayerId player : slots) {
        const SlotTable::Slot& slot = session_.slots[player];
        client.connection.send(message::SlotState{
            player, slot.is_taken, std::max(slot.held_until.value_or(session_.now) - session_.now, Time{}),
            slot.token ? std::optional{slot.token->digest()} : std::nullopt});
    }
}

void HostSuccessors::send_changes() {
    PlayerSet changed;
    for (const PlayerId player : PlayerSet::first(max_player_slots)) {
        if (std::exchange(slots_sent_[player], session_.slots[player]) != session_.slots[player]) {
            changed.insert(player);
        }
    }
    const bool has_new_successors = chosen_ != session_.successors;
    session_.successors = chosen_;
    for (ClientRecord& client : clients_) {
        if (!client.is_admitted()) {
            continue;
        }
        const bool is_new = !std::exchange(client.knows_successors, true);
        send_slots(client, is_new ? PlayerSet::first(session_.settings.players) : changed);
        if (is_new || has_new_successors) {
            client.connection.send(message::Successors{chosen_});
        }
    }
}

std::optional<Ending> HostSuccessors::update(MatchPhase phase) {
    if (!session_.rules.migrate_host) {
        return std::nullopt;
    }
    choose(phase);
    // Once its last tick is confirmed, a host whose session ends with the match needs nobody.
    const bool is_done = phase == MatchPhase::finished && !session_.rules.lobby;
    if (std::optional<Ending> ending = is_done ? std::nullopt : judge_losses()) {
        return ending;
    }
    raise_confirm_limit();
    if (!is_done) {
        send_changes();
    }
    return std::nullopt;
}

} // namespace retick::detail
