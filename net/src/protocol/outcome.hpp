// What a peer did wrong, as the reason for dropping it.
#pragma once

#include <retick/net/session_reports.hpp>

#include <optional>
#include <string>
#include <utility>

namespace retick::detail {

/// Nothing means that all is well. Messages are read at both ends, so they say "the peer" and "the host".
using Fault = std::optional<Ending>;

inline Fault fault(EndReason reason, std::string message) {
    return Ending{reason, std::move(message)};
}

/// A protocol error, unless `condition` holds.
inline Fault expect(bool condition, const char* otherwise) {
    return condition ? Fault{} : fault(EndReason::protocol_error, otherwise);
}

inline Fault out_of_turn() {
    return fault(EndReason::protocol_error, "a message arrived out of turn");
}

} // namespace retick::detail
