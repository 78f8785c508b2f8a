// A vector that keeps its elements inside itself, so that it can be a field of a component.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/failure.hpp>

#include <initializer_list>

namespace retick {

namespace detail {

[[noreturn]] void fail_capacity(std::string_view container, std::size_t wanted, std::size_t capacity);
[[noreturn]] void fail_index(std::size_t index, std::size_t size);

} // namespace detail

/// Holds up to `Capacity` values of any type that can be a field. Only the elements in use reach a hash or a
/// file, so equal contents have equal hashes whatever the vector held before.
///
/// Going over the capacity, or using an element that is not there, is misuse and is checked in every build.
/// Where the vector may be full, use `try_push_back`.
template <class T, std::size_t Capacity>
class InlineVector {
    static_assert(Capacity >= 1 && Capacity <= INT32_MAX / sizeof(T),
                  "retick: an inline container holds at least one element, and less than 2 GiB");

public:
    using value_type = T;
    using size_type = std::size_t;
    using iterator = T*;
    using const_iterator = const T*;

    constexpr InlineVector() = default;
    constexpr InlineVector(std::initializer_list<T> values) { append({values.begin(), values.size()}); }

    [[nodiscard]] static constexpr std::size_t capacity() noexcept { return Capacity; }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }
    [[nodiscard]] constexpr bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] constexpr bool full() const noexcept { return size_ >= Capacity; }

    constexpr T* data() noexcept { return items_; }
    constexpr const T* data() const noexcept { return items_; }
    constexpr T* begin() noexcept { return items_; }
    constexpr const T* begin() const noexcept { return items_; }
    constexpr T* end() noexcept { return items_ + size_; }
    constexpr const T* end() const noexcept { return items_ + size_; }

    constexpr T& operator[](std::size_t index) { return items_[checked(index)]; }
    constexpr const T& operator[](std::size_t index) const { return items_[checked(index)]; }
    constexpr T& front() { return items_[checked(0)]; }
    constexpr const T& front() const { return items_[checked(0)]; }
    constexpr T& back() { return items_[last()]; }
    constexpr const T& back() const { return items_[last()]; }

    constexpr void push_back(const T& value) { append({&value, 1}); }

    /// False, with nothing changed, if the vector is full.
    [[nodiscard]] constexpr bool try_push_back(const T& value) {
        if (full()) {
            return false;
        }
        push_back(value);
        return true;
    }

    constexpr void append(std::span<const T> values) {
        require_capacity(size() + values.size());
        for (const T& value : values) {
            items_[size_++] = value;
        }
    }

    constexpr T* insert(const T* position, const T& value) {
        require_position("the position given to InlineVector::insert", position, begin());
        push_back(value);
        const T* source = &value; // may be one of the elements that move
        T* slot = end() - 1;
        for (; slot != position; --slot) {
            slot[0] = slot[-1];
            source = source == slot - 1 ? slot : source;
        }
        *slot = *source;
        return slot;
    }

    constexpr void pop_back() { size_ = last(); }
    constexpr void clear() noexcept { size_ = 0; }

    constexpr void resize(std::size_t count, const T& value = T{}) {
        require_capacity(count);
        for (std::size_t i = size_; i < count; ++i) {
            items_[i] = value;
        }
        size_ = static_cast<std::uint32_t>(count);
    }

    /// Keeps the order of the others, and returns the one that followed.
    constexpr T* erase(const T* position) { return erase(position, position + 1); }

    constexpr T* erase(const T* from, const T* to) {
        require_position("the position given to InlineVector::erase", from, begin());
        require_position("the end of the range given to InlineVector::erase", to, from);
        T* const gap = begin() + (from - begin());
        T* kept = gap;
        for (; to != end(); ++to) {
            *kept++ = *to;
        }
        size_ = static_cast<std::uint32_t>(kept - begin());
        return gap;
    }

    friend constexpr bool operator==(const InlineVector& a, const InlineVector& b)
        requires requires(const T& item) { item == item; }
    {
        bool equal = a.size_ == b.size_;
        for (std::size_t i = 0; equal && i < a.size_; ++i) {
            equal = a.items_[i] == b.items_[i];
        }
        return equal;
    }

private:
    friend struct detail::Describe<InlineVector>;

    static constexpr void require_capacity(std::size_t wanted) {
        if (wanted > Capacity) [[unlikely]] {
            detail::fail_capacity("InlineVector", wanted, Capacity);
        }
    }

    constexpr void require_position(const char* name, const T* position, const T* lowest) const {
        if (position < lowest || position > end()) [[unlikely]] {
            detail::fail_range(name, position - begin(), lowest - begin(), size_);
        }
    }

    [[nodiscard]] constexpr std::size_t checked(std::size_t index) const {
        if (index >= size_) [[unlikely]] {
            detail::fail_index(index, size_);
        }
        return index;
    }

    [[nodiscard]] constexpr std::uint32_t last() const {
        detail::require(!empty(), "an empty InlineVector has no last element");
        return size_ - 1;
    }

    std::uint32_t size_ = 0;
    T items_[Capacity]{};
};

template <class T, std::size_t Capacity>
struct detail::Describe<InlineVector<T, Capacity>> {
    using Vector = InlineVector<T, Capacity>;
    static_assert(!type_info_of<T>.has_lists,
                  "retick: an InlineVector cannot hold a List. Use a List of them, or an array");
    static constexpr TypeInfo info =
        container_info<Vector>(TypeKind::vector, type_info_of<T>, Capacity, offsetof(Vector, items_));
};

} // namespace retick
