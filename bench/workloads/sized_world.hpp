#pragma once

#include <troupe/ecs.hpp>

#include <algorithm>

namespace troupe::bench {

/// The default options, but for a limit that lets that many entities in.
inline WorldOptions room_for(std::size_t entities) {
    WorldOptions options;
    options.max_entities = std::max(options.max_entities, static_cast<std::uint32_t>(entities));
    return options;
}

} // namespace troupe::bench
