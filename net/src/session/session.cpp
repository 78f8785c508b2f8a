#include "match/reports/endings.hpp"
#include "match/validate_options.hpp"
#include "session/session_impl.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/profiler.hpp>
#include <retick/net/detail/session_access.hpp>
#include <retick/net/session.hpp>

#include <algorithm>
#include <random>
#include <utility>

namespace retick {
namespace {

using detail::SessionImpl;

const detail::MatchRunner* match_of(const SessionImpl& session) noexcept {
    return session.match() ? &session.match()->runner() : nullptr;
}

const World* starting_world_of(const SessionImpl& session) noexcept {
    return session.client() != nullptr ? session.client()->starting_world() : nullptr;
}

Error refusal(std::string message) {
    return {ErrorCode::invalid_argument, std::move(message)};
}

Result<> validate_joining(const JoinOptions& options, const Transport& transport) {
    if (Result<> valid = detail::validate(options); !valid || (options.ticket.empty() && !options.token)) {
        return valid;
    }
    return detail::validate_secret(options.token ? "the token" : "the ticket", transport, options.local);
}

bool is_ending(SessionImpl& session) {
    return session.local().wants_to_leave() || session.ending() != nullptr;
}

/// Calls `request` with the host's part. `action` completes the sentence "only the host can ...".
Result<> ask_host(SessionImpl& session, const char* action, const auto& request) {
    if (session.host() == nullptr) {
        return refusal(std::string{"only the host can "} + action);
    }
    return is_ending(session) ? refusal(std::string{"the session is ending, so it cannot "} + action)
                              : request(*session.host());
}

Result<> queue_message(SessionImpl& session, std::span<const std::byte> bytes, bool is_text,
                       std::optional<PeerId> to) {
    const detail::Membership& members = session.members();
    if (is_ending(session)) {
        return refusal("the session is ending, and sends no more messages");
    }
    const bool is_known = !to || *to == members.host() || members.roster().find(*to) != nullptr;
    if (!is_known || to == members.id()) {
        return Error{ErrorCode::not_found, detail::name_of(*to) + " is not another peer of this session"};
    }
    return session.messages().queue(
        {to.value_or(PeerId::host), to.has_value(), is_text, {bytes.begin(), bytes.end()}},
        session.host() != nullptr);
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
    if (options.migrate_host && transport.dial_support() == nullptr) {
        return Error{ErrorCode::unsupported, "migrate_host needs a transport that has DialSupport"};
    }
    if (const Result<> safe = detail::validate_secret("a token of migrate_host", transport, options.local);
        !safe && options.migrate_host) {
        return safe.error();
    }
    return Session{std::make_unique<SessionImpl>(transport, std::move(game), options)};
}

Result<Session> Session::join(Transport& transport, Game game, const JoinOptions& options) {
    for (const Result<>& valid :
         {validate_joining(options, transport), detail::validate(game, options.local_players > 0)}) {
        if (!valid) {
            return valid.error();
        }
    }
    return Session{std::make_unique<SessionImpl>(transport, std::move(game), nullptr, options)};
}

Result<Session> Session::join(Transport& transport, GameFactory make_game, const JoinOptions& options) {
    detail::require(make_game != nullptr, "the function that makes the game is empty");
    if (const Result<> valid = validate_joining(options, transport); !valid) {
        return valid.error();
    }
    return Session{std::make_unique<SessionImpl>(transport, std::nullopt, std::move(make_game), options)};
}

Session::Session(std::unique_ptr<SessionImpl> impl) noexcept : impl_(std::move(impl)) {}

Session::Session(Session&& other) noexcept = default;

Session& Session::operator=(Session&& other) noexcept {
    const Session replaced{std::exchange(impl_, std::move(other.impl_))};
    return *this;
}

Session::~Session() {
    if (impl_) {
        impl_->abort(impl_->host() != nullptr ? detail::host_left() : detail::client_left());
    }
}

void Session::update(Time now) {
    const detail::ProfiledZone zone{Zone::update, "update"};
    impl_->update(now);
}

SessionState Session::state() const noexcept {
    return impl_->state();
}

const Ending* Session::ending() const noexcept {
    return impl_->ending();
}

std::span<const Notice> Session::notices() const noexcept {
    return impl_->reports().notices.notices();
}

bool Session::has_world() const noexcept {
    return match_of(*impl_) != nullptr || starting_world_of(*impl_) != nullptr;
}

const World& Session::world() const {
    detail::require(has_world(),
                    "this session has no world until the host's settings arrive: ask has_world() first");
    return match_of(*impl_) != nullptr ? match_of(*impl_)->sim().world() : *starting_world_of(*impl_);
}

const World& Session::previous_world() const {
    return match_of(*impl_) != nullptr ? match_of(*impl_)->sim().previous_world() : world();
}

float Session::blend() const noexcept {
    return match_of(*impl_) != nullptr ? static_cast<float>(match_of(*impl_)->position().fraction) : 1;
}

const World& Session::confirmed_world() const {
    return match_of(*impl_) != nullptr ? match_of(*impl_)->sim().confirmed_world() : world();
}

std::span<const GameEvent> Session::events(EventStage stage) const noexcept {
    return impl_->reports().events.delivered(stage);
}

detail::SessionAccess::Counts detail::SessionAccess::counts(const Session& session) noexcept {
    return {session.impl_->match().frames(), session.impl_->match().matches_created()};
}

bool detail::SessionAccess::tracks_entities(const Session& session) noexcept {
    return session.impl_->local().options().track_entities;
}

EntityChanges Session::entity_changes() const {
    detail::require(impl_->local().options().track_entities,
                    "entity_changes() needs LocalOptions::track_entities");
    return impl_->match().entity_changes();
}

std::span<const Correction> Session::corrections() const {
    detail::require(impl_->local().options().track_corrections,
                    "corrections() needs LocalOptions::track_corrections");
    return match_of(*impl_) != nullptr ? match_of(*impl_)->sim().corrections()->corrections()
                                       : std::span<const Correction>{};
}

const DebugDrawing& Session::debug_drawing() {
    return impl_->debug_drawing();
}

Result<InstantReplay> Session::instant_replay(Time length) {
    return impl_->instant_replay(length);
}

const Recording* Session::recording() const noexcept {
    return impl_->recording();
}

const MatchSettings& Session::settings() const noexcept {
    return impl_->match().settings();
}

PeerId Session::local_peer() const noexcept {
    return impl_->members().id();
}

PlayerSet Session::local_players() const noexcept {
    return impl_->members().players();
}

PeerId Session::host_peer() const noexcept {
    return impl_->members().host();
}

std::span<const PeerInfo> Session::roster() const noexcept {
    return impl_->members().roster().peers();
}

Result<> Session::set_profile(PeerProfile profile) {
    Result<> valid = detail::validate(profile);
    profile.name = detail::printable(profile.name);
    if (valid && profile != impl_->local().options().profile) {
        impl_->local().set_profile(std::move(profile));
        impl_->messages().mark_profile_changed();
    }
    return valid;
}

Result<> Session::send_message(std::string_view text, std::optional<PeerId> to) {
    return queue_message(*impl_, std::as_bytes(std::span{text.data(), text.size()}), true, to);
}

Result<> Session::send_message(std::span<const std::byte> bytes, std::optional<PeerId> to) {
    return queue_message(*impl_, bytes, false, to);
}

std::span<const PeerMessage> Session::messages() const noexcept {
    return impl_->messages().delivered();
}

Result<> Session::set_match(Game game, const MatchSettings& settings) {
    return ask_host(*impl_, "set the match", [&](detail::HostSession& /*host*/) {
        return impl_->set_match(std::move(game), settings);
    });
}

Result<> Session::start() {
    return ask_host(*impl_, "start the match", [&](detail::HostSession& /*host*/) { return impl_->start(); });
}

Result<> Session::set_ready(bool ready) {
    return is_ending(*impl_) ? refusal("the session is ending, and plays no more matches")
                             : impl_->set_ready(ready);
}

bool Session::all_ready() const noexcept {
    return impl_->host() != nullptr && !is_ending(*impl_) && impl_->host()->all_ready();
}

Result<> Session::set_paused(bool paused, std::optional<PeerId> asked_by) {
    return ask_host(*impl_, "pause the match", [&](detail::HostSession& host) {
        return host.set_paused(paused, asked_by.value_or(local_peer()));
    });
}

std::optional<Tick> Session::paused_on() const noexcept {
    if (impl_->host() != nullptr) {
        return impl_->host()->paused_on();
    }
    return impl_->match() ? impl_->match()->pause().lasting_tick() : std::nullopt;
}

Result<> Session::check_command_type(const detail::TypeInfo& type) const {
    return detail::validate_handles(type, "command", settings(), impl_->members().rules().migrate_host);
}

Result<> Session::send_command(PlayerId player, std::span<const std::byte> command) {
    if (!local_players().contains(player)) {
        return refusal("player " + std::to_string(player.index) + " is not a local player");
    }
    if (is_ending(*impl_) || state() >= SessionState::closing) {
        return refusal("the session is ending, and sends no more inputs");
    }
    if (!impl_->match() || impl_->match()->has_reported_finish()) {
        return refusal("this peer is between two matches");
    }
    return impl_->waiting_commands(player).add(command);
}

Result<> Session::send_host_command(std::span<const std::byte> command) {
    return ask_host(*impl_, "send a host command",
                    [&](detail::HostSession& host) { return host.send_command(command); });
}

int Session::input_delay() const noexcept {
    const int set = impl_->local().options().input_delay.value_or(settings().input_delay);
    return impl_->client() != nullptr ? std::max(set, impl_->client()->adaptive_delay()) : set;
}

Result<> Session::set_input_delay(int ticks) {
    Result<> valid = detail::validate_input_delay(ticks, detail::TickLimits{settings().tick_rate});
    if (valid) {
        impl_->local().set_input_delay(ticks);
    }
    return valid;
}

void Session::leave() {
    impl_->local().ask_to_leave();
}

Result<> Session::kick(PeerId peer, std::string_view reason) {
    return impl_->host() != nullptr ? impl_->host()->kick(peer, reason)
                                    : refusal("only the host can kick a peer");
}

std::optional<RejoinToken> Session::rejoin_token() const noexcept {
    const std::optional<RejoinToken> token = impl_->members().token();
    return local_players().empty() || token == RejoinToken{} ? std::nullopt : token;
}

JoinProgress Session::join_progress() const noexcept {
    return impl_->client() != nullptr ? impl_->client()->join_progress() : JoinProgress{};
}

const SessionStats& Session::stats() const noexcept {
    return impl_->reports().stats;
}

std::span<const PeerStats> Session::peers() const noexcept {
    return impl_->peers();
}

const DesyncReport* Session::desync() const noexcept {
    return impl_->reports().desyncs.latest();
}

std::span<const DesyncReport> Session::explained_desyncs() const noexcept {
    return impl_->reports().desyncs.explained_this_frame();
}

} // namespace retick
