#include <retick/core/detail/reflect/component_info.hpp>
#include <retick/core/event.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>

namespace retick {

bool Event::is(const detail::TypeInfo& type) const noexcept {
    // Each shared library has its own description of a type.
    return type_ == &type || (type_->name == type.name && hash_shape(*type_) == hash_shape(type));
}

bool operator==(const Event& a, const Event& b) noexcept {
    return a.key_ == b.key_ && a.is(*b.type_) &&
           std::equal(a.packed_.begin(), a.packed_.end(), b.packed_.begin());
}

void EventList::add(const Event& event) {
    // The event may be in this list, so the old buffer must outlive the copy.
    std::vector<std::byte> other;
    if (const std::size_t size = bytes_.size() + event.packed_.size(); size > bytes_.capacity()) {
        other.reserve(2 * size);
        other.assign(bytes_.begin(), bytes_.end());
        bytes_.swap(other);
    }
    std::copy(event.packed_.begin(), event.packed_.end(), append(*event.type_, event.key_).begin());
}

void EventList::clear() noexcept {
    entries_.clear();
    bytes_.clear();
}

Event EventList::operator[](std::size_t index) const {
    if (index >= entries_.size()) [[unlikely]] {
        detail::fail("index " + std::to_string(index) + " is outside an EventList of size " +
                     std::to_string(entries_.size()));
    }
    const Entry& entry = entries_[index];
    return {*entry.type, std::span{bytes_}.subspan(entry.offset, entry.type->packed_size), entry.key};
}

std::span<std::byte> EventList::append(const detail::TypeInfo& type, std::optional<std::uint64_t> key) {
    entries_.push_back({&type, bytes_.size(), key});
    bytes_.resize(bytes_.size() + type.packed_size);
    return std::span{bytes_}.last(type.packed_size);
}

} // namespace retick
