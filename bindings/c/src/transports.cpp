#include "transports.hpp"

#include <retick/net/enet_transport.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/simulated_network.hpp>

#ifdef RETICK_WITH_ENCRYPTION
#include <retick/encryption/encrypted_transport.hpp>
#endif
#ifdef RETICK_WITH_WEBRTC
#include <retick/webrtc/webrtc_transport.hpp>
#endif

#include <cmath>

namespace retick::c {

template <>
struct Object<retick_network> {
    static constexpr const char* name = "the network";

    SimulatedNetwork network;
};

namespace {

/// It keeps `inner` for as long as it lasts itself.
template <class Kind>
void hand_out_transport(retick_transport** out, Kind transport, std::shared_ptr<Transport> inner = {}) {
    std::shared_ptr<Transport> shared{new Kind{std::move(transport)},
                                      [inner = std::move(inner)](Kind* outer) { delete outer; }};
    hand_out(out, std::move(shared));
}

template <class Kind>
Kind& transport_at(const retick_transport* transport, const char* kind) {
    auto* const found = dynamic_cast<Kind*>(at(transport).shared.get());
    if (found == nullptr) {
        misuse(std::string{"this transport is not of "} + kind);
    }
    return *found;
}

NetworkConditions to_conditions(const retick_conditions* given) {
    const retick_conditions conditions = read_options(given, "the conditions");
    return {.latency = to_time(conditions.latency, "the latency"),
            .jitter = to_time(conditions.jitter, "the jitter"),
            .loss = conditions.loss};
}

#ifdef RETICK_WITH_WEBRTC
WebRtcOptions webrtc_options(const retick_webrtc_options* given) {
    const retick_webrtc_options options = read_options_or_zeros(given, "WebRTC's options");
    WebRtcOptions webrtc{.relay_only = options.relay_only};
    override_default(webrtc.connect_timeout, to_time(options.connect_timeout, "the connect timeout"));
    return webrtc;
}
#endif

[[maybe_unused]] retick_status left_out(const char* option, const auto&... /*arguments*/) {
    return guarded([&] {
        raise({ErrorCode::unsupported, std::string{"this retick was built without "} + option});
    });
}

} // namespace

Time to_time(double seconds, const char* name) {
    if (std::isnan(seconds) || std::abs(seconds) > 1e12) {
        misuse(std::string{name} + " is " + std::to_string(seconds) + ", which is no number of seconds");
    }
    return Time{std::llround(seconds * 1e6)};
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_enet_listen(const char* address, uint16_t port, retick_transport** transport) {
#ifdef RETICK_WITH_ENET
    return guarded([&] {
        hand_out_transport(transport, unwrap(EnetTransport::listen(&need(address, "the address"), port)));
    });
#else
    return left_out("RETICK_WITH_ENET", address, port, transport);
#endif
}

retick_status retick_enet_connect(const char* host, uint16_t port, retick_transport** transport) {
#ifdef RETICK_WITH_ENET
    return guarded([&] {
        hand_out_transport(transport, unwrap(EnetTransport::connect(&need(host, "the host"), port)));
    });
#else
    return left_out("RETICK_WITH_ENET", host, port, transport);
#endif
}

retick_status retick_enet_port(const retick_transport* transport, uint16_t* port) {
#ifdef RETICK_WITH_ENET
    return guarded([&] { need(port, "the result") = transport_at<EnetTransport>(transport, "ENet").port(); });
#else
    return left_out("RETICK_WITH_ENET", transport, port);
#endif
}

retick_status retick_webrtc_host(const char* rooms, const retick_webrtc_options* options,
                                 retick_transport** transport) {
#ifdef RETICK_WITH_WEBRTC
    return guarded([&] {
        hand_out_transport(transport,
                           unwrap(WebRtcTransport::host(&need(rooms, "the URL"), webrtc_options(options))));
    });
#else
    return left_out("RETICK_WITH_WEBRTC", rooms, options, transport);
#endif
}

retick_status retick_webrtc_join(const char* rooms, const char* code, const retick_webrtc_options* options,
                                 retick_transport** transport) {
#ifdef RETICK_WITH_WEBRTC
    return guarded([&] {
        hand_out_transport(transport,
                           unwrap(WebRtcTransport::join(&need(rooms, "the URL"), &need(code, "the room code"),
                                                        webrtc_options(options))));
    });
#else
    return left_out("RETICK_WITH_WEBRTC", rooms, code, options, transport);
#endif
}

retick_status retick_webrtc_room_code(retick_transport* transport, const char** code) {
#ifdef RETICK_WITH_WEBRTC
    return guarded([&] {
        const auto& webrtc = transport_at<WebRtcTransport>(transport, "WebRTC");
        if (const std::optional<Error> error = webrtc.transport_status().error) {
            raise(*error);
        }
        at(transport).room_code = webrtc.room_code();
        return give(code, at(transport).room_code.empty() ? nullptr : at(transport).room_code.c_str());
    });
#else
    return left_out("RETICK_WITH_WEBRTC", transport, code);
#endif
}

retick_status retick_transport_encrypt(retick_transport* inner, bool is_host, const char* key,
                                       retick_transport** transport) {
#ifdef RETICK_WITH_ENCRYPTION
    return guarded([&] {
        const auto make = is_host ? EncryptedTransport::host : EncryptedTransport::join;
        const std::shared_ptr<Transport>& wrapped = at(inner).shared;
        hand_out_transport(
            transport, unwrap(make(*wrapped, {.key = unwrap(parse_key(&need(key, "the key")))})), wrapped);
    });
#else
    return left_out("RETICK_WITH_ENCRYPTION", inner, is_host, key, transport);
#endif
}

retick_status retick_transport_impair(retick_transport* inner, const retick_conditions* conditions,
                                      retick_transport** transport) {
    return guarded([&] {
        const NetworkConditions both_ways = to_conditions(conditions);
        const std::shared_ptr<Transport>& wrapped = at(inner).shared;
        hand_out_transport(transport, ImpairedTransport{*wrapped, conditions->seed, both_ways}, wrapped);
    });
}

retick_status retick_transport_free(retick_transport* transport) {
    return guarded([&] { take_back(transport); });
}

retick_status retick_network_new(const retick_conditions* conditions, retick_network** network) {
    return guarded([&] {
        const NetworkConditions each_way = to_conditions(conditions);
        hand_out(network, SimulatedNetwork{conditions->seed, each_way});
    });
}

retick_status retick_network_endpoint(retick_network* network, bool is_host, retick_transport** transport) {
    return guarded([&] {
        hand_out_transport(transport, is_host ? at(network).network.listen() : at(network).network.connect());
    });
}

retick_status retick_network_advance(retick_network* network, double duration, double* now) {
    return guarded([&] {
        double& result = need(now, "the result");
        at(network).network.advance(to_time(duration, "the duration"));
        result = std::chrono::duration<double>{at(network).network.now()}.count();
    });
}

retick_status retick_network_free(retick_network* network) {
    return guarded([&] { take_back(network); });
}
