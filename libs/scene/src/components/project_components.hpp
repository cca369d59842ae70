#pragma once

#include "loading/scene_plan.hpp"

namespace troupe::detail {

/// Defines the types under the project file's `components`. A faulty field is reported and left
/// out, and the rest of its component is still defined, so that scenes can be checked against it.
void define_project_components(LoadContext& context);

} // namespace troupe::detail
