// A field that holds any number of elements, which the world keeps for it.
#pragma once

#include <retick/core/detail/lists/list_ops.hpp>
#include <retick/core/world.hpp>

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>

namespace retick {

/// A field of a component, of a singleton, or of another list's element. `T` is any type that can be a field.
/// `World::read` and `World::edit` give its elements, and they are freed with the component.
///
/// It has one owner, so a struct that holds one cannot be copied or assigned. A struct enters the world with
/// its lists empty; one that was moved out of a world with elements is misuse.
template <class T>
class List {
public:
    constexpr List() = default;
    List(List&&) noexcept = default;
    List(const List&) = delete;
    List& operator=(const List&) = delete;
    List& operator=(List&&) = delete;
    ~List() = default;

    [[nodiscard]] constexpr std::size_t size() const noexcept { return handle_.size; }
    [[nodiscard]] constexpr bool empty() const noexcept { return handle_.size == 0; }

    /// These do not compile, and say what to write.
    template <class Element = T>
    const Element* begin() const {
        static_assert(sizeof(Element) == 0,
                      "retick: the world holds a List's elements. Use world.read(list) or world.edit(list)");
        return nullptr;
    }
    template <class Element = T>
    const Element* end() const {
        return begin<Element>();
    }
    template <class Element = T>
    const Element& operator[](std::size_t /*index*/) const {
        return *begin<Element>();
    }

private:
    friend class World;
    friend class ListEditor<T>;

    detail::ListHandle handle_;
};

template <class T>
struct detail::Describe<List<T>> {
    static constexpr const TypeInfo& element = type_info_of<T>;
    static_assert(!is_supported(element) || element.packed_size != 0,
                  "retick: a List's element needs at least one field");
    static_assert(
        !is_supported(element) ||
            (sizeof(T) <= natural_layout(element).size && alignof(T) <= list_line_bytes),
        "retick: list the fields of a List's element in the order of their declaration, and give it no "
        "alignas that makes it larger");

    static constexpr TypeInfo info{.kind = TypeKind::list,
                                   .size = sizeof(ListHandle),
                                   .alignment = alignof(ListHandle),
                                   .packed_size = sizeof(ListHandle),
                                   .dense = true,
                                   .element = &element,
                                   .has_lists = true,
                                   .element_room = static_cast<std::uint32_t>(natural_layout(element).size)};
};

/// Changes one list, much as a `std::vector` would. Pass it by value, as a span. It lasts as long as the
/// reference that it was made from, and like that must not be kept past a snapshot. References to elements
/// last until this list next changes its size or capacity, or is freed.
///
/// A call that returns a bool returns false, and changes nothing, if the world's lists have no more room. A
/// position that is out of range is misuse. So is adding elements in the body of a parallel loop.
template <class T>
class ListEditor {
public:
    using value_type = T;

    [[nodiscard]] std::size_t size() const noexcept { return handle_->size; }
    [[nodiscard]] bool empty() const noexcept { return handle_->size == 0; }
    [[nodiscard]] std::size_t capacity() const noexcept {
        return handle_->lines * detail::list_line_bytes / room;
    }

    /// Marks only this element as changed.
    T& operator[](std::size_t index) const {
        if (index >= size()) [[unlikely]] {
            detail::fail_list_index(index, size());
        }
        return *edit(index, 1);
    }
    [[nodiscard]] T& front() const { return (*this)[0]; }
    [[nodiscard]] T& back() const { return (*this)[size() - 1]; }

    /// Each marks all that it gives as changed. To only read, use `World::read`.
    [[nodiscard]] std::span<T> span(std::size_t first, std::size_t count) const {
        if (first > size() || count > size() - first) [[unlikely]] {
            detail::fail_list_range(first, count, size());
        }
        return {count != 0 ? edit(first, count) : nullptr, count};
    }
    [[nodiscard]] std::span<T> span() const { return span(0, size()); }
    [[nodiscard]] T* begin() const { return span().data(); }
    [[nodiscard]] T* end() const { return empty() ? nullptr : elements() + size(); }

    // New values may lie anywhere, in this list too.

    bool push_back(const T& value) const {
        if constexpr (is_plain && std::is_copy_assignable_v<T> && sizeof(T) <= detail::list_line_bytes) {
            const T copy = value; // stays in registers, and outlives a move of the list
            const std::uint32_t end = handle_->size;
            bool fits = true;
            if (!is_in_tail(end)) [[unlikely]] {
                fits = open_tail(end);
            }
            if (fits) [[likely]] {
                tail_.elements[end] = copy;
            }
            handle_->size = end + (fits ? 1 : 0); // on both paths, so that a loop can keep it in a register
            return fits;
        } else {
            return insert(size(), value);
        }
    }
    bool append(std::span<const T> values) const { return insert(size(), values); }
    bool insert(std::size_t position, const T& value) const {
        return insert(position, std::span<const T>{&value, 1});
    }
    bool insert(std::size_t position, std::span<const T> values) const {
        return splice(position, 0, {std::as_bytes(values)});
    }
    bool assign(std::span<const T> values) const { return splice(0, size(), {std::as_bytes(values)}); }

