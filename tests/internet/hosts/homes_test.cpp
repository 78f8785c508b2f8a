// retick-demo in homes behind routers.
#include "test_network.hpp"

#include <csignal>
#include <deque>
#include <thread>

namespace homes_test {

using namespace internet_tests;
using testing::HasSubstr;

class Host : public Demo {
public:
    Host(const std::string& url, const Launch& launch, const std::string& arguments = "--ticks 60")
        : Demo("host --mode rollback --rooms " + url + " " + arguments, launch),
          room(" --rooms " + url + " --room " + await("the room code is (\\S+)\n")) {}

    std::string room; ///< The options that lead to it.
};

/// Plays a second, and returns the client's path.
std::string path_between(int hosts_home, int clients_home, const std::string& url) {
    Host host{url, at_home(hosts_home)};
    Demo client{"join" + host.room, at_home(clients_home)};
    EXPECT_EQ(client.agreed_hash(), offline_hash(2, 60));
    EXPECT_EQ(host.agreed_hash(), offline_hash(2, 60));
    EXPECT_EQ(find_all(client.errors(), "the path is ([a-z]+)").back(),
              find_all(host.errors(), "the path is ([a-z]+)").back());
    return find_all(client.errors(), "the path is ([a-z]+)").back();
}

TEST(Homes, BehindOrdinaryNatsConnectDirectly) {
    EXPECT_EQ(path_between(1, 2, RoomServer{}.url), "direct");
}

TEST(Homes, BehindANatWithRandomPortsUseTheRelay) {
    const RoomServer rooms;
    EXPECT_EQ(path_between(1, 6, rooms.url), "relayed");
    EXPECT_EQ(path_between(6, 7, rooms.url), "relayed");
}

TEST(Homes, WithOnlyIpv6ConnectThroughTheirFirewalls) {
    const RoomServer rooms{"--turn [2001:db8::1] --secret-file /run/secret"};
    EXPECT_EQ(path_between(8, 9, "ws://[2001:db8::1]:" + rooms.port), "direct");
}

TEST(Homes, WithNoStunServerReachOnlyTheirOwnNetwork) {
    const RoomServer rooms{""};
    EXPECT_EQ(path_between(3, 3, rooms.url), "direct");
    Host host{rooms.url, at_home(3)};
    EXPECT_THAT((Demo{"join --timeout 1s" + host.room, at_home(4)}.failure()),
                HasSubstr("no path to the host was found, and the room server has no relay"));
}

/// The hash of a recording, which must verify.
std::string replayed_hash(const std::string& file) {
    return Demo{"replay " + file}.agreed_hash();
}

void lose_the_host(bool loses_the_server_too) {
    const TemporaryFolder folder;
    const RoomServer rooms;
    Host host{rooms.url, at_home(1), "--players 4 --migrate --ticks 420"};
    std::deque<Demo> clients;
    for (const int home : {2, 3, 6}) {
        clients.emplace_back("join --record " + folder / std::to_string(home) + host.room, at_home(home));
    }
    host.await_start();
    std::this_thread::sleep_for(2500ms); // The clients connect to each other meanwhile.
    if (loses_the_server_too) {
        rooms.signal(SIGKILL);
        clients[0].await("nobody else can join: the connection to the room server (.+) was lost");
    }
    // It neither answers nor closes its sockets, as if its power had failed.
    host.signal(SIGSTOP);
    clients[0].await("(is the new host)");
    if (!loses_the_server_too) {
        clients.emplace_back("join" + host.room, at_home(4));
    }
    for (Demo& client : clients) {
        EXPECT_EQ(client.wait(), 0) << client.errors();
        EXPECT_EQ(client.json("ticks").at(0), "420");
    }
    for (Demo& client : clients) {
        EXPECT_EQ(client.agreed_hash(), replayed_hash(folder / "6"));
    }
}

TEST(Homes, FourSurviveTheLossOfTheirHostAndTheCodeLeadsToTheNewOne) {
    lose_the_host(false);
}

TEST(Homes, FourSurviveTheLossOfTheRoomServerAndThenOfTheirHost) {
    lose_the_host(true);
}

TEST(Homes, JoinLateAndSpectateOverTheRelay) {
    const TemporaryFolder folder;
    const RoomServer rooms;
    Host host{rooms.url, at_home(2), "--start-with 1 --entities 3k --ticks 300 --record " + folder / "match"};
    host.await_start();
    Demo late{"join" + host.room, at_home(7)};
    Demo spectator{"spectate" + host.room, at_home(4)};
    const std::string hash = host.agreed_hash();
    EXPECT_EQ(replayed_hash(folder / "match"), hash);
    EXPECT_EQ(late.agreed_hash(), hash);
    EXPECT_EQ(spectator.agreed_hash(), hash);
}

TEST(Homes, OnABadLineSendUnderSixKilobytesASecond) {
    const RoomServer rooms;
    Host host{rooms.url, at_home(3), "--ticks 600 --rtt 100"};
    Demo client{"join" + host.room, at_home(5)};
    EXPECT_EQ(client.agreed_hash(), offline_hash(2, 600));
    EXPECT_EQ(host.agreed_hash(), offline_hash(2, 600));
    Process counters{"ip netns exec router5 nft list counters"};
    ASSERT_EQ(counters.wait(), 0);
    const auto bytes = find_all(counters.output(), "bytes ([0-9]+)");
    const double seconds = std::stod(client.json("frames").at(0)) / 60;
    std::printf("bytes a second: client %.0f, host %.0f; stalled frames: client %s, host %s\n",
                std::stod(bytes.at(0)) / seconds, std::stod(bytes.at(1)) / seconds,
                client.json("stalled_frames").at(0).c_str(), host.json("stalled_frames").at(0).c_str());
    // Setting up and closing are counted too.
    EXPECT_LT(std::max(std::stod(bytes.at(0)), std::stod(bytes.at(1))) / std::max(seconds, 10.0), 6000);
}

TEST(Errors, AServerThatIsDownOrSilentIsNamed) {
    const RoomServer frozen;
    frozen.signal(SIGSTOP);
    EXPECT_THAT((Demo{"host --rooms ws://198.18.0.1:9", at_home(1)}.failure()),
                HasSubstr("the room server ws://198.18.0.1:9 cannot be reached"));
    EXPECT_THAT((Demo{"join --room AAA-AAA --timeout 500 --rooms " + frozen.url, at_home(1)}.failure()),
                HasSubstr("did not answer within 1"));
    EXPECT_THAT((Demo{"host --rooms 198.18.0.1:9", at_home(1)}.failure()),
                HasSubstr("is not the URL of a room server"));
}

TEST(Errors, AWrongCodeIsNamedAndARightOneMayBeTypedAnyhow) {
    const RoomServer rooms;
    Host host{rooms.url, at_home(2)};
    const auto join = [&](const std::string& code) {
        return Demo{"join --rooms " + rooms.url + " --room \"" + code + '"', at_home(4)};
    };
    EXPECT_THAT(join("aaa aaa").failure(), HasSubstr("there is no room with the code AAA-AAA"));
    EXPECT_THAT(join("AAA-AA").failure(), HasSubstr("it has 5 letters and digits"));
    EXPECT_THAT(join("AAA-AA0").failure(), HasSubstr("no code has the character 0"));
    std::string code = host.room.substr(host.room.size() - 7).replace(3, 1, " \xe2\x80\x93 ");
    std::ranges::transform(code, code.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? char(letter + 32) : letter;
    });
    EXPECT_EQ(join(code).agreed_hash(), offline_hash(2, 60));
}

