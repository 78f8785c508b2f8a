#include "session/notice_queue.hpp"

#include <array>

namespace retick::detail {
namespace {

/// "player 1" or "players 1, 2".
std::string list_players(PlayerSet players) {
    std::string text = players.size() == 1 ? "player" : "players";
    const char* separator = " ";
    for (const PlayerId player : players) {
        text += std::exchange(separator, ", ") + std::to_string(player.index);
    }
    return text;
}

/// For a peer that is told only the reason's number.
std::string_view describe_departure(EndReason reason) {
    switch (reason) {
    case EndReason::left:
        return "it left";
    case EndReason::timed_out:
    case EndReason::connection_lost:
        return "its connection was lost";
    case EndReason::desync:
        return "it was out of sync";
    default:
        return "the host dropped it";
    }
}

} // namespace

std::string name_of(PeerId peer) {
    return peer == PeerId::host ? "the host" : "peer " + std::to_string(static_cast<std::uint64_t>(peer));
}

std::string name_of(Tick tick) {
    return "tick " + std::to_string(tick.value);
}

void Journal::begin_frame() noexcept {
    notices_.clear();
    stats_.rollback_depth = 0;
    if (!desync_ && !explained_.empty()) {
        desync_ = std::move(explained_.back());
    }
    explained_.clear();
}

const DesyncReport* Journal::desync() const noexcept {
    if (desync_) {
        return &*desync_;
    }
    return explained_.empty() ? nullptr : &explained_.back();
}

void Journal::started(PeerId peer, PlayerSet players, Tick tick) {
    notices_.push_back({Notice::Kind::started, peer, players, tick, {}, "running from " + name_of(tick)});
}

void Journal::news(const message::News& news, std::string_view detail) {
    Notice notice{.peer = news.peer, .players = news.players, .message = name_of(news.peer)};
    switch (news.kind) {
    case message::News::Kind::joined:
        notice.kind = Notice::Kind::peer_joined;
        notice.message +=
            " was admitted as " + (news.players.empty() ? "a spectator" : list_players(news.players));
        break;
    case message::News::Kind::left:
        notice.kind = Notice::Kind::peer_left;
        notice.reason = news.reason;
        notice.message.append(" is gone: ").append(detail.empty() ? describe_departure(news.reason) : detail);
        break;
    case message::News::Kind::interrupted:
        notice.kind = Notice::Kind::interrupted;
        notice.message += " has fallen silent";
        break;
    case message::News::Kind::resumed:
        notice.kind = Notice::Kind::resumed;
        notice.message += " is heard again";
        break;
    }
    notices_.push_back(std::move(notice));
}

void Journal::refused(const Ending& why) {
    notices_.push_back({.kind = Notice::Kind::peer_refused,
                        .reason = why.reason,
                        .message = "a joiner was not admitted: " + why.message});
}

void Journal::roster_changes(const TickInputs& inputs, Tick tick) {
    const auto report = [&](PlayerStatus status, Notice::Kind kind, const char* verb) {
        if (const PlayerSet players = inputs.players(status); !players.empty()) {
            notices_.push_back({.kind = kind,
                                .players = players,
                                .tick = tick,
                                .message = list_players(players) + verb + name_of(tick)});
        }
    };
    report(PlayerStatus::left, Notice::Kind::players_left, " left on ");
    report(PlayerStatus::joined, Notice::Kind::players_joined, " joined on ");
}

void Journal::agreed(Tick tick) noexcept {
    stats_.agreed_tick = std::max(stats_.agreed_tick.value_or(tick), tick);
}

void Journal::desync_detected(PeerId peer, Tick tick, Hash on_host, Hash on_peer) {
    desync_ = DesyncReport{.peer = peer,
                           .tick = tick,
                           .text = name_of(tick) + ": the hash is " + to_string(on_host) + " on the host, " +
                                   to_string(on_peer) + " on " + name_of(peer)};
    notices_.push_back({Notice::Kind::desync_detected, peer, {}, tick, {}, "desync at " + desync_->text});
}

void Journal::desync_explained(DesyncReport report) {
    notices_.push_back({Notice::Kind::desync_explained, report.peer, {}, report.tick, {}, report.text});
    explained_.push_back(std::move(report));
    desync_.reset();
}

void Journal::resynced(PeerId peer, Tick tick) {
    notices_.push_back({.kind = Notice::Kind::resynced,
                        .peer = peer,
                        .tick = tick,
                        .message = name_of(peer) + " has the host's state from " + name_of(tick) + " on"});
}

void Journal::ended(PeerId peer, const Ending& ending) {
    notices_.push_back(
        {.kind = Notice::Kind::ended, .peer = peer, .reason = ending.reason, .message = ending.message});
}

} // namespace retick::detail
