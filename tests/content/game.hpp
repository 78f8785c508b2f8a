// The game of the tests of content.
#pragma once

#include "support/rich_components.hpp"

#include <retick/content/prefabs.hpp>

namespace rich {

struct Gun {
    retick::PrefabId bullet;
    Fixed speed;
};
RETICK_COMPONENT(Gun, bullet, speed);

inline retick::Schema content_schema(const retick::SchemaOptions& options = {}) {
    return builder().components<Gun>().build(options);
}

inline retick::Result<retick::Prefabs> prefabs_from(const std::string& text,
                                                    const retick::Schema& schema = content_schema()) {
    return load_prefabs({"units.json", {{"units.json", text}}}, schema);
}

template <class T>
std::string error_of(const retick::Result<T>& result) {
    return result ? "no error" : result.error().message;
}

} // namespace rich
