// For commands whose types are known only at run time.
#pragma once

#include <retick/net/session.hpp>

namespace retick::detail {

struct SessionAccess {
    static Result<> check_command_type(const Session& session, const TypeInfo& type) {
        return session.check_command_type(type);
    }

    struct Counts {
        std::uint64_t updates = 0;
        std::uint64_t matches = 0; ///< One that is joined again counts again.
    };
    [[nodiscard]] static Counts counts(const Session& session) noexcept;
    [[nodiscard]] static bool tracks_entities(const Session& session) noexcept;
};

} // namespace retick::detail
