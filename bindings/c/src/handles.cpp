#include "handles.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

namespace retick::c {
namespace {

thread_local std::vector<const void*> objects_in_use;

struct FreeSlots {
    /// It is never destroyed, since a runtime may free objects while the process exits.
    static FreeSlots& get() {
        static FreeSlots& free_slots = *new FreeSlots;
        return free_slots;
    }

    std::mutex mutex;
    std::vector<std::uintptr_t> last_handles; // It has room for every slot that has been used.
    std::size_t used = 0;
};

void require_idle(const void* object, const char* name) {
    if (std::find(objects_in_use.begin(), objects_in_use.end(), object) != objects_in_use.end()) {
        misuse(std::string{name} + " is in use by the call that this callback is part of");
    }
}

} // namespace

constinit std::array<Slot, slot_count> handle_slots{};

std::uintptr_t open_slot(const void* kind, void* object, bool is_owned) {
    FreeSlots& free_slots = FreeSlots::get();
    const std::lock_guard lock{free_slots.mutex};
    // The call that has closed a slot may still have its claim.
    std::vector<std::uintptr_t>& last = free_slots.last_handles;
    const auto unclaimed = std::find_if(last.rbegin(), last.rend(), [](std::uintptr_t handle) {
        Claim& claim = handle_slots[handle % slot_count].own_claim;
        return owner_of(claim) == nullptr || is_this_threads(claim);
    });
    if (unclaimed != last.rend()) {
        std::swap(*unclaimed, last.back());
    } else {
        if (free_slots.used == slot_count) {
            raise({ErrorCode::too_large, std::to_string(slot_count) + " objects exist. Free some"});
        }
        last.reserve(std::bit_ceil(free_slots.used + 1));
        last.push_back(free_slots.used++);
    }
    std::uintptr_t handle = last.back() + slot_count;
    handle += handle < slot_count ? slot_count : 0; // it has wrapped, and must not be null
    last.pop_back();
    Slot& slot = handle_slots[handle % slot_count];
    slot.kind = kind;
    slot.object = object;
    slot.is_owned = is_owned;
    slot.claim = &slot.own_claim;
    std::atomic_ref{slot.handle}.store(handle, std::memory_order_release);
    return handle;
}

void close_slot(std::uintptr_t handle) noexcept {
    const std::lock_guard lock{FreeSlots::get().mutex};
    std::atomic_ref{handle_slots[handle % slot_count].handle} = 0;
    FreeSlots::get().last_handles.push_back(handle);
}

void refuse_handle(const void* handle, const char* name) {
    misuse(std::string{name} +
           (handle == nullptr ? " is null" : " was freed, is no longer lent, or is another kind of object"));
}

void refuse_thread(const char* name) {
    misuse(std::string{name} +
           " is in use on another thread. To read a world there, give that thread a clone");
}

void require_free_to_close(const void* handle, const char* name) {
    const Slot& slot = slot_of(handle);
    if (!slot.is_owned) {
        misuse(std::string{name} + " is only lent, and is not the game's to free");
    }
    require_idle(slot.object, name);
}

InUse::InUse(const void* object, const char* name) {
    require_idle(object, name);
    objects_in_use.push_back(object);
}

InUse::~InUse() {
    objects_in_use.pop_back();
}

} // namespace retick::c
