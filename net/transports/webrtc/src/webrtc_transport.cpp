// Makes the links that a session needs, or may soon need, and takes those that other members offer.
#include "link.hpp"
#include "room_address.hpp"

#include <retick/net/detail/names.hpp>
#include <retick/webrtc/webrtc_transport.hpp>

#include <algorithm>
#include <ctime>
#include <list>

namespace retick {
namespace detail {
namespace {

/// Of those that one member has offered.
constexpr std::ptrdiff_t max_links_of_a_member = 4;
constexpr std::size_t max_links = 512;
constexpr Time standby_retry_interval = std::chrono::seconds{5};

class WebRtcEngine final : public Transport, public DialSupport {
public:
    WebRtcEngine(std::unique_ptr<WebRtcPlatform> platform, std::string url,
                 const std::optional<std::string>& code, const WebRtcOptions& options)
        : options_(options), platform_(std::move(platform)),
          room_(*platform_, std::move(url), code, options.connect_timeout), is_accepting_(!code),
          seeks_host_(code.has_value()) {}
    WebRtcEngine(const WebRtcEngine&) = delete;
    WebRtcEngine& operator=(const WebRtcEngine&) = delete;

    ~WebRtcEngine() override {
        std::for_each(links_.begin(), links_.end(), [](Link& link) { link.close(); });
        const auto deadline = std::chrono::steady_clock::now() + options_.linger;
        while (closing() && std::chrono::steady_clock::now() < deadline && platform_->pause()) {
            platform_->run();
            std::for_each(links_.begin(), links_.end(), [](Link& link) { link.update(); });
        }
    }

    std::optional<TransportEvent> poll(Time now) override {
        if (!is_reporting_) {
            context_.now = now;
            update();
        }
        const std::optional<TransportEvent> event = context_.events.pop();
        is_reporting_ = event.has_value();
        return event;
    }

    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        if (Link* const link = link_of(links_, connection)) {
            link->send(channel, message);
        }
    }

    void flush(Time /*now*/) override {} // Each message has left already.

    void disconnect(ConnectionId connection) override {
        context_.events.forget(connection);
        if (Link* const link = link_of(links_, connection)) {
            link->close();
        }
    }

    DialSupport* dial_support() override { return this; }

    [[nodiscard]] TransportStatus transport_status() const override {
        const bool is_dialling = std::any_of(links_.begin(), links_.end(), [](const Link& link) {
            return link.state() == Link::State::dialling;
        });
        return {.connecting = seeks_host_ || is_dialling, .error = host_error_ ? host_error_ : room_.error()};
    }

    [[nodiscard]] ConnectionInfo connection_info(ConnectionId connection) const override {
        const Link* const link = link_of(links_, connection);
        return {.relayed = link != nullptr && link->is_relayed()};
    }

    void accept_connections() override { is_accepting_ = true; }

    PeerAddress address_of(ConnectionId connection) override {
        const Link* const link = link_of(links_, connection);
        return {link != nullptr ? to_string(link->name().member) : ""};
    }

    std::optional<ConnectionId> dial(const PeerAddress& address) override {
        Link* link = standby_for(member_at(address));
        link = link != nullptr ? link : call(member_at(address));
        return link != nullptr ? std::optional{link->dial()} : std::nullopt;
    }

    void expect_to_dial(std::span<const PeerAddress> addresses) override {
        expected_.resize(addresses.size());
        std::transform(addresses.begin(), addresses.end(), expected_.begin(), member_at);
        for (Link& link : links_) {
            if (is_own_standby(link) &&
                std::find(expected_.begin(), expected_.end(), link.name().member) == expected_.end()) {
                link.close();
            }
        }
        next_standby_check_.reset();
    }

    void set_hosting(bool is_host) override {
        expect_to_dial({});
        room_.set_hosting(is_host);
    }

    [[nodiscard]] std::string room_code() const { return room_.code(); }
    [[nodiscard]] bool closing() const {
        return std::any_of(links_.begin(), links_.end(),
                           [](const Link& link) { return link.state() == Link::State::closing; });
    }

private:
    static auto link_of(auto& links, ConnectionId connection) -> decltype(&links.front()) {
        const auto found = std::find_if(links.begin(), links.end(),
                                        [&](const Link& link) { return link.connection() == connection; });
        return found != links.end() ? &*found : nullptr;
    }

    static MemberId member_at(const PeerAddress& address) {
        std::string_view text = address.host;
        return take_member(text);
    }

    static bool is_own_standby(const Link& link) {
        return link.name().is_caller && link.state() == Link::State::standby;
    }

    Link* find(const auto& matches) {
        const auto found = std::find_if(links_.begin(), links_.end(), matches);
        return found != links_.end() ? &*found : nullptr;
    }

    Link* standby_for(MemberId member) {
        return find([&](const Link& link) { return is_own_standby(link) && link.name().member == member; });
    }

    Link& add_link(Link::Name name, std::optional<std::string_view> offer) {
        IceConfig ice = room_.ice();
        ice.relay_only = options_.relay_only;
        return links_.emplace_back(context_, name, platform_->connect(ice, offer));
    }

    Link* call(MemberId member) {
        const bool can = room_.is_seated() && member != MemberId::none && member != room_.self();
        return can ? &add_link({member, ++calls_made_, true}, std::nullopt) : nullptr;
    }

