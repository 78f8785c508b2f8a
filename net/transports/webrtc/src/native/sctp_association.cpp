#include "native/sctp_association.hpp"

#include "native/description.hpp"

#include <retick/core/failure.hpp>

#include <usrsctp.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::uint32_t binary_payload = 53; // RFC 8831
constexpr std::size_t max_unsent_bytes = std::size_t{64} << 20U;

struct SctpStack {
    SctpStack() {
        usrsctp_init_nothreads(0, on_packet, nullptr);
        usrsctp_sysctl_set_sctp_ecn_enable(0);
        usrsctp_sysctl_set_sctp_asconf_enable(0);
        usrsctp_sysctl_set_sctp_auth_enable(0);
    }

    static SctpStack& get() {
        static SctpStack& stack = *new SctpStack; // Transports may outlive static objects.
        return stack;
    }

    static int on_packet(void* address, void* bytes, std::size_t size, std::uint8_t /*tos*/,
                         std::uint8_t /*df*/) {
        const std::lock_guard lock{get().packets_mutex};
        if (const auto found = get().packets.find(address); found != get().packets.end()) {
            found->second.emplace_back(static_cast<std::byte*>(bytes), static_cast<std::byte*>(bytes) + size);
        }
        return 0;
    }

    std::mutex mutex;
    std::uintptr_t associations_made = 0;
    std::chrono::steady_clock::time_point timers_run_to = std::chrono::steady_clock::now();

    std::mutex packets_mutex; // usrsctp keeps one thread of its own, which may send too.
    std::map<void*, std::vector<std::vector<std::byte>>> packets;
};

void set_option(struct socket* socket, int level, int option, const auto& value) {
    usrsctp_setsockopt(socket, level, option, &value, sizeof value);
}

void configure(struct socket* socket) {
    usrsctp_set_non_blocking(socket, 1);
    set_option(socket, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0});
    set_option(socket, IPPROTO_SCTP, SCTP_NODELAY, 1);
    set_option(socket, IPPROTO_SCTP, SCTP_RECVRCVINFO, 1);
    set_option(socket, IPPROTO_SCTP, SCTP_EVENT,
               sctp_event{.se_assoc_id = SCTP_ALL_ASSOC, .se_type = SCTP_ASSOC_CHANGE, .se_on = 1});
    // The defaults suit bulk transfers: a lost message would wait for a second or more.
    set_option(socket, IPPROTO_SCTP, SCTP_RTOINFO,
               sctp_rtoinfo{.srto_initial = 300, .srto_max = 1000, .srto_min = 200});
    set_option(socket, IPPROTO_SCTP, SCTP_DELAYED_SACK, sctp_sack_info{.sack_delay = 20, .sack_freq = 2});
    set_option(socket, IPPROTO_SCTP, SCTP_INITMSG,
               sctp_initmsg{.sinit_num_ostreams = 16,
                            .sinit_max_instreams = 16,
                            .sinit_max_attempts = 100,
                            .sinit_max_init_timeo = 1000});
    // Giving up on a silent peer is the session's job.
    constexpr std::uint16_t max_resends = 1000;
    set_option(socket, IPPROTO_SCTP, SCTP_ASSOCINFO, sctp_assocparams{.sasoc_asocmaxrxt = max_resends});
    // With the headers of DTLS, TURN, UDP and IPv6, a packet stays under 1,280 bytes.
    set_option(socket, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS,
               sctp_paddrparams{.spp_pathmtu = 1160,
                                .spp_flags = SPP_PMTUD_DISABLE | SPP_HB_DISABLE,
                                .spp_pathmaxrxt = max_resends});
}

} // namespace

SctpAssociation::SctpAssociation(std::uint16_t remote_port) {
    SctpStack& stack = SctpStack::get();
    const std::lock_guard lock{stack.mutex};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared
    address_ = reinterpret_cast<void*>(++stack.associations_made);
    {
        const std::lock_guard packets_lock{stack.packets_mutex};
        stack.packets[address_];
    }
    usrsctp_register_address(address_);
    socket_ = usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, nullptr, nullptr, 0, nullptr);
    require(socket_ != nullptr, "usrsctp is out of memory");
    configure(socket_);
    // Both ends connect, as WebRTC has it.
    sockaddr_conn own{.sconn_family = AF_CONN, .sconn_port = htons(own_sctp_port), .sconn_addr = address_};
    sockaddr_conn remote{.sconn_family = AF_CONN, .sconn_port = htons(remote_port), .sconn_addr = address_};
    has_failed_ = usrsctp_bind(socket_, reinterpret_cast<sockaddr*>(&own), sizeof own) != 0 ||
                  (usrsctp_connect(socket_, reinterpret_cast<sockaddr*>(&remote), sizeof remote) != 0 &&
                   errno != EINPROGRESS);
}

