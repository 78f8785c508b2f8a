// The window, on a virtual X server of the test's own, with real key presses.
#include "process.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace window_test {

using namespace demo_tests;
using testing::HasSubstr;

/// Keeps SDL off the desktop of whoever runs the tests.
const std::vector<std::string> no_desktop{
    "DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "SDL_VIDEODRIVER=x11"};

TEST(NoDisplay, TheWindowSaysSoAndNothingIsSaved) {
#ifdef RETICK_DEMO_WINDOW
    const char* const cause = "needs a display";
#else
    const char* const cause = "not in this build";
#endif
    const TemporaryFolder folder;
    EXPECT_THAT(Demo("offline --window --save " + folder / "save", {no_desktop}).failure(), HasSubstr(cause));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path));
#ifdef RETICK_WITH_ENET
    EXPECT_THAT(Demo("loopback --window", {no_desktop}).failure(), HasSubstr(cause));
#endif
}

#ifdef RETICK_DEMO_WINDOW

class Window : public testing::Test {
protected:
    void SetUp() override {
        for (const char* probe : {"Xvfb -help", "xdotool version"}) {
            if (Process{probe}.wait() == 127) {
                GTEST_SKIP() << "`" << probe << "` cannot be run: install xvfb and xdotool";
            }
        }
        server.emplace("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24 -fbdir " +
                       folder.path.string());
        ASSERT_TRUE(eventually([&] { return server->output().ends_with('\n'); }));
        launch.environment.push_back("DISPLAY=:" + std::to_string(std::stoi(server->output())));
    }

    void TearDown() override {
        if (server) {
            server->signal(SIGTERM);
            server->wait();
        }
    }

    void xdotool(const std::string& arguments) {
        ASSERT_EQ(Process("xdotool " + arguments, launch).wait(), 0);
    }

    /// How many pixels have the first player's cyan, which nothing but its ship, shots and score has.
    [[nodiscard]] int cyan_pixels() const {
        const std::string screen = read_file(folder / "Xvfb_screen0");
        int count = 0;
        for (std::size_t i = screen.size() - std::size_t{4} * 1280 * 720; i < screen.size(); i += 4) {
            const auto channel = [&](std::size_t offset) {
                return static_cast<unsigned char>(screen[i + offset]);
            };
            count += channel(0) > 240 && channel(1) > 215 && channel(2) < 110 ? 1 : 0;
        }
        return count;
    }

    void await_picture() {
        ASSERT_TRUE(eventually([&] { return cyan_pixels() > 30; }));
    }

    TemporaryFolder folder;
    std::optional<Process> server;
    // No leak check: the X and GL libraries keep memory until the process ends.
    Launch launch{{no_desktop[0], no_desktop[1], no_desktop[2], "LSAN_OPTIONS=detect_leaks=0"}};
};

TEST_F(Window, WithNoKeyPressedTheBotPlaysTheOfflineMatch) {
    Demo demo{"offline --window", launch};
    await_picture();
    xdotool("sleep 0.7 key Escape");
    const std::string hash = demo.agreed_hash();
    EXPECT_EQ(hash, offline_hash(2, std::stoi(demo.json("ticks").at(0))));
}

#ifdef RETICK_WITH_ENET
TEST_F(Window, APersonSteersInANetworkedMatchAndKeysMakeTheNetworkWorse) {
    Demo demo{"loopback --window --mode rollback --timeout 30000 --record " + folder / "match", launch};
    demo.await_start();
    await_picture();
    // Far more latency than the delay hides, so the client is bound to guess a key press wrong.
    xdotool("key 2 2 2 2 2 2 2 2 2 1 4 6");
    demo.await("(added round trip 200 ms, added loss 5%, input delay 3)");
    xdotool("keydown Up keydown Left keydown space sleep 0.8 keyup Up keyup Left keyup space key Escape");
    ASSERT_EQ(demo.wait(), 0);

    const std::string hash = demo.json("hash").at(0);
    EXPECT_NE(hash, offline_hash(2, std::stoi(demo.json("ticks").at(0))));
    EXPECT_NE(demo.json("rollbacks").at(1), "0");
    EXPECT_EQ(Demo{"replay " + folder / "match"}.agreed_hash(), hash);
}

