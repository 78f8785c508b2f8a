#include <retick/net/transport.hpp>