    void update() {
        constexpr int max_signals = 64; // An offer takes about a millisecond.
        platform_->run();
        for (int count = 0; count < max_signals; ++count) {
            const std::optional<RoomClient::Signal> signal = room_.poll(context_.now);
            if (!signal) {
                break;
            }
            signal->payload ? on_signal(signal->from, *signal->payload) : on_left(signal->from);
        }
        if (!next_standby_check_ || context_.now >= *next_standby_check_) {
            next_standby_check_ = context_.now + standby_retry_interval;
            for (const MemberId member : expected_) {
                if (standby_for(member) == nullptr) {
                    call(member);
                }
            }
        }
        std::for_each(links_.begin(), links_.end(), [](Link& link) { link.update(); });
        if (seeks_host_) {
            seek_host();
        }
        links_.remove_if([](const Link& link) { return link.state() == Link::State::gone; });
    }

    void on_signal(MemberId from, std::string_view text) {
        const bool is_from_caller = take_word(text) == "caller";
        const Link::Name name{from, take_number<std::uint32_t>(text), !is_from_caller};
        const std::string_view kind = take_word(text);
        const auto is_senders = [&](const Link& link) {
            return link.name().member == from && !link.name().is_caller;
        };
        if (Link* const link = find([&](const Link& each) { return each.name() == name; })) {
            link->on_signal(kind, text);
        } else if (kind == "offer" && is_from_caller && is_accepting_ && links_.size() < max_links &&
                   std::count_if(links_.begin(), links_.end(), is_senders) < max_links_of_a_member) {
            add_link(name, text);
        }
    }

    /// An open connection does not need the room. A member that is still expected is called again, since it
    /// may return.
    void on_left(MemberId member) {
        for (Link& link : links_) {
            if (link.name().member == member && link.state() == Link::State::standby) {
                link.close();
            }
        }
    }

    /// Follows the room's host, which may change, until a link to it is open.
    void seek_host() {
        Link* link = find([](const Link& each) { return each.leads_to_host; });
        if (link != nullptr && link->was_opened()) {
            seeks_host_ = false;
            return;
        }
        if (link != nullptr && room_.is_seated() && link->name().member != room_.host()) {
            link->leads_to_host = false;
            std::exchange(link, nullptr)->close();
        }
        if (link == nullptr) {
            link = call(room_.host());
            if (link != nullptr) {
                link->leads_to_host = true;
                link->dial();
            }
        }
        if (room_.is_seated() && !host_deadline_) {
            host_deadline_ = context_.now + options_.connect_timeout;
        }
        if (link != nullptr && link->state() == Link::State::gone) {
            host_error_ = own_failure(*link).value_or(Error{ErrorCode::not_found, why_unreached(*link)});
        } else if (link == nullptr && host_deadline_ && context_.now >= *host_deadline_) {
            host_error_ = {ErrorCode::not_found, "the host has left the room " + room_.code()};
        }
        seeks_host_ = !host_error_ && (link != nullptr || !room_.error());
    }

    [[nodiscard]] std::optional<Error> own_failure(const Link& link) const {
        if (link.failure()) {
            return Error{ErrorCode::io, *link.failure()};
        }
        if (!link.has_candidates() && !options_.relay_only) {
            return Error{ErrorCode::unsupported,
                         "WebRTC is given no network address here, and may be turned off"};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string why_unreached(const Link& link) const {
        const IceConfig& ice = room_.ice();
        const auto relay = std::find_if(ice.servers.begin(), ice.servers.end(),
                                        [](const IceServer& server) { return server.is_relay; });
        if (!link.was_answered()) {
            return "the host of the room did not answer within " + name_of(options_.connect_timeout);
        }
        const std::string start = "no path to the host was found";
        if (relay == ice.servers.end()) {
            return start + ", and the room server has no relay";
        }
        if (link.has_relay()) {
            return start + ", not even through the relay " + relay->host;
        }
        // The user's name begins with the time at which it expires.
        std::int64_t expiry = 0;
        std::from_chars(ice.user.data(), ice.user.data() + ice.user.size(), expiry);
        return start + (expiry < std::time(nullptr)
                            ? ", and the credentials for the relay " + relay->host +
                                  " have expired: check the room server's clock"
                            : ", and the relay " + relay->host +
                                  " cannot be reached or refuses the room server's credentials");
    }

    WebRtcOptions options_;
    std::unique_ptr<WebRtcPlatform> platform_;
    RoomClient room_;
    LinkContext context_{room_, options_.connect_timeout};
    std::list<Link> links_;
    std::vector<MemberId> expected_;
    std::optional<Time> next_standby_check_;
    std::uint32_t calls_made_ = 0;
    bool is_accepting_;
    bool is_reporting_ = false;

    bool seeks_host_;
    std::optional<Time> host_deadline_;
    std::optional<Error> host_error_;
};

} // namespace
} // namespace detail

Result<WebRtcTransport> WebRtcTransport::host(std::string_view rooms, const WebRtcOptions& options) {
    const Result<std::string> url = detail::parse_rooms_url(rooms);
    if (!url) {
        return url.error();
    }
    auto platform = detail::make_webrtc_platform();
    if (!platform) {
        return platform.error();
    }
    return WebRtcTransport{new detail::WebRtcEngine{*std::move(platform), *url, std::nullopt, options}};
}

Result<WebRtcTransport> WebRtcTransport::join(std::string_view rooms, std::string_view code,
                                              const WebRtcOptions& options) {
    const Result<std::string> url = detail::parse_rooms_url(rooms);
    const Result<std::string> plain_code = detail::parse_room_code(code);
    if (!url || !plain_code) {
        return url ? plain_code.error() : url.error();
    }
    auto platform = detail::make_webrtc_platform();
    if (!platform) {
        return platform.error();
    }
    return WebRtcTransport{new detail::WebRtcEngine{*std::move(platform), *url, *plain_code, options}};
}

std::string WebRtcTransport::room_code() const {
    return static_cast<const detail::WebRtcEngine&>(engine()).room_code();
}

bool WebRtcTransport::closing() const {
    return static_cast<const detail::WebRtcEngine&>(engine()).closing();
}

} // namespace retick
