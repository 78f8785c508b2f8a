// Views of one column. Every write to a world's columns goes through these, which mark its line dirty.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/ecs/layout.hpp>

#include <utility>

namespace retick::detail {

/// A write sets its line's version to `dirty`, and the next snapshot replaces that with a number of its own.
///
/// Being an enum, a version cannot alias a component's integers, so marking does not hinder the optimiser.
enum class LineVersion : std::uint8_t { dirty = 0xFF };

/// Where a column lies in one world.
struct ColumnMemory {
    std::byte* data = nullptr;
    LineVersion* line_versions = nullptr;
    std::uint32_t element_size = 0; // these two repeat the layout, which takes several loads to reach
    std::uint32_t line_shift = 0;
};

/// Marks the line of each element whose bit is set. `count` is the number of those bits.
void mark_dirty_where(const ColumnMemory& column, std::span<const std::uint64_t> bits, std::uint32_t count);

/// A column whose element type is known only at run time.
class RawColumn {
public:
    RawColumn(ColumnMemory memory, std::uint32_t& length) : memory_(memory), length_(&length) {}

    [[nodiscard]] std::uint32_t size() const { return *length_; }
    [[nodiscard]] std::uint32_t element_size() const { return memory_.element_size; }
    [[nodiscard]] const std::byte* read(std::uint32_t i) const { return at(i); }

    [[nodiscard]] std::byte* edit(std::uint32_t i) const {
        mark_dirty(i);
        return at(i);
    }

    /// The elements from `first` up to `last`.
    [[nodiscard]] std::span<std::byte> edit(std::uint32_t first, std::uint32_t last) const {
        if (first < last) {
            LineVersion* const end = memory_.line_versions + blocks_for(last, memory_.line_shift);
            for (LineVersion* line = memory_.line_versions + (first >> memory_.line_shift); line != end;
                 ++line) {
                *line = LineVersion::dirty;
            }
        }
        return {at(first), at(last)};
    }

    void mark_dirty(std::uint32_t i) const {
        memory_.line_versions[i >> memory_.line_shift] = LineVersion::dirty;
    }

    /// Appends an element, and returns it uninitialised. The caller has checked the capacity.
    std::byte* grow() const { return edit((*length_)++); }

    std::span<std::byte> grow(std::uint32_t count) const {
        *length_ += count;
        return edit(*length_ - count, *length_);
    }

    /// Drops the last element, and returns it. It stays readable until the column grows.
    const std::byte* shrink() const { return edit(--*length_); }

    std::span<const std::byte> shrink(std::uint32_t count) const {
        *length_ -= count;
        return edit(*length_, *length_ + count);
    }

private:
    [[nodiscard]] std::byte* at(std::uint32_t i) const {
        return memory_.data + std::size_t{i} * memory_.element_size;
    }

    ColumnMemory memory_;
    std::uint32_t* length_;
};

/// A column of `T`. With a const `T` it hands out const references and marks nothing.
template <class T>
class Column {
public:
    Column() = default;
    Column(const ColumnMemory& memory, std::uint32_t& length)
        : data_(memory.data), versions_(memory.line_versions), length_(&length) {}

    [[nodiscard]] std::uint32_t size() const { return *length_; }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(data_); }
    [[nodiscard]] std::span<const T> elements() const { return {data(), size()}; }
    const T& operator[](std::uint32_t i) const { return data()[i]; }

    [[nodiscard]] RETICK_DETAIL_INLINE T& edit(std::size_t i) const {
        if constexpr (!std::is_const_v<T>) {
            versions_[i >> line_shift] = LineVersion::dirty;
        }
        return reinterpret_cast<T*>(data_)[i];
    }

    /// The elements from `first` up to `last`.
    [[nodiscard]] std::span<T> edit(std::uint32_t first, std::uint32_t last) const {
        if constexpr (std::is_const_v<T>) {
            return {data() + first, last - first};
        } else {
            return {reinterpret_cast<T*>(raw().edit(first, last).data()), last - first};
        }
    }

    /// The first element, through which those whose bits are set may be written. `count` is how many they
    /// are.
    [[nodiscard]] T* edit_where(std::span<const std::uint64_t> bits, std::uint32_t count) const {
        if constexpr (!std::is_const_v<T>) {
            mark_dirty_where({data_, versions_, sizeof(T), line_shift}, bits, count);
        }
        return reinterpret_cast<T*>(data_);
    }

    void push(T value) const { *reinterpret_cast<T*>(raw().grow()) = value; }

    /// Appends elements, and returns them uninitialised.
    [[nodiscard]] std::span<T> grow(std::uint32_t count) const {
        return {reinterpret_cast<T*>(raw().grow(count).data()), count};
    }

    T pop() const { return *reinterpret_cast<const T*>(raw().shrink()); }

    /// Drops the last elements, and returns them. They stay readable until the column grows.
    std::span<const T> shrink(std::uint32_t count) const {
        return {reinterpret_cast<const T*>(raw().shrink(count).data()), count};
    }

    /// Grows to at least `length` elements.
    void extend(std::uint32_t length, T filler) const {
        if (size() < length) {
            for (T& element : grow(length - size())) {
                element = filler;
            }
        }
    }

private:
    static constexpr std::uint32_t line_shift = shift_to_fit(line_bytes, sizeof(T));

    [[nodiscard]] RawColumn raw() const {
        static_assert(!std::is_const_v<T>);
        return {{data_, versions_, sizeof(T), line_shift}, *length_};
    }

    std::byte* data_ = nullptr;
    LineVersion* versions_ = nullptr;
    std::uint32_t* length_ = nullptr;
};

/// Whether a column of bits has bit `index`. Those past its length are clear.
template <class Word>
bool test_bit(Column<Word> bits, std::uint32_t index) {
    return index / 64 < bits.size() && (bits[index / 64] >> (index % 64) & 1U) != 0;
}

/// The column must reach `index`.
inline void flip_bit(const Column<std::uint64_t>& bits, std::uint32_t index) {
    bits.edit(index / 64) ^= std::uint64_t{1} << (index % 64);
}

} // namespace retick::detail
