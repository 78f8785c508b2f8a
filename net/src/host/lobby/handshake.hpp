// The host's side of the handshake: whether a client may join, into which slots, and which match it is given.
#pragma once

#include "host/lobby/host_roster.hpp"
#include "match/current_match.hpp"
#include "match/takeover.hpp"

namespace retick::detail {

class HostHandshake {
public:
    HostHandshake(const LocalPeer& local, Transport& transport, const Membership& members,
                  const CurrentMatch& match, ClientTable& clients, HostRoster& roster, Admission admission)
        : local_(local), transport_(transport), members_(members), match_(match), clients_(clients),
          roster_(roster), admission_(std::move(admission)) {}

    Outcome on(ClientRecord& client, const message::Hello& hello);
    static Outcome on(ClientRecord& client, const message::CommandTypes& types);
    Outcome on(ClientRecord& client, const message::Application& application, MatchPhase phase);
    Outcome on(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase);

    /// Gives a client the present match, from the beginning. One that is admitted keeps its id and its slots.
    void offer_match(ClientRecord& client);
    /// Starts the client's unreliable packets afresh, and returns their tag.
    std::uint16_t open(ClientRecord& client, Time round_trip, bool reads_zstd) const;
    /// Tells a client that comes into a started match whether that is paused, and where it ends.
    void send_course_of_match(ClientRecord& client) const;
    [[nodiscard]] RejoinToken new_token() const;
    /// Keeps it from being given again.
    [[nodiscard]] PeerId take_id() noexcept { return last_reserved_ = next_id(); }
    /// Empty unless the host can migrate.
    [[nodiscard]] PeerAddress address_of(const ClientRecord& client) const;
    [[nodiscard]] bool may_send_tokens() const;

private:
    /// Finds slots but does not take them: their last holder may have to go first.
    Outcome find_slots(const message::Application& application, MatchPhase phase, Applicant& applicant) const;
    [[nodiscard]] PlayerSet free_slots() const;
    [[nodiscard]] PeerId next_id() const noexcept;
    Outcome check_still_free(const Reservation& reservation) const;
    Outcome admit(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase);
    void accept(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase) const;

    const LocalPeer& local_;
    Transport& transport_;
    const Membership& members_;
    const CurrentMatch& match_;
    ClientTable& clients_;
    HostRoster& roster_;
    Admission admission_;
    PeerId last_reserved_ = PeerId::host;
};

} // namespace retick::detail
