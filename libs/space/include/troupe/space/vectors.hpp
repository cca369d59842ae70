#pragma once

// GLM's vectors and quaternions as fields of described components: each is an array of numbers.

#include <troupe/ecs/fwd.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace troupe {

void describe(Reflect<glm::vec2>& type);
void describe(Reflect<glm::vec3>& type);
void describe(Reflect<glm::vec4>& type);

/// In the order x, y, z, w.
void describe(Reflect<glm::quat>& type);

} // namespace troupe
