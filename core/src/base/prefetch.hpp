// A hint that memory will be needed soon, for loops that visit it in no order.
#pragma once

namespace retick::detail {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address, 1);
#endif
}

} // namespace retick::detail
