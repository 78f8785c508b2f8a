// Whether this build of the library can read what others have compressed.
#pragma once

namespace retick::detail {

[[nodiscard]] bool has_zstd() noexcept;

} // namespace retick::detail
