// The values that the command line yields for what people type. It is parsed in this process.
#include "program/command_line/parse_command_line.hpp"

#include <gmock/gmock.h>

namespace option_values_test {

using namespace std::chrono_literals;
using demo::Options;
using testing::HasSubstr;

std::variant<Options, demo::ExitStatus> parse(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size());
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    return demo::parse_command_line(arguments);
}

Options accepted(const std::vector<std::string>& words) {
    return std::get<Options>(parse(words));
}

std::string refusal(const std::vector<std::string>& words) {
    testing::internal::CaptureStderr();
    const auto parsed = parse(words);
    const auto* status = std::get_if<demo::ExitStatus>(&parsed);
    const std::string message = testing::internal::GetCapturedStderr();
    return status != nullptr && *status == demo::ExitStatus::wrong_usage ? message : "accepted";
}

TEST(OptionValues, TimesAreMillisecondsUnlessTheyHaveAUnit) {
    for (const char* text : {"100", "0100", "1e2", "100ms", "100 MS", " +100 ", "0.1s", ".1 sec", "0,1s"}) {
        const Options options = accepted({"--rtt", text, "--jitter", text, "--timeout", text});
        EXPECT_EQ(options.impairment.rtt_ms, 100) << text;
        EXPECT_EQ(options.impairment.jitter_ms, 100) << text;
        EXPECT_EQ(options.timeout, 100ms) << text;
    }
    EXPECT_EQ(accepted({"--timeout", "5s"}).timeout, 5s);
    EXPECT_EQ(accepted({"--timeout", "1.5min"}).timeout, 90s);
    EXPECT_EQ(accepted({"--timeout", "1.001s"}).timeout, 1001ms);
    EXPECT_EQ(accepted({"--timeout", "1.500s"}).timeout, 1500ms);
    EXPECT_EQ(accepted({"--rtt", "1,250.25"}).impairment.rtt_ms, 1250.25);
    EXPECT_EQ(accepted({"--rtt", "1.250,25"}).impairment.rtt_ms, 1250.25);
    EXPECT_EQ(accepted({"--rtt", "1.500"}).impairment.rtt_ms, 1.5);
    EXPECT_EQ(accepted({"--rtt", "1.2345678s"}).impairment.rtt_ms, 1234.5678);
}

TEST(OptionValues, LossIsAPercentageWithOrWithoutTheSign) {
    for (const char* text : {"2.5", "2.5%", "2.5 %", "2,5%", "2.5 percent"}) {
        EXPECT_EQ(accepted({"--loss", text}).impairment.loss_percent, 2.5) << text;
    }
    EXPECT_EQ(accepted({"--loss", "0.05"}).impairment.loss_percent, 0.05);
}

TEST(OptionValues, AnUplinkIsKilobitsUnlessItHasAUnit) {
    for (const char* text : {"1500", "1,500", "1500kbit", "1500 Kbps", "1500 kb/s", "1.5M", "1.5Mbit",
                             "1,5 MBit/s", "1.5mbps", "0.0015 Gbit/s"}) {
        EXPECT_EQ(accepted({"--uplink", text}).impairment.uplink().bits_per_second, 1'500'000U) << text;
    }
}

TEST(OptionValues, CountsTakeSuffixesAndThousandsSeparators) {
    for (const char* text :
         {"10k", "10K", "0.01M", "1e4", "10,000", "10_000", "10'000", "10 000", "10\u00a0000", "10000.0"}) {
        EXPECT_EQ(accepted({"--entities", text}).settings.entities, 10'000) << text;
        EXPECT_EQ(accepted({"--ticks", text, "--corrupt-at", text}).corrupt_at, 10'000) << text;
        EXPECT_EQ(accepted({"--ticks", text}).ticks, 10'000) << text;
        EXPECT_EQ(accepted({"replay", "file", "--seek", text}).seek, 10'000) << text;
    }
    EXPECT_EQ(accepted({"--entities", "1m"}).settings.entities, 1'000'000);
    EXPECT_EQ(accepted({"--entities", "1.000.000"}).settings.entities, 1'000'000);
    EXPECT_EQ(accepted({"--ticks", "1.234567M"}).ticks, 1'234'567);
    EXPECT_EQ(accepted({"--delay", "3 ticks"}).delay, 3);
    EXPECT_EQ(accepted({"--seed", "18,446,744,073,709,551,615"}).settings.seed, UINT64_MAX);
}

TEST(OptionValues, AValueThatCouldBeMisreadIsRefusedByName) {
    const std::pair<std::string, std::string> cases[] = {
        {"--rtt", "ms"},
        {"--rtt", "5%"},
        {"--rtt", "11s"},
        {"--rtt", "-1ms"},
        {"--rtt", "0x10ms"},
        {"--rtt", "1 2"},
        {"--rtt", "1e999s"},
        {"--rtt", ""},
        {"--loss", "5ms"},
        {"--loss", "101%"},
        {"--rtt", "5m/s"},
        {"--uplink", "5k"},
        {"--uplink", "100kB/s"},
        {"--uplink", "1MBps"},
        {"--uplink", "-1"},
        {"--timeout", "5"},
        {"--timeout", "5m"},
        {"--timeout", "100.5"},
        {"--ticks", "5m"},
        {"--ticks", "10s"},
        {"--delay", "30ms"},
        {"--entities", "k"},
        {"--entities", "1.0005k"},
        {"--entities", "1,5"},
        {"--entities", "2M"},
        {"--players", "2k"},
        {"--seed", "9007199254740993.0"},
        {"--seed", "18446744073709551616"},
    };
    for (const auto& [option, text] : cases) {
        EXPECT_THAT(refusal({option, text}),
                    testing::AllOf(HasSubstr(option + ": "), HasSubstr('"' + text + "\" is not a")));
    }
    EXPECT_THAT(refusal({"--rtt", "1,500"}), HasSubstr("--rtt: \"1,500\" is ambiguous"));
    EXPECT_THAT(refusal({"--entities", "1,500k"}), HasSubstr("ambiguous"));
    EXPECT_THAT(refusal({"--entities", "10.000"}), HasSubstr("ambiguous"));
}

TEST(OptionValues, CommandsAndModesIgnoreCaseButFileNamesKeepIt) {
    EXPECT_TRUE(accepted({"--mode", "Rollback"}).rollback);
    EXPECT_TRUE(accepted({"--mode", " ROLLBACK "}).rollback);
    EXPECT_FALSE(accepted({"--mode", "LockStep"}).rollback);
    const Options options = accepted({"--save", "Host", "Offline"});
    EXPECT_EQ(options.command, demo::Command::offline);
    EXPECT_EQ(options.save_file, "Host");
    EXPECT_EQ(accepted({"replay", "help"}).replay_file, "help");
}

TEST(OptionValues, AFileNameMayBeginWithADash) {
    EXPECT_EQ(accepted({"--save", "-old.save"}).save_file, "-old.save");
    EXPECT_EQ(accepted({"--save=--json"}).save_file, "--json");
}

} // namespace option_values_test
