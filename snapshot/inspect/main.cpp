// retick-inspect: reads the saves and replays of any game, without that game's code.
#include "commands.hpp"

#include <charconv>
#include <iostream>
#include <limits>

namespace retick::inspect {
namespace {

constexpr std::string_view usage = R"(Usage: retick-inspect info FILE        what a save or a replay holds
       retick-inspect dump FILE        its entities and values, and a replay's inputs
       retick-inspect diff FILE FILE   how two files differ

Options:
  --json                 print one JSON object
  --tick TICK            take the replay's key frame of that tick
  --max-differences N    list no more than N (default 100)
  --max-size MIB         the limit on a world once decompressed (default 256)
  -h, --help             print this

Exit status: 0 done or equal, 1 failed or different, 2 wrong usage.
)";

struct Arguments {
    std::vector<std::string> words; // the command and its files
    CommandOptions options;
    FileLimits limits;
    bool wants_help = false;
};

Error wrong_usage(std::string message) {
    return {ErrorCode::invalid_argument, std::move(message)};
}

Result<> set_option(Arguments& arguments, const std::string& name, std::string_view text) {
    if (name == "--json") {
        return wrong_usage("--json takes no value");
    }
    if (name != "--tick" && name != "--max-differences" && name != "--max-size") {
        return wrong_usage("there is no option " + name);
    }
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc{} || end != text.data() + text.size() || (value < 0 && name != "--tick")) {
        return wrong_usage(name + " needs a whole number");
    }
    const auto count = static_cast<std::uint64_t>(value);
    if (name == "--tick") {
        arguments.options.tick = Tick{value};
    } else if (name == "--max-size") {
        if (count > 4095) {
            return wrong_usage("--max-size is at most 4095, as no record can be larger");
        }
        arguments.limits.max_data_size = static_cast<std::size_t>(count << 20U);
    } else {
        arguments.options.max_differences =
            static_cast<std::size_t>(std::min<std::uint64_t>(count, std::numeric_limits<std::size_t>::max()));
    }
    return {};
}

Result<> check_command(std::span<const std::string> words) {
    if (words.empty() || (words[0] != "info" && words[0] != "dump" && words[0] != "diff")) {
        return wrong_usage(words.empty() ? "a command is needed" : "there is no command " + words[0]);
    }
    if (words.size() != (words[0] == "diff" ? 3U : 2U)) {
        return wrong_usage(words[0] + (words[0] == "diff" ? " takes two files" : " takes one file"));
    }
    return {};
}

Result<Arguments> parse_arguments(std::span<char*> given) {
    Arguments arguments;
    Result<> result;
    for (std::size_t i = 0; i < given.size() && result; ++i) {
        const std::string word = given[i];
        if (word == "-h" || word == "--help") {
            return Arguments{.wants_help = true};
        }
        if (word == "--json") {
            arguments.options.notation = Notation::json;
        } else if (!word.starts_with('-')) {
            arguments.words.push_back(word);
        } else if (const std::size_t equals = word.find('='); equals != std::string::npos) {
            result = set_option(arguments, word.substr(0, equals), word.substr(equals + 1));
        } else {
            result = set_option(arguments, word, ++i < given.size() ? given[i] : "");
        }
    }
    if (const Result<> checked = result ? check_command(arguments.words) : result; !checked) {
        return checked.error();
    }
    return arguments;
}

/// Gives false for files that differ.
Result<bool> run_command(const Arguments& arguments) {
    std::vector<InspectedFile> files;
    for (const std::string& path : std::span{arguments.words}.subspan(1)) {
        auto file = detail::naming_file(
            path, InspectedFile::open(detail::RecordReader::open(path, arguments.limits)));
        if (!file) {
            return file.error();
        }
        files.push_back(std::move(*file));
    }
    CommandOptions options = arguments.options;
    if (arguments.words[0] == "diff") {
        const std::array labels{"in " + arguments.words[1], "in " + arguments.words[2]};
        options.labels = {labels[0], labels[1]};
        return print_diff(files[0], files[1], options, std::cout);
    }
    const Result<> printed =
        (arguments.words[0] == "info" ? print_info : print_dump)(files[0], options, std::cout);
    return printed ? Result<bool>{true} : printed.error();
}

int run(std::span<char*> given) {
    const auto arguments = parse_arguments(given);
    if (!arguments) {
        std::cerr << "retick-inspect: " << arguments.error().message << "\n\n" << usage;
        return 2;
    }
    if (arguments->wants_help) {
        std::cout << usage;
        return 0;
    }
    const Result<bool> result = run_command(*arguments);
    if (!result || !std::cout.flush()) {
        std::cerr << "retick-inspect: " << (result ? "cannot write the output" : result.error().message)
                  << '\n';
        return 1;
    }
    return *result ? 0 : 1;
}

} // namespace
} // namespace retick::inspect

int main(int count, char** words) {
    std::ios::sync_with_stdio(false);
    return retick::inspect::run({words + std::min(count, 1), words + count});
}
