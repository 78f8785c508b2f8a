#include "search/shared_results.hpp"

namespace retick::detail {
namespace {

constexpr std::size_t path_sets = 1024;
constexpr std::size_t most_field_bytes = std::size_t{64} << 20U;

} // namespace

SharedResults::Known& SharedResults::known_for(const SearchKey& key) {
    paths_.resize(4 * path_sets);
    std::uint64_t hash = key.map;
    for (const std::int32_t part : {key.size, key.from.x, key.from.y, key.to.x, key.to.y}) {
        hash = stirred(hash, part);
    }
    const std::span set = std::span{paths_}.subspan(static_cast<std::size_t>(hash % path_sets) * 4, 4);
    Known& known = *std::min_element(set.begin(), set.end(), [&](const Known& a, const Known& b) {
        return std::pair{a.key != key, a.last_use} < std::pair{b.key != key, b.last_use};
    });
    if (std::exchange(known.key, key) != key) {
        known.work = 0;
        known.corners.clear();
    }
    known.last_use = ++uses_;
    return known;
}

std::optional<std::int64_t> SharedResults::find_path(PathSearch& search, const Layer& layer,
                                                     const SearchKey& key, std::int64_t limit,
                                                     std::vector<Cell>& corners) {
    std::unique_lock lock{mutex_};
    Known* known = &known_for(key);
    if (known->corners.empty() && known->work <= limit) {
        lock.unlock();
        search.advance(layer, key, limit);
        lock.lock();
        known = &known_for(key);
        known->work = search.work();
        known->corners.assign(search.corners().begin(), search.corners().end());
    }
    if (known->work > limit) {
        return std::nullopt;
    }
    corners = known->corners;
    return known->work;
}

std::unique_ptr<FlowField> SharedResults::take_field(const Layer& layer, const FieldKey& key) {
    std::unique_ptr<FlowField> field;
    const std::lock_guard lock{mutex_};
    const auto found =
        std::find_if(fields_.rbegin(), fields_.rend(), [&](const auto& each) { return each->key() == key; });
    // A rollback comes back to a few earlier places of each goal.
    if (found != fields_.rend() || fields_.size() >= 8 + 4 * most_in_use_) {
        const auto taken = found != fields_.rend() ? found.base() - 1 : fields_.begin();
        field = std::move(*taken);
        fields_.erase(taken);
    } else {
        field = std::make_unique<FlowField>();
    }
    if (field->key() != key) {
        field->reset(layer, key);
    }
    return field;
}

void SharedResults::give_back(std::vector<std::unique_ptr<FlowField>>& fields) {
    const std::lock_guard lock{mutex_};
    most_in_use_ = std::max(most_in_use_, fields.size());
    std::size_t bytes = 0;
    auto first_kept = fields_.end();
    while (first_kept != fields_.begin() && (bytes += first_kept[-1]->bytes()) <= most_field_bytes) {
        --first_kept;
    }
    fields_.erase(fields_.begin(), first_kept);
    std::move(fields.begin(), fields.end(), std::back_inserter(fields_));
    fields.clear();
}

} // namespace retick::detail
