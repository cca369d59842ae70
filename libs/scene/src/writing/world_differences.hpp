#pragma once

#include "writing/scene_edits.hpp"

#include <troupe/ecs/fwd.hpp>

namespace troupe::detail {

/// The document, edited to agree with the world. See `SceneFile::update_from`.
Document write_differences(const Document& document, World& world);

} // namespace troupe::detail
