// A queue whose elements are numbered consecutively, by tick for instance.
#pragma once

#include <retick/core/failure.hpp>
#include <retick/core/tick.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace retick::detail {

/// Grows when it is full. Dropped elements are not destroyed but handed out again by `push`, with the memory
/// that they own, so a queue of steady length does not allocate.
template <class T, class Key = Tick>
class TickRing {
public:
    /// `capacity` is a power of two.
    explicit TickRing(Key first, std::size_t capacity = 16) : items_(capacity), begin_(first), end_(first) {}

    [[nodiscard]] Key begin() const noexcept { return begin_; }
    [[nodiscard]] Key end() const noexcept { return end_; }
    [[nodiscard]] bool empty() const noexcept { return begin_ == end_; }
    [[nodiscard]] bool contains(Key key) const noexcept { return begin_ <= key && key < end_; }

    T& operator[](Key key) { return items_[index(key)]; }
    const T& operator[](Key key) const { return items_[index(key)]; }

    /// Adds the element `end()`, which holds whatever an earlier one left in it. References become invalid.
    T& push() {
        if (static_cast<std::size_t>(end_ - begin_) == items_.size()) {
            std::rotate(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(head_), items_.end());
            items_.resize(items_.size() * 2);
            head_ = 0;
        }
        end_ = end_ + 1;
        return (*this)[end_ - 1];
    }

    void drop_before(Key key) {
        key = std::clamp(key, begin_, end_);
        head_ = wrap(key);
        begin_ = key;
    }

    void drop_from(Key key) { end_ = std::clamp(key, begin_, end_); }

    void restart(Key first) { begin_ = end_ = first; }

private:
    [[nodiscard]] std::size_t wrap(Key key) const noexcept {
        return (head_ + static_cast<std::size_t>(key - begin_)) & (items_.size() - 1);
    }

    [[nodiscard]] std::size_t index(Key key) const {
        require(contains(key), "a session looked for a tick that it does not keep");
        return wrap(key);
    }

    std::vector<T> items_;
    std::size_t head_ = 0;
    Key begin_;
    Key end_;
};

} // namespace retick::detail
