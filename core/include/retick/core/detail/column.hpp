// Views of one column. Every write to a world's columns goes through these, and they mark its page.
#pragma once

#include <retick/core/detail/layout.hpp>

namespace retick::detail {

/// Names the live bytes of a page: among the worlds of one schema, equal stamps on the same page mean equal
/// bytes of equal length. A write sets `changed`, and the next snapshot replaces that with a new stamp. Only
/// the stamps of live pages mean anything.
///
/// Being an enum, a stamp cannot alias a component's integers, so marking does not hinder the optimiser.
enum class Stamp : std::uint64_t { changed = ~std::uint64_t{0} };

/// Where a column lies in one world.
struct ColumnMemory {
    std::byte* data = nullptr;
    Stamp* stamps = nullptr;
};

constexpr std::uint32_t blocks_for(std::uint32_t length, std::uint32_t shift) {
    return (length + (std::uint32_t{1} << shift) - 1) >> shift;
}

/// A column whose element type is known only at run time.
class RawColumn {
public:
    RawColumn(ColumnMemory memory, std::uint32_t& length, std::uint32_t element_size,
              std::uint32_t page_shift)
        : memory_(memory), length_(&length), element_size_(element_size), page_shift_(page_shift) {}

    [[nodiscard]] std::uint32_t size() const { return *length_; }
    [[nodiscard]] std::uint32_t element_size() const { return element_size_; }
    [[nodiscard]] const std::byte* read(std::uint32_t i) const { return at(i); }

    [[nodiscard]] std::byte* edit(std::uint32_t i) const {
        mark(i);
        return at(i);
    }

    /// The elements from `first` up to `last`.
    [[nodiscard]] std::span<std::byte> edit(std::uint32_t first, std::uint32_t last) const {
        if (first < last) {
            for (std::uint32_t page = first >> page_shift_; page <= (last - 1) >> page_shift_; ++page) {
                memory_.stamps[page] = Stamp::changed;
            }
        }
        return {at(first), at(last)};
    }

    /// Appends an element, and returns it uninitialised. The caller has checked the capacity.
    std::byte* grow() const { return edit((*length_)++); }

    std::span<std::byte> grow(std::uint32_t count) const {
        *length_ += count;
        return edit(*length_ - count, *length_);
    }

    void shrink() const { mark(--*length_); }

private:
    [[nodiscard]] std::byte* at(std::uint32_t i) const {
        return memory_.data + std::size_t{i} * element_size_;
    }
    void mark(std::uint32_t i) const { memory_.stamps[i >> page_shift_] = Stamp::changed; }

    ColumnMemory memory_;
    std::uint32_t* length_;
    std::uint32_t element_size_;
    std::uint32_t page_shift_;
};

/// A column of `T`. With a const `T` it hands out const references and marks nothing.
template <class T>
class Column {
public:
    Column(ColumnMemory memory, std::uint32_t& length) : memory_(memory), length_(&length) {}

    [[nodiscard]] std::uint32_t size() const { return *length_; }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(memory_.data); }
    const T& operator[](std::uint32_t i) const { return data()[i]; }

    [[nodiscard]] T& edit(std::uint32_t i) const {
        if constexpr (std::is_const_v<T>) {
            return data()[i];
        } else {
            return *reinterpret_cast<T*>(raw().edit(i));
        }
    }

    /// The elements from `first` up to `last`.
    [[nodiscard]] std::span<T> edit(std::uint32_t first, std::uint32_t last) const {
        if constexpr (std::is_const_v<T>) {
            return {data() + first, last - first};
        } else {
            return {reinterpret_cast<T*>(raw().edit(first, last).data()), last - first};
        }
    }

    void push(T value) const { *reinterpret_cast<T*>(raw().grow()) = value; }

    T pop() const {
        raw().shrink();
        return data()[size()];
    }

    /// Grows to at least `length` elements.
    void extend(std::uint32_t length, T filler) const {
        while (size() < length) {
            push(filler);
        }
    }

private:
    [[nodiscard]] RawColumn raw() const {
        static_assert(!std::is_const_v<T>);
        constexpr std::uint32_t page_shift = shift_to_fit(page_bytes, sizeof(T));
        return {memory_, *length_, sizeof(T), page_shift};
    }

    ColumnMemory memory_;
    std::uint32_t* length_;
};

/// Whether a column of bits has bit `index`. Those past its length are clear.
template <class Word>
bool test_bit(Column<Word> bits, std::uint32_t index) {
    return index / 64 < bits.size() && (bits[index / 64] >> (index % 64) & 1U) != 0;
}

inline void flip_bit(Column<std::uint64_t> bits, std::uint32_t index) {
    bits.extend(index / 64 + 1, 0);
    bits.edit(index / 64) ^= std::uint64_t{1} << (index % 64);
}

} // namespace retick::detail
