#include "rooms/directory.hpp"

#include <retick/core/random.hpp>

#include <gmock/gmock.h>

#include <set>

namespace room_directory_test {

using namespace retick;
using namespace retick::rooms;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

class Rooms : public testing::Test {
protected:
    ClientId greet(const std::string& text, const std::string& address = "a") {
        const ClientId id = directory.connect(address, now).value();
        say(id, text);
        return id;
    }
    std::pair<ClientId, std::string> create(const std::string& address = "a") {
        const ClientId id = greet("create 1", address);
        return {id, heard(id).back().substr(5, 7)};
    }
    void say(ClientId id, const std::string& text) { directory.receive(id, text, now); }
    void wait(Time duration) { directory.expire(now += duration); }

    /// Since the last call.
    std::vector<std::string> heard(ClientId id) {
        for (Delivery& delivery : directory.take_deliveries()) {
            inboxes[delivery.to].push_back(delivery.text + (delivery.closes ? " [closed]" : ""));
        }
        return std::exchange(inboxes[id], {});
    }

    Time now = 1000s;
    Random random{1};
    int credentials = 0;
    const DirectoryOptions options{
        .limits = {.rooms = 50, .connections = 60, .connections_per_address = 55, .members = 3},
        .code_prefix = "K",
        .entropy = [this] { return random.next(); },
        .servers = [this](const std::string&) { return std::to_string(++credentials); },
        .servers_interval = 2h};
    Directory directory{options};
    std::map<ClientId, std::vector<std::string>> inboxes;
};

TEST_F(Rooms, PassSignalsOnlyBetweenTheirOwnMembers) {
    const auto [host, code] = create();
    const ClientId stranger = create().first;
    std::string typed = detail::shown_room_code(code);
    std::ranges::transform(typed, typed.begin(), [](char letter) { return char(std::tolower(letter)); });
    const ClientId guest = greet("join 1 " + typed);
    EXPECT_THAT(heard(guest), ElementsAre("servers 3", StartsWith("room " + code + " 2 1 ")));
    say(guest, "signal 1 two words\r\n");
    say(stranger, "signal 2 hello");
    EXPECT_THAT(heard(host), ElementsAre("signal 2 two words\r\n"));
    EXPECT_THAT(heard(guest), IsEmpty());
    directory.disconnect(host, now);
    EXPECT_THAT(heard(guest), ElementsAre("left 1", "host 0"));
    directory.disconnect(guest, now);
    EXPECT_EQ(directory.room_count(), 1U);
}

TEST_F(Rooms, ChangeTheirHostOnlyIfItResignsOrIsSilent) {
    const auto [host, code] = create();
    const ClientId first = greet("join 1 " + code);
    const ClientId second = greet("join 1 " + code);
    heard(second);
    say(first, "host");
    EXPECT_THAT(heard(host), ElementsAre("ping"));
    say(host, "pong");
    wait(3s);
    EXPECT_THAT(heard(second), IsEmpty());
    say(host, "resign");
    EXPECT_THAT(heard(second), ElementsAre("host 2"));
    say(second, "host");
    say(second, "pong");
    wait(3s);
    EXPECT_THAT(heard(second), ElementsAre("host 3"));
}

/// From `room CODE MEMBER HOST ROOM_KEY SEAT_KEY`.
std::string return_to(std::string_view seat) {
    detail::take_word(seat);
    const std::string code{detail::take_word(seat)};
    const std::string member{detail::take_word(seat)};
    detail::take_word(seat);
    return "return 1 " + code + " " + member + " " + std::string{seat};
}

TEST_F(Rooms, GiveASeatBackOnlyForItsKeys) {
    const ClientId host = greet("create 1");
    const std::string hosts_seat = heard(host).back();
    const std::string code = hosts_seat.substr(5, 7);
    const ClientId guest = greet("join 1 " + code);
    const std::string guests_seat = heard(guest).back();

    const ClientId again = greet(return_to(hosts_seat)); // before the server has noticed the loss
    EXPECT_EQ(heard(again).back(), hosts_seat);
    EXPECT_THAT(heard(host), ElementsAre(testing::EndsWith("[closed]")));
    EXPECT_THAT(heard(guest), IsEmpty());

    directory.disconnect(again, now);
    const std::string forged = return_to(guests_seat).replace(17, 1, "1");
    EXPECT_THAT(heard(greet(forged)), ElementsAre(StartsWith("error not_found")));
    const ClientId back = greet(return_to(hosts_seat));
    say(back, "host");
    say(guest, "signal 1 hello");
    EXPECT_EQ(heard(back).back(), "signal 2 hello");
    EXPECT_THAT(heard(guest), ElementsAre("left 1", "host 0", "host 1"));
}

TEST_F(Rooms, AreMadeAgainByTheirMembersAfterARestart) {
    const std::string hosts_seat = heard(greet("create 1")).back();
    const std::string code = hosts_seat.substr(5, 7);
    const std::string guests_seat = heard(greet("join 1 " + code)).back();
    directory = Directory{options};

    const ClientId host = greet(return_to(hosts_seat));
    say(host, "host");
    const std::string newcomers_seat = heard(greet("join 1 " + code)).back();
    EXPECT_THAT(newcomers_seat, testing::ContainsRegex("^room " + code + " [0-9]{10} 1 "));
    EXPECT_THAT(heard(greet("return 1 " + code + " 2 7 7")), ElementsAre(StartsWith("error not_found")));
    EXPECT_EQ(heard(greet(return_to(guests_seat))).back(), guests_seat);
}

TEST_F(Rooms, CannotBeSearchedForByReturningToThem) {
    for (const char letter : detail::room_code_alphabet.substr(0, 10)) {
        greet(std::string{"return 1 KAAAAA"} + letter + " 1 1 1");
    }
    EXPECT_THAT(heard(greet("return 1 KXXXXXX 1 1 1")),
                ElementsAre(StartsWith("error limit too many wrong")));
}

TEST_F(Rooms, AreLimitedAndSoAreTheirMembersAndTheConnections) {
    std::set<std::string> codes;
    for (int i = 0; i < 50; ++i) {
        codes.insert(create().second);
    }
    EXPECT_EQ(codes.size(), 50U);
    EXPECT_THAT(heard(greet("create 1")),
                ElementsAre("error limit the room server is full, with 50 rooms [closed]"));
    greet("join 1 " + *codes.begin());
    greet("join 1 " + *codes.begin());
    EXPECT_THAT(heard(greet("join 1 " + *codes.begin())),
                ElementsAre(StartsWith("error limit the room is full")));
    const auto accepted = [&](const char* address) {
        int count = 0;
        while (count < 100 && directory.connect(address, now)) {
            ++count;
        }
        return count;
    };
    EXPECT_EQ(accepted("a"), 3);
    EXPECT_EQ(accepted("b"), 5);
    wait(10s); // Those have not asked for a room.
    EXPECT_EQ(accepted("b"), 8);
}

TEST_F(Rooms, AllowAnAddressTenWrongCodesAMinute) {
    const std::string code = create().second;
    for (int guess = 0; guess < 10; ++guess) {
        EXPECT_THAT(heard(greet("join 1 aaaaaa", "b")),
                    ElementsAre("error not_found there is no room with the code AAA-AAA [closed]"));
        wait(1s);
    }
    EXPECT_THAT(heard(greet("join 1 " + code, "b")),
                ElementsAre(StartsWith("error limit too many wrong codes")));
    EXPECT_THAT(heard(greet("join 1 " + code, "c")).back(), StartsWith("room"));
    wait(50s);
    EXPECT_THAT(heard(greet("join 1 " + code, "b")).back(), StartsWith("room"));
}

TEST_F(Rooms, ExpireWhenIdleButNotDuringAMatchAndRenewTheCredentials) {
    const ClientId lonely = create().first;
    const auto [host, code] = create();
    greet("join 1 " + code);
    wait(59min);
    EXPECT_THAT(heard(lonely), IsEmpty());
    wait(1min);
    EXPECT_THAT(heard(lonely), ElementsAre(StartsWith("error idle")));
    wait(1h);
    EXPECT_THAT(heard(host), ElementsAre(StartsWith("servers")));
    EXPECT_EQ(directory.room_count(), 1U);
}

TEST_F(Rooms, DropAMemberThatFloodsOrSpeaksAnotherProtocol) {
    const auto [host, code] = create();
    const ClientId flooder = greet("join 1 " + code);
    for (int i = 0; i < 1000; ++i) {
        say(flooder, "signal 1 " + std::string(10'000, 'x'));
    }
    EXPECT_LT(heard(host).size(), 70U);
    EXPECT_THAT(heard(flooder).back(), StartsWith("error limit"));
    EXPECT_THAT(heard(greet("create 2")),
                ElementsAre(StartsWith("error protocol the room server speaks version 1")));
}

} // namespace room_directory_test
