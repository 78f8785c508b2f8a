// One peer of a networked match: a session, with the arena as its game.
#pragma once

#include "program/drivers/driver.hpp"
#include "program/drivers/lobby.hpp"
#include "program/drivers/pilots.hpp"

#include <retick/net/impaired_transport.hpp>
#include <retick/net/session.hpp>

namespace demo {

enum class Role : std::uint8_t { host, player, spectator };

/// The clients of `loopback` are players.
constexpr Role role_of(Command command) {
    return command == Command::host       ? Role::host
           : command == Command::spectate ? Role::spectator
                                          : Role::player;
}

class SessionDriver final : public Driver {
public:
    /// `transport` must outlive the driver. The options' impairment is added to it.
    SessionDriver(Role role, retick::Transport& transport, const Options& options);

    void update(Time now) override;
    void idle(Time now) override { transport_.flush(now); }
    [[nodiscard]] bool paced() const override { return session_.settings().paced; }
    [[nodiscard]] std::optional<Scene> scene() const override;
    [[nodiscard]] std::string status_text() const override;
    void leave() override { session_.leave(); }
    [[nodiscard]] bool over() const override { return session_.ending() != nullptr; }
    Outcome finish() override;

    /// Keeps the session's notices off standard error, where another peer of the same command prints them.
    void mute_notices() { notices_muted_ = true; }

    [[nodiscard]] retick::Session& session() { return session_; }
    /// Empty without a room server, and while that is lost.
    [[nodiscard]] std::string room_code() const { return is_room_lost_ ? "" : options_.room; }
    /// Such as "direct" or "1 of 3 relayed". Empty without a room server, or a peer.
    [[nodiscard]] std::string path_text() const;
    [[nodiscard]] std::size_t header_bytes() const { return options_.header_bytes(); }
    [[nodiscard]] const Impairment& impairment() const { return options_.impairment; }
    void set_impairment(const Impairment& impairment);

    [[nodiscard]] Lobby& lobby() { return lobby_; }
    [[nodiscard]] bool is_in_lobby() const { return session_.state() == retick::SessionState::waiting; }
    /// Whether the world is that of a match which was played to its end.
    [[nodiscard]] bool has_finished() const;

    /// Shows the last three seconds again, while the match goes on.
    void show_instant_replay();

    // For a host in the lobby. What goes wrong is shown in the chat.
    void start_match();
    void switch_mode();
    void next_map();
    /// A host that is alone starts with them at once.
    void toggle_bots();

private:
    retick::Session start(Role role);
    retick::Game make_game(const arena::Settings& settings, const SavedMatch* saved = nullptr);

    retick::LocalOptions local_options();
    bool set_match(retick::MatchSettings match, arena::Settings settings);
    void on_admitted(const retick::Applicant& applicant);
    void on_notice(const retick::Notice& notice);
    void report_connections();
    void close_match();
    [[nodiscard]] PeerResult result() const;

    Options options_;
    std::optional<arena::Arena> arena_;
    int match_number_ = 1;
    bool is_playing_ = false; ///< The match has a confirmed step.
    std::int64_t ticks_played_ = 0;
    Outcome outcome_; ///< The result of the last match that was played, and the errors of all.
    retick::EventList events_;
    std::optional<retick::InstantReplay> instant_replay_;
    Pilots pilots_;
    std::string reported_path_;
    bool is_room_lost_ = false;
    bool notices_muted_ = false;
    bool should_start_ = false; ///< As soon as all are ready.
    retick::ImpairedTransport transport_;
    retick::Session session_;
    Lobby lobby_{session_};
};

} // namespace demo
