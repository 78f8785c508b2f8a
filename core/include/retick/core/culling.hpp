// The tag with which a peer leaves out of its predictions what its players cannot see.
#pragma once

#include <retick/core/component.hpp>

namespace retick {

/// `Game::cull` adds it, and a filter that is declared `without<Culled>` then passes over the entity. No
/// confirmed world has it.
struct Culled {};
RETICK_COMPONENT(retick::Culled);

} // namespace retick
