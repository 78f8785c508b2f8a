#include "arguments.hpp"

#include "stream_input.hpp"

#include <retick/core/detail/base/escape.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <limits>

namespace retick::inspect {
namespace {

constexpr double mebibyte = 1 << 20;

/// Rewrites the leading digits of a value. Left alone, CLI11 reads "010" as octal, "" as 0, and a number
/// that overflows as the largest.
std::string normalize_integer(std::string& text) {
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    const std::string unit = text.substr(static_cast<std::size_t>(end - text.data()));
    if (failure != std::errc{} || unit.find_first_of("0123456789") != std::string::npos) {
        return "expected a whole number of up to 18 digits with no separators, got " + detail::quote(text);
    }
    text = std::to_string(value) + unit;
    return {};
}

std::string check_file_name(const std::string& name) {
    return name.empty() ? "the file's name is empty" : "";
}

class CommandLine {
public:
    CommandLine() {
        app_.allow_windows_style_options(false);
        app_.option_defaults()->ignore_case()->take_last()->disable_flag_override();
        add_positionals();
        add_options();
        app_.set_help_flag("-h,--help", "Print this");
        app_.set_version_flag("--version", "", "Print the version");
    }

    Result<Arguments> parse(std::span<char*> words) {
        try {
            std::vector<std::string> reversed{words.rbegin(), words.rend()};
            app_.parse(reversed);
        } catch (const CLI::CallForHelp&) {
            return Arguments{Action::help};
        } catch (const CLI::CallForVersion&) {
            return Arguments{Action::version};
        } catch (const CLI::ParseError& error) {
            return Error{ErrorCode::invalid_argument, error.what()};
        }
        return arguments();
    }

    [[nodiscard]] std::string options_help() const {
        return CLI::Formatter{}.make_groups(&app_, CLI::AppFormatMode::Normal);
    }

private:
    void add_positionals() {
        app_.add_option("COMMAND", command_)
            ->required()
            ->transform(CLI::IsMember({"info", "dump", "diff", "help", "version"}, CLI::ignore_case));
        // Not one option for a list, in which CLI11 would split a name such as "[1,2]".
        app_.add_option("FILE", files_[0])->check(check_file_name);
        app_.add_option("SECOND_FILE", files_[1])->check(check_file_name);
    }

    /// CLI11 runs the transform that was added last first.
    void add_options() {
        const CLI::Validator integer{normalize_integer, ""};
        const std::map<std::string, std::int64_t> multiples{{"k", 1'000}, {"m", 1'000'000}};
        const std::map<std::string, double> mebibytes{
            {"k", 1.0 / 1024}, {"kb", 1.0 / 1024}, {"kib", 1.0 / 1024}, {"m", 1},     {"mb", 1},
            {"mib", 1},        {"g", 1024},        {"gb", 1024},        {"gib", 1024}};
        app_.add_flag("--json", json_, "Print one JSON object");
        app_.add_flag("--recover", recover_, "Skip the damaged parts of a replay");
        app_.add_option("--tick", tick_, "Use the replay's key frame of that tick")
            ->transform(CLI::AsNumberWithUnit{multiples}.description(""))
            ->transform(integer)
            ->type_name("TICK");
        app_.add_option("--max-differences", max_differences_, "List no more than N (default 100)")
            ->check(CLI::Range(std::int64_t{0}, std::numeric_limits<std::int64_t>::max()).description(""))
            ->transform(CLI::AsNumberWithUnit{multiples}.description(""))
            ->transform(integer)
            ->type_name("N");
        app_.add_option("--max-size", max_mebibytes_,
                        "The limit on a world, in MiB or with a unit (default 256)")
            ->check(CLI::Range(0.0, 4095.0).description("")) // no record is larger
            ->transform(CLI::AsNumberWithUnit{mebibytes}.description(""))
            ->type_name("SIZE");
    }

    [[nodiscard]] Result<Arguments> arguments() const {
        if (command_ == "help" || command_ == "version") {
            return Arguments{command_ == "help" ? Action::help : Action::version};
        }
        const bool is_diff = command_ == "diff";
        Arguments result{is_diff ? Action::diff : command_ == "info" ? Action::info : Action::dump};
        result.files.assign(files_.begin(), std::find(files_.begin(), files_.end(), ""));
        if (result.files.size() != (is_diff ? 2U : 1U)) {
            return Error{ErrorCode::invalid_argument, command_ +
                                                          (is_diff ? " takes two files" : " takes one file") +
                                                          ", got " + std::to_string(result.files.size())};
        }
        if (files_[0] == standard_input && files_[1] == standard_input) {
            return Error{ErrorCode::invalid_argument, "only one of the two files can be standard input"};
        }
        result.on_damage = recover_ ? detail::OnDamage::skip : detail::OnDamage::fail;
        result.options.notation = json_ ? Notation::json : Notation::text;
        result.options.tick = tick_ ? std::optional{Tick{*tick_}} : std::nullopt;
        result.options.max_differences = static_cast<std::size_t>(std::min<std::uint64_t>(
            static_cast<std::uint64_t>(max_differences_), std::numeric_limits<std::size_t>::max()));
        result.limits.max_data_size = static_cast<std::size_t>(max_mebibytes_ * mebibyte);
        return result;
    }

    CLI::App app_;
    std::string command_;
    std::array<std::string, 2> files_;
    bool json_ = false;
    bool recover_ = false;
    std::optional<std::int64_t> tick_;
    std::int64_t max_differences_ = static_cast<std::int64_t>(CommandOptions{}.max_differences);
    double max_mebibytes_ = static_cast<double>(FileLimits{}.max_data_size) / mebibyte;
};

} // namespace

Result<Arguments> parse_arguments(std::span<char*> words) {
    return CommandLine{}.parse(words);
}

std::string usage() {
    return R"(Usage: retick-inspect info FILE        what a save or a replay holds
       retick-inspect dump FILE        its entities and values, and a replay's inputs
       retick-inspect diff FILE FILE   how two files differ

A FILE may be a pipe, or - for standard input.
)" + CommandLine{}.options_help() +
           "\nExit status: 0 done or equal, 1 failed or different, 2 wrong usage.\n";
}

} // namespace retick::inspect