SctpAssociation::~SctpAssociation() {
    abort();
    SctpStack& stack = SctpStack::get();
    const std::lock_guard lock{stack.mutex};
    usrsctp_deregister_address(address_);
    const std::lock_guard packets_lock{stack.packets_mutex};
    stack.packets.erase(address_);
}

void SctpAssociation::abort() {
    const std::lock_guard lock{SctpStack::get().mutex};
    if (socket_ != nullptr) {
        usrsctp_close(std::exchange(socket_, nullptr));
    }
}

void SctpAssociation::run_timers() {
    SctpStack& stack = SctpStack::get();
    const std::lock_guard lock{stack.mutex};
    const auto elapsed =
        std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - stack.timers_run_to);
    stack.timers_run_to += elapsed;
    usrsctp_handle_timers(static_cast<std::uint32_t>(elapsed.count()));
}

void SctpAssociation::receive(std::span<const std::byte> packet) {
    const std::lock_guard lock{SctpStack::get().mutex};
    usrsctp_conninput(address_, packet.data(), packet.size(), 0);
}

void SctpAssociation::poll(std::deque<RtcEvent>& events) {
    const std::lock_guard lock{SctpStack::get().mutex};
    while (!has_failed_) {
        alignas(sctp_notification) std::array<char, 2048> buffer;
        sctp_rcvinfo info{};
        socklen_t info_size = sizeof info;
        unsigned info_type = 0;
        int flags = 0;
        const ssize_t size = usrsctp_recvv(socket_, buffer.data(), buffer.size(), nullptr, nullptr, &info,
                                           &info_size, &info_type, &flags);
        if (size < 0 && (errno == EWOULDBLOCK || errno == ENOTCONN)) {
            break;
        }
        if (size > 0 && (flags & MSG_NOTIFICATION) != 0) {
            const auto& change = *reinterpret_cast<const sctp_assoc_change*>(buffer.data());
            has_failed_ = change.sac_type == SCTP_ASSOC_CHANGE && change.sac_state != SCTP_COMM_UP;
            if (change.sac_type == SCTP_ASSOC_CHANGE && !has_failed_) {
                events.push_back({RtcEvent::Kind::open});
            }
        } else if (size <= 0 || (flags & MSG_EOR) == 0) {
            has_failed_ = true; // It has ended, or the message is larger than any of retick's.
        } else if (info.rcv_sid <= static_cast<unsigned>(Channel::transfer) &&
                   ntohl(info.rcv_ppid) == binary_payload) {
            events.push_back({RtcEvent::Kind::message,
                              static_cast<Channel>(info.rcv_sid),
                              {buffer.data(), static_cast<std::size_t>(size)}});
        }
    }
    for (; !has_failed_ && !unsent_.empty() && try_send(unsent_.front().first, unsent_.front().second);
         unsent_.pop_front()) {
        unsent_bytes_ -= unsent_.front().second.size();
    }
    if (has_failed_) {
        events.push_back({RtcEvent::Kind::closed});
    }
}

void SctpAssociation::send(Channel channel, std::span<const std::byte> message) {
    const std::lock_guard lock{SctpStack::get().mutex};
    if (!has_failed_ && (!unsent_.empty() || !try_send(channel, message)) && channel != Channel::input) {
        unsent_.emplace_back(channel, std::vector<std::byte>{message.begin(), message.end()});
        has_failed_ = (unsent_bytes_ += message.size()) > max_unsent_bytes;
    }
}

bool SctpAssociation::try_send(Channel channel, std::span<const std::byte> message) {
    sctp_sendv_spa info{
        .sendv_flags = SCTP_SEND_SNDINFO_VALID,
        .sendv_sndinfo = {.snd_sid = static_cast<std::uint16_t>(channel), .snd_ppid = htonl(binary_payload)}};
    if (channel == Channel::input) {
        info.sendv_flags |= SCTP_SEND_PRINFO_VALID;
        info.sendv_sndinfo.snd_flags = SCTP_UNORDERED;
        info.sendv_prinfo = {.pr_policy = SCTP_PR_SCTP_RTX, .pr_value = 0};
    }
    return usrsctp_sendv(socket_, message.data(), message.size(), nullptr, 0, &info, sizeof info,
                         SCTP_SENDV_SPA, 0) >= 0;
}

std::vector<std::vector<std::byte>> SctpAssociation::take_packets() {
    const std::lock_guard lock{SctpStack::get().packets_mutex};
    return std::exchange(SctpStack::get().packets[address_], {});
}

} // namespace retick::detail
