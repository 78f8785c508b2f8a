#include "client/client_session.hpp"
#include "host/host_session.hpp"
#include "session/validate_options.hpp"

#include <retick/net/session.hpp>

#include <random>
#include <utility>

namespace retick {
namespace {

const World& starting_world_of(const detail::Peer& peer) {
    detail::require(peer.starting_world() != nullptr,
                    "this session has no world until the host's settings arrive: ask has_world() first");
    return *peer.starting_world();
}

} // namespace

std::uint64_t system_entropy() {
    std::random_device device;
    const std::uint64_t high = device();
    return high << 32U | device();
}

Result<Session> Session::host(Transport& transport, Game game, const HostOptions& options) {
    if (const Result<> valid = detail::validate(options, game); !valid) {
        return valid.error();
    }
    return Session{std::make_unique<detail::Host>(transport, std::move(game), options)};
}

Result<Session> Session::join(Transport& transport, Game game, const JoinOptions& options) {
    for (const Result<>& valid :
         {detail::validate(options), detail::validate(game, options.local_players > 0)}) {
        if (!valid) {
            return valid.error();
        }
    }
    return Session{std::make_unique<detail::Joiner>(transport, std::move(game), nullptr, options)};
}

Result<Session> Session::join(Transport& transport, GameFactory make_game, const JoinOptions& options) {
    detail::require(make_game != nullptr, "the function that makes the game is empty");
    if (const Result<> valid = detail::validate(options); !valid) {
        return valid.error();
    }
    return Session{std::make_unique<detail::Joiner>(transport, std::nullopt, std::move(make_game), options)};
}

Session::Session(std::unique_ptr<detail::Peer> peer) noexcept : peer_(std::move(peer)) {}

Session::Session(Session&& other) noexcept = default;

Session& Session::operator=(Session&& other) noexcept {
    const Session replaced{std::exchange(peer_, std::move(other.peer_))};
    return *this;
}

Session::~Session() {
    if (peer_) {
        peer_->abandon(peer_->farewell());
    }
}

void Session::update(Time now) {
    peer_->update(now);
}

SessionState Session::state() const noexcept {
    return peer_->state();
}

const Ending* Session::ending() const noexcept {
    return peer_->ending();
}

std::span<const Notice> Session::notices() const noexcept {
    return peer_->journal().notices();
}

bool Session::has_world() const noexcept {
    return peer_->match() != nullptr || peer_->starting_world() != nullptr;
}

const World& Session::world() const {
    return peer_->match() != nullptr ? peer_->match()->timeline().world() : starting_world_of(*peer_);
}

const World& Session::previous_world() const {
    return peer_->match() != nullptr ? peer_->match()->timeline().previous_world() : world();
}

float Session::blend() const noexcept {
    return peer_->match() != nullptr ? static_cast<float>(peer_->match()->position().fraction) : 1;
}

const World& Session::confirmed_world() const {
    return peer_->match() != nullptr ? peer_->match()->timeline().confirmed_world() : world();
}

std::span<const GameEvent> Session::events(EventStage stage) const noexcept {
    if (peer_->match() == nullptr) {
        return {};
    }
    return peer_->match()->timeline().events().delivered(stage);
}

EntityChanges Session::entity_changes() const {
    detail::require(peer_->options().track_entities, "entity_changes() needs LocalOptions::track_entities");
    return peer_->match() != nullptr ? peer_->match()->timeline().entities()->changes() : EntityChanges{};
}

const MatchSettings& Session::settings() const noexcept {
    return peer_->settings();
}

PeerId Session::local_peer() const noexcept {
    return peer_->id();
}

PlayerSet Session::local_players() const noexcept {
    return peer_->players();
}

Result<> Session::send_command(PlayerId player, std::span<const std::byte> command) {
    return peer_->send_command(player, command);
}

int Session::input_delay() const noexcept {
    return peer_->input_delay();
}

Result<> Session::set_input_delay(int ticks) {
    return peer_->set_input_delay(ticks);
}

void Session::leave() {
    peer_->leave();
}

Result<> Session::kick(PeerId peer, std::string_view reason) {
    return peer_->kick(peer, reason);
}

std::optional<RejoinToken> Session::rejoin_token() const noexcept {
    return peer_->token();
}

JoinProgress Session::join_progress() const noexcept {
    return peer_->join_progress();
}

const SessionStats& Session::stats() const noexcept {
    return peer_->journal().stats();
}

std::span<const PeerStats> Session::peers() const noexcept {
    return peer_->peers();
}

const DesyncReport* Session::desync() const noexcept {
    return peer_->journal().desync();
}

std::span<const DesyncReport> Session::explained_desyncs() const noexcept {
    return peer_->journal().explained_desyncs();
}

} // namespace retick
