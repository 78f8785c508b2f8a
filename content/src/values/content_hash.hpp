// Hashes content by its values, so that neither the spelling of a file nor the platform shows.
#pragma once

#include "values/draft.hpp"

#include <retick/core/detail/lists/list_handle.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/snapshot/hash_assets.hpp>

#include <algorithm>
#include <tuple>

namespace retick::detail {

class ContentHasher {
public:
    template <class... Values>
    void add(const Values&... values) {
        (writer_.add(values), ...);
    }
    /// With its lists, and with each link as `link_value(link)`, a number.
    template <class LinkValue>
    void add_value(const TypeInfo& type, const DraftValue& value, const LinkValue& link_value) {
        const AssetSink sink = hasher_.sink();
        pack(type, value.bytes, sink.append(sink.self, type.packed_size));
        for_each_entity_field(type, 0, [&](std::size_t offset) {
            const auto link = value.links.find(offset);
            add(link != value.links.end() ? std::uint64_t{link_value(link->second)} + 1 : 0);
        });
        for_each_list(type, std::span{value.bytes}, [&](const TypeInfo& list, const std::byte* handle) {
            const auto found = value.lists.find(static_cast<std::size_t>(handle - value.bytes.data()));
            const auto elements =
                found != value.lists.end() ? std::span{found->second} : std::span<const DraftValue>{};
            add(std::uint64_t{elements.size()});
            for (const DraftValue& element : elements) {
                add_value(*list.element, element, link_value);
            }
        });
    }
    [[nodiscard]] std::uint64_t finish() { return hasher_.finish().value; }

private:
    AssetHasher hasher_;
    AssetWriter<AssetRule::everything> writer_{hasher_.sink()};
};

/// The order of the entries leaves no trace.
[[nodiscard]] inline ContentManifest make_manifest(std::vector<ContentEntry> entries) {
    std::sort(entries.begin(), entries.end(), [](const ContentEntry& a, const ContentEntry& b) {
        return std::tie(a.name, a.hash) < std::tie(b.name, b.hash);
    });
    ContentHasher hasher;
    for (const ContentEntry& entry : entries) {
        hasher.add(entry.name, entry.hash);
    }
    return {hasher.finish(), std::move(entries)};
}

} // namespace retick::detail