TEST(Errors, CredentialsThatHaveExpiredOrAreWrongAreNamed) {
    const auto failure = [](const RoomServer& rooms) {
        const Host host{rooms.url, at_home(6)};
        return Demo{"join --timeout 1s" + host.room, at_home(7)}.failure();
    };
    EXPECT_THAT(failure(RoomServer{with_relay, "faketime --exclude-monotonic -f -2d"}),
                HasSubstr("the credentials for the relay 198.18.0.1 have expired"));
    EXPECT_THAT(failure(RoomServer{"--turn 198.18.0.1 --secret-file /run/turnserver.pid"}),
                HasSubstr("refuses the room server's credentials"));
}

TEST(RoomServer, SpeaksTlsAndAClientChecksItsCertificate) {
    const TemporaryFolder folder;
    ASSERT_EQ(Process{"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=rooms "
                      "-addext subjectAltName=IP:198.18.0.1 -keyout " +
                      folder / "key" + " -out " + folder / "ca-certificates.crt"}
                  .wait(),
              0);
    const RoomServer rooms{with_relay + " --cert " + folder / "ca-certificates.crt" + " --cert-key " +
                           folder / "key"};
    const std::string url = "wss://198.18.0.1:" + rooms.port;
    EXPECT_THAT((Demo{"host --rooms " + url, at_home(1)}.failure()), HasSubstr("certificate"));

    // `ip netns exec` gives each process mounts of its own, so only this one trusts the certificate.
    Launch trusting = at_home(1);
    trusting.runner += " sh -c \"mount --bind " + folder.path.string() + " /etc/ssl/certs && exec $0 $@\"";
    Host host{url, trusting};
    EXPECT_EQ((Demo{"join" + host.room, trusting}.agreed_hash()), offline_hash(2, 60));
}

