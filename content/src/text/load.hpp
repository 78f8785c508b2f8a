// One call that loads content: its files, and the memory that it may still take.
#pragma once

#include <retick/content/source.hpp>
#include <retick/core/result.hpp>

#include <deque>
#include <vector>

namespace retick::detail {

inline constexpr std::size_t max_content_file_size = std::size_t{64} << 20U;
inline constexpr std::size_t max_content_depth = 64;
inline constexpr std::size_t max_content_name_size = 128;
/// What a value, an entity or a property counts for beside its own bytes. It is the same on every platform.
inline constexpr std::size_t part_overhead = 128;

/// As UTF-8, with `/` between folders.
[[nodiscard]] std::string content_path_text(const std::filesystem::path& path);
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// A line of a file.
struct Place {
    const std::string* file = nullptr;
    std::size_t line = 0;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] Error error(ErrorCode code, const std::string& problem) const {
        return {code, text() + ": " + problem};
    }
};

class Load {
public:
    struct File {
        const std::string* name; // lasts as long as the load
        std::string bytes;
    };

    explicit Load(const ContentSource& source) noexcept : memory_(source.files) {}

    Result<File> read(const std::filesystem::path& path);
    /// `path` itself if it is a file, and else the JSON files below it, in the order of their names.
    Result<std::vector<std::filesystem::path>> json_files(const std::filesystem::path& path) const;

    /// Call it before taking memory that a file has asked for. A small file can ask for a lot.
    Result<> spend(std::uint64_t bytes, Place place);

private:
    const MemoryFiles* memory_;
    std::deque<std::string> names_;
    std::uint64_t spent_ = 0;
};

} // namespace retick::detail
