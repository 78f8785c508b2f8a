#include "browser/describe_match.hpp"

#include "program/drawing/palette.hpp"
#include "program/drawing/scores.hpp"

#include <retick/snapshot/hash.hpp>

namespace demo {
namespace {

using emscripten::val;

template <class Items, class Describe>
val array_of(const Items& items, Describe describe) {
    val array = val::array();
    for (const auto& item : items) {
        array.call<void>("push", describe(item));
    }
    return array;
}

/// What the page offers after it.
std::string kind_of(retick::EndReason reason) {
    using enum retick::EndReason;
    switch (reason) {
    case finished:
    case left:
        return "finished";
    case unreachable:
        return "unreachable";
    case kicked:
        return "removed";
    case full:
        return "full";
    case bad_token:
        return "badToken";
    case wrong_protocol:
    case wrong_version:
    case wrong_schema:
    case wrong_input:
    case wrong_world:
        return "otherVersion";
    case host_left:
    case timed_out:
    case connection_lost:
    case cut_off:
    case host_replaced:
    case fell_behind:
        return "lost";
    default:
        return "other";
    }
}

val describe_peer(const retick::PeerInfo& peer, const retick::Session& session) {
    val row = val::object();
    row.set("id", static_cast<double>(peer.peer));
    row.set("name", name_of(peer));
    row.set("colour", peer.players.empty() ? steel : colour_of(*peer.players.begin()));
    row.set("ship", peer.players.empty() ? "" : colour_name(*peer.players.begin()));
    row.set("isHost", peer.peer == session.host_peer());
    row.set("isReady", peer.is_ready);
    row.set("isAway", peer.is_interrupted);
    row.set("isOwn", peer.peer == session.local_peer());
    return row;
}

val describe_scene(const Scene& scene) {
    val play = val::object();
    play.set("seconds", static_cast<double>(clock_seconds(scene)));
    play.set("tick", static_cast<double>(scene.confirmed.tick().value));
    play.set("hash", to_string(retick::hash(scene.confirmed)));
    play.set("hasBots", scene.arena.settings().bots != 0);
    play.set("winner", winner_text(scene));
    play.set("scores", array_of(ranking(scene), [&](const arena::Ship& ship) {
                 val row = val::object();
                 row.set("name", name_of(ship.player, scene));
                 row.set("colour", colour_of(ship.player));
                 row.set("score", ship.score);
                 return row;
             }));
    return play;
}

} // namespace

val describe_match(SessionDriver& driver) {
    const retick::Session& session = driver.session();
    Time ping{};
    for (const retick::PeerStats& peer : session.peers()) {
        ping = std::max(ping, peer.round_trip);
    }
    const std::optional<Scene> scene = driver.scene();
    const std::optional<retick::RejoinToken> token = session.rejoin_token();
    val match = val::object();
    match.set("status", session.paused_on() && !driver.over() ? "" : driver.status_text());
    match.set("ending", session.ending() != nullptr ? val{kind_of(session.ending()->reason)} : val::null());
    match.set("isInLobby", driver.is_in_lobby());
    match.set("hasFinished", driver.has_finished());
    match.set("canStart", session.all_ready());
    match.set("isPaused", session.paused_on().has_value());
    match.set("slots", session.settings().players);
    match.set("roster", array_of(session.roster(),
                                 [&](const retick::PeerInfo& peer) { return describe_peer(peer, session); }));
    match.set("chat", array_of(driver.lobby().chat(), [](const ChatLine& line) { return line.text; }));
    match.set("ping", std::chrono::duration<double, std::milli>{ping}.count());
    match.set("path", driver.path_text());
    match.set("rollbacks", static_cast<double>(session.stats().rollbacks));
    match.set("token", token
                           ? array_of(token->bytes, [](std::byte byte) { return std::to_integer<int>(byte); })
                           : val::null());
    match.set("play", scene ? describe_scene(*scene) : val::null());
    return match;
}

} // namespace demo
