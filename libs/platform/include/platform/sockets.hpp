// What the HTTP library leaves to its user.
#pragma once

#include <cstdint>

namespace troupe::platform {

/// Before it is bound: lets it take a port that was closed a moment ago, but share one with nobody.
void allow_recent_port(std::intptr_t socket);

} // namespace troupe::platform
