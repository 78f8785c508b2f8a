// Reads the command line.
#include "program/options.hpp"

#include "program/process/terminal.hpp"

#include <retick/net/session_options.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <filesystem>
#include <iostream>

namespace demo {
namespace {

using enum Command;

struct CommandInfo {
    Command command;
    const char* name;
    const char* description;
};

constexpr CommandInfo commands[] = {
    {loopback, "loopback", "Start one process per peer, over ENet on 127.0.0.1 (the default)"},
    {host, "host", "Host a match as its first player"},
    {join, "join", "Join a match, also one that is running and has a free slot"},
    {spectate, "spectate", "Watch a match"},
    {offline, "offline", "Play the same match with no network"},
    {simulate, "simulate", "Run every peer in one process, on a simulated network and virtual time"},
    {synctest, "synctest", "Roll back and compare on every tick, with no network"},
    {replay, "replay", "Play and verify a recording"},
};

constexpr std::int64_t max_ticks = 1'000'000'000'000;
constexpr std::int64_t default_window_ticks = std::int64_t{120} * tick_rate;

/// Accepts plain decimal numbers in a range. CLI11's own check lets "nan" through, and reads "010" as eight.
template <class Number>
CLI::Validator from_to(Number low, Number high) {
    std::ostringstream range;
    range << low << " to " << high;
    const auto check = [low, high, range = range.str()](std::string& text) -> std::string {
        Number value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc{} || end != text.data() + text.size() || !(value >= low && value <= high)) {
            return "\"" + text + "\" is not a " + (std::is_integral_v<Number> ? "whole " : "") +
                   "number from " + range;
        }
        text = std::to_string(value);
        return "";
    };
    return {check, ""};
}

/// Declares the options of one command.
class Declarations {
public:
    Declarations(CLI::App& app, Command command, Options& options)
        : app_(app), command_(command), options_(options) {
        add_operands();
        add_match_options();
        add_network_options();
        add_other_options();
    }

private:
    [[nodiscard]] bool is(std::initializer_list<Command> some) const {
        return std::ranges::find(some, command_) != some.end();
    }

    template <class Value, class Number>
    CLI::Option* add_number(const char* name, const char* unit, Value& value, Number low, Number high,
                            const char* description) {
        return app_.add_option(name, value, description)->type_name(unit)->transform(from_to(low, high));
    }

    void add_operands() {
        if (is({join, spectate})) {
            app_.add_option_function<std::string>(
                    "HOST:PORT",
                    [&options = options_](const std::string& text) { read_address(text, options); },
                    "Where the host is, such as 127.0.0.1:7777")
                ->type_name("")
                ->required();
        } else if (command_ == host) {
            add_number("--port", "P", options_.port, 0, 65535, "The UDP port; 0 takes a free one")
                ->required();
            app_.add_option("--bind", options_.address,
                            "The address to listen on; 0.0.0.0 for all (127.0.0.1)")
                ->type_name("ADDR");
            add_number("--start-with", "N", options_.start_with, 1, retick::max_players,
                       "Start once N players are there, and keep the other slots open (all)");
        } else if (command_ == replay) {
            app_.add_option("FILE", options_.replay_file, "A recording made with --record")
                ->type_name("")
                ->required();
            add_number("--seek", "TICK", options_.seek, std::int64_t{0}, max_ticks,
                       "Go to this tick and report its hash");
        }
    }

    void add_match_options() {
        if (command_ == replay) {
            return;
        }
        const auto set_mode = [&options = options_](const std::string& mode) {
            options.rollback = mode == "rollback";
        };
        const std::array match_options{
            app_.add_option_function<std::string>("--mode", set_mode,
                                                  "Wait for inputs, or predict them (lockstep)")
                ->option_text("lockstep|rollback")
                ->check(CLI::IsMember({"lockstep", "rollback"})),
            add_number("--players", "N", options_.players, 1, retick::max_players, "Players, 1 to 16 (2)"),
            add_number("--ticks", "N", options_.ticks, std::int64_t{1}, max_ticks,
                       "The length of the match, at 60 a second (600; 7200 in a window)"),
            add_number("--seed", "S", options_.settings.seed, std::uint64_t{0}, UINT64_MAX,
                       "Decides the rocks, the bots and the losses (1)"),
            add_number("--entities", "N", options_.settings.entities, 0, arena::max_entities,
                       "Drifting rocks, up to 1000000 (120)"),
        };
        for (CLI::Option* option : match_options) {
            // A client accepts and ignores these, so that one list of options serves both ends.
            option->group(is({join, spectate}) ? "" : "Match");
        }
        add_number("--delay", "TICKS", options_.delay, 0, retick::max_input_delay,
                   "Input delay (2, or the host's)")
            ->group(is({spectate, offline, synctest}) ? "" : "Match");
    }

