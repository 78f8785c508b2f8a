// A complete two-player rollback game for two terminals. Press Enter to swing when the ball is at your end.
#include <retick/net/enet_transport.hpp>
#include <retick/net/session.hpp>

#include <poll.h>

#include <iostream>
#include <sstream>
#include <thread>

struct Input {
    bool swing = false;
};
struct Court {
    int ball = 30, speed = 1; // The ball flies between 0 and 60.
    std::array<int, 2> points{}, rest{};
    [[nodiscard]] bool decided() const { return points[0] == 3 || points[1] == 3; }
};
RETICK_STRUCT(Input, swing);
RETICK_COMPONENT(Court, ball, speed, points, rest);

void step(retick::World& world, const retick::StepContext<Input>& context) {
    auto& court = world.singleton<Court>();
    for (const retick::PlayerId player : context.players()) {
        const bool left = player.index == 0;
        if (--court.rest[player.index] < 0 && context.input(player).swing) {
            court.rest[player.index] = 20; // A swing that comes too early leaves no time for another.
            if (left ? court.ball < 10 : court.ball > 50) {
                court.speed = left ? 1 : -1;
            }
        }
    }
    court.ball += court.decided() ? 0 : court.speed;
    if (court.ball < 0 || court.ball > 60) {
        ++court.points[court.ball < 0 ? 1U : 0U];
        court.ball = 30;
    }
}

Input read_keyboard(retick::PlayerId /*player*/, retick::Tick /*tick*/) {
    pollfd keyboard{.fd = 0, .events = POLLIN};
    return {.swing = poll(&keyboard, 1, 0) > 0 && std::cin.ignore(1000, '\n').good()};
}

void draw(const Court& court) {
    std::string line = std::string(10, '=') + std::string(41, ' ') + std::string(10, '=');
    line.at(static_cast<std::size_t>(court.ball)) = 'O';
    std::cout << "\033[H\033[J" << court.points[0] << " |" << line << "| " << court.points[1] << '\n';
}

int main(int argc, char** argv) {
    const std::string_view role = argc == 4 ? argv[1] : "";
    const bool hosting = role == "host";
    std::uint16_t port = 0;
    if ((!hosting && role != "join") || !(std::istringstream{argv[3]} >> port)) {
        std::cerr << "usage: tennis host|join ADDRESS PORT\n";
        return 2;
    }
    auto enet = hosting ? retick::EnetTransport::listen(argv[2], port)
                        : retick::EnetTransport::connect(argv[2], port);
    if (!enet) {
        std::cerr << enet.error().message << '\n';
        return 1;
    }
    const retick::World world{retick::SchemaBuilder{}.singletons<Court>().build()};
    const retick::Game game{.world = world, .step = step, .input = read_keyboard};
    auto session = hosting ? retick::Session::host(*enet, game) : retick::Session::join(*enet, game);
    while (!session->ending()) {
        session->update(std::chrono::steady_clock::now().time_since_epoch());
        draw(session->world().singleton<Court>());
        std::cout << "You play " << (hosting ? "left" : "right") << ", on port " << enet->port() << std::endl;
        if (session->confirmed_world().singleton<Court>().decided()) { // A guess must not end the match.
            session->leave();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{8});
    }
    std::cout << session->ending()->message << '\n';
    return session->confirmed_world().singleton<Court>().decided() ? 0 : 1;
}