    /// Replaces the elements by those of another list of this world, which is left empty. It copies none of
    /// them, and needs no room.
    void take(List<T>& other) const {
        if (!registry_->storage().holds(&other)) [[unlikely]] {
            detail::fail_foreign_list();
        }
        detail::move_list(*registry_, type, other.handle_, *handle_);
    }

    bool resize(std::size_t count, const T& value = T{}) const {
        return count <= size()
                   ? splice(count, size() - count, {})
                   : splice(size(), 0, {std::as_bytes(std::span<const T>{&value, 1}), count - size()});
    }
    bool reserve(std::size_t count) const { return detail::reserve_list(*registry_, type, *handle_, count); }

    /// These three keep the order of the other elements, and the capacity.
    void erase(std::size_t position, std::size_t count = 1) const { splice(position, count, {}); }
    void clear() const { truncate(0); }
    void pop_back() const {
        if (empty()) [[unlikely]] {
            detail::fail_list_index(0, 0);
        }
        truncate(handle_->size - 1);
    }
    void shrink_to_fit() const { detail::shrink_list(*registry_, type, *handle_); }

    /// Equal elements keep their order, so unlike `std::sort` it gives the same result with every standard
    /// library. It allocates.
    template <class Less = std::less<>>
    void sort(Less less = {}) const {
        const std::span<T> all = span();
        if constexpr (std::is_copy_assignable_v<T>) {
            std::stable_sort(all.begin(), all.end(), less);
        } else {
            std::vector<std::uint32_t> order(all.size());
            std::iota(order.begin(), order.end(), 0U);
            std::stable_sort(order.begin(), order.end(),
                             [&](std::uint32_t a, std::uint32_t b) { return less(all[a], all[b]); });
            detail::reorder_elements(std::as_writable_bytes(all), order);
        }
    }

private:
    friend class ReleaseContext;
    friend class World;

    static constexpr const detail::TypeInfo& type = detail::type_info_of<List<T>>;
    static constexpr std::size_t room = type.element_room;
    static constexpr bool is_plain = !detail::type_info_of<T>.has_lists;

    ListEditor(detail::Registry& registry, List<T>& list) : registry_(&registry), handle_(&list.handle_) {
        if (!registry.storage().holds(&list)) [[unlikely]] {
            detail::fail_foreign_list();
        }
        arena_ = registry.storage().memory(registry.layout().lists->lines);
    }

    [[nodiscard]] T* elements() const {
        return reinterpret_cast<T*>(arena_.data + handle_->first * detail::list_line_bytes);
    }

    /// `count` is not 0.
    T* edit(std::size_t first, std::size_t count) const {
        detail::LineVersion* const lines = arena_.line_versions + handle_->first;
        const std::size_t first_line = first * sizeof(T) / detail::list_line_bytes;
        if (count == 1 && detail::list_line_bytes % sizeof(T) == 0) {
            lines[first_line] = detail::LineVersion::dirty;
        } else {
            std::fill(lines + first_line,
                      lines + ((first + count) * sizeof(T) - 1) / detail::list_line_bytes + 1,
                      detail::LineVersion::dirty);
        }
        return elements() + first;
    }

    [[nodiscard]] bool is_in_tail(std::uint32_t position) const {
        return position - tail_.first < tail_.count && block() == tail_.block;
    }

    [[nodiscard]] std::uint64_t block() const {
        return handle_->first | std::uint64_t{handle_->lines} << 32U;
    }

    bool open_tail(std::uint32_t end) const {
        if ((registry_->tasks().has_tasks() || end == capacity()) &&
            !detail::grow_list(*registry_, type, *handle_)) {
            return false;
        }
        // The elements that end in the same line as this one.
        const std::size_t line_end = ((end + std::size_t{1}) * sizeof(T) + detail::list_line_bytes - 1) /
                                     detail::list_line_bytes * detail::list_line_bytes;
        const std::size_t count = std::min(line_end / sizeof(T), capacity()) - end;
        tail_ = {edit(end, 1) - end, end, static_cast<std::uint32_t>(count), block()};
        return true;
    }

    void truncate(std::uint32_t count) const {
        if constexpr (is_plain) {
            handle_->size = count;
        } else {
            erase(count, size() - count);
        }
    }

    bool splice(std::size_t position, std::size_t removed, detail::NewElements added) const {
        return detail::splice_list(*registry_, type, *handle_, position, removed, added);
    }

    detail::Registry* registry_;
    detail::ListHandle* handle_;
    detail::ColumnMemory arena_;

    /// Some room at the end that is marked as changed already, so that most appends only store. It holds
    /// while the list stays in that block.
    mutable struct {
        T* elements = nullptr;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint64_t block = 0;
    } tail_;
};

template <class T>
std::span<const T> World::read(const List<T>& list) const {
    if (!storage().holds(&list)) [[unlikely]] {
        detail::fail_foreign_list();
    }
    if (list.empty()) {
        return {};
    }
    const std::byte* const arena = storage().memory(registry_.layout().lists->lines).data;
    return {reinterpret_cast<const T*>(arena + list.handle_.first * detail::list_line_bytes), list.size()};
}

template <class T>
ListEditor<T> World::edit(List<T>& list) {
    return {registry_, list};
}

} // namespace retick