    void add_network_options() {
        if (is({offline, synctest, replay})) {
            return;
        }
        Impairment& impairment = options_.impairment;
        add_number("--rtt", "MS", impairment.rtt_ms, 0.0, 10'000.0, "Add to the round trip (0)")
            ->group("Network");
        add_number("--jitter", "MS", impairment.jitter_ms, 0.0, 10'000.0,
                   "Make each packet up to this early or late (0)")
            ->group("Network");
        add_number("--loss", "PERCENT", impairment.loss_percent, 0.0, 100.0,
                   "Lose packets, in each direction (0)")
            ->group("Network");
        const auto set_timeout = [&options = options_](int ms) {
            options.timeout = std::chrono::milliseconds{ms};
        };
        app_.add_option_function<int>("--timeout", set_timeout,
                                      "Give up on an absent host or a silent peer (5000)")
            ->type_name("MS")
            ->transform(from_to(100, 600'000))
            ->group("Network");
    }

    void add_other_options() {
        app_.add_flag("--fast", options_.fast, "Run as fast as the inputs arrive")
            ->group(is({loopback, host}) ? "Match" : "");
        if (!is({offline, replay})) {
            add_number("--corrupt-at", "TICK", options_.corrupt_at, std::int64_t{1}, max_ticks,
                       "Change one field on one peer, to see the desync caught");
        }
        if (command_ != replay) {
            app_.add_option("--record", options_.record_file, "Write a replay")
                ->type_name("FILE")
                ->group("Output");
        }
        app_.add_option("--save", options_.save_file, "Write the last world")
            ->type_name("FILE")
            ->group("Output");
        if (!is({simulate, synctest})) {
            app_.add_flag("--window", options_.window, "Play or watch in a window")->group("Output");
        }
        app_.add_flag("--json", options_.json, "End with the result as one line of JSON")->group("Output");
    }

    static void read_address(const std::string& text, Options& options) {
        const std::size_t colon = text.rfind(':');
        std::string port = colon == std::string::npos ? "" : text.substr(colon + 1);
        if (colon == 0 || !from_to(1, 65535)(port).empty()) {
            throw CLI::ValidationError{"\"" + text + "\" is not HOST:PORT, with a port from 1 to 65535"};
        }
        options.address = text.substr(0, colon);
        options.port = static_cast<std::uint16_t>(std::stoi(port));
    }

    CLI::App& app_;
    Command command_;
    Options& options_;
};

bool same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    const auto resolved = [&](const std::string& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    };
    return !a.empty() && !b.empty() && !resolved(a).empty() && resolved(a) == resolved(b);
}

/// Applies the defaults and checks that depend on more than one option.
void check_combinations(const CLI::App& app, Options& options) {
    const bool joins = options.command == join || options.command == spectate;
    if (joins) {
        for (const char* name : {"--mode", "--players", "--ticks", "--seed", "--entities"}) {
            if (app.count(name) > 0) {
                std::cerr << "retick-demo: " << name << " is ignored: a client takes it from the host\n";
            }
        }
    } else if (options.window && options.command != replay && app.count("--ticks") == 0) {
        options.ticks = default_window_ticks;
    }
    const auto refuse_if = [](bool wrong, const char* message) {
        if (wrong) {
            throw CLI::ValidationError{message};
        }
    };
    refuse_if(options.start_with > options.players, "--start-with is more than --players");
    refuse_if(!joins && options.corrupt_at > options.ticks, "--corrupt-at is past the end of the match");
    refuse_if(options.corrupt_at && options.players == 1 &&
                  (options.command == loopback || options.command == simulate),
              "--corrupt-at needs a second player to disagree with");
    refuse_if(options.window && options.fast, "--fast does not go with --window");
    refuse_if(same_file(options.save_file, options.record_file) ||
                  same_file(options.save_file, options.replay_file),
              "--save would overwrite the recording");
}

/// The arguments with the command first, in the reverse order that CLI11 wants.
std::vector<std::string> with_command(std::span<char*> arguments) {
    std::vector<std::string> words(arguments.begin(), arguments.end());
    if (words.empty() || (words[0].starts_with('-') && words[0] != "--help" && words[0] != "-h")) {
        const auto precedes_command = [](const std::string& before, const std::string& word) {
            return before != "--record" && before != "--save" &&
                   std::ranges::count(commands, word, &CommandInfo::name) > 0;
        };
        if (const auto found = std::ranges::adjacent_find(words, precedes_command); found != words.end()) {
            std::rotate(words.begin(), found + 1, found + 2);
        } else {
            words.insert(words.begin(), "loopback");
        }
    } else if (!words[0].starts_with('-') &&
               std::ranges::count(commands, words[0], &CommandInfo::name) == 0) {
        throw CLI::ValidationError{"\"" + words[0] + "\" is not a command"};
    }
    std::ranges::reverse(words);
    return words;
}

} // namespace

Options Options::for_peer(int index) const {
    Options peer = *this;
    if (index != players - 1) {
        peer.corrupt_at.reset();
    }
    if (index != 0) {
        peer.record_file.clear();
        peer.save_file.clear();
        peer.window = false;
        peer.impairment = {};
    }
    return peer;
}

std::variant<Options, ExitStatus> parse_command_line(std::span<char*> arguments) {
    Options options;
    CLI::App app{"Plays the arena game on retick, and checks that all peers agree.", "retick-demo"};
    app.require_subcommand(1);
    for (const CommandInfo& info : commands) {
        CLI::App* command = app.add_subcommand(info.name, info.description)->group("Commands");
        const Declarations declared{*command, info.command, options};
        command->callback([command, &info, &options] {
            options.command = info.command;
            check_combinations(*command, options);
        });
    }
    try {
        app.parse(with_command(arguments));
        return options;
    } catch (const CLI::CallForHelp&) {
        std::cout << app.help();
        if (app.get_subcommands().empty()) {
            std::cout << app.get_subcommand("loopback")->help("retick-demo")
                      << "`retick-demo COMMAND --help` lists the options of the other commands.\n";
        }
        std::cout << "Exit status: 0 in sync, 1 failed, 2 wrong usage.\n";
        return ExitStatus::in_sync;
    } catch (const CLI::ParseError& error) {
        const auto used = app.get_subcommands();
        print_message(std::string{"retick-demo: "} + error.what() + "\nTry `retick-demo " +
                      (used.empty() ? "" : used[0]->get_name() + " ") + "--help`.");
        return ExitStatus::wrong_usage;
    }
}

} // namespace demo
