// What a session reports, as a player would say it. The terminal gets the library's own messages.
#pragma once

#include <retick/net/lobby.hpp>

namespace demo {

/// The name that the peer gave itself, or else its ship's colour.
std::string name_of(const retick::PeerInfo& peer);
/// Empty for a notice that players need not see. `name` is that of the notice's peer.
std::string words_for(const retick::Notice& notice, const std::string& name);
/// Empty if the match was played to its end.
std::string words_for(const retick::Ending& ending);

} // namespace demo
