#include "format/content_record.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/reflect/untyped_access.hpp>

#include <map>
#include <set>

namespace retick::detail {
namespace {

constexpr std::size_t max_content_name_size = 1024;

/// Two files in different folders may have one name.
using ContentHashes = std::map<std::string, std::set<std::uint64_t>>;

ContentHashes content_hashes(const Simulation& simulation) {
    ContentHashes all;
    for (const ContentManifest& manifest : SimulationAccess::content(simulation)) {
        for (const ContentEntry& entry : manifest.entries) {
            all[entry.name].insert(entry.hash);
        }
    }
    return all;
}

} // namespace

Bytes encode_content(const Simulation& simulation) {
    Bytes bytes;
    for (const auto& [name, hashes] : content_hashes(simulation)) {
        for (const std::uint64_t hash : hashes) {
            append_text(bytes, name);
            append_number<std::uint64_t>(bytes, hash);
        }
    }
    return bytes;
}

Result<std::vector<std::string>> compare_content(const RecordReader& reader, const RecordHeader& record,
                                                 const Simulation& simulation) {
    const auto payload = reader.read(record);
    if (!payload) {
        return payload.error();
    }
    ContentHashes recorded;
    ByteReader in{payload->bytes(), "the content record"};
    while (in.remaining() != 0) {
        const std::string name{as_text(in.take(in.count(max_content_name_size, "bytes of a name")))};
        recorded[name].insert(in.number<std::uint64_t>());
    }
    if (const auto finished = in.finish(); !finished) {
        return finished.error();
    }
    ContentHashes current = content_hashes(simulation);
    std::vector<std::string> changes;
    for (const auto& [name, hashes] : recorded) {
        if (const auto now = current.extract(name); now.empty() || now.mapped() != hashes) {
            changes.push_back(printable(name) + (now.empty() ? " is gone" : " has changed"));
        }
    }
    for (const auto& [name, hashes] : current) {
        changes.push_back(name + " is new");
    }
    return changes;
}

} // namespace retick::detail
