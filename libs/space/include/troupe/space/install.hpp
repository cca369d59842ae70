#pragma once

namespace troupe {

class World;

/// Describes the three transforms to the world, under their type names, and adds the cache of
/// poses. A second call does nothing. Call it before loading a save that holds transforms.
void install_space(World& world);

} // namespace troupe
