// A handle is a number in the shape of a pointer: a slot of a table, and how often that slot has been used.
// So a handle that is stale, or of another kind, is found out without being followed.
#pragma once

#include "boundary.hpp"

#include <atomic>

namespace retick::c {

/// What a handle stands for. Each specialisation has a `name`, for errors.
template <class Handle>
struct Object;

struct Slot {
    /// 0 while it is free. It is used through `atomic_ref`: constructing this many atomics at compile time is
    /// past clang's limit.
    alignas(std::atomic_ref<std::uintptr_t>::required_alignment) std::uintptr_t handle;
    const void* kind;
    void* object;
    bool is_owned; ///< By the game. Otherwise it is lent.
    Claim own_claim;
    Claim* claim; ///< Its own, or that of the object that lends it.
};

inline constexpr std::size_t slot_count = std::size_t{1} << 18U;
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constinit
extern std::array<Slot, slot_count> handle_slots;

template <class Handle>
inline constexpr const void* kind_of = static_cast<const void*>(&Object<Handle>::name);

[[nodiscard]] std::uintptr_t open_slot(const void* kind, void* object, bool is_owned);
void close_slot(std::uintptr_t handle) noexcept;
[[noreturn]] void refuse_handle(const void* handle, const char* name);
[[noreturn]] void refuse_thread(const char* name);
void require_free_to_close(const void* handle, const char* name);

inline Slot& slot_of(const void* handle) noexcept {
    return handle_slots[reinterpret_cast<std::uintptr_t>(handle) % slot_count];
}

/// For an object that never changes, which threads may share.
template <class Handle>
const Object<Handle>& shared_at(const Handle* handle) {
    const auto number = reinterpret_cast<std::uintptr_t>(handle);
    Slot& slot = slot_of(handle);
    if (std::atomic_ref{slot.handle}.load(std::memory_order_acquire) != number ||
        slot.kind != kind_of<Handle> || number == 0) [[unlikely]] {
        refuse_handle(handle, Object<Handle>::name);
    }
    return *static_cast<Object<Handle>*>(slot.object);
}

template <class Handle>
Object<Handle>& at(const Handle* handle) {
    shared_at(handle);
    if (!try_claim(*slot_of(handle).claim)) [[unlikely]] {
        refuse_thread(Object<Handle>::name);
    }
    return const_cast<Object<Handle>&>(
        shared_at(handle)); // again, since another thread may just have freed it
}

template <class Handle>
Handle* open_handle(Object<Handle>& object, bool is_owned) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed
    return reinterpret_cast<Handle*>(open_slot(kind_of<Handle>, &object, is_owned));
}

/// Makes an object that the game must free.
template <class Handle, class... Parts>
void hand_out(Handle** out, Parts&&... parts) {
    need(out, "the result");
    std::unique_ptr<Object<Handle>> object{new Object<Handle>{std::forward<Parts>(parts)...}};
    *out = open_handle(*object, /*is_owned=*/true);
    std::ignore = object.release();
}

/// Null for null. `check` may refuse.
template <class Handle>
std::unique_ptr<Object<Handle>> take_back(Handle* handle, void (*check)(const Object<Handle>&) = nullptr) {
    if (handle == nullptr) {
        return nullptr;
    }
    Object<Handle>& object = at(handle);
    require_free_to_close(handle, Object<Handle>::name);
    if (check != nullptr) {
        check(object);
    }
    close_slot(reinterpret_cast<std::uintptr_t>(handle));
    return std::unique_ptr<Object<Handle>>{&object};
}

/// An object that the game may use for as long as this exists.
template <class Handle>
class Loan {
public:
    explicit Loan(Object<Handle> lent) : object(std::move(lent)) {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { close_slot(reinterpret_cast<std::uintptr_t>(handle)); }

    /// From now on it belongs to whichever thread has the lender.
    Handle* from(const void* lender) const noexcept {
        slot_of(handle).claim = slot_of(lender).claim;
        return handle;
    }

    Object<Handle> object;
    Handle* const handle = open_handle(object, /*is_owned=*/false);
};

/// While one exists, a callback can neither free the object nor run it again.
class InUse {
public:
    template <class Handle>
    explicit InUse(const Handle* handle) : InUse(&at(handle), Object<Handle>::name) {}
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse();

private:
    InUse(const void* object, const char* name);
};

} // namespace retick::c
