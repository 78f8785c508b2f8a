#include "host/migration/successors.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

bool has_the_match(const ClientRecord& client, MatchPhase phase) {
    if (client.link().leaves_on() || !client.is_admitted()) {
        return false;
    }
    if (client.is(ClientStage::awaited)) {
        return client.is_successor();
    }
    if (client.is_loading() && phase == MatchPhase::waiting) {
        return client.is_successor() || !client.players().empty(); // it can vote, and the start waits for it
    }
    return client.is(ClientStage::in_lobby, ClientStage::playing) || client.part().has_finished();
}

} // namespace

void SuccessorList::on_leave(const ClientRecord& client, const Ending& why) {
    // One that is dropped while it is silent has not been told, whatever the reason.
    const bool is_lost = why.reason == EndReason::timed_out || why.reason == EndReason::connection_lost ||
                         (why.reason == EndReason::kicked &&
                          client.connection().silence(local_.now()) >= local_.options().interrupt_after);
    if (client.is_successor() && is_lost) {
        count_loss(false);
    }
}

void SuccessorList::count_loss(bool is_leaving) noexcept {
    are_all_lost_leaving_ = is_leaving && (lost_ == 0 || are_all_lost_leaving_);
    ++lost_;
    last_loss_ = local_.now();
}

/// Those with players, of which the ones that are in sync come first. A single one is given a spectator, to
/// show it that its own link works. The others do not count, since nobody waits for a spectator.
/// While some are lost, those that are left stay and none is added, since the lost ones vote by the old list.
void SuccessorList::choose(MatchPhase phase) {
    // One that drops out votes as a successor until it has heard so.
    const auto drop_unless = [&](const auto& stays) {
        for (ClientRecord& client : clients_) {
            if (client.is_successor() && !stays(client)) {
                client.set_successor(false);
                count_loss(client.link().leaves_on().has_value());
            }
        }
    };
    drop_unless([&](const ClientRecord& client) { return has_the_match(client, phase); });
    chosen_.clear();
    const auto add = [&](const auto& is_wanted) {
        const auto first = std::ssize(chosen_);
        for (ClientRecord& client : clients_) {
            if (has_the_match(client, phase) && (lost_ == 0 || client.is_successor()) && is_wanted(client)) {
                chosen_.push_back(client.id());
            }
        }
        std::sort(chosen_.begin() + first, chosen_.end());
    };
    const auto is_in_sync = [](const ClientRecord& client) {
        return client.part().checker() == nullptr || client.part().checker()->is_in_sync();
    };
    add([&](const ClientRecord& client) { return !client.players().empty() && is_in_sync(client); });
    add([&](const ClientRecord& client) { return !client.players().empty() && !is_in_sync(client); });
    if (const std::size_t with_players = chosen_.size(); with_players == 1 || lost_ != 0) {
        add([](const ClientRecord& client) { return client.players().empty(); });
        chosen_.resize(std::min(chosen_.size(), with_players + 1));
    }
    const auto is_chosen = [&](const ClientRecord& client) {
        return client.is_admitted() &&
               std::find(chosen_.begin(), chosen_.end(), client.id()) != chosen_.end();
    };
    drop_unless(is_chosen);
    for (ClientRecord& client : clients_) {
        if (is_chosen(client)) {
            client.set_successor(true);
        }
    }
}

} // namespace retick::detail
