// Turns Tiled's XML into the tree of its JSON, so that one reader serves both.
#include "tiled/tiled_file.hpp"

#include <retick/core/detail/base/names.hpp>

#include <expat.h>

#include <algorithm>

namespace retick::detail {
namespace {

/// No element of Tiled's has this many attributes, or kinds of children.
constexpr std::size_t max_members = 64;

/// Where an element goes in its parent.
struct TmxRule {
    std::string_view parent;
    std::string_view element;
    std::string_view list{}; // without one, it becomes a member of its own name
};

/// Any other element is for the editor or for drawing, and is skipped, except where skipping could hide a
/// shape.
constexpr TmxRule tmx_rules[] = {
    {"map", "tileset", "tilesets"},
    {"map", "layer", "layers"},
    {"map", "objectgroup", "layers"},
    {"map", "group", "layers"},
    {"group", "layer", "layers"},
    {"group", "objectgroup", "layers"},
    {"group", "group", "layers"},
    {"layer", "data"},
    {"data", "chunk", "chunks"},
    {"data", "tile"},
    {"chunk", "tile"},
    {"objectgroup", "object", "objects"},
    {"object", "ellipse"},
    {"object", "capsule"},
    {"object", "point"},
    {"object", "polygon"},
    {"object", "polyline"},
    {"object", "text"},
    {"template", "tileset"},
    {"template", "object"},
    {"tileset", "image"},
    {"tileset", "tile", "tiles"},
    {"tile", "image"},
    {"tile", "objectgroup"},
    {"", "properties"},
    {"properties", "property"},
};

class TmxTreeBuilder {
public:
    TmxTreeBuilder(Load& load, const Load::File& file) : load_(load), file_(file) {}

    Result<Node> build() {
        if (parser_ == nullptr) {
            return Place{file_.name}.error(ErrorCode::io, "there is no memory for a parser");
        }
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* name, const char** attributes) { from(self).open(name, attributes); },
            [](void* self, const char* /*name*/) { from(self).close(); });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
            if (TmxTreeBuilder& builder = from(self); builder.skipped_ == 0 && !builder.error_) {
                builder.open_.back().text.append(text, static_cast<std::size_t>(size));
            }
        });
        XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, const char* /*name*/,
                                                         const char* /*system*/, const char* /*public_id*/,
                                                         int has_declarations) {
            if (has_declarations != 0) { // they could make a small file expand
                from(self).stop(ErrorCode::unsupported, "a file may not declare XML entities");
            }
        });
        if (XML_Parse(parser_.get(), file_.bytes.data(), static_cast<int>(file_.bytes.size()),
                      /*isFinal=*/1) != XML_STATUS_OK) {
            return error_.value_or(here().error(ErrorCode::invalid_argument,
                                                std::string{"this is not XML: "} +
                                                    XML_ErrorString(XML_GetErrorCode(parser_.get()))));
        }
        Node& root = open_.back();
        root.items.insert(root.items.begin(), string_node("type", root.name, root.place));
        return std::move(root);
    }

