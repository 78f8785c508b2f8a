#include "native/ice_agent.hpp"

#include <nice/interfaces.h>

#include <array>
#include <utility>

namespace retick::detail {
namespace {

constexpr unsigned ice_component = 1;
constexpr std::size_t max_unread_datagrams = 1024;
constexpr std::size_t max_datagram_size = 2048;

using GLibText = Owned<char, g_free>;

/// libnice leaves out the loopback interface, which is all that a machine with no network has.
void use_loopback_if_offline(NiceAgent* agent) {
    GList* const addresses = nice_interfaces_get_local_ips(FALSE);
    if (NiceAddress loopback{};
        addresses == nullptr && nice_address_set_from_string(&loopback, "127.0.0.1") != 0) {
        nice_agent_add_local_address(agent, &loopback);
    }
    g_list_free_full(addresses, g_free);
}

/// libnice adds the address that a candidate was derived from. No peer needs it, and `relay_only` hides it.
std::string without_base_address(std::string_view candidate) {
    const std::size_t base = candidate.find(" raddr ");
    return std::string{candidate.substr(0, base)} +
           (base != std::string_view::npos ? " raddr 0.0.0.0 rport 0" : "");
}

} // namespace

IceAgent::IceAgent(GMainContext* context, std::shared_ptr<void> lease, IceConfig config, bool is_controlling)
    : context_(context), config_(std::move(config)),
      agent_(nice_agent_new_full(context, NICE_COMPATIBILITY_RFC5245, NICE_AGENT_OPTION_ICE_TRICKLE)) {
    NiceAgent* const agent = agent_.get();
    g_object_set(agent, "upnp", FALSE, "ice-tcp", FALSE, "controlling-mode", gboolean{is_controlling},
                 "force-relay", gboolean{config_.relay_only}, nullptr);
    g_object_set_data_full(reinterpret_cast<GObject*>(agent), "retick-lease", new auto(std::move(lease)),
                           [](void* copy) { delete static_cast<std::shared_ptr<void>*>(copy); });
    use_loopback_if_offline(agent);
    stream_ = nice_agent_add_stream(agent, 1);
    nice_agent_attach_recv(
        agent, stream_, ice_component, context,
        [](NiceAgent*, unsigned, unsigned, unsigned size, char* bytes, void* owner) {
            if (auto& unread = static_cast<IceAgent*>(owner)->received;
                unread.size() < max_unread_datagrams && size <= max_datagram_size) {
                const auto datagram = std::as_bytes(std::span{bytes, size});
                unread.emplace_back(datagram.begin(), datagram.end());
            }
        },
        this);
    connect_signal(agent, "new-candidate-full", this,
                   [](NiceAgent* source, NiceCandidate* candidate, IceAgent* self) {
                       if (candidate->type != NICE_CANDIDATE_TYPE_PEER_REFLEXIVE) {
                           const GLibText line{nice_agent_generate_local_candidate_sdp(source, candidate)};
                           self->new_candidates.push_back(without_base_address(line.get() + 2)); // after "a="
                       }
                   });
    connect_signal(agent, "new-selected-pair-full", this,
                   [](NiceAgent*, unsigned, unsigned, NiceCandidate*, NiceCandidate*, IceAgent* self) {
                       self->has_path_ = true;
                   });
    resolve_next();
}

IceAgent::~IceAgent() {
    const GLibScope scope{context_};
    disconnect_signals(agent_.get(), this);
    nice_agent_attach_recv(agent_.get(), stream_, ice_component, context_, nullptr, nullptr);
    // This gives the relays' addresses back, and keeps the agent until it has. It would wait seconds for a
    // relay that does not answer. The times are in milliseconds.
    g_object_set(agent_.get(), "stun-pacing-timer", 1U, "stun-initial-timeout", 20U,
                 "stun-max-retransmissions", 1U, nullptr);
    nice_agent_close_async(
        agent_.get(), [](GObject*, GAsyncResult*, void*) {}, nullptr);
}

void IceAgent::resolve_next() {
    const GLibScope scope{context_};
    if (resolved_servers_ < config_.servers.size()) {
        const GObjectPtr<GResolver> resolver{g_resolver_get_default()};
        g_resolver_lookup_by_name_async(resolver.get(), config_.servers[resolved_servers_].host.c_str(),
                                        cancellation_.get(), on_resolved, this);
        return;
    }
    nice_agent_gather_candidates(agent_.get(), stream_);
    is_gathering_ = true;
    for (const std::string& line : std::exchange(early_candidates_, {})) {
        add_candidate(line);
    }
}

void IceAgent::on_resolved(GObject* resolver, GAsyncResult* result, void* owner) {
    GLibError failure;
    const Owned<GList, g_resolver_free_addresses> addresses{
        g_resolver_lookup_by_name_finish(reinterpret_cast<GResolver*>(resolver), result, &failure.error)};
    if (failure.is_cancellation()) {
        return;
    }
    IceAgent& self = *static_cast<IceAgent*>(owner);
    // The first address of each family.
    std::array<bool, 2> has_used{};
    for (const GList* item = addresses.get(); item != nullptr; item = item->next) {
        auto* const address = static_cast<GInetAddress*>(item->data);
        if (!std::exchange(has_used[g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV6 ? 1 : 0],
                           true)) {
            self.use_server(self.config_.servers[self.resolved_servers_], address);
        }
    }
    ++self.resolved_servers_;
    self.resolve_next();
}

/// libnice takes one STUN server, and IPv4 is where it is needed.
void IceAgent::use_server(const IceServer& server, GInetAddress* address) {
    const GLibText text{g_inet_address_to_string(address)};
    if (server.port == 0) {
        return;
    }
    if (server.is_relay) {
        nice_agent_set_relay_info(agent_.get(), stream_, ice_component, text.get(), server.port,
                                  config_.user.c_str(), config_.password.c_str(), NICE_RELAY_TYPE_TURN_UDP);
    } else if (!has_stun_over_ipv4_) {
        has_stun_over_ipv4_ = g_inet_address_get_family(address) == G_SOCKET_FAMILY_IPV4;
        g_object_set(agent_.get(), "stun-server", text.get(), "stun-server-port", unsigned{server.port},
                     nullptr);
    }
}

IceCredentials IceAgent::credentials() const {
    char* user = nullptr;
    char* password = nullptr;
    nice_agent_get_local_credentials(agent_.get(), stream_, &user, &password);
    return {GLibText{user}.get(), GLibText{password}.get()};
}

void IceAgent::set_remote_credentials(const IceCredentials& credentials) {
    nice_agent_set_remote_credentials(agent_.get(), stream_, credentials.user.c_str(),
                                      credentials.password.c_str());
}

void IceAgent::add_candidate(std::string_view line) {
    if (!is_gathering_) {
        early_candidates_.emplace_back(line);
        return;
    }
    const std::string attribute = (line.starts_with("a=") ? "" : "a=") + std::string{line};
    const Owned<NiceCandidate, nice_candidate_free> candidate{
        nice_agent_parse_remote_candidate_sdp(agent_.get(), stream_, attribute.c_str())};
    if (candidate && candidate->component_id == ice_component &&
        candidate->transport == NICE_CANDIDATE_TRANSPORT_UDP) {
        const GSList one{candidate.get(), nullptr};
        nice_agent_set_remote_candidates(agent_.get(), stream_, ice_component, &one);
    }
}

bool IceAgent::is_relayed() const {
    NiceCandidate* local = nullptr;
    NiceCandidate* remote = nullptr;
    return nice_agent_get_selected_pair(agent_.get(), stream_, ice_component, &local, &remote) != 0 &&
           (local->type == NICE_CANDIDATE_TYPE_RELAYED || remote->type == NICE_CANDIDATE_TYPE_RELAYED);
}

void IceAgent::send(std::span<const std::byte> datagram) {
    nice_agent_send(agent_.get(), stream_, ice_component, static_cast<unsigned>(datagram.size()),
                    reinterpret_cast<const char*>(datagram.data()));
}

} // namespace retick::detail
