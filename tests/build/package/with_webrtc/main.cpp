// Encryption on a simulated network, and WebRTC as far as it goes without being polled.
#include <retick/encryption/credentials.hpp>
#include <retick/encryption/encrypted_transport.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/webrtc/webrtc_transport.hpp>

using namespace retick;
using namespace std::chrono_literals;

namespace {

/// The client's identity, as the host sees it.
std::optional<std::string> connect(const EncryptionOptions& of_host, const EncryptionOptions& of_client) {
    SimulatedNetwork network{1};
    SimulatedTransport near = network.listen();
    SimulatedTransport far = network.connect();
    EncryptedTransport host = *EncryptedTransport::host(near, of_host);
    EncryptedTransport client = *EncryptedTransport::join(far, of_client);
    for (; network.now() < 5s; network.advance(10ms)) {
        while (client.poll(network.now())) {
        }
        client.flush(network.now());
        if (const auto event = host.poll(network.now());
            event && event->kind == TransportEvent::Kind::connected) {
            return std::string{host.connection_info(event->connection).identity};
        }
        host.flush(network.now());
    }
    return std::nullopt;
}

} // namespace

int main() {
    const SharedKey key = generate_key();
    const bool checks_keys = connect({.key = key}, {.key = *parse_key(to_string(key))}).has_value() &&
                             !connect({.key = key}, {.key = generate_key()}).has_value();

    const Certificate of_host = generate_certificate();
    const Certificate of_client = generate_certificate();
    const bool knows_the_client =
        connect({.certificate = of_host}, {.certificate = of_client, .pinned = {*fingerprint_of(of_host)}}) ==
        *fingerprint_of(of_client);

    const WebRtcOptions options{.connect_timeout = 1s, .relay_only = true, .linger = 0ms};
    const WebRtcTransport host = *WebRtcTransport::host("ws://127.0.0.1:1", options);
    const bool has_no_room_yet = host.room_code().empty() && !host.closing();
    const bool checks_codes =
        WebRtcTransport::join("ws://127.0.0.1:1", "?", options).error().code == ErrorCode::invalid_argument;
    return checks_keys && knows_the_client && has_no_room_yet && checks_codes ? 0 : 1;
}