TEST(RoomServer, RefusesBadOptionsWithTheReason) {
    const auto refusal = [](const std::string& arguments, int status = 2) {
        Process server{RETICK_ROOMS_PROGRAM " " + arguments};
        EXPECT_EQ(server.wait(), status);
        return server.errors();
    };
    EXPECT_THAT(refusal("--port 0 --turn relay"), HasSubstr("--secret-file"));
    EXPECT_THAT(refusal("--port 0 --stun relay:99999"), HasSubstr("HOST:PORT"));
    EXPECT_THAT(refusal("--port 0 --idle 10"), HasSubstr("unit"));
    EXPECT_THAT(
        refusal("--port " + RoomServer{"--idle \"10 Min\" --max-rooms 1,000"}.port + " --bind 198.18.0.99",
                1),
        HasSubstr("cannot serve on 198.18.0.99"));
    EXPECT_EQ(Process{RETICK_ROOMS_PROGRAM " --port 0"}.await("listening on (\\S+):"), "ws://127.0.0.1");
    EXPECT_EQ(Process{RETICK_ROOMS_PROGRAM " --port 0 --bind localhost"}.await("on (\\S+):"),
              "ws://127.0.0.1");
    EXPECT_THAT(refusal("--port 0 --bind rooms", 1), HasSubstr("--bind takes localhost or an IP address"));
}

TEST(Key, EncryptsEnetAndAWrongOneIsRefused) {
    const std::string key = " --key " + std::string(64, 'a');
    Demo host{"host --port 0 --fast --ticks 100" + key};
    EXPECT_THAT(Demo{"join " + host.address() + " --key " + std::string(64, 'b')}.failure(),
                HasSubstr("the host refused the key"));
    EXPECT_THAT(Demo{"join " + host.address()}.failure(), HasSubstr("it needs a key"));
    EXPECT_EQ(Demo{"join " + host.address() + " --key abc"}.wait(), 2);
    EXPECT_EQ(Demo{"join " + host.address() + key}.agreed_hash(), offline_hash(2, 100));
}

TEST(Example, PlaysBetweenTwoHomes) {
    const RoomServer rooms;
    Process host{at_home(1).runner + " " RETICK_EXAMPLE_PROGRAM " " + rooms.url};
    Process client{at_home(4).runner + " " RETICK_EXAMPLE_PROGRAM " " + rooms.url + " " +
                   host.await("the room code is (\\S+)\n")};
    EXPECT_EQ(client.await("finished on ([^\n]+)\n"), host.await("finished on ([^\n]+)\n"));
    EXPECT_EQ(client.wait() + host.wait(), 0);
}

} // namespace homes_test
