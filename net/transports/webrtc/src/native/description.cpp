#include "native/description.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/net/detail/room_protocol.hpp>

namespace retick::detail {

std::string write_description(const Description& description) {
    std::string fingerprint = letters_and_digits(description.fingerprint);
    for (std::size_t at = 2; at < fingerprint.size(); at += 3) {
        fingerprint.insert(at, 1, ':');
    }
    const char* const setup = !description.role                     ? "actpass"
                              : description.role == TlsRole::client ? "active"
                                                                    : "passive";
    return "v=0\r\no=- 0 0 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\na=group:BUNDLE " + description.media_id +
           "\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=mid:" +
           description.media_id + "\r\na=ice-ufrag:" + description.ice.user +
           "\r\na=ice-pwd:" + description.ice.password +
           "\r\na=ice-options:trickle\r\na=fingerprint:sha-256 " + fingerprint + "\r\na=setup:" + setup +
           "\r\na=sctp-port:" + std::to_string(description.sctp_port) + "\r\na=max-message-size:2048\r\n" +
           (description.takes_bare_inputs ? "a=retick-bare-inputs\r\n" : "");
}

std::optional<Description> read_description(std::string_view text) {
    constexpr std::size_t max_value_size = 256;
    constexpr std::size_t max_listed_candidates = 32;
    Description description{.takes_bare_inputs = false};
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::string_view name = line.substr(0, line.find(':'));
        std::string_view value = line.substr(std::min(name.size() + 1, line.size()));
        if (value.size() > max_value_size || escape(value) != value) {
            continue;
        }
        if (name == "a=ice-ufrag" || name == "a=ice-pwd") {
            (name == "a=ice-pwd" ? description.ice.password : description.ice.user) = value;
        } else if (name == "a=fingerprint" && letters_and_digits(take_word(value)) == "SHA256") {
            const Result<std::string> fingerprint = parse_fingerprint(value);
            description.fingerprint = fingerprint ? *fingerprint : "";
        } else if (name == "a=setup" && value != "actpass") {
            description.role = value == "active" ? TlsRole::client : TlsRole::server;
        } else if (name == "a=mid") {
            description.media_id = value;
        } else if (name == "a=sctp-port") {
            description.sctp_port = take_number<std::uint16_t>(value);
        } else if (name == "a=candidate" && description.candidates.size() < max_listed_candidates) {
            description.candidates.emplace_back(line);
        } else if (name == "a=retick-bare-inputs") {
            description.takes_bare_inputs = true;
        }
    }
    if (description.ice.user.empty() || description.ice.password.empty() || description.fingerprint.empty()) {
        return std::nullopt;
    }
    description.takes_bare_inputs = description.takes_bare_inputs && description.sctp_port == own_sctp_port;
    return description;
}

} // namespace retick::detail
