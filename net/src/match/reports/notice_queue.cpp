#include "match/reports/notice_queue.hpp"

#include "match/reports/endings.hpp"

#include <utility>

namespace retick::detail {
namespace {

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

void NoticeQueue::started(PeerId peer, PlayerSet players, Tick tick) {
    notices_.push_back({Notice::Kind::started, peer, players, tick, {}, "running from " + name_of(tick)});
}

void NoticeQueue::peer_event(const message::PeerEvent& event, std::string_view detail) {
    Notice notice{.peer = event.peer, .players = event.players, .message = name_of(event.peer)};
    switch (event.type) {
    case message::PeerEvent::Type::joined:
        notice.kind = Notice::Kind::peer_joined;
        notice.message +=
            " was admitted as " + (event.players.empty() ? "a spectator" : name_of(event.players));
        break;
    case message::PeerEvent::Type::left:
        notice.kind = Notice::Kind::peer_left;
        notice.reason = event.reason;
        notice.message.append(" is gone: ")
            .append(detail.empty() ? describe_departure(event.reason) : detail);
        break;
    case message::PeerEvent::Type::interrupted:
        notice.kind = Notice::Kind::interrupted;
        notice.message += " has fallen silent";
        break;
    case message::PeerEvent::Type::resumed:
        notice.kind = Notice::Kind::resumed;
        notice.message += " is heard again";
        break;
    }
    notices_.push_back(std::move(notice));
}

void NoticeQueue::refused(const Ending& why) {
    notices_.push_back({.kind = Notice::Kind::peer_refused,
                        .reason = why.reason,
                        .message = "a client was not admitted: " + why.message});
}

void NoticeQueue::player_changes(const TickInputs& inputs, Tick tick) {
    const auto report = [&](PlayerStatus status, Notice::Kind kind, const char* verb) {
        if (const PlayerSet players = inputs.players(status); !players.empty()) {
            notices_.push_back({.kind = kind,
                                .players = players,
                                .tick = tick,
                                .message = name_of(players) + verb + name_of(tick)});
        }
    };
    report(PlayerStatus::left, Notice::Kind::players_left, " left on ");
    report(PlayerStatus::joined, Notice::Kind::players_joined, " joined on ");
}

void NoticeQueue::inputs_replaced(PlayerSet players, Tick tick) {
    notices_.push_back({.kind = Notice::Kind::inputs_replaced,
                        .players = players,
                        .tick = tick,
                        .message = "the host is replacing the late inputs of " + name_of(players) + " from " +
                                   name_of(tick) + " on"});
}

void NoticeQueue::window_too_short(const MatchSettings& settings, int needed_ticks) {
    const bool is_lockstep = settings.prediction_window == 0;
    const std::string advice =
        is_lockstep ? "input_delay to " + std::to_string(needed_ticks)
                    : "prediction_window to " + std::to_string(needed_ticks - settings.input_delay);
    notices_.push_back({.kind = Notice::Kind::window_too_short,
                        .message = "the match runs slow: at " + std::to_string(settings.tick_rate) +
                                   " ticks a second an input needs " + std::to_string(needed_ticks) +
                                   " ticks to reach every player, but the delay and the window cover " +
                                   std::to_string(settings.input_delay + settings.prediction_window) +
                                   ". Set " + advice +
                                   (settings.adaptive_delay ? "" : ", or turn on adaptive_delay")});
}

void NoticeQueue::desync_detected(const DesyncReport& report) {
    notices_.push_back(
        {Notice::Kind::desync_detected, report.peer, {}, report.tick, {}, "desync at " + report.text});
}

void NoticeQueue::desync_explained(const DesyncReport& report) {
    notices_.push_back({Notice::Kind::desync_explained, report.peer, {}, report.tick, {}, report.text});
}

void NoticeQueue::resynced(PeerId peer, Tick tick) {
    notices_.push_back({.kind = Notice::Kind::resynced,
                        .peer = peer,
                        .tick = tick,
                        .message = name_of(peer) + " has the host's state from " + name_of(tick) + " on"});
}

void NoticeQueue::profile_changed(const PeerInfo& peer) {
    notices_.push_back({Notice::Kind::profile_changed,
                        peer.peer,
                        peer.players,
                        {},
                        {},
                        name_of(peer.peer) + " has changed its profile"});
}

void NoticeQueue::match_changed() {
    notices_.push_back(
        {.kind = Notice::Kind::match_changed, .message = "the host has set up the match anew"});
}

void NoticeQueue::paused(Tick tick, PeerId asked_by) {
    notices_.push_back({.kind = Notice::Kind::paused,
                        .peer = asked_by,
                        .tick = tick,
                        .message = "paused on " + name_of(tick) + " by " + name_of(asked_by)});
}

void NoticeQueue::unpaused(Tick tick, PeerId asked_by) {
    notices_.push_back({.kind = Notice::Kind::unpaused,
                        .peer = asked_by,
                        .tick = tick,
                        .message = "going on from " + name_of(tick)});
}

void NoticeQueue::finished(Tick end) {
    notices_.push_back({.kind = Notice::Kind::finished, .tick = end, .message = match_finished(end).message});
}

void NoticeQueue::host_changed(PeerId host, PlayerSet players) {
    notices_.push_back(
        {Notice::Kind::host_changed, host, players, {}, {}, name_of(host) + " is the new host"});
}

void NoticeQueue::recorded(const Recording& recording) {
    notices_.push_back({.kind = Notice::Kind::recorded,
                        .message = recording.status
                                       ? "the match is recorded"
                                       : "the recording has stopped: " + recording.status.error().message});
}

void NoticeQueue::ended(PeerId peer, const Ending& ending) {
    notices_.push_back(
        {.kind = Notice::Kind::ended, .peer = peer, .reason = ending.reason, .message = ending.message});
}

} // namespace retick::detail
