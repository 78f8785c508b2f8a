#include "host/migration/quorum.hpp"

#include <algorithm>

namespace retick::detail {

void Quorum::on_takeover(PeerId last_host) {
    retired_ = {last_host};
    are_voters_inherited_ = true;
}

void Quorum::on_resigned(PeerId client) {
    if ((is_among(voters(), client) || is_among(previous_voters_, client)) && !is_among(retired_, client)) {
        retired_.push_back(client);
    }
}

bool Quorum::has_everything(PeerId peer) const {
    return peer == members_.id() || is_among(retired_, peer);
}

std::size_t Quorum::needed_of(std::size_t voters) const noexcept {
    return are_voters_inherited_ ? voters / 2 + 1 : (voters + 1) / 2;
}

/// `holds` is asked about the record of each voter that has one.
template <class Predicate>
bool Quorum::holds_for_enough(Predicate holds) const {
    const auto is_enough = [&](const std::vector<PeerId>& set) {
        const auto count = std::count_if(set.begin(), set.end(), [&](PeerId peer) {
            const ClientRecord* const client = clients_.find_seated(peer);
            return has_everything(peer) || (client != nullptr && holds(*client));
        });
        return static_cast<std::size_t>(count) >= needed_of(set.size());
    };
    return is_enough(voters()) && (previous_voters_.empty() || is_enough(previous_voters_));
}

bool Quorum::confirm_change() {
    if (!holds_for_enough([&](const ClientRecord& client) {
            return client.link().voters_received() == members_.voters().serial;
        }) &&
        (are_voters_inherited_ || !previous_voters_.empty())) {
        return false;
    }
    are_voters_inherited_ = false;
    previous_voters_.clear();
    std::erase_if(retired_, [&](PeerId peer) { return !is_among(voters(), peer); });
    return true;
}

std::vector<PeerId> Quorum::begin_change(PeerId peer) {
    std::vector<PeerId> changed = previous_voters_ = voters();
    if (std::erase(changed, peer) == 0) {
        changed.push_back(peer);
    }
    return changed;
}

bool Quorum::would_confirm_change(PeerId peer) const {
    const auto answers = [&](PeerId voter) { return has_everything(voter) || is_heard(voter); };
    const std::ptrdiff_t sign = is_among(voters(), peer) ? -1 : 1;
    const auto size = std::ssize(voters()) + sign;
    const auto answering =
        std::count_if(voters().begin(), voters().end(), answers) + (answers(peer) ? sign : 0);
    return size > 0 && 2 * answering >= size;
}

Tick Quorum::acknowledged(const Match& match) const {
    // What lies past a pause is not sent, so the next host could not show that it has it.
    const Tick complete = match.log().first_incomplete_tick();
    const Tick sendable =
        match.end().clamp(std::min(complete, match.pause().lasting_tick().value_or(complete)));
    const auto acknowledged_by = [&](const ClientRecord& client) {
        if (!client.is_admitted()) {
            return match.start();
        }
        const InputChannel& channel = client.connection().inputs();
        const Tick tick = channel.is_remote_ready() ? channel.acknowledged() : match.start();
        return client.part().has_finished() ? sendable : std::min(tick, sendable);
    };
    Tick best = match.start();
    const auto consider = [&](Tick tick) {
        if (tick > best &&
            holds_for_enough([&](const ClientRecord& client) { return acknowledged_by(client) >= tick; })) {
            best = tick;
        }
    };
    consider(sendable);
    for (const ClientRecord& client : clients_) {
        if (is_among(voters(), client.id()) || is_among(previous_voters_, client.id())) {
            consider(acknowledged_by(client));
        }
    }
    return best;
}

bool Quorum::is_heard(PeerId peer) const {
    const ClientRecord* const client = clients_.find_seated(peer);
    return peer == members_.id() ||
           (client != nullptr && client->is_admitted() && !client->is(ClientStage::awaited) &&
            !client->link().has_moved() &&
            client->connection().silence(local_.now()) < local_.options().interrupt_after);
}

/// A client that has been told to disconnect may yet resign.
bool Quorum::is_reachable(Time within) const {
    return holds_for_enough([&](const ClientRecord& client) {
        return client.connection().silence(local_.now()) < within && !client.link().has_moved();
    });
}

} // namespace retick::detail
