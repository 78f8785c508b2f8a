// A thread claims each object that a call uses, until that call returns. So a second thread gets an error,
// and no race.
#pragma once

#include <atomic>

namespace retick::c {

/// It is plain data, so that a table of them needs no constructor. Only the owner touches the other fields.
struct Claim {
    alignas(std::atomic_ref<const void*>::required_alignment) const void* owner;
    Claim* earlier; ///< In the owner's list.
    bool is_listed;
    int pins;
};

/// The newest in this thread's list. Its address names the thread.
inline constinit thread_local Claim* newest_claim = nullptr;

[[nodiscard]] inline const void* owner_of(Claim& claim) noexcept {
    return std::atomic_ref{claim.owner}.load(std::memory_order_acquire);
}
[[nodiscard]] inline bool is_this_threads(Claim& claim) noexcept {
    return owner_of(claim) == static_cast<const void*>(&newest_claim);
}

/// False if another thread has it.
[[nodiscard]] inline bool try_claim(Claim& claim) noexcept {
    const void* nobody = nullptr;
    if (!is_this_threads(claim) && !std::atomic_ref{claim.owner}.compare_exchange_strong(
                                       nobody, static_cast<const void*>(&newest_claim))) {
        return false;
    }
    if (!claim.is_listed) {
        claim.is_listed = true;
        claim.earlier = newest_claim;
        newest_claim = &claim;
    }
    return true;
}

inline void release_if_unused(Claim& claim) noexcept {
    if (!claim.is_listed && claim.pins == 0) {
        std::atomic_ref{claim.owner}.store(nullptr, std::memory_order_release);
    }
}

/// Releases what is claimed while it exists.
class ClaimScope {
public:
    ClaimScope() = default;
    ClaimScope(const ClaimScope&) = delete;
    ClaimScope& operator=(const ClaimScope&) = delete;
    ~ClaimScope() {
        while (newest_claim != outer_) {
            Claim& claim = *newest_claim;
            newest_claim = claim.earlier;
            claim.is_listed = false;
            release_if_unused(claim);
        }
    }

private:
    const Claim* outer_ = newest_claim;
};

/// Keeps one of this thread's claims from call to call, as a loop must.
class Pin {
public:
    explicit Pin(Claim& claim) noexcept : claim_(claim) { ++claim_.pins; }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    ~Pin() {
        --claim_.pins;
        release_if_unused(claim_);
    }

private:
    Claim& claim_;
};

} // namespace retick::c
