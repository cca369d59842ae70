// Apart from the rest, so that a program that prints no handle does not link the streams.

#include <troupe/ecs/entity.hpp>

#include <ostream>
#include <string>

namespace troupe {

std::ostream& operator<<(std::ostream& stream, Entity entity) {
    if (!entity || entity.pending()) {
        return stream << (entity ? "pending" : "null");
    }
    return stream << std::to_string(entity.index()) + 'v' + std::to_string(entity.generation());
}

} // namespace troupe
