// retick-inspect: reads the saves and replays of any game, without that game's code.
#include "arguments.hpp"

#include <retick/core/version.hpp>

#include <iostream>

namespace retick::inspect {
namespace {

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
    std::vector<InspectedFile> files;
    for (const std::string& path : arguments.files) {
        auto file =
            detail::with_path(path, InspectedFile::open(detail::RecordReader::open(path, arguments.limits)));
        if (!file) {
            return file.error();
        }
        files.push_back(std::move(*file));
    }
    CommandOptions options = arguments.options;
    if (arguments.action == Action::diff) {
        const std::array labels{"in " + arguments.files[0], "in " + arguments.files[1]};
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
