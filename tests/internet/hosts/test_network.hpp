// The hosts that tests/internet/network.sh makes.
#pragma once

#include "demo/program/process.hpp"

#include <gmock/gmock.h>

namespace internet_tests {

using namespace demo_tests;

inline const std::string with_relay = "--turn 198.18.0.1 --secret-file /run/secret";

class RoomServer : public Process {
public:
    /// `runner` goes before the program's name.
    explicit RoomServer(const std::string& arguments = with_relay, const std::string& runner = "",
                        const std::string& wanted_port = "0")
        : Process(runner + " " RETICK_ROOMS_PROGRAM " --bind :: --port " + wanted_port + " " + arguments),
          port(await("listening on \\S+:([0-9]+)\n")) {}

    std::string port;
    std::string url = "ws://198.18.0.1:" + port;
};

inline Launch at_home(int number, std::vector<std::string> environment = {}) {
    return {.environment = std::move(environment), .runner = "ip netns exec home" + std::to_string(number)};
}

/// On a real network, the candidates and the checks would reach other machines.
class OnlyOnTheTestNetwork : public testing::Environment {
    void SetUp() override {
        if (std::getenv("RETICK_TEST_NETWORK") == nullptr) {
            std::fputs("Run these tests with scripts/internet.\n", stderr);
            std::exit(2);
        }
    }
};
inline const testing::Environment* const guard = testing::AddGlobalTestEnvironment(new OnlyOnTheTestNetwork);

} // namespace internet_tests
