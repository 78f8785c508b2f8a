// What a host does between matches: readiness, changing the match, and starting it.
#include "host/host_session.hpp"
#include "match/settings.hpp"
#include "match/validate_options.hpp"

#include <algorithm>

namespace retick::detail {

bool HostSession::is_in_lobby() const noexcept {
    return !shutdown_ && (hosted_->phase() == MatchPhase::waiting ||
                          (members_.rules().lobby && hosted_->is_finished_everywhere()));
}

bool HostSession::needs_match() const noexcept {
    return is_in_lobby() && !next_match_ && hosted_->phase() == MatchPhase::finished;
}

std::uint64_t HostSession::announced_match() const noexcept {
    return match_.number() + (hosted_->phase() == MatchPhase::waiting ? 0 : 1);
}

std::uint64_t HostSession::upcoming_match() const noexcept {
    if (next_match_ || hosted_->phase() == MatchPhase::finished) {
        return match_.number() + 1;
    }
    return hosted_->is_running() ? 0 : match_.number();
}

bool HostSession::all_ready() const noexcept {
    const bool is_roster_current = upcoming_match() == announced_match();
    const auto is_ready = [&](const PeerInfo& info) {
        return info.players.empty() || (info.peer == members_.id() ? local_.ready_for() == upcoming_match()
                                                                   : info.is_ready && is_roster_current);
    };
    const Roster& roster = members_.roster();
    return is_in_lobby() && !should_start_ &&
           roster.players().size() >= std::clamp(members_.rules().start_with, 1, match_.settings().players) &&
           std::all_of(roster.peers().begin(), roster.peers().end(), is_ready);
}

CommandQueue& HostSession::waiting_commands() noexcept {
    return hosted_->phase() == MatchPhase::finished ? next_commands_ : hosted_->commands().waiting();
}

Result<> HostSession::set_match(Game game, const MatchSettings& settings) {
    if (!members_.rules().lobby || !is_in_lobby()) {
        return Error{
            ErrorCode::invalid_argument,
            members_.rules().lobby
                ? "the match can be changed only before it starts, and after it has finished on every peer"
                : "set_match needs HostOptions::lobby"};
    }
    if (Result<> valid = validate(settings, game, !members_.players().empty(), members_.rules().migrate_host);
        !valid) {
        return valid;
    }
    if (const int taken = members_.slots().taken_count(); taken > settings.players) {
        return Error{ErrorCode::invalid_argument, "players is " + std::to_string(settings.players) +
                                                      ", but " + std::to_string(taken) + " are in the lobby"};
    }
    next_match_.emplace(NextMatch{std::move(game), settings});
    should_start_ = false;
    return {};
}

Result<> HostSession::start() {
    if (live_state() != SessionState::waiting) {
        return Error{ErrorCode::invalid_argument, hosted_->phase() == MatchPhase::started
                                                      ? "the match has started already"
                                                      : "the last match has not finished on every peer"};
    }
    if (needs_match()) {
        return Error{
            ErrorCode::invalid_argument,
            "the match has finished, so set_match must come first, unless all are ready for a rematch"};
    }
    should_start_ = hosted_->phase() != MatchPhase::started;
    return {};
}

Result<> HostSession::send_command(std::span<const std::byte> command) {
    if (hosted_->phase() != MatchPhase::finished) {
        return hosted_->commands().add(command);
    }
    return members_.rules().lobby
               ? next_commands_.add(command)
               : Error{ErrorCode::invalid_argument, "the match has finished, and takes no more commands"};
}

void HostSession::change_match() {
    NextMatch next = *std::exchange(next_match_, std::nullopt);
    if (hosted_->phase() == MatchPhase::waiting) {
        roster_.clear_ready();
    }
    CommandQueue commands = std::exchange(waiting_commands(), {});
    roster_.reseat(next.settings.players,
                   {resumed_players_of(next.settings, next.game.world), next.game.world});
    hosted_.reset();
    create_match(std::move(next.game), std::move(next.settings));
    waiting_commands() = std::move(commands);
    for (ClientRecord& client : clients_) {
        if (client.is_admitted() || client.is(ClientStage::awaiting_join_request)) {
            handshake_.offer_match(client);
        }
    }
}

void HostSession::start_if_ready() {
    const bool is_wanted = should_start_ || (!members_.rules().lobby &&
                                             members_.slots().taken_count() >= members_.rules().start_with);
    const auto holds_up_start = [&](const ClientRecord& client) {
        const bool is_silent = client.is_admitted() &&
                               client.connection().silence(local_.now()) >= local_.options().interrupt_after;
        return client.is(ClientStage::awaited) ||
               ((client.is_loading() || is_silent) && !client.players().empty());
    };
    if (local_.wants_to_leave() || next_match_ || hosted_->phase() != MatchPhase::waiting || !is_wanted ||
        std::any_of(clients_.begin(), clients_.end(), holds_up_start)) {
        return;
    }
    should_start_ = false;
    roster_.clear_ready();
    hosted_->start();
    for (ClientRecord& client : clients_) {
        if (client.is_loading() && !client.is(ClientStage::changing_match)) {
            handshake_.offer_match(client); // nobody waits for a spectator, so it joins late
        }
    }
}

} // namespace retick::detail
