// Reads the values in Tiled's files, whichever of its two formats they have.
#pragma once

#include "text/node.hpp"

#include <retick/core/value.hpp>

namespace retick::detail {

/// Gives the tree that Tiled's JSON has for the same map, tileset or template. Every scalar in it is a
/// string.
Result<Node> parse_tmx(Load& load, const Load::File& file);

struct TiledFile {
    std::filesystem::path path;
    Node root;

    /// A path that stands in this file, as one that can be opened.
    [[nodiscard]] std::filesystem::path resolve(std::string_view written) const;
};

/// After the first error it gives only defaults, so a caller can read a whole element and check once.
class TiledReader {
public:
    explicit TiledReader(const ContentSource& source) : load_(source) {}

    [[nodiscard]] bool ok() const noexcept { return !error_; }
    [[nodiscard]] const Error& error() const { return *error_; }
    [[nodiscard]] Load& load() noexcept { return load_; }

    /// Each keeps the first error. `keep` returns `ok()`.
    bool keep(const Result<>& result);
    void refuse(const Node& node, const std::string& problem, ErrorCode code = ErrorCode::invalid_argument);
    bool spend(std::uint64_t bytes, const Node& node) { return ok() && keep(load_.spend(bytes, node.place)); }

    /// `type` is "map", "tileset" or "template". `user` is the value that names the file, if one does. The
    /// result lasts as long as this reader, and each file is read once.
    const TiledFile& open(const std::filesystem::path& path, std::string_view type,
                          const Node* user = nullptr);

    /// Leaves `value` as it is if the member is missing.
    template <class T>
    void read(const Node& object, std::string_view member, T& value) {
        if (const Node* const node = scalar(object, member)) {
            parse(*node, ValueEditor::of(value));
        }
    }
    void read(const Node& object, std::string_view member, std::string& value);
    template <class T>
    [[nodiscard]] T get(const Node& object, std::string_view member, T fallback = {}) {
        read(object, member, fallback);
        return fallback;
    }
    /// A count or a size that must be there, and be at least `least`.
    [[nodiscard]] std::int32_t need(const Node& object, std::string_view member, std::int32_t least);
    [[nodiscard]] std::span<const Node> items(const Node& object, std::string_view member);

private:
    Result<Node> parse_file(const std::filesystem::path& path);
    const Node* scalar(const Node& object, std::string_view member);
    void parse(const Node& node, const ValueEditor& value);

    Load load_;
    std::map<std::filesystem::path, TiledFile> files_;
    std::optional<Error> error_;
};

} // namespace retick::detail
