// For commands whose types are known only at run time.
#pragma once

#include <retick/net/session.hpp>

namespace retick::detail {

struct SessionAccess {
    static Result<> check_command_type(const Session& session, const TypeInfo& type) {
        return session.check_command_type(type);
    }
};

} // namespace retick::detail
