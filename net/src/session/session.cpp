#include "client/client_session.hpp"
#include "host/host_session.hpp"
#include "session/validate_options.hpp"

#include <retick/net/session.hpp>

#include <random>
#include <utility>

namespace retick {
namespace {

const World& starting_world_of(const detail::SessionBase& session) {
    detail::require(session.starting_world() != nullptr,
                    "this session has no world until the host's settings arrive: ask has_world() first");
    return *session.starting_world();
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
    return Session{std::make_unique<detail::HostSession>(transport, std::move(game), options)};
}

Result<Session> Session::join(Transport& transport, Game game, const JoinOptions& options) {
    for (const Result<>& valid :
         {detail::validate(options), detail::validate(game, options.local_players > 0)}) {
        if (!valid) {
            return valid.error();
        }
    }
    return Session{std::make_unique<detail::ClientSession>(transport, std::move(game), nullptr, options)};
}

Result<Session> Session::join(Transport& transport, GameFactory make_game, const JoinOptions& options) {
    detail::require(make_game != nullptr, "the function that makes the game is empty");
    if (const Result<> valid = detail::validate(options); !valid) {
        return valid.error();
    }
    return Session{
        std::make_unique<detail::ClientSession>(transport, std::nullopt, std::move(make_game), options)};
}

Session::Session(std::unique_ptr<detail::SessionBase> impl) noexcept : impl_(std::move(impl)) {}

Session::Session(Session&& other) noexcept = default;

Session& Session::operator=(Session&& other) noexcept {
    const Session replaced{std::exchange(impl_, std::move(other.impl_))};
    return *this;
}

Session::~Session() {
    if (impl_) {
        impl_->abort(impl_->leave_reason());
    }
}

void Session::update(Time now) {
    impl_->update(now);
}

SessionState Session::state() const noexcept {
    return impl_->state();
}

const Ending* Session::ending() const noexcept {
    return impl_->ending();
}

std::span<const Notice> Session::notices() const noexcept {
    return impl_->context().notices.notices();
}

bool Session::has_world() const noexcept {
    return impl_->match() != nullptr || impl_->starting_world() != nullptr;
}

const World& Session::world() const {
    return impl_->match() != nullptr ? impl_->match()->sim().world() : starting_world_of(*impl_);
}

const World& Session::previous_world() const {
    return impl_->match() != nullptr ? impl_->match()->sim().previous_world() : world();
}

float Session::blend() const noexcept {
    return impl_->match() != nullptr ? static_cast<float>(impl_->match()->position().fraction) : 1;
}

const World& Session::confirmed_world() const {
    return impl_->match() != nullptr ? impl_->match()->sim().confirmed_world() : world();
}

std::span<const GameEvent> Session::events(EventStage stage) const noexcept {
    if (impl_->match() == nullptr) {
        return {};
    }
    return impl_->match()->sim().events().delivered(stage);
}

EntityChanges Session::entity_changes() const {
    detail::require(impl_->context().options.track_entities,
                    "entity_changes() needs LocalOptions::track_entities");
    return impl_->match() != nullptr ? impl_->match()->sim().entities()->changes() : EntityChanges{};
}

const MatchSettings& Session::settings() const noexcept {
    return impl_->context().settings;
}

PeerId Session::local_peer() const noexcept {
    return impl_->id();
}

PlayerSet Session::local_players() const noexcept {
    return impl_->players();
}

Result<> Session::send_command(PlayerId player, std::span<const std::byte> command) {
    return impl_->send_command(player, command);
}

int Session::input_delay() const noexcept {
    return impl_->input_delay();
}

Result<> Session::set_input_delay(int ticks) {
    return impl_->set_input_delay(ticks);
}

void Session::leave() {
    impl_->leave();
}

Result<> Session::kick(PeerId peer, std::string_view reason) {
    return impl_->kick(peer, reason);
}

std::optional<RejoinToken> Session::rejoin_token() const noexcept {
    return impl_->token();
}

JoinProgress Session::join_progress() const noexcept {
    return impl_->join_progress();
}

const SessionStats& Session::stats() const noexcept {
    return impl_->context().stats;
}

std::span<const PeerStats> Session::peers() const noexcept {
    return impl_->peers();
}

const DesyncReport* Session::desync() const noexcept {
    return impl_->context().desyncs.latest();
}

std::span<const DesyncReport> Session::explained_desyncs() const noexcept {
    return impl_->context().desyncs.explained_this_frame();
}

} // namespace retick
