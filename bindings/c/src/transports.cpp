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
    SharedLock lock = std::make_shared<std::recursive_mutex>();
};

namespace {

template <class Kind>
void hand_out_transport(retick_transport** out, Kind transport) {
    hand_out(out, std::make_shared<Kind>(std::move(transport)));
}

/// It keeps `inner` for as long as it lasts itself.
template <class Kind>
void hand_out_wrapper(retick_transport** out, Kind wrapper, const Object<retick_transport>& inner) {
    std::shared_ptr<Transport> shared{new Kind{std::move(wrapper)},
                                      [kept = inner.shared](Kind* outer) { delete outer; }};
    hand_out(out, std::move(shared), inner.lock);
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
    const retick_webrtc_options options = read_options(given, "WebRTC's options");
    WebRtcOptions webrtc{.relay_only = options.relay_only};
    override_default(webrtc.connect_timeout, to_time(options.connect_timeout, "the connect timeout"));
    return webrtc;
}
#endif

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
        const Locked locked{at(transport).lock};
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
        const Locked locked{at(inner).lock};
        hand_out_wrapper(transport,
                         unwrap(make(*at(inner).shared, {.key = unwrap(parse_key(&need(key, "the key")))})),
                         at(inner));
    });
#else
    return left_out("RETICK_WITH_ENCRYPTION", inner, is_host, key, transport);
#endif
}

retick_status retick_transport_impair(retick_transport* inner, const retick_conditions* conditions,
                                      retick_transport** transport) {
    return guarded([&] {
        const NetworkConditions both_ways = to_conditions(conditions);
        const std::uint64_t seed = read_options(conditions, "the conditions").seed;
        hand_out_wrapper(transport, ImpairedTransport{*at(inner).shared, seed, both_ways}, at(inner));
    });
}

retick_status retick_transport_free(retick_transport* transport) {
    return guarded([&] { free_locked(transport); });
}

retick_status retick_network_new(const retick_conditions* conditions, retick_network** network) {
    return guarded([&] {
        const NetworkConditions each_way = to_conditions(conditions);
        hand_out(network, SimulatedNetwork{read_options(conditions, "the conditions").seed, each_way});
    });
}

retick_status retick_network_endpoint(retick_network* network, bool is_host, retick_transport** transport) {
    return guarded([&] {
        Object<retick_network>& own = at(network);
        const Locked locked{own.lock};
        hand_out(transport,
                 std::make_shared<SimulatedTransport>(is_host ? own.network.listen() : own.network.connect()),
                 own.lock);
    });
}

retick_status retick_network_advance(retick_network* network, double duration, double* now) {
    return guarded([&] {
        double& result = need(now, "the result");
        const Locked locked{at(network).lock};
        at(network).network.advance(to_time(duration, "the duration"));
        result = std::chrono::duration<double>{at(network).network.now()}.count();
    });
}

retick_status retick_network_free(retick_network* network) {
    return guarded([&] { free_locked(network); });
}
