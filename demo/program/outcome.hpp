// How a run ended, and how that is printed.
#pragma once

#include "program/options.hpp"

#include <retick/snapshot/hash.hpp>

#include <unistd.h>

#include <string>
#include <vector>

namespace demo {

/// Plain data, so that a child process can write it to a pipe.
struct PeerResult {
    int pid = 0;
    Tick tick;
    retick::Hash hash;
    std::uint64_t rollbacks = 0;
    int max_rollback_depth = 0;
    std::uint64_t frames = 0;
    std::uint64_t stalled_frames = 0;
    double sent_bytes_per_second = 0;
    std::uint64_t replaced_inputs = 0; ///< Its own player's.
};

struct Outcome {
    /// The first is the one whose tick and hash are the result. Empty if no match began.
    std::vector<PeerResult> peers;
    /// The match was played out, or left by choice, and every comparison agreed.
    bool in_sync = false;
    /// Also what went wrong beside a match that was in sync, such as a full disk.
    std::vector<std::string> errors;

    /// Of a run with one world and no network.
    static Outcome of(const retick::World& world) {
        return {.peers = {{.pid = getpid(), .tick = world.tick(), .hash = retick::hash(world)}},
                .in_sync = true};
    }
    static Outcome failure(std::string error) { return {.errors = {std::move(error)}}; }

    /// Of peers that played one match. They are in sync if each was and all ended on the same hash.
    static Outcome of_all(const std::vector<Outcome>& each);

    [[nodiscard]] ExitStatus status() const {
        return in_sync && errors.empty() ? ExitStatus::in_sync : ExitStatus::failed;
    }
};

/// A summary on standard output, and then JSON if asked for. Errors go to standard error. Returns whether it
/// was written.
[[nodiscard]] bool print(const Outcome& outcome, bool json);

} // namespace demo
