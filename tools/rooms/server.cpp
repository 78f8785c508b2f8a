#include "rooms/server.hpp"

#include <boost/asio/ip/network_v6.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/ssl.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <iostream>
#include <list>
#include <utility> // Boost 1.74 needs it first.

namespace retick::rooms {
namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::system::error_code;

/// Messages to a client that does not read are dropped past this.
constexpr std::size_t max_unsent_bytes = 262'144;

Time now() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

/// One subscriber may have a whole /48 of IPv6.
std::string subscriber_at(const asio::ip::address& address) {
    if (address.is_v4()) {
        return address.to_string();
    }
    const asio::ip::address_v6 v6 = address.to_v6();
    return v6.is_v4_mapped() ? make_address_v4(asio::ip::v4_mapped, v6).to_string()
                             : asio::ip::network_v6{v6, 48}.network().to_string();
}

asio::ip::address address_to_bind(const std::string& text) {
    error_code error;
    const bool has_brackets = text.starts_with('[') && text.ends_with(']');
    asio::ip::address address = asio::ip::make_address(text == "localhost" ? "127.0.0.1"
                                                       : has_brackets      ? text.substr(1, text.size() - 2)
                                                                           : text,
                                                       error);
    if (error) {
        throw std::runtime_error{"--bind takes localhost or an IP address of this machine, or :: for all"};
    }
    return address;
}

class Connection {
public:
    virtual ~Connection() = default;
    virtual void deliver(Delivery delivery) = 0;
};

/// Joins the directory to the connections.
class Switchboard {
public:
    explicit Switchboard(Directory& served) : directory(served) {}

    void deliver() {
        for (Delivery& delivery : directory.take_deliveries()) {
            if (const auto found = connections.find(delivery.to); found != connections.end()) {
                found->second->deliver(std::move(delivery));
            }
        }
    }

    Directory& directory;
    std::unordered_map<ClientId, std::shared_ptr<Connection>> connections;
};

template <class Stream>
class WebSocketConnection final : public Connection,
                                  public std::enable_shared_from_this<WebSocketConnection<Stream>> {
public:
    template <class... Tls>
    WebSocketConnection(Switchboard& switchboard, ClientId id, tcp::socket socket, Tls&... tls)
        : switchboard_(switchboard), id_(id), stream_(std::move(socket), tls...),
          closing_timer_(stream_.get_executor()) {
        stream_.read_message_max(detail::max_room_message_size);
        stream_.set_option(websocket::stream_base::timeout{
            .handshake_timeout = 10s, .idle_timeout = 60s, .keep_alive_pings = true});
    }

    void start() {
        if constexpr (std::is_same_v<Stream, tcp::socket>) {
            upgrade();
        } else {
            stream_.next_layer().async_handshake(asio::ssl::stream_base::server,
                                                 then(&WebSocketConnection::upgrade));
        }
    }

    void deliver(Delivery delivery) override {
        if (delivery.closes) {
            // Time for the client to read why, and to close. The directory no longer counts it, so it is
            // short.
            closing_timer_.expires_after(is_open_ ? 500ms : 0ms);
            closing_timer_.async_wait(then(&WebSocketConnection::end));
        }
        if (is_open_ && (unsent_bytes_ + delivery.text.size() <= max_unsent_bytes || delivery.closes)) {
            unsent_bytes_ += delivery.text.size();
            unsent_.push_back(std::move(delivery.text));
            unsent_.size() == 1 ? write() : void();
        }
    }

private:
    /// A completion handler that ends the connection after any error.
    auto then(void (WebSocketConnection::*next)()) {
        return [self = this->shared_from_this(), next](error_code error, std::size_t /*bytes*/ = 0) {
            error ? self->end() : (*self.*next)();
        };
    }

    void upgrade() { stream_.async_accept(then(&WebSocketConnection::read)); }

    void read() {
        is_open_ = true;
        stream_.async_read(incoming_, then(&WebSocketConnection::on_message));
    }

    void on_message() {
        // Only text is passed on, since a binary message need not be UTF-8.
        switchboard_.directory.receive(
            id_,
            {static_cast<const char*>(incoming_.data().data()), stream_.got_text() ? incoming_.size() : 0},
            now());
        incoming_ = {};
        switchboard_.deliver();
        read();
    }

    void write() {
        stream_.async_write(asio::buffer(unsent_.front()), then(&WebSocketConnection::on_written));
    }

    void on_written() {
        unsent_bytes_ -= unsent_.front().size();
        unsent_.pop_front();
        unsent_.empty() ? void() : write();
    }

    void end() {
        error_code ignored;
        boost::beast::get_lowest_layer(stream_).close(ignored);
        closing_timer_.cancel();
        if (switchboard_.connections.erase(id_) != 0) {
            switchboard_.directory.disconnect(id_, now());
            switchboard_.deliver();
        }
    }

    Switchboard& switchboard_;
    ClientId id_;
    websocket::stream<Stream, /*deflateSupported=*/false> stream_;
    asio::steady_timer closing_timer_;
    boost::beast::flat_buffer incoming_;
    std::list<std::string> unsent_;
    std::size_t unsent_bytes_ = 0;
    bool is_open_ = false;
};

class Server {
public:
    Server(Directory& directory, const ServerOptions& options) : switchboard_(directory) {
        if (!options.certificate_file.empty()) {
            tls_.emplace(asio::ssl::context::tls_server);
            tls_->set_options(asio::ssl::context::no_tlsv1 | asio::ssl::context::no_tlsv1_1);
            tls_->use_certificate_chain_file(options.certificate_file);
            tls_->use_private_key_file(options.key_file, asio::ssl::context::pem);
        }
        acceptor_ = {io_, {address_to_bind(options.address), options.port}};
    }

