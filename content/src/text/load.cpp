#include "text/load.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/base/names.hpp>

#include <algorithm>
#include <fstream>

namespace retick::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_load_size = std::uint64_t{512} << 20U;

Error file_error(const fs::path& path, ErrorCode code, const std::string& problem) {
    return {code, printable(content_path_text(path)) + ": " + problem};
}

Error cannot_read(const fs::path& path, std::error_code cause) {
    return file_error(path,
                      cause == std::errc::no_such_file_or_directory ? ErrorCode::not_found : ErrorCode::io,
                      "cannot read it: " + cause.message());
}

/// Editors and archives leave hidden files beside the real ones.
bool is_json_file(const fs::path& relative) {
    return (extension_of(relative) == ".json" || extension_of(relative) == ".jsonc") &&
           std::none_of(relative.begin(), relative.end(),
                        [](const fs::path& part) { return content_path_text(part).starts_with('.'); });
}

} // namespace

std::string content_path_text(const fs::path& path) {
    const std::u8string text = path.lexically_normal().generic_u8string();
    return {text.begin(), text.end()};
}

std::string extension_of(const fs::path& path) {
    return lower_case(content_path_text(path.extension()));
}

std::string Place::text() const {
    return *file + (line != 0 ? ":" + std::to_string(line) : "");
}

Result<Load::File> Load::read(const fs::path& path) {
    std::error_code failure;
    const std::string* in_memory = nullptr;
    if (memory_ != nullptr) {
        const auto found = memory_->find(content_path_text(path));
        if (found == memory_->end()) {
            return file_error(path, ErrorCode::not_found, "it is not among the files in memory");
        }
        in_memory = &found->second;
    }
    // This refuses a folder too, and a pipe, which reading could wait on for ever.
    const std::uint64_t size = in_memory != nullptr ? in_memory->size() : fs::file_size(path, failure);
    if (failure) {
        return cannot_read(path, failure);
    }
    if (size > max_content_file_size) {
        return file_error(path, ErrorCode::too_large,
                          "it has " + std::to_string(size) + " bytes, and the limit is 64 MiB");
    }
    File file{&names_.emplace_back(printable(content_path_text(path))), {}};
    if (const Result<> spent = spend(size + part_overhead, {file.name}); !spent) {
        return spent.error();
    }
    if (in_memory != nullptr) {
        file.bytes = *in_memory;
        return file;
    }
    file.bytes.resize(static_cast<std::size_t>(size));
    if (!std::ifstream{path, std::ios::binary}.read(file.bytes.data(), std::ssize(file.bytes))) {
        return cannot_read(path, {errno, std::generic_category()});
    }
    return file;
}

Result<std::vector<fs::path>> Load::json_files(const fs::path& path) const {
    std::error_code failure;
    if (memory_ != nullptr ? memory_->contains(content_path_text(path)) : !fs::is_directory(path, failure)) {
        return std::vector{path};
    }
    std::vector<fs::path> found;
    if (memory_ != nullptr) {
        for (const auto& [name, bytes] : *memory_) {
            if (fs::path file{std::u8string{name.begin(), name.end()}};
                is_json_file(file.lexically_relative(path))) {
                found.push_back(std::move(file));
            }
        }
    } else {
        for (fs::recursive_directory_iterator
                 each{path, fs::directory_options::follow_directory_symlink, failure},
             end;
             !failure && each != end; each.increment(failure)) {
            if (is_json_file(each->path().lexically_relative(path))) {
                found.push_back(each->path());
            }
        }
    }
    if (failure || found.empty()) {
        return failure ? cannot_read(path, failure)
                       : file_error(path, ErrorCode::not_found, "there is no .json or .jsonc file here");
    }
    std::sort(found.begin(), found.end());
    return found;
}

Result<> Load::spend(std::uint64_t bytes, Place place) {
    if (bytes > max_load_size - spent_) {
        return place.error(ErrorCode::too_large, "the content grows past the limit of 512 MiB for one load");
    }
    spent_ += bytes;
    return {};
}

} // namespace retick::detail
