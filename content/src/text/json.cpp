#include "text/node.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/base/names.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// The parser does not say where it is, so this tells its owner how far it has been moved.
struct WatchedIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** last_read;

    reference operator*() const { return *at; }
    WatchedIterator& operator++() {
        *last_read = at++;
        return *this;
    }
    bool operator==(const WatchedIterator&) const = default;
};

/// Takes the events of nlohmann's parser.
class JsonTreeBuilder {
public:
    JsonTreeBuilder(Load& load, std::string_view text, Place start, std::string_view long_array)
        : load_(load), text_(text), place_(start), long_array_(long_array) {}

    Result<Node> build() {
        const WatchedIterator first{text_.data(), &last_read_};
        const WatchedIterator end{text_.data() + text_.size(), &last_read_};
        if (!nlohmann::json::sax_parse(first, end, this, nlohmann::json::input_format_t::json,
                                       /*strict=*/true,
                                       /*ignore_comments=*/true)) {
            return *error_;
        }
        return std::move(open_[0].items[0]);
    }

    bool null() { return add(Node::Kind::null, {}); }
    bool boolean(bool value) { return add(Node::Kind::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) {
        return add(Node::Kind::number, value == 0 ? "-0" : std::to_string(value));
    }
    bool number_unsigned(std::uint64_t value) {
        if (Node& parent = open_.back();
            parent.kind == Node::Kind::array && !long_array_.empty() && parent.name == long_array_) {
            parent.text += std::to_string(value) + ',';
            return true;
        }
        return add(Node::Kind::number, std::to_string(value));
    }
    bool number_float(double /*rounded*/, std::string digits) {
        std::replace(digits.begin(), digits.end(), ',', '.'); // the parser puts in the locale's point
        return add(Node::Kind::number, std::move(digits));
    }
    bool string(std::string& value) { return add(Node::Kind::string, std::move(value)); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; } // no text has one
    bool key(std::string& name) {
        name_ = std::move(name);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Node::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Node::Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& cause) {
        std::string_view words =
            cause.what(); // "[its id] parse error at its place: while parsing what - the cause"
        const std::size_t dash = words.find(" - ");
        words.remove_prefix(dash != std::string_view::npos ? dash + 3 : words.find("] ") + 2);
        const std::string_view read = text_.substr(0, static_cast<std::size_t>(last_read_ - text_.data()));
        const bool ends_in_comma = read.substr(0, read.find_last_not_of(" \t\r\n") + 1).ends_with(',') &&
                                   (*last_read_ == '}' || *last_read_ == ']');
        error_ =
            here().error(ErrorCode::invalid_argument,
                         ends_in_comma ? "JSON has no comma after the last value"
                                       : "this is not JSON in UTF-8: " + printable(first_bytes(words, 200)));
        return false;
    }

private:
    /// The last byte that was read does not count, since the parser looks one past a number.
    Place here() {
        place_.line +=
            static_cast<std::size_t>(std::count(std::exchange(counted_, last_read_), last_read_, '\n'));
        return place_;
    }

    bool add(Node::Kind kind, std::string text) {
        if (const Result<> spent = load_.spend(part_overhead, here()); !spent) {
            error_ = spent.error();
            return false;
        }
        open_.back().items.push_back({kind, place_, std::exchange(name_, {}), std::move(text)});
        return true;
    }

    bool open(Node::Kind kind) {
        if (open_.size() > max_content_depth) {
            error_ = here().error(ErrorCode::too_large, "values are nested more than 64 deep");
        }
        if (error_ || !add(kind, {})) {
            return false;
        }
        Node opened = std::move(open_.back().items.back());
        open_.push_back(std::move(opened));
        return true;
    }

    bool close() {
        Node closed = std::move(open_.back());
        open_.pop_back();
        open_.back().items.back() = std::move(closed);
        return true;
    }

    Load& load_;
    std::string_view text_;
    Place place_;
    std::string_view long_array_;
    const char* last_read_ = text_.data();
    const char* counted_ = text_.data();
    std::vector<Node> open_{1}; // the first holds the result
    std::string name_;
    std::optional<Error> error_;
};

} // namespace

const Node* Node::find(std::string_view member) const noexcept {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const Node& item) { return item.name == member; });
    return found != items.end() ? &*found : nullptr;
}

std::string Node::description() const {
    return is_scalar()            ? in_quotes(text)
           : kind == Kind::array  ? "an array"
           : kind == Kind::object ? "an object"
                                  : "null";
}

Result<Node> parse_json(Load& load, std::string_view text, Place start, std::string_view long_array) {
    return JsonTreeBuilder{load, text, start, long_array}.build();
}

Result<Node> read_json(Load& load, const std::filesystem::path& path, std::string_view long_array) {
    const Result<Load::File> file = load.read(path);
    return file ? parse_json(load, file->bytes, {file->name, 1}, long_array) : file.error();
}

std::optional<std::string> json_string(std::string_view text) {
    if (escape_invalid_utf8(text) != text) {
        return std::nullopt;
    }
    return nlohmann::json(text).dump();
}

} // namespace retick::detail