    void run() {
        asio::signal_set signals{io_, SIGINT, SIGTERM};
        signals.async_wait([this](error_code, int) { io_.stop(); });
        std::cout << "listening on " << (tls_ ? "wss://" : "ws://") << acceptor_.local_endpoint()
                  << std::endl;
        accept();
        expire();
        io_.run();
    }

private:
    void accept() {
        acceptor_.async_accept([this](error_code error, tcp::socket socket) {
            if (error) { // It is out of descriptors, and would fail again at once.
                accept_timer_.expires_after(100ms);
                return accept_timer_.async_wait([this](error_code) { accept(); });
            }
            const tcp::endpoint remote = socket.remote_endpoint(error);
            std::ignore = socket.set_option(tcp::no_delay{true}, error);
            if (const std::optional<ClientId> id =
                    switchboard_.directory.connect(subscriber_at(remote.address()), now())) {
                tls_ ? start<asio::ssl::stream<tcp::socket>>(*id, std::move(socket), *tls_)
                     : start<tcp::socket>(*id, std::move(socket));
            }
            accept();
        });
    }

    template <class Stream>
    void start(ClientId id, tcp::socket socket, auto&... tls) {
        const auto connection =
            std::make_shared<WebSocketConnection<Stream>>(switchboard_, id, std::move(socket), tls...);
        switchboard_.connections.emplace(id, connection);
        connection->start();
    }

    void expire() {
        switchboard_.directory.expire(now());
        switchboard_.deliver();
        expiry_timer_.expires_after(500ms);
        expiry_timer_.async_wait([this](error_code) { expire(); });
    }

    std::optional<asio::ssl::context> tls_;
    asio::io_context io_{1};
    tcp::acceptor acceptor_{io_};
    asio::steady_timer accept_timer_{io_};
    asio::steady_timer expiry_timer_{io_};
    Switchboard switchboard_;
};

} // namespace

void serve(Directory& directory, const ServerOptions& options) {
    Server{directory, options}.run();
}

} // namespace retick::rooms
