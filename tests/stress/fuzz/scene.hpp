// A short match of the sample game between a host, an honest client and a visitor.
//
// The seeds are recordings of what the host or the visitor was sent. Tags and tokens are seeded, so a
// recording that is played back passes the handshake and goes on to the match's end, and a change to it lands
// anywhere on the way.
#pragma once

#include "script.hpp"

#include <retick/net/game.hpp>

namespace fuzz {

/// The bits of `Script::setting`.
enum Setting : std::uint16_t {
    late = 1, ///< The match starts without the visitor.
    lockstep = 2,
    resync = 4,
    dedicated = 8,
    unpaced = 16,
    heavy = 32,  ///< The world takes several chunks, commands outgrow a packet, and no past state is kept.
    faulty = 64, ///< The visitor's step goes wrong once.
    spectator = 128,
    replace_late = 256,
    adaptive_delay = 512,
};

[[nodiscard]] retick::Game make_game(unsigned setting = 0, bool is_faulty = false);

/// What happens halfway through a recording.
enum class Twist : std::uint8_t { none, visitor_leaves, visitor_rejoins, visitor_freezes, host_leaves };

enum class Victim : std::uint8_t { host, visitor };

[[nodiscard]] Script record(Victim victim, unsigned setting, Twist twist = Twist::none);
/// Recordings that between them hold every message of a single match.
[[nodiscard]] std::vector<Bytes> recordings(Victim victim);

/// Sends the script to a live session. That must end, and each world that it has loaded must be sound. A host
/// and its honest client must also finish their match in sync.
void play(Victim victim, const Script& script);

} // namespace fuzz
