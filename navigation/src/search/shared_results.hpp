// What has been searched, for all the worlds of one Navigation. It saves a rollback the work, and changes no
// result.
#pragma once

#include "search/flow_field.hpp"
#include "search/path_search.hpp"

#include <mutex>

namespace retick::detail {

class SharedResults {
public:
    /// If the path takes no more work than `limit`, returns that work and fills `corners`. What is not known
    /// yet is left to `search`.
    std::optional<std::int64_t> find_path(PathSearch& search, const Layer& layer, const SearchKey& key,
                                          std::int64_t limit, std::vector<Cell>& corners);

    /// It is the caller's alone until it is given back.
    [[nodiscard]] std::unique_ptr<FlowField> take_field(const Layer& layer, const FieldKey& key);
    /// Empties `fields`.
    void give_back(std::vector<std::unique_ptr<FlowField>>& fields);

private:
    struct Known {
        SearchKey key;
        std::int64_t work = 0; // so far, if it has no corners
        std::uint64_t last_use = 0;
        std::vector<Cell> corners;
    };

    Known& known_for(const SearchKey& key);

    std::mutex mutex_;
    std::vector<Known> paths_; // in sets of four
    std::uint64_t uses_ = 0;
    std::vector<std::unique_ptr<FlowField>> fields_; // from the one that was used longest ago
    std::size_t most_in_use_ = 0;
};

} // namespace retick::detail
