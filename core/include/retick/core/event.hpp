// What a step tells the code that draws and plays sounds: a spark, a shot. Events are not state.
#pragma once

#include <retick/core/bytes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace retick {
namespace detail {
struct EventAccess;
}

struct EventOptions {
    /// With a key, a session knows an event by its type and key, and not by its tick and value. So a rollback
    /// that changes the value, or moves it by a few ticks, corrects the event and does not raise another.
    std::optional<std::uint64_t> key{};
};

/// A view of one event, of any struct declared with RETICK_STRUCT. It is valid until its list changes.
class Event {
public:
    /// The event's value, if it is a T.
    template <class T>
    [[nodiscard]] std::optional<T> as() const {
        std::optional<T> value; // filled in place, since T may be large
        if (is(detail::type_info_of<T>)) {
            detail::unpack(detail::type_info_of<T>, packed_,
                           std::as_writable_bytes(std::span<T, 1>{&value.emplace(), 1}));
        }
        return value;
    }

    [[nodiscard]] std::optional<std::uint64_t> key() const noexcept { return key_; }

    /// Equal in type, value and key.
    friend bool operator==(const Event& a, const Event& b) noexcept;

private:
    friend class EventList;
    friend struct detail::EventAccess;

    Event(const detail::TypeInfo& type, std::span<const std::byte> packed,
          std::optional<std::uint64_t> key) noexcept
        : type_(&type), packed_(packed), key_(key) {}

    [[nodiscard]] bool is(const detail::TypeInfo& type) const noexcept;

    const detail::TypeInfo* type_;
    std::span<const std::byte> packed_;
    std::optional<std::uint64_t> key_;
};

/// Events of any types, in the order raised. Clearing keeps the memory.
class EventList {
public:
    /// It stays valid as events are added.
    class Iterator {
    public:
        using value_type = Event;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;

        Event operator*() const { return (*list_)[index_]; }
        Iterator& operator++() noexcept {
            ++index_;
            return *this;
        }
        Iterator operator++(int) noexcept { return {list_, index_++}; }
        friend bool operator==(Iterator, Iterator) = default;

    private:
        friend EventList;
        Iterator(const EventList* list, std::size_t index) noexcept : list_(list), index_(index) {}

        const EventList* list_ = nullptr;
        std::size_t index_ = 0;
    };

    template <detail::IsDeclared T>
    void add(const T& event, const EventOptions& options = {}) {
        detail::pack_value(event, append(detail::type_info_of<T>, options.key));
    }
    /// Copies an event of any list.
    void add(const Event& event);
    void clear() noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return entries_.size(); }
    [[nodiscard]] bool empty() const noexcept { return entries_.empty(); }
    [[nodiscard]] Event operator[](std::size_t index) const;
    [[nodiscard]] Iterator begin() const noexcept { return {this, 0}; }
    [[nodiscard]] Iterator end() const noexcept { return {this, size()}; }

private:
    struct Entry {
        const detail::TypeInfo* type;
        std::size_t offset;
        std::optional<std::uint64_t> key;
    };

    std::span<std::byte> append(const detail::TypeInfo& type, std::optional<std::uint64_t> key);

    std::vector<Entry> entries_;
    std::vector<std::byte> bytes_;
};

} // namespace retick
