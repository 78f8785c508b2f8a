// What an eavesdropper on the real ENet can read.
#if defined(RETICK_WITH_ENCRYPTION) && defined(RETICK_VIRTUAL_UDP)

#include "net/transport/virtual_udp.hpp"

#include <retick/encryption/encrypted_transport.hpp>
#include <retick/net/enet_transport.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/session.hpp>

#include <gmock/gmock.h>

namespace enet_secrets_test {

using namespace retick;
using namespace std::chrono_literals;
using testing::HasSubstr;

const std::string password = "open sesame";

Game game() {
    return {World{SchemaBuilder{}.build({.max_entities = 1})}, [](World&, const StepContext<None>&) {}};
}

JoinOptions with_password(const LocalOptions& local = {}) {
    const auto bytes = std::as_bytes(std::span{password});
    return {.ticket = {bytes.begin(), bytes.end()}, .local = local};
}

class Line {
public:
    explicit Line(bool host_encrypts = true, bool client_encrypts = true)
        : host(*EnetTransport::listen("127.0.0.1", 0, {.linger = 0s, .encrypt = host_encrypts})),
          client(
              *EnetTransport::connect("127.0.0.1", host.port(), {.linger = 0s, .encrypt = client_encrypts})) {
        udp_.on_send = [this](const transport_tests::Datagram& datagram) {
            overheard.append(datagram.bytes.begin(), datagram.bytes.end());
            return true;
        };
    }

    /// Runs for ten seconds, with some chat. Returns the bytes a second of the last five.
    std::size_t play(Session& hosting, Session& joining) {
        std::size_t at_half_time = 0;
        for (int frame = 0; frame < 600; ++frame) {
            udp_.advance(16'667us);
            hosting.update(udp_.now);
            joining.update(udp_.now);
            void(frame == 100 && joining.send_message("attack at dawn"));
            at_half_time = frame == 299 ? overheard.size() : at_half_time;
        }
        return (overheard.size() - at_half_time) / 5;
    }

    [[nodiscard]] bool has_shown(std::span<const std::byte> secret) const {
        return overheard.find(reinterpret_cast<const char*>(secret.data()), 0, secret.size()) !=
               std::string::npos;
    }

    std::string overheard;

private:
    transport_tests::VirtualUdp udp_;

public:
    EnetTransport host;
    EnetTransport client;
};

TEST(EnetSecrets, AreHiddenByDefaultAndShownOnlyIfTheGameSaysSo) {
    for (const bool encrypts : {true, false}) {
        Line line{encrypts, encrypts};
        const LocalOptions local{.allow_plain_secrets = !encrypts};
        Session host = *Session::host(line.host, game(), {.local = local});
        Session client = *Session::join(line.client, game(), with_password(local));
        RecordProperty(encrypts ? "encrypted" : "plain", static_cast<int>(line.play(host, client)));
        ASSERT_EQ(client.state(), SessionState::running);
        EXPECT_EQ(line.overheard.find(password) == std::string::npos, encrypts);
        EXPECT_EQ(line.overheard.find("attack at dawn") == std::string::npos, encrypts);
        EXPECT_EQ(line.has_shown(client.rejoin_token().value().bytes), !encrypts);
    }
}

TEST(EnetSecrets, DoNotCrossPlainEnetUnasked) {
    Line line{false, false};
    ImpairedTransport wrapped{line.client, 1, {}};
    for (const Result<Session>& refused : {Session::join(wrapped, game(), with_password()),
                                           Session::join(line.client, game(), {.token = RejoinToken{}}),
                                           Session::host(line.host, game(), {.migrate_host = true})}) {
        ASSERT_FALSE(refused);
        EXPECT_THAT(refused.error().message, HasSubstr("allow_plain_secrets"));
    }
    Session host = *Session::host(line.host, game(), {.entropy = [] { return 0x4142'4344'4546'4748U; }});
    Session client = *Session::join(line.client, game());
    line.play(host, client);
    EXPECT_EQ(client.state(), SessionState::running);
    EXPECT_FALSE(client.rejoin_token());
    EXPECT_EQ(line.overheard.find("HGFEDCBA"), std::string::npos);
}

TEST(EnetSecrets, AreEncryptedOnceInsideAnEncryptedTransport) {
    std::size_t by_default = 0;
    {
        Line line;
        Session host = *Session::host(line.host, game());
        Session client = *Session::join(line.client, game());
        by_default = line.play(host, client);
    }
    Line line;
    const EncryptionOptions options{.key = generate_key()};
    ImpairedTransport between{line.client, 1, {}};
    EncryptedTransport host_end = *EncryptedTransport::host(line.host, options);
    EncryptedTransport client_end = *EncryptedTransport::join(between, options);
    Session host = *Session::host(host_end, game());
    Session client = *Session::join(client_end, game(), with_password());
    EXPECT_NEAR(double(line.play(host, client)), double(by_default), 0.05 * double(by_default));
    EXPECT_EQ(client.state(), SessionState::running);
    EXPECT_EQ(line.overheard.find(password), std::string::npos);
}

TEST(EnetSecrets, PeersThatDisagreeOnEncryptionSaySo) {
    for (const bool host_encrypts : {true, false}) {
        Line line{host_encrypts, !host_encrypts};
        Session host = *Session::host(line.host, game());
        Session client = *Session::join(line.client, game());
        line.play(host, client);
        ASSERT_NE(client.ending(), nullptr);
        EXPECT_THAT(client.ending()->message, HasSubstr("encrypt"));
    }
}

} // namespace enet_secrets_test

#endif
