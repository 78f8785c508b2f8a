// The peer that orders the inputs: it admits joiners, relays their inputs, and alone decides when a player
// joins or leaves. host.cpp runs the match, and host_guests.cpp deals with the connections and their
// messages.
#pragma once

#include "host/client_record.hpp"
#include "host/handshake.hpp"
#include "session/session_base.hpp"

#include <memory>
#include <vector>

namespace retick::detail {

class Host final : public Peer {
public:
    Host(Transport& transport, Game game, const HostOptions& options);

    Result<> kick(PeerId peer, std::string_view reason) override;
    [[nodiscard]] Ending farewell() const override;

private:
    // The match.
    void run(Time elapsed) override;
    void on_confirmed(const World& world) override;
    void start();
    void advance(Time elapsed);
    [[nodiscard]] Drive drive() const;
    void seal_roster();
    void seal(PlayerSet slots, Tick end);
    [[nodiscard]] PlayerSet granted_slots() const;
    void drop_laggards(Time elapsed);
    void share_state();
    void begin_audit(Guest& guest, Tick from);
    void close();
    void forget_the_past();

    // The guests.
    void begin_frame(Time elapsed) override;
    void on_event(const TransportEvent& event) override;
    void hang_up(const Ending& ending) override;
    void list_peers(std::vector<PeerStats>& peers) const override;
    void accept(ConnectionId connection);
    Fault receive(Guest& guest, const TransportEvent& event);
    Fault tend(Guest& guest, Time elapsed);
    void announce(const Guest& guest, message::News::Kind kind, const Ending& why = {});
    void dismiss(Guest& guest, const Ending& why);
    void remove(Guest& guest, const Ending& why);
    void unseat(Guest& guest, const Ending& why);
    void welcome(Guest& guest, const Seat& seat, Time round_trip);

    Fault on(Guest& guest, const message::Hello& hello);
    Fault on(Guest& guest, const message::Apply& apply);
    Fault on(Guest& guest, const message::Bye& bye);
    Fault on(Guest& guest, const message::CaughtUp& caught_up);

    Admission admission_;
    std::vector<std::unique_ptr<Guest>> guests_;
    HashRing hashes_{0};
    std::int64_t newly_confirmed_ = 0; ///< Ticks since the last frame began.

    std::optional<Time> starts_at_; ///< Set once the roster of the first tick is fixed.
    std::optional<Time> state_shared_at_;
    Tick held_at_;    ///< The first tick that lacked an input when last looked at.
    Time held_for_{}; ///< How long the match has stood still for it.
    Time closing_deadline_{};
    std::optional<SlotTicks> parting_inputs_; ///< The log's ends when the game called `leave`.
};

} // namespace retick::detail
