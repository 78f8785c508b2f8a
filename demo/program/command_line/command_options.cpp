#include "program/command_line/command_options.hpp"

#include "program/command_line/number_transform.hpp"
#include "program/internet.hpp"

#include <retick/net/session_options.hpp>

#include <filesystem>
#include <iostream>

namespace demo {
namespace {

using enum Command;

constexpr std::int64_t max_ticks = 1'000'000'000'000;
constexpr std::uint64_t max_uplink_kbit = 100'000'000;
constexpr std::int64_t default_window_ticks = std::int64_t{120} * tick_rate;

Units milliseconds() {
    return {.factors = {{"ms", 1}, {"msec", 1}, {"s", 1000}, {"sec", 1000}, {"min", 60'000}},
            .hint = " milliseconds, such as 500, 500ms or 0.5s"};
}

Units percent() {
    return {.factors = {{"percent", 1}}, .hint = " percent, such as 5 or 2.5%"};
}

Units count() {
    return {.factors = {{"k", 1000}, {"m", 1'000'000}}, .hint = ", such as 500 or 10k"};
}

/// There is no "m", which could mean minutes or millions.
Units ticks() {
    return {.factors = {{"tick", 1}, {"ticks", 1}, {"k", 1000}, {"K", 1000}, {"M", 1'000'000}},
            .case_sensitive = true,
            .hint = " ticks, at 60 a second"};
}

/// Letter case tells bits from bytes. There is no "k" alone, which could mean one kilobit or a thousand.
Units kilobits() {
    Units units{.factors = {{"M", 1000}},
                .case_sensitive = true,
                .hint = " kilobits a second, such as 500, 500kbit or 1.5Mbit/s"};
    for (const auto& [prefix, factor] :
         {std::pair{"k", 1}, {"K", 1}, {"m", 1000}, {"M", 1000}, {"g", 1'000'000}, {"G", 1'000'000}}) {
        for (const std::string bits : {"bit", "Bit", "BIT", "bits", "bitps", "Bitps", "bitsps", "bps"}) {
            units.factors.emplace(prefix + bits, factor);
        }
    }
    return units;
}

std::string trimmed(const std::string& text) {
    std::string word;
    std::istringstream stream{text};
    return stream >> word && (stream >> std::ws).eof() ? word : text;
}

std::string refuse_empty(const std::string& text) {
    return text.empty() ? "the value is empty" : "";
}

std::string refuse_long_name(const std::string& name) {
    return name.size() <= retick::max_peer_name_size
               ? ""
               : "the name has " + std::to_string(name.size()) + " bytes, and the limit is " +
                     std::to_string(retick::max_peer_name_size);
}

/// Declares the options of one command.
class Declarations {
public:
    Declarations(CLI::App& app, Command command, Options& options)
        : app_(app), command_(command), options_(options) {
        add_operands();
        add_match_options();
        add_lobby_options();
        add_network_options();
        add_other_options();
    }

private:
    [[nodiscard]] bool is(std::initializer_list<Command> some) const {
        return std::ranges::find(some, command_) != some.end();
    }

    [[nodiscard]] bool runs_host() const { return is({loopback, host, simulate}); }

    template <class Value, class Number>
    CLI::Option* add_number(const char* name, const char* type_name, Value& value, Number low, Number high,
                            const char* description, const Units& units = {}) {
        return app_.add_option(name, value, description)
            ->type_name(type_name)
            ->transform(number_in_range(low, high, units));
    }

    CLI::Option* add_text(const char* name, const char* type_name, std::string& value,
                          const char* description) {
        return app_.add_option(name, value, description)->type_name(type_name)->check(refuse_empty);
    }

    void add_operands() {
        if (is({join, spectate})) {
            app_.add_option_function<std::string>(
                    "HOST:PORT",
                    [&options = options_](const std::string& text) { read_address(trimmed(text), options); },
                    "Where the host is, such as 127.0.0.1:7777; or else give --rooms and --room")
                ->type_name("");
        } else if (command_ == host) {
            add_number("--port", "P", options_.port, 0, 65535,
                       "The UDP port; 0 takes a free one. Or else give --rooms");
            add_text("--bind", "ADDR", options_.address,
                     "The address to listen on; 0.0.0.0 for all (127.0.0.1)");
            add_number("--start-with", "N", options_.start_with, 1, retick::max_player_slots,
                       "Start once N players are there, and keep the other slots open (all)");
        } else if (command_ == replay) {
            add_text("FILE", "", options_.replay_file, "A recording made with --record")->required();
            add_number("--seek", "TICK", options_.seek, std::int64_t{0}, max_ticks,
                       "Go to this tick and report its hash", ticks());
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
                ->transform(CLI::IsMember({"lockstep", "rollback"}, CLI::ignore_case, trimmed)),
            add_number("--players", "N", options_.players, 1, retick::max_player_slots,
                       "Players, 1 to 64 (2)"),
            add_number("--ticks", "N", options_.ticks, std::int64_t{1}, max_ticks,
                       "The length of the match, at 60 a second (600; 7200 in a window)", ticks()),
            add_number("--seed", "S", options_.settings.seed, std::uint64_t{0}, UINT64_MAX,
                       "Decides the rocks, the bots and the losses (1)"),
            add_number("--entities", "N", options_.settings.entities, 0, arena::max_entities,
                       "Drifting rocks, such as 10k, up to 1M (120)", count()),
        };
        for (CLI::Option* option : match_options) {
            // A client accepts and ignores these, so that one list of options serves both ends.
            option->group(is({join, spectate}) ? "" : "Match");
        }
        add_number("--delay", "TICKS", options_.delay, 0, retick::max_input_delay,
                   "Input delay (2, or the host's)", ticks())
            ->group(is({spectate, offline, synctest}) ? "" : "Match");
        const std::array host_options{
            app_.add_flag("--dedicated", options_.dedicated, "Give the host no player of its own"),
            app_.add_flag("--replace-late", options_.replace_late,
                          "Replace an input that would stall the other players"),
            app_.add_flag("--adaptive-delay,!--fixed-delay", options_.adaptive_delay,
                          "Let each client raise its input delay to suit its link (the default), or not"),
        };
        for (CLI::Option* option : host_options) {
            option->group(runs_host() ? "Match" : "");
        }
    }

    void add_lobby_options() {
        if (is({offline, synctest, replay})) {
            return;
        }
        const auto group_for = [&](bool applies) { return applies ? "Lobby" : ""; };
        add_text("--resume", "FILE", options_.resume_file, "Continue a match that was saved with --save")
            ->group(group_for(runs_host()));
        if (command_ == simulate) {
            return;
        }
        app_.add_flag("--lobby", options_.lobby, "With --window: start on Enter, not once the slots are full")
            ->group(group_for(runs_host()));
        add_text("--name", "NAME", options_.name, "What the others see")
            ->check(refuse_long_name)
            ->group("Lobby");
        if (command_ != loopback) {
            app_.add_flag("--migrate", options_.migrate,
                          "Let a client take over if the host is lost or leaves")
                ->group(group_for(command_ == host));
        }
        if (is({host, join})) {
            add_number("--slot", "N", options_.slot, 0, retick::max_player_slots - 1,
                       "Play in this slot, counting from 0 (the first free one)")
                ->group("Lobby");
        }
    }

    void add_network_options() {
        if (is({offline, synctest, replay})) {
            return;
        }
        Impairment& impairment = options_.impairment;
        add_number("--rtt", "MS", impairment.rtt_ms, 0.0, 10'000.0,
                   "Add to the round trip, such as 100ms or 0.1s (0)", milliseconds())
            ->group("Network");
        add_number("--jitter", "MS", impairment.jitter_ms, 0.0, 10'000.0,
                   "Make each packet up to this early or late (0)", milliseconds())
            ->group("Network");
        add_number("--loss", "PERCENT", impairment.loss_percent, 0.0, 100.0,
                   "Lose packets, in each direction (0)", percent())
            ->group("Network");
        if (runs_host()) {
            add_number("--uplink", "KBIT", impairment.uplink_kbit, std::uint64_t{0}, max_uplink_kbit,
                       "Limit all that the host sends, such as 500 or 1.5Mbit (0: no limit)", kilobits())
                ->group("Network");
        }
        if (is({host, join, spectate})) {
            add_text("--rooms", "URL", options_.rooms,
                     command_ == host ? "Get a room code from this retick-rooms server"
                                      : "Find the host through this retick-rooms server")
                ->group("Network");
        }
        if (is({join, spectate})) {
            add_text("--room", "CODE", options_.room, "The code that the host was given")->group("Network");
        }
        if (command_ != simulate) {
            add_text("--key", "HEX", options_.key, "Encrypt ENet with these 64 hexadecimal digits")
                ->group("Network");
        }
        const auto set_timeout = [&options = options_](int ms) {
            options.timeout = std::chrono::milliseconds{ms};
        };
        app_.add_option_function<int>("--timeout", set_timeout,
                                      "Give up on an absent host or a silent peer (5s)")
            ->type_name("MS")
            ->transform(number_in_range(100, 600'000, milliseconds()))
            ->group("Network");
    }

    void add_other_options() {
        app_.add_flag("--fast", options_.fast, "Run as fast as the inputs arrive")
            ->group(is({loopback, host}) ? "Match" : "");
        if (!is({offline, replay})) {
            add_number("--corrupt-at", "TICK", options_.corrupt_at, std::int64_t{1}, max_ticks,
                       "Change one field on one peer, to see the desync caught", ticks());
        }
        if (command_ != replay) {
            add_text("--record", "FILE", options_.record_file, "Write a replay")->group("Output");
        }
        add_text("--save", "FILE", options_.save_file, "Write the last world")->group("Output");
        if (!is({simulate, synctest})) {
            app_.add_flag("--window", options_.window, "Play or watch in a window")->group("Output");
        }
        app_.add_flag("--json", options_.json, "End with the result as one line of JSON")->group("Output");
    }

    static void read_address(const std::string& text, Options& options) {
        const std::size_t colon = text.rfind(':');
        std::string port = colon == std::string::npos ? "" : text.substr(colon + 1);
        if (colon == 0 || !number_in_range(1, 65535)(port).empty()) {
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

void refuse_if(bool wrong, const char* message) {
    if (wrong) {
        throw CLI::ValidationError{message};
    }
}

void check_route(const CLI::App& app, const Options& options) {
    const bool has_rooms = !options.rooms.empty();
    if (options.command == host) {
        refuse_if(!has_rooms && app.count("--port") == 0, "--port is required, or else --rooms");
        refuse_if(has_rooms && app.count("--port") + app.count("--bind") > 0,
                  "--port and --bind do not go with --rooms");
    } else if (options.command == join || options.command == spectate) {
        refuse_if(has_rooms == options.room.empty(), "--rooms and --room go together");
        refuse_if(!has_rooms && options.port == 0, "HOST:PORT is required, or else --rooms and --room");
        refuse_if(has_rooms && options.port != 0, "HOST:PORT does not go with --rooms");
    }
    refuse_if(has_rooms && !options.key.empty(), "--key does not go with --rooms, which always encrypts");
    if (const retick::Result<> usable = check_internet_options(options); !usable) {
        throw CLI::ValidationError{usable.error().message};
    }
}

} // namespace

void declare_options(CLI::App& app, Command command, Options& options) {
    const Declarations declared{app, command, options};
}

void check_combinations(const CLI::App& app, Options& options) {
    const bool joins = options.command == join || options.command == spectate;
    if (joins) {
        for (const char* name : {"--mode", "--players", "--ticks", "--seed", "--entities", "--dedicated",
                                 "--replace-late", "--adaptive-delay", "--resume", "--lobby", "--migrate"}) {
            if (app.count(name) > 0) {
                std::cerr << "retick-demo: " << name << " is ignored: a client takes it from the host\n";
            }
        }
        options.resume_file.clear();
        options.lobby = false;
    } else if (options.command != replay) {
        options.has_players = app.count("--players") > 0;
        options.has_ticks = app.count("--ticks") > 0;
        options.ticks = options.window && !options.has_ticks ? default_window_ticks : options.ticks;
    }
    check_route(app, options);
    if (!options.resume_file.empty()) {
        refuse_if(app.count("--seed") + app.count("--entities") > 0,
                  "--seed and --entities do not go with --resume, since the save has its own");
    } else if (!joins) {
        refuse_if(options.conflict() != nullptr, options.conflict());
    }
    refuse_if(options.lobby && !options.window, "--lobby needs --window, where Enter starts the match");
    refuse_if(!joins && options.slot && options.dedicated, "--slot does not go with --dedicated");
    refuse_if(same_file(options.record_file, options.resume_file), "--record would overwrite the save");
    refuse_if(options.window && options.fast, "--fast does not go with --window");
    refuse_if(same_file(options.save_file, options.record_file) ||
                  same_file(options.save_file, options.replay_file),
              "--save would overwrite the recording");
}

} // namespace demo
