#pragma once

namespace troupe {

class World;

/// Describes the three transforms to the world, under their type names, and adds the cache of
/// poses. Call it before giving any entity a transform; a second call does nothing.
void install_space(World& world);

} // namespace troupe