private:
    static TmxTreeBuilder& from(void* self) { return *static_cast<TmxTreeBuilder*>(self); }
    static Node string_node(std::string name, std::string text, Place place) {
        return {Node::Kind::string, place, std::move(name), std::move(text)};
    }
    static const TmxRule* rule_for(std::string_view parent, std::string_view element) {
        const TmxRule* const rule =
            std::find_if(std::begin(tmx_rules), std::end(tmx_rules), [&](const TmxRule& each) {
                return each.element == element && (each.parent.empty() || each.parent == parent);
            });
        return rule != std::end(tmx_rules) ? rule : nullptr;
    }

    [[nodiscard]] Place here() const {
        return {file_.name, static_cast<std::size_t>(XML_GetCurrentLineNumber(parser_.get()))};
    }

    void stop(const Error& error) {
        error_ = error_.value_or(error);
        XML_StopParser(parser_.get(), /*resumable=*/XML_FALSE);
    }
    void stop(ErrorCode code, const std::string& problem) { stop(here().error(code, problem)); }
    bool spend(std::size_t nodes) {
        if (const Result<> spent = load_.spend(nodes * part_overhead, here()); !spent) {
            stop(spent.error());
        }
        return !error_;
    }

    void open(std::string_view name, const char** attributes) {
        const std::string_view parent = open_.empty() ? "" : std::string_view{open_.back().name};
        const bool is_known = skipped_ == 0 && (open_.empty() || rule_for(parent, name) != nullptr);
        if (open_.size() + skipped_ == max_content_depth) {
            stop(ErrorCode::too_large, "elements are nested more than 64 deep");
        } else if (!is_known && skipped_ == 0 && parent == "object") {
            stop(ErrorCode::unsupported,
                 "an object with the element " + in_quotes(name) + " is not supported");
        }
        if (error_ || !is_known) {
            ++skipped_;
            return;
        }
        Node element{Node::Kind::object, here(), std::string{name}};
        for (; *attributes != nullptr && element.items.size() <= max_members; attributes += 2) {
            element.items.push_back(string_node(attributes[0], attributes[1], element.place));
        }
        if (element.items.size() > max_members) {
            stop(ErrorCode::too_large, "an element has more than 64 attributes");
        }
        // A cell adds only to its parent's text.
        spend(parent == "data" || parent == "chunk" ? (name == "tile" ? 0 : 8) : element.items.size() + 2);
        open_.push_back(std::move(element));
    }

    void close() {
        if (skipped_ != 0) {
            --skipped_;
        } else if (open_.size() > 1 && !error_) {
            Node element = std::move(open_.back());
            open_.pop_back();
            attach(std::move(element), open_.back());
        }
    }

    void attach(Node element, Node& parent) {
        const TmxRule& rule = *rule_for(parent.name, element.name);
        if (element.name == "tile" && rule.list.empty()) {
            const Node* const gid = element.find("gid");
            parent.text += (gid != nullptr ? gid->text : "0") + ',';
            return;
        }
        reshape(element);
        if (element.name == "data" || element.name == "image") {
            std::move(element.items.begin(), element.items.end(), std::back_inserter(parent.items));
        } else if (rule.list.empty()) {
            element.name = element.name == "properties" && parent.name == "property" ? "value" : element.name;
            parent.items.push_back(std::move(element));
        } else {
            auto list = std::find_if(parent.items.begin(), parent.items.end(), [&](const Node& member) {
                return member.kind == Node::Kind::array && member.name == rule.list;
            });
            if (list == parent.items.end()) {
                list = parent.items.insert(list, {Node::Kind::array, element.place, std::string{rule.list}});
            }
            list->items.push_back(std::move(element));
        }
        if (parent.name != "properties" && parent.items.size() > 2 * max_members) {
            stop(ErrorCode::too_large, "an element has too many children of one kind");
        }
    }

    /// Gives an element the members that JSON has.
    void reshape(Node& element) {
        const std::string& name = element.name;
        if (name == "layer" || name == "objectgroup" || name == "group") {
            element.items.insert(element.items.begin(),
                                 string_node("type", name == "layer" ? "tilelayer" : name, element.place));
        } else if (name == "data" || name == "chunk") {
            element.items.push_back(string_node("data", std::exchange(element.text, {}), element.place));
        } else if (name == "image") {
            for (Node& attribute : element.items) {
                attribute.name = attribute.name == "source" ? "image" : "image" + attribute.name;
            }
        } else if (name == "property" && element.find("value") == nullptr) {
            element.items.push_back(string_node("value", std::exchange(element.text, {}), element.place));
        } else if (name == "properties") {
            element.kind = Node::Kind::array;
        } else if (name == "ellipse" || name == "capsule" || name == "point") {
            element = string_node(name, "true", element.place);
        } else if (name == "polygon" || name == "polyline") {
            const Node* const points = element.find("points");
            element = {Node::Kind::array,
                       element.place,
                       name,
                       {},
                       split_points(points != nullptr ? points->text : "")};
        }
    }

    std::vector<Node> split_points(std::string_view text) {
        std::vector<Node> points;
        for (std::size_t at = 0;
             (at = text.find_first_not_of(' ', at)) != std::string_view::npos && spend(3);) {
            const std::string_view pair = text.substr(at, text.find(' ', at) - at);
            const std::string_view x = pair.substr(0, pair.find(','));
            const std::string_view y = pair.substr(std::min(x.size() + 1, pair.size()));
            points.push_back(
                {Node::Kind::object,
                 here(),
                 {},
                 {},
                 {string_node("x", std::string{x}, here()), string_node("y", std::string{y}, here())}});
            at += pair.size();
        }
        return points;
    }

    Load& load_;
    const Load::File& file_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                    XML_ParserFree};
    std::vector<Node> open_;  // the root stays
    std::size_t skipped_ = 0; // the open elements within one that is skipped
    std::optional<Error> error_;
};

} // namespace

Result<Node> parse_tmx(Load& load, const Load::File& file) {
    return TmxTreeBuilder{load, file}.build();
}

} // namespace retick::detail
