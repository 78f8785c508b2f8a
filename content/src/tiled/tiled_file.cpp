#include "tiled/tiled_file.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/base/names.hpp>

#include <algorithm>

namespace retick::detail {

std::filesystem::path TiledFile::resolve(std::string_view written) const {
    // A path that is not UTF-8 cannot be made on Windows.
    const std::string text = escape_invalid_utf8(written);
    std::u8string name{text.begin(), text.end()};
    std::replace(name.begin(), name.end(), u8'\\', u8'/');
    return (path.parent_path() / name).lexically_normal();
}

bool TiledReader::keep(const Result<>& result) {
    if (ok() && !result) {
        error_ = result.error();
    }
    return ok();
}

void TiledReader::refuse(const Node& node, const std::string& problem, ErrorCode code) {
    if (ok()) {
        error_ = node.place.error(code, problem);
    }
}

Result<Node> TiledReader::parse_file(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".tmj" || extension == ".tsj" || extension == ".tj" || extension == ".json") {
        return read_json(load_, path, "data");
    }
    if (extension == ".tmx" || extension == ".tsx" || extension == ".tx" || extension == ".xml") {
        const Result<Load::File> file = load_.read(path);
        return file ? parse_tmx(load_, *file) : file.error();
    }
    return Error{ErrorCode::unsupported,
                 printable(content_path_text(path)) +
                     ": only Tiled's XML and JSON are read, such as .tmx, .tmj, .tsx and .tsj"};
}

const TiledFile& TiledReader::open(const std::filesystem::path& path, std::string_view type,
                                   const Node* user) {
    const auto [entry, is_new] = files_.try_emplace(path.lexically_normal(), TiledFile{path, {}});
    TiledFile& file = entry->second;
    if (ok() && is_new) {
        if (Result<Node> root = parse_file(path)) {
            file.root = *std::move(root);
        } else {
            error_ =
                user != nullptr ? user->place.error(root.error().code, root.error().message) : root.error();
        }
        // Older versions do not write the type into JSON.
        const auto found = get<std::string>(file.root, "type", std::string{type});
        if (file.root.kind != Node::Kind::object || found != type) {
            refuse(file.root, "this is not a " + std::string{type} + " of Tiled's", ErrorCode::foreign);
        }
    }
    return file;
}

const Node* TiledReader::scalar(const Node& object, std::string_view member) {
    const Node* const node = ok() ? object.find(member) : nullptr;
    if (node != nullptr && !node->is_scalar()) {
        refuse(*node, in_quotes(member) + " cannot be " + node->description());
    }
    return ok() ? node : nullptr;
}

void TiledReader::parse(const Node& node, const ValueEditor& value) {
    if (const Result<> parsed = value.parse(node.text); !parsed) {
        const std::string& cause = parsed.error().message;
        refuse(node, node.name + ": " + cause.substr(0, cause.rfind(". To spell an enum")));
    }
}

void TiledReader::read(const Node& object, std::string_view member, std::string& value) {
    if (const Node* const node = scalar(object, member)) {
        value = node->text;
    }
}

std::int32_t TiledReader::need(const Node& object, std::string_view member, std::int32_t least) {
    const auto value = get<std::int32_t>(object, member, least - 1);
    if (value < least) {
        refuse(object, in_quotes(member) + (object.find(member) == nullptr
                                                ? " is missing"
                                                : " is " + std::to_string(value) + ", and must be at least " +
                                                      std::to_string(least)));
    }
    return std::max(value, least);
}

std::span<const Node> TiledReader::items(const Node& object, std::string_view member) {
    const Node* const node = object.find(member);
    if (node != nullptr && node->kind != Node::Kind::array) {
        refuse(*node, in_quotes(member) + " must be an array, not " + node->description() +
                          ". If the file is from before Tiled 1.2, save it again");
    }
    return ok() && node != nullptr ? std::span{node->items} : std::span<const Node>{};
}

} // namespace retick::detail
