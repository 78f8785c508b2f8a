// retick-inspect: reads the saves and replays of any game, without that game's code.
#include "arguments.hpp"
#include "stream_input.hpp"

#include <retick/core/version.hpp>

#include <array>
#include <iostream>

namespace retick::inspect {
namespace {

std::string display_name(const std::string& name) {
    return name == standard_input ? "standard input" : name;
}

/// A stream is read into `buffer`, which must outlive the result.
Result<InspectedFile> open_file(const std::string& name, const Arguments& arguments, detail::Bytes& buffer) {
    if (!is_stream(name)) {
        return InspectedFile::open(detail::RecordReader::open(name, arguments.limits), arguments.on_damage);
    }
    auto bytes = read_stream(name, arguments.limits.max_data_size);
    if (!bytes) {
        return bytes.error();
    }
    buffer = std::move(*bytes);
    return InspectedFile::open(detail::RecordReader::open(buffer, arguments.limits), arguments.on_damage);
}

/// Names this program's option where the library names its own.
void report(std::string message) {
    if (const std::string_view advice = detail::raise_max_data_size; message.ends_with(advice)) {
        message.replace(message.size() - advice.size(), advice.size(), ". Raise --max-size to allow it");
    }
    std::cerr << "retick-inspect: " << message << '\n';
}

/// Returns false for files that differ.
Result<bool> run_action(const Arguments& arguments) {
    if (arguments.action == Action::help) {
        std::cout << usage();
        return true;
    }
    if (arguments.action == Action::version) {
        std::cout << "retick-inspect " << RETICK_VERSION_MAJOR << '.' << RETICK_VERSION_MINOR << '.'
                  << RETICK_VERSION_PATCH << '\n';
        return true;
    }
    std::array<detail::Bytes, 2> buffers;
    std::vector<InspectedFile> files;
    for (const std::string& name : arguments.files) {
        auto file =
            detail::with_path(display_name(name), open_file(name, arguments, buffers.at(files.size())));
        if (!file) {
            return file.error();
        }
        if (const detail::ReplayIndex* replay = file->replay(); replay != nullptr && replay->damage()) {
            report("warning: " + display_name(name) + ": " + replay->damage()->message);
        }
        files.push_back(std::move(*file));
    }
    CommandOptions options = arguments.options;
    if (arguments.action == Action::diff) {
        const std::array labels{"in " + display_name(arguments.files[0]),
                                "in " + display_name(arguments.files[1])};
        options.labels = {labels[0], labels[1]};
        return print_diff(files[0], files[1], options, std::cout);
    }
    const Result<> printed =
        (arguments.action == Action::info ? print_info : print_dump)(files[0], options, std::cout);
    return printed ? Result<bool>{true} : printed.error();
}

int run(std::span<char*> words) {
    const auto arguments = parse_arguments(words);
    if (!arguments) {
        std::cerr << "retick-inspect: " << arguments.error().message << "\n\n" << usage();
        return 2;
    }
    const Result<bool> result = run_action(*arguments);
    if (!result || !std::cout.flush()) {
        report(result ? "cannot write the output" : result.error().message);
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
