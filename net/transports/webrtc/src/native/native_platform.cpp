// A WebRTC connection from its three layers: SCTP over DTLS over ICE.
#include "native/description.hpp"
#include "native/sctp_association.hpp"
#include "native/soup_socket.hpp"

#include <retick/core/failure.hpp>

#include <algorithm>
#include <array>
#include <thread>

namespace retick::detail {
namespace {

/// The certificate of all of one transport's connections.
struct DtlsIdentity {
    DtlsIdentity() {
        const Certificate certificate = generate_certificate();
        fingerprint = *retick::fingerprint_of(certificate);
        require(static_cast<bool>(use_certificate(*context, certificate)),
                "OpenSSL refuses its own certificate");
    }

    TlsContext context = make_dtls_context();
    std::string fingerprint;
};

class NativeConnection final : public PeerConnection {
public:
    NativeConnection(GMainContext* context, std::shared_ptr<void> lease, const DtlsIdentity& identity,
                     const IceConfig& ice, std::optional<std::string_view> offer)
        : identity_(identity), ice_(context, std::move(lease), ice, !offer) {
        Description own{.ice = ice_.credentials(), .fingerprint = identity.fingerprint};
        if (offer && !set_remote(*offer, TlsRole::client)) {
            return;
        }
        if (offer) {
            own.role = role_;
            own.media_id = remote_->media_id;
        }
        events_.push_back({.kind = RtcEvent::Kind::description, .bytes = write_description(own)});
    }
    NativeConnection(const NativeConnection&) = delete;
    NativeConnection& operator=(const NativeConnection&) = delete;

    ~NativeConnection() override {
        if (sctp_ && dtls_->state() == TlsStream::State::open) {
            sctp_->abort();
            send_packets();
            SSL_shutdown(dtls_->ssl());
            send_records();
        }
    }

    std::optional<RtcEvent> poll() override {
        if (events_.empty()) {
            update();
        }
        if (events_.empty()) {
            return std::nullopt;
        }
        RtcEvent event = std::move(events_.front());
        events_.pop_front();
        is_open_ = is_open_ || event.kind == RtcEvent::Kind::open;
        return event;
    }

    void set_answer(std::string_view description) override { set_remote(description, TlsRole::server); }
    void add_candidate(std::string_view candidate) override { ice_.add_candidate(candidate); }
    [[nodiscard]] bool is_relayed() const override { return ice_.is_relayed(); }

    void send(Channel channel, std::span<const std::byte> message) override {
        if (channel == Channel::input && remote_->takes_bare_inputs) {
            send_record(message);
        } else {
            sctp_->send(channel, message);
            send_packets();
        }
    }

private:
    /// `role` is this end's, unless the description has chosen.
    bool set_remote(std::string_view text, TlsRole role) {
        remote_ = read_description(text);
        if (!remote_) {
            events_.push_back({RtcEvent::Kind::closed});
            return false;
        }
        role_ = !remote_->role ? role : remote_->role == TlsRole::client ? TlsRole::server : TlsRole::client;
        ice_.set_remote_credentials(remote_->ice);
        for (const std::string& candidate : remote_->candidates) {
            ice_.add_candidate(candidate);
        }
        return true;
    }

