// One client as the host sees it, and the stages that it goes through.
#pragma once

#include "host/clients/client_link.hpp"
#include "host/clients/participation.hpp"
#include "host/clients/seat.hpp"

namespace retick::detail {

enum class ClientStage : std::uint8_t {
    awaiting_hello,
    awaiting_application,
    awaiting_join_request, ///< It has a reservation, and has been offered the match.
    awaited,               ///< It was a client of the last host, and has not connected to this one yet.
    changing_match,        ///< It has been offered another match, and has not answered yet.
    needs_world,           ///< These three are for a client whose starting world differs.
    wants_world,
    loading_world,
    in_lobby,
    accepted_late,
    wants_state,
    catching_up, ///< It is sent the state and the inputs, and gives no inputs.
    playing,
    finished,      ///< It waits for the next match.
    disconnecting, ///< It has been sent `Disconnect`, and should now close the connection.
    gone,
};

/// Only the transitions below change the stage and the seat. Their callers check that a message is in turn.
class ClientRecord {
public:
    /// One with no connection is for `await`.
    ClientRecord(const Endpoint& endpoint, std::optional<ConnectionId> connection, Time now,
                 Time timeout) noexcept
        : connection_(endpoint, connection, Side::client, now), link_(now, timeout) {}

    [[nodiscard]] Connection& connection() noexcept { return connection_; }
    [[nodiscard]] const Connection& connection() const noexcept { return connection_; }
    [[nodiscard]] ClientLink& link() noexcept { return link_; }
    [[nodiscard]] const ClientLink& link() const noexcept { return link_; }
    [[nodiscard]] Participation& part() noexcept { return *part_; }
    [[nodiscard]] const Participation& part() const noexcept { return *part_; }

    /// It has one from `admit` or `await` on.
    [[nodiscard]] bool has_seat() const noexcept { return seat_.has_value(); }
    [[nodiscard]] const Seat& seat() const noexcept { return *seat_; }
    [[nodiscard]] PeerId id() const noexcept { return seat_ ? seat_->id : PeerId::none; }
    [[nodiscard]] PlayerSet players() const noexcept { return seat_ ? seat_->players : PlayerSet{}; }
    [[nodiscard]] bool is_successor() const noexcept { return is_admitted() && seat_->is_successor; }

    template <std::same_as<ClientStage>... Stages>
    [[nodiscard]] bool is(Stages... any_of) const noexcept {
        return ((stage_ == any_of) || ...);
    }
    [[nodiscard]] bool is_admitted() const noexcept;
    [[nodiscard]] bool has_departed() const noexcept;
    /// Whether it has yet to get the match that is about to start.
    [[nodiscard]] bool is_loading() const noexcept;
    /// Whether it has been given the match that has started, and has not finished it.
    [[nodiscard]] bool is_in_match() const noexcept;
    /// Whether it was a client of the last host, and has sent this one no more than `Follow`.
    [[nodiscard]] bool is_following() const noexcept { return is_admitted() && is_following_; }
    /// The slots whose inputs it gives now, or is expected to.
    [[nodiscard]] PlayerSet active_players() const noexcept;
    /// Completes the sentence "unexpected Hello message while ...".
    [[nodiscard]] const char* situation() const noexcept;

    // The handshake. `confirmed` is the host's confirmed tick.
    void on_hello() noexcept { stage_ = ClientStage::awaiting_application; }
    void reserve(const Reservation& reservation) noexcept {
        link_.reserve(reservation);
        stage_ = ClientStage::awaiting_join_request;
    }
    /// It counts as admitted from `accept` on.
    void admit(Seat seat) { seat_ = std::move(seat); }
    /// It has the host's starting world, or needs it.
    void accept(MatchPhase phase, bool has_world, Tick confirmed);
    void offer_another_match(Tick confirmed);

    // Loading: the starting world before the start, and the confirmed one after it.
    void on_state_requested() noexcept;
    void on_state_sent() noexcept;
    void on_world_loaded() noexcept { stage_ = ClientStage::in_lobby; }

    // The match.
    /// It has, or is being sent, the state that the checker starts from. From there on it needs the host's
    /// commands too.
    void start_checking(HostDesyncChecker checker);
    /// It gives its inputs from `first` on. One that is awaited stays so.
    void start_playing(Tick first, const TypeInfo& input_type);
    /// It has the match's last world.
    void finish(Tick confirmed);
    /// From now on its connection carries only heartbeats.
    void forget_match(Tick confirmed);

    // The seat.
    void move_to(PlayerSet players) noexcept { seat_->players = players; }
    void set_successor(bool is_successor) noexcept { seat_->is_successor = is_successor; }
    void kick(std::string reason) { seat_->kick_reason = std::move(reason); }

    // On a new host.
    /// It stands in for a client of the last host.
    void await(Seat seat, Tick confirmed);
    /// A voter that loses patience hangs up and dials again. If this one is still following, it is awaited
    /// once more, and the result is true.
    [[nodiscard]] bool await_again();
    /// The client has connected, and shown `token`. Its stand-in is gone, and it has no match yet.
    void take_seat_of(ClientRecord& awaited, const RejoinToken& token, Tick confirmed);
    /// It has shown that it has the answer to its vote.
    void on_adopted() noexcept { is_following_ = false; }

    // Departure.
    /// It has until `deadline` to close the connection, and with `must_answer` to say `Disconnect` first.
    void let_go(Time deadline, bool must_answer);
    /// Whether a connection that closes now has broken, so that the client may come back on another.
    [[nodiscard]] bool is_expected_back() const noexcept { return is_admitted() || owes_answer_; }
    void on_goodbye() noexcept { owes_answer_ = false; }
    [[nodiscard]] bool is_overdue(Time now) const noexcept {
        return is(ClientStage::disconnecting) && now >= close_by_;
    }
    void close();

private:
    void stop_receiving();

    ClientStage stage_ = ClientStage::awaiting_hello;
    Connection connection_;
    ClientLink link_;
    std::optional<Seat> seat_;
    std::optional<Participation> part_{Tick{}}; ///< Never empty. It cannot be assigned to, only made anew.
    bool is_following_ = false;
    Time close_by_{};
    bool owes_answer_ = false;
};

} // namespace retick::detail
