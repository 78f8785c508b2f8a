// Finds the command, and prints help, the version and usage errors.
#include "program/command_line/parse_command_line.hpp"

#include "program/command_line/command_options.hpp"
#include "program/process/terminal.hpp"

#include <retick/core/version.hpp>

#include <iostream>

namespace demo {
namespace {

using Words = std::vector<std::string>;

struct CommandInfo {
    Command command;
    const char* name;
    const char* description;
};

constexpr CommandInfo commands[] = {
    {Command::loopback, "loopback", "Start one process per peer, over ENet on 127.0.0.1 (the default)"},
    {Command::host, "host", "Host a match, as its first player unless --dedicated"},
    {Command::join, "join", "Join a match, also one that is running and has a free slot"},
    {Command::spectate, "spectate", "Watch a match"},
    {Command::offline, "offline", "Play the same match with no network"},
    {Command::simulate, "simulate", "Run every peer in one process, on a simulated network and virtual time"},
    {Command::synctest, "synctest", "Roll back and compare on every tick, with no network"},
    {Command::replay, "replay", "Play and verify a recording"},
};

std::string lower_case(std::string word) {
    std::ranges::transform(word, word.begin(),
                           [](char c) { return std::tolower(c, std::locale::classic()); });
    return word;
}

bool is_command(const std::string& word) {
    return std::ranges::count(commands, lower_case(word), &CommandInfo::name) > 0;
}

/// Whether the option's value is free text, which may look like a command or another option.
bool takes_text(const std::string& option) {
    return option == "--record" || option == "--save" || option == "--bind" || option == "--resume" ||
           option == "--name" || option == "--rooms" || option == "--room" || option == "--key";
}

/// CLI11 takes the next word as the value even if it is an option, so `--save --json` would write "--json".
void refuse_options_as_values(const Words& words) {
    const auto found =
        std::ranges::adjacent_find(words, [](const std::string& option, const std::string& value) {
            const std::string name = option.ends_with('=') ? option.substr(0, option.size() - 1) : option;
            return takes_text(name) && (value.starts_with("--") || value == "-h");
        });
    if (found != words.end()) {
        throw CLI::ValidationError{found[0] + " needs a value, but is followed by the option " + found[1]};
    }
}

/// Rewrites `help`, `help COMMAND` and `version` as the options that they stand for.
void expand_help_and_version(Words& words) {
    const std::string first = words.empty() ? "" : lower_case(words[0]);
    if (first == "help" || first == "version") {
        words.erase(words.begin());
        words.push_back("--" + first);
    }
}

/// The command may stand anywhere, or be left out. CLI11 needs it first.
void put_command_first(Words& words) {
    if (!words.empty() && (words[0] == "--help" || words[0] == "-h")) {
        return;
    }
    if (words.empty() || words[0].starts_with('-')) {
        const auto found =
            std::ranges::adjacent_find(words, [](const std::string& before, const std::string& word) {
                return !takes_text(before) && is_command(word);
            });
        if (found != words.end()) {
            std::rotate(words.begin(), found + 1, found + 2);
        } else {
            words.insert(words.begin(), "loopback");
        }
    }
    if (!is_command(words[0])) {
        throw CLI::ValidationError{"\"" + words[0] + "\" is not a command"};
    }
    words[0] = lower_case(words[0]);
}

std::string version_line() {
    return "retick-demo " + std::to_string(RETICK_VERSION_MAJOR) + "." +
           std::to_string(RETICK_VERSION_MINOR) + "." + std::to_string(RETICK_VERSION_PATCH);
}

} // namespace

std::variant<Options, ExitStatus> parse_command_line(std::span<char*> arguments) {
    Options options;
    CLI::App app{"Plays the arena game on retick, and checks that all peers agree.", "retick-demo"};
    app.require_subcommand(1);
    for (const CommandInfo& info : commands) {
        CLI::App* command = app.add_subcommand(info.name, info.description)->group("Commands");
        declare_options(*command, info.command, options);
        command->set_version_flag("--version", version_line(), "Print the version");
        command->callback([command, &info, &options] {
            options.command = info.command;
            check_combinations(*command, options);
        });
    }
    try {
        Words words(arguments.begin(), arguments.end());
        expand_help_and_version(words);
        refuse_options_as_values(words);
        put_command_first(words);
        app.parse(Words{words.rbegin(), words.rend()});
        return options;
    } catch (const CLI::CallForVersion& version) {
        std::cout << version.what() << '\n';
        return ExitStatus::in_sync;
    } catch (const CLI::CallForHelp&) {
        std::cout << app.help();
        if (app.get_subcommands().empty()) {
            std::cout << app.get_subcommand("loopback")->help("retick-demo")
                      << "`retick-demo help COMMAND` lists the options of the other commands.\n";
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
