// retick-rooms: gives a host a code, and passes on what the peers of a room need to reach each other.
#include "rooms/relay_credentials.hpp"
#include "rooms/server.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/version.hpp>
#include <retick/net/session_options.hpp>

#include <CLI/CLI.hpp>
#include <sys/resource.h>

#include <fstream>
#include <iostream>
#include <regex>

namespace retick::rooms {
namespace {

struct Arguments {
    ServerOptions server;
    Limits limits;
    std::string prefix;
    std::string stun;
    std::string turn;
    std::string secret_file;
    std::int64_t idle_seconds = 3600;
    std::int64_t credential_seconds = 3600;
};

/// From `HOST`, `HOST:PORT` or `[IPV6]:PORT` to the host and the port, with a space between.
std::string to_host_and_port(std::string& text) {
    std::smatch parts;
    const std::regex form{R"(\s*(?:(?:stun|turn):)?(?:([\w.-]+)|\[([\da-f:.]+)\])(?::(\d{1,5}))?\s*)",
                          std::regex::icase};
    if (text.size() > 300 || !std::regex_match(text, parts, form) ||
        (parts[3].matched && (std::stoi(parts[3]) < 1 || std::stoi(parts[3]) > 65'535))) {
        return "it is not HOST, HOST:PORT or [IPV6]:PORT";
    }
    text = parts[1].str() + parts[2].str() + " " + (parts[3].matched ? parts[3].str() : "3478");
    return "";
}

/// CLI11 would read a leading zero as octal.
std::string to_decimal(std::string& text) {
    text =
        std::regex_replace(text.substr(0, 100), std::regex{R"(^\s*0*(?=\d)|\s+$|[,_](?=\d{3}(\D|$)))"}, "");
    return "";
}

std::string to_prefix(std::string& text) {
    text = detail::letters_and_digits(text);
    return text.size() == 1 && detail::room_code_alphabet.find(text) != std::string_view::npos
               ? ""
               : "it must be one of " + std::string{detail::room_code_alphabet};
}

void declare_options(CLI::App& app, Arguments& arguments) {
    const CLI::Validator decimal{to_decimal, ""};
    const auto add_limit = [&](const char* name, std::size_t& limit, const char* description) {
        app.add_option(name, limit, description)
            ->transform(decimal)
            ->check(CLI::Range(1, 1'000'000))
            ->option_text("N (" + std::to_string(limit) + ")");
    };
    const auto add_time = [&](const char* name, std::int64_t& seconds, const char* description) {
        const std::map<std::string, std::int64_t> units{{"s", 1},    {"sec", 1},  {"m", 60},
                                                        {"min", 60}, {"h", 3600}, {"d", 86'400}};
        const auto with_unit = static_cast<CLI::AsNumberWithUnit::Options>(
            CLI::AsNumberWithUnit::CASE_INSENSITIVE | CLI::AsNumberWithUnit::UNIT_REQUIRED);
        app.add_option(name, seconds, description)
            ->transform(CLI::AsNumberWithUnit{units, with_unit})
            ->transform(decimal)
            ->check(CLI::Range(2, 31'536'000))
            ->option_text("TIME (1h)");
    };
    app.set_version_flag("--version", "retick-rooms " + std::to_string(RETICK_VERSION_MAJOR) + "." +
                                          std::to_string(RETICK_VERSION_MINOR) + "." +
                                          std::to_string(RETICK_VERSION_PATCH));
    app.add_option("--port", arguments.server.port, "The TCP port; 0 takes a free one")
        ->transform(decimal)
        ->required()
        ->option_text("P");
    app.add_option("--bind", arguments.server.address, "The IP address to listen on; :: for all")
        ->option_text("ADDR (127.0.0.1)");
    CLI::Option* const certificate =
        app.add_option("--cert", arguments.server.certificate_file, "Speak wss://, with this chain in PEM")
            ->check(CLI::ExistingFile)
            ->option_text("FILE");
    CLI::Option* const key = app.add_option("--cert-key", arguments.server.key_file, "Its private key")
                                 ->check(CLI::ExistingFile)
                                 ->option_text("FILE");
    certificate->needs(key->needs(certificate));
    app.add_option("--stun", arguments.stun, "The STUN server; by default the relay")
        ->transform(CLI::Validator{to_host_and_port, ""})
        ->option_text("HOST[:PORT]");
    CLI::Option* const turn = app.add_option("--turn", arguments.turn, "The relay")
                                  ->transform(CLI::Validator{to_host_and_port, ""})
                                  ->option_text("HOST[:PORT]");
    CLI::Option* const secret =
        app.add_option("--secret-file", arguments.secret_file, "Holds the relay's static-auth-secret")
            ->check(CLI::ExistingFile)
            ->option_text("FILE");
    turn->needs(secret->needs(turn));
    add_time("--credential-life", arguments.credential_seconds,
             "How long credentials for the relay last, such as 30min");
    add_time("--idle", arguments.idle_seconds, "Close a room that has had one member for so long");
    app.add_option("--prefix", arguments.prefix, "Begin each code with this, to tell several servers apart")
        ->transform(CLI::Validator{to_prefix, ""})
        ->option_text("LETTER");
    add_limit("--max-rooms", arguments.limits.rooms, "Rooms at one time");
    add_limit("--max-connections", arguments.limits.connections, "Connections at one time");
    add_limit("--max-per-address", arguments.limits.connections_per_address,
              "Connections from one IPv4 address, or one /48");
}

DirectoryOptions directory_options(Arguments arguments) {
    std::string secret;
    if (!arguments.turn.empty() && !(std::ifstream{arguments.secret_file} >> secret)) {
        throw std::runtime_error{"the file " + arguments.secret_file + " holds no secret, or cannot be read"};
    }
    secret.erase(0, secret.starts_with("\xef\xbb\xbf") ? 3 : 0);
    const std::string stun = arguments.stun.empty() ? arguments.turn : arguments.stun;
    const std::string servers =
        (stun.empty() ? "" : " stun " + stun) + (arguments.turn.empty() ? "" : " turn " + arguments.turn);
    const std::chrono::seconds life{arguments.credential_seconds};
    arguments.limits.idle = std::chrono::seconds{arguments.idle_seconds};
    return {.limits = arguments.limits,
            .code_prefix = arguments.prefix,
            .entropy = system_entropy,
            .servers =
                [=](const std::string& address) {
                    return (secret.empty() ? "- -" : relay_credentials(secret, address, life)) + servers;
                },
            .servers_interval = Time{life} / 2};
}

void allow_all_descriptors() {
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

} // namespace
} // namespace retick::rooms

int main(int argc, char** argv) {
    using namespace retick::rooms;
    CLI::App app{"Gives a host a room code, and introduces the peers who join by it. It sees no game data.",
                 "retick-rooms"};
    Arguments arguments;
    declare_options(app, arguments);
    try {
        app.parse(argc, argv);
        Directory directory{directory_options(arguments)};
        allow_all_descriptors();
        serve(directory, arguments.server);
        return 0;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        std::cerr << "retick-rooms: " << retick::detail::printable(error.what())
                  << "\nTry `retick-rooms --help`.\n";
        return 2;
    } catch (const std::exception& error) {
        std::cerr << "retick-rooms cannot serve on "
                  << retick::detail::printable(arguments.server.address + " port " +
                                               std::to_string(arguments.server.port) + ": " + error.what())
                  << '\n';
        return 1;
    }
}
