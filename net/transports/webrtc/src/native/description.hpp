// The part of SDP that a connection with only data channels needs: RFC 8841.
#pragma once

#include "encryption/tls/tls_stream.hpp"
#include "native/ice_agent.hpp"

namespace retick::detail {

inline constexpr std::uint16_t own_sctp_port = 5000;

struct Description {
    IceCredentials ice{};
    std::string fingerprint{};
    std::optional<TlsRole> role{}; ///< An offer leaves the choice to the answer.
    std::string media_id = "0";
    std::uint16_t sctp_port = own_sctp_port;
    /// It takes inputs as bare DTLS records, which saves SCTP's headers and acknowledgements.
    bool takes_bare_inputs = true;
    std::vector<std::string> candidates{};
};

[[nodiscard]] std::string write_description(const Description& description);
/// Nothing if it lacks its credentials or a SHA-256 fingerprint.
[[nodiscard]] std::optional<Description> read_description(std::string_view text);

} // namespace retick::detail
