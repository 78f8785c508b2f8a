#include "prefabs/prefab_set.hpp"
#include "values/content_hash.hpp"
#include "values/value_reader.hpp"

#include <retick/content/asset.hpp>

#include <set>

namespace retick::detail {
namespace {

class AssetReader {
public:
    AssetReader(Load& load, const Prefabs& prefabs, const AssetTarget& target, std::string name)
        : load_(load), values_(load, ContentAccess::set(prefabs).names, std::nullopt), target_(target),
          name_(std::move(name)) {}

    Result<std::vector<ContentEntry>> read(const Node& file) {
        const bool is_table = target_.shape == AssetTarget::Shape::table;
        if (target_.shape != AssetTarget::Shape::one &&
            file.kind != (is_table ? Node::Kind::object : Node::Kind::array)) {
            return trail_.error(file, (is_table ? "expected an object with a row for each name, not "
                                                : "expected an array of rows, not ") +
                                          file.description());
        }
        return is_table ? read_table(file) : read_rows(file);
    }

private:
    Result<std::vector<ContentEntry>> read_table(const Node& file) {
        std::vector<ContentEntry> entries;
        std::set<std::string_view> given;
        for (const Node& row : file.items) {
            if (!given.insert(row.name).second) {
                return trail_.error(row, in_quotes(row.name) + " is given twice");
            }
            ContentHasher hasher;
            hasher.add(row.name);
            if (const Result<> result = read_row(row, {&trail_, {row.name}}, hasher); !result) {
                return result.error();
            }
            entries.push_back({"row " + in_quotes(row.name) + " of " + in_quotes(name_), hasher.finish()});
        }
        return entries;
    }

    Result<std::vector<ContentEntry>> read_rows(const Node& file) {
        ContentHasher hasher;
        const bool is_list = target_.shape == AssetTarget::Shape::list;
        Result<> result = is_list ? Result<>{} : read_row(file, trail_, hasher);
        for (std::size_t i = 0; is_list && result && i < file.items.size(); ++i) {
            result = read_row(file.items[i], {&trail_, {.index = i}}, hasher);
        }
        if (!result) {
            return result.error();
        }
        return std::vector<ContentEntry>{{"asset " + in_quotes(name_), hasher.finish()}};
    }

    Result<> read_row(const Node& node, const Trail& trail, ContentHasher& hasher) {
        if (Result<> spent = load_.spend(part_overhead + target_.row.size, node.place); !spent) {
            return spent;
        }
        DraftValue value = DraftValue::default_of(target_.row);
        if (Result<> result = values_.read(node, {&value, &target_.row}, trail); !result) {
            return result;
        }
        std::memcpy(target_.add_row(node.name), value.bytes.data(), value.bytes.size());
        hasher.add_value(target_.row, value, [](const DraftLink& /*none*/) { return 0U; });
        return {};
    }

    Load& load_;
    ValueReader values_;
    const AssetTarget& target_;
    std::string name_;
    Trail trail_{nullptr, {name_}};
};

} // namespace

Result<> read_asset(const ContentSource& source, const Prefabs& prefabs, const AssetTarget& target,
                    std::string& name, ContentManifest& manifest) {
    Load load{source};
    name = content_path_text(source.path.stem());
    const Result<Node> file = read_json(load, source.path);
    auto entries = file ? AssetReader{load, prefabs, target, name}.read(*file) : file.error();
    if (!entries) {
        return entries.error();
    }
    manifest = make_manifest(*std::move(entries));
    return {};
}

} // namespace retick::detail
