// A value for each node, with memory only for the parts of the grid that a search has come to.
#pragma once

#include <retick/core/cell.hpp>

#include <memory>
#include <vector>

namespace retick::detail {

template <class T>
class Pages {
public:
    /// Every value is `T{}` again. It keeps the memory.
    void reset(std::int32_t width, std::int32_t height) {
        for (const std::uint32_t slot : used_) {
            table_[slot] = nullptr;
        }
        used_.clear();
        across_ = static_cast<std::uint32_t>(width) / side + 1;
        table_.resize(across_ * (static_cast<std::size_t>(height) / side + 1));
    }

    /// The node is in the grid. The reference lasts until `reset`.
    T& operator[](Cell node) {
        const auto x = static_cast<std::uint32_t>(node.x);
        const auto y = static_cast<std::uint32_t>(node.y);
        const std::uint32_t slot = y / side * across_ + x / side;
        Page* const page = table_[slot] != nullptr ? table_[slot] : add(slot);
        return (*page)[y % side * side + x % side];
    }

    [[nodiscard]] std::size_t bytes() const {
        return pages_.size() * sizeof(Page) + table_.size() * sizeof(void*);
    }

private:
    static constexpr std::uint32_t side = 16;
    using Page = std::array<T, std::size_t{side} * side>;

    Page* add(std::uint32_t slot) {
        if (used_.size() == pages_.size()) {
            pages_.push_back(std::make_unique<Page>());
        }
        table_[slot] = pages_[used_.size()].get();
        table_[slot]->fill(T{});
        used_.push_back(slot);
        return table_[slot];
    }

    std::uint32_t across_ = 0;
    std::vector<Page*> table_;
    std::vector<std::uint32_t> used_; // slots of the table
    std::vector<std::unique_ptr<Page>> pages_;
};

} // namespace retick::detail