TEST_F(Window, AHostChatsStartsPausesAndPlaysARematch) {
    Demo host{"host --port 0 --window --lobby --name Ann --ticks 90 --timeout 30000 --record " +
                  folder / "match",
              launch};
    Demo bot{"join " + host.address() + " --timeout 30000"};
    host.await("admitted");
    await_picture();
    xdotool(R"(key t type "100%s awx")");
    xdotool("key BackSpace Return");
    bot.await("<Ann> 100%s aw\n");
    EXPECT_THAT(bot.errors(), Not(HasSubstr("running")));

    xdotool("key n");
    bot.await("set up the match anew");
    xdotool("key Return");
    host.await_start();
    xdotool("key p");
    EXPECT_EQ(bot.await("paused on tick ([0-9]+) by"), host.await("paused on tick ([0-9]+) by"));
    xdotool("key p");
    // Typing steered no ship, and the map is the next one.
    EXPECT_EQ(bot.agreed_hash(), offline_hash(2, 90, 120, 2));

    host.await("is gone");
    Demo next{"join " + host.address() + " --timeout 30000"};
    host.await("admitted", 2);
    xdotool("key n");
    next.await("set up the match anew");
    xdotool("key Return");
    EXPECT_EQ(next.agreed_hash(), offline_hash(2, 90, 120, 3));
    host.await("is gone", 2);
    xdotool("key Escape");
    EXPECT_EQ(host.agreed_hash(), offline_hash(2, 90, 120, 3));
    EXPECT_EQ(Demo{"replay " + folder / "match"}.agreed_hash(), offline_hash(2, 90, 120, 2));
    EXPECT_EQ(Demo{"replay " + folder / "match.2"}.agreed_hash(), offline_hash(2, 90, 120, 3));
}

TEST_F(Window, TheBotsOfLoopbackStayForARematch) {
    Demo demo{"loopback --window --ticks 40 --timeout 30000", launch};
    demo.await("finished");
    xdotool("key Return");
    demo.await("finished", 2);
    xdotool("key Escape");
    EXPECT_EQ(demo.agreed_hash(), offline_hash(2, 40));
    EXPECT_EQ(demo.json("pid").size(), 2U);
}

TEST_F(Window, AClientAsksItsHostToPause) {
    Demo host{"host --port 0 --ticks 100000 --timeout 30000"};
    Demo client{"join " + host.address() + " --window --timeout 30000", launch};
    client.await_start();
    await_picture();
    xdotool("key p");
    EXPECT_EQ(client.await("paused on tick ([0-9]+) by"), host.await("paused on tick ([0-9]+) by"));
    host.await("by peer 1");
    xdotool("key p");
    host.await("going on");
}
#endif

TEST_F(Window, AReplayPausesStepsAndScrubs) {
    ASSERT_EQ(Demo{"offline --ticks 3000 --record " + folder / "match"}.wait(), 0);
    Demo stepped{"replay --window --seek 100 " + folder / "match", launch};
    await_picture();
    xdotool("key Right Right Right Left Escape");
    EXPECT_EQ(stepped.agreed_hash(), offline_hash(2, 102));
    ASSERT_TRUE(eventually([&] { return cyan_pixels() == 0; }));

    Demo scrubbed{"replay --window " + folder / "match", launch};
    await_picture();
    xdotool("key space mousemove 900 690 sleep 0.3 click 1 sleep 0.5 key Escape");
    const std::string hash = scrubbed.agreed_hash();
    const int tick = std::stoi(scrubbed.json("ticks").at(0));
    EXPECT_GT(tick, 1800);
    EXPECT_EQ(hash, offline_hash(2, tick));
}

#else

TEST(Window, IsBuilt) {
    GTEST_SKIP() << "retick-demo was built without its window: install libsdl2-dev and libimgui-dev";
}

#endif

} // namespace window_test
