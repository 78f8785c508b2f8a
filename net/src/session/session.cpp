#include "session/session_impl.hpp"
#include "session/validate_options.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/net/session.hpp>

#include <random>
#include <utility>

namespace retick {
namespace {

using detail::SessionImpl;

const detail::MatchRunner* match_of(SessionImpl& session) noexcept {
    return session.context().match ? &*session.context().match : nullptr;
}

const World* starting_world_of(const SessionImpl& session) noexcept {
    return session.client() != nullptr ? session.client()->starting_world() : nullptr;
}

Error refusal(std::string message) {
    return {ErrorCode::invalid_argument, std::move(message)};
}

bool is_ending(SessionImpl& session) {
    return session.context().asked_to_leave_at || session.context().ending;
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
    detail::SessionContext& context = session.context();
    if (is_ending(session)) {
        return refusal("the session is ending, and sends no more messages");
    }
    const bool is_known = !to || *to == context.host || context.roster.find(*to) != nullptr;
    if (!is_known || to == context.id) {
        return Error{ErrorCode::not_found, detail::name_of(*to) + " is not another peer of this session"};
    }
    return context.messages.queue(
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
    return Session{std::make_unique<SessionImpl>(transport, std::move(game), options)};
}

Result<Session> Session::join(Transport& transport, Game game, const JoinOptions& options) {
    for (const Result<>& valid :
         {detail::validate(options), detail::validate(game, options.local_players > 0)}) {
        if (!valid) {
            return valid.error();
        }
    }
    return Session{std::make_unique<SessionImpl>(transport, std::move(game), nullptr, options)};
}

Result<Session> Session::join(Transport& transport, GameFactory make_game, const JoinOptions& options) {
    detail::require(make_game != nullptr, "the function that makes the game is empty");
    if (const Result<> valid = detail::validate(options); !valid) {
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
        impl_->abort(impl_->role().leave_reason());
    }
}

void Session::update(Time now) {
    impl_->update(now);
}

SessionState Session::state() const noexcept {
    return impl_->state();
}

const Ending* Session::ending() const noexcept {
    return impl_->context().ending ? &*impl_->context().ending : nullptr;
}

std::span<const Notice> Session::notices() const noexcept {
    return impl_->context().notices.notices();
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
    if (match_of(*impl_) == nullptr) {
        return {};
    }
    return match_of(*impl_)->sim().events().delivered(stage);
}

EntityChanges Session::entity_changes() const {
    detail::require(impl_->context().options.track_entities,
                    "entity_changes() needs LocalOptions::track_entities");
    return match_of(*impl_) != nullptr ? match_of(*impl_)->sim().entities()->changes() : EntityChanges{};
}

std::span<const Correction> Session::corrections() const {
    detail::require(impl_->context().options.track_corrections,
                    "corrections() needs LocalOptions::track_corrections");
    return match_of(*impl_) != nullptr ? match_of(*impl_)->sim().corrections()->corrections()
                                       : std::span<const Correction>{};
}

const MatchSettings& Session::settings() const noexcept {
    return impl_->context().settings;
}

PeerId Session::local_peer() const noexcept {
    return impl_->context().id;
}

PlayerSet Session::local_players() const noexcept {
    return impl_->context().players;
}

PeerId Session::host_peer() const noexcept {
    return impl_->context().host;
}

std::span<const PeerInfo> Session::roster() const noexcept {
    return impl_->context().roster.peers();
}

Result<> Session::set_profile(PeerProfile profile) {
    Result<> valid = detail::validate(profile);
    profile.name = detail::printable(profile.name);
    if (detail::SessionContext& context = impl_->context(); valid && profile != context.options.profile) {
        context.options.profile = std::move(profile);
        context.messages.mark_profile_changed();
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
    return impl_->context().messages.delivered();
}

Result<> Session::set_match(Game game, const MatchSettings& settings) {
    return ask_host(*impl_, "set the match",
                    [&](detail::HostSession& host) { return host.set_match(std::move(game), settings); });
}

Result<> Session::start() {
    return ask_host(*impl_, "start the match", [](detail::HostSession& host) { return host.start(); });
}

Result<> Session::set_paused(bool paused) {
    return ask_host(*impl_, "pause the match",
                    [&](detail::HostSession& host) { return host.set_paused(paused); });
}

std::optional<Tick> Session::paused_on() const noexcept {
    return impl_->context().match_state.pause.tick;
}

Result<> Session::send_command(PlayerId player, std::span<const std::byte> command) {
    detail::SessionContext& context = impl_->context();
    if (!context.players.contains(player)) {
        return refusal("player " + std::to_string(player.index) + " is not a local player");
    }
    if (is_ending(*impl_) || state() >= SessionState::closing) {
        return refusal("the session is ending, and sends no more inputs");
    }
    if (!context.match || context.match_state.has_reported_finish) {
        return refusal("this peer is between two matches");
    }
    return context.match->local_input().waiting_commands()[player.index].add(command);
}

Result<> Session::send_host_command(std::span<const std::byte> command) {
    return ask_host(*impl_, "send a host command",
                    [&](detail::HostSession& host) { return host.send_command(command); });
}

int Session::input_delay() const noexcept {
    return impl_->client() != nullptr ? impl_->client()->input_delay() : impl_->context().input_delay();
}

Result<> Session::set_input_delay(int ticks) {
    Result<> valid = detail::validate_input_delay(ticks, impl_->context().limits());
    if (valid) {
        impl_->context().options.input_delay = ticks;
    }
    return valid;
}

void Session::leave() {
    detail::SessionContext& context = impl_->context();
    context.asked_to_leave_at = context.asked_to_leave_at.value_or(context.now);
}

Result<> Session::kick(PeerId peer, std::string_view reason) {
    return impl_->host() != nullptr ? impl_->host()->kick(peer, reason)
                                    : refusal("only the host can kick a peer");
}

std::optional<RejoinToken> Session::rejoin_token() const noexcept {
    return local_players().empty() ? std::nullopt : impl_->context().token;
}

JoinProgress Session::join_progress() const noexcept {
    return impl_->client() != nullptr ? impl_->client()->join_progress() : JoinProgress{};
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