    void update() {
        for (; !ice_.new_candidates.empty(); ice_.new_candidates.pop_front()) {
            events_.push_back(
                {.kind = RtcEvent::Kind::candidate, .bytes = std::move(ice_.new_candidates.front())});
        }
        if (!remote_ || !ice_.has_path()) {
            return;
        }
        if (!dtls_) {
            dtls_.emplace(*identity_.context, role_,
                          TlsStream::Trust{.fingerprints = {remote_->fingerprint}});
            // In microseconds. OpenSSL would begin with a second.
            DTLS_set_timer_cb(dtls_->ssl(),
                              [](SSL*, unsigned last) { return std::clamp(2 * last, 200'000U, 1'000'000U); });
        }
        if (dtls_->state() == TlsStream::State::handshake) {
            read_records(); // which also resends
        }
        for (; !ice_.received.empty(); ice_.received.pop_front()) {
            dtls_->receive(ice_.received.front());
            read_records();
        }
        if (sctp_) {
            sctp_->poll(events_);
            send_packets();
        }
        if (dtls_->state() == TlsStream::State::closed) {
            events_.push_back({RtcEvent::Kind::closed});
        }
    }

    void read_records() {
        std::array<std::byte, 2048> buffer;
        for (bool has_more = true; has_more;) {
            const auto record = dtls_->read(buffer);
            send_records();
            if (!sctp_ && dtls_->state() == TlsStream::State::open) {
                sctp_.emplace(remote_->sctp_port);
            }
            has_more = record.has_value();
            // A packet of SCTP begins with its port, whose first byte is not zero.
            if (record && remote_->takes_bare_inputs && record->front() == std::byte{0}) {
                is_open_ ? events_.push_back(
                               {.bytes = {reinterpret_cast<const char*>(record->data()), record->size()}})
                         : void();
            } else if (record && sctp_) {
                sctp_->receive(*record);
            }
        }
    }

    void send_packets() {
        for (const std::vector<std::byte>& packet : sctp_->take_packets()) {
            send_record(packet);
        }
    }

    void send_record(std::span<const std::byte> bytes) {
        if (dtls_->state() == TlsStream::State::open) {
            dtls_->write(bytes);
            send_records();
        }
    }

    /// With this end's certificate, a whole flight of the handshake fits one datagram.
    void send_records() {
        std::array<std::byte, 2048> datagram;
        if (const auto bytes = dtls_->take_output(datagram); !bytes.empty()) {
            ice_.send(bytes);
        }
    }

    const DtlsIdentity& identity_;
    IceAgent ice_;
    std::optional<Description> remote_;
    TlsRole role_ = TlsRole::client;
    std::optional<TlsStream> dtls_;
    std::optional<SctpAssociation> sctp_;
    std::deque<RtcEvent> events_;
    bool is_open_ = false;
};

/// One that could not be made.
class FailedConnection final : public PeerConnection {
public:
    explicit FailedConnection(std::string why) : why_(std::move(why)) {}

    std::optional<RtcEvent> poll() override {
        return RtcEvent{.kind = RtcEvent::Kind::closed, .bytes = why_};
    }
    void set_answer(std::string_view /*description*/) override {}
    void add_candidate(std::string_view /*candidate*/) override {}
    void send(Channel /*channel*/, std::span<const std::byte> /*message*/) override {}
    [[nodiscard]] bool is_relayed() const override { return false; }

private:
    std::string why_;
};

class NativePlatform final : public WebRtcPlatform {
public:
    NativePlatform() = default;
    NativePlatform(const NativePlatform&) = delete;
    NativePlatform& operator=(const NativePlatform&) = delete;
    /// What was closed or cancelled frees its memory and its sockets in a callback, or from a timer.
    ~NativePlatform() override {
        constexpr int most_pauses = 1000;
        for (int pauses = 0; pauses < most_pauses && lease_.use_count() > 1 && pause(); ++pauses) {
            run();
        }
        run();
    }

    std::unique_ptr<WebSocket> open_socket(const std::string& url) override {
        return open_soup_socket(context_.get(), url);
    }

    std::unique_ptr<PeerConnection> connect(const IceConfig& ice,
                                            std::optional<std::string_view> offer) override {
        if (const Result<> spare = check_spare_descriptors(); !spare) {
            return std::make_unique<FailedConnection>(spare.error().message);
        }
        return std::make_unique<NativeConnection>(context_.get(), lease_, identity_, ice, offer);
    }

    void run() override {
        constexpr int max_rounds = 64;
        const GLibScope scope{context_.get()};
        for (int round = 0; round < max_rounds && g_main_context_iteration(context_.get(), FALSE) != 0;
             ++round) {
        }
        SctpAssociation::run_timers();
    }

    bool pause() override {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
        return true;
    }

private:
    Owned<GMainContext, g_main_context_unref> context_{g_main_context_new()};
    DtlsIdentity identity_;
    std::shared_ptr<void> lease_ = std::make_shared<bool>(); ///< Each of libnice's agents has a copy.
};

} // namespace

Result<std::unique_ptr<WebRtcPlatform>> make_webrtc_platform() {
    if (const Result<> spare = check_spare_descriptors(); !spare) {
        return spare.error();
    }
    return std::unique_ptr<WebRtcPlatform>{std::make_unique<NativePlatform>()};
}

} // namespace retick::detail
