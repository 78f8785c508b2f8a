// Feeds the room server the messages of eight clients. Each line is one: a byte for who sends it, and its
// text.
#include "fuzz_target.hpp"
#include "rooms/directory.hpp"

#include <retick/core/failure.hpp>

#include <array>

std::vector<fuzz::Bytes> fuzz::seeds() {
    const auto text = std::as_bytes(std::span{
        "0create 1\n1join 1 caa-aaa\n2join 1 CAAAAA\n1signal 1 caller 1 offer v=0\n2host\n0pong\n0resign\n"
        "1host\n~\n3join 1 XXXXXX\n2\n4create 1\n5return 1 CAAAAA 1 2 3\n6return 1 XXXXXX 2 1 1\n"});
    return {{text.begin(), text.end()}};
}

void fuzz::run(std::span<const std::byte> input) {
    using namespace retick::rooms;
    using retick::detail::require;
    std::uint64_t rooms_made = 0;
    Directory directory{{.limits = {.rooms = 3,
                                    .connections = 7,
                                    .connections_per_address = 4,
                                    .members = 3,
                                    .idle = std::chrono::seconds{20}},
                         .entropy = [&] { return ++rooms_made; },
                         .servers = [](const std::string&) { return "- -"; }}};
    std::array<std::optional<ClientId>, 8> clients;
    retick::Time now{};
    for (std::string_view rest{reinterpret_cast<const char*>(input.data()), input.size()}; !rest.empty();) {
        const auto who = static_cast<unsigned char>(rest[0]);
        const std::string_view text = rest.substr(1, rest.find('\n', 1) - 1);
        rest.remove_prefix(std::min(text.size() + 2, rest.size()));
        std::optional<ClientId>& client = clients[who % clients.size()];
        if (who >= '~') {
            directory.expire(now += std::chrono::seconds{who - '}'});
        } else if (client = client ? client : directory.connect(who % 2 == 0 ? "even" : "odd", now); client) {
            text.empty() ? directory.disconnect(*std::exchange(client, {}), now)
                         : directory.receive(*client, text, now);
        }
        for (const Delivery& delivery : directory.take_deliveries()) {
            require(delivery.text.size() < text.size() + 200, "a delivery is larger than what caused it");
            for (std::optional<ClientId>& each : clients) {
                each = delivery.closes && each == delivery.to ? std::nullopt : each;
            }
        }
        require(directory.room_count() <= 3, "there are too many rooms");
    }
    for (const std::optional<ClientId>& client : clients) {
        client ? directory.disconnect(*client, now) : void();
    }
    require(directory.room_count() == 0, "a room has outlived its members");
}
