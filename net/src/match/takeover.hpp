// What a client that has won an election hands to the host that it becomes, and the reverse.
#pragma once

#include "connection/message_streams.hpp"
#include "match/members/roster.hpp"
#include "rollback/command_queue.hpp"

namespace retick::detail {

/// The game's functions that judge a client.
struct Admission {
    decltype(HostOptions::admit) admit;
    decltype(HostOptions::assign_slots) assign_slots;
    decltype(HostOptions::entropy) entropy = system_entropy;
};

struct Takeover {
    struct Arrival {
        ConnectionId connection{};
        std::optional<message::Follow> follow;
        MessageStreams streams;
    };

    InputLog log; ///< The longest among the voters. The new host rules from its first incomplete tick.
    message::Pause pause; ///< The latest among the voters.
    std::uint64_t epoch = 0;
    std::vector<PeerId> voters{};
    Newcomers newcomers{};
    std::vector<Arrival> arrivals{};
    bool has_started = false;
    bool is_handover = false; ///< The last host left in order.
    Time host_last_heard{};
    std::vector<message::PartingInput> parting_inputs{};
    CommandQueue parting_commands{};
    Admission admission{};
};

/// What a host that has been replaced hands to the client that it becomes.
struct Deposition {
    MatchPhase phase{};
    Time round_trip{}; ///< To the new host, roughly.
};

} // namespace retick::detail
