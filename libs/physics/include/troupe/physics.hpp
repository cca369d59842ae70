// Bodies in the plane: Rigidbody2D and the 2D colliders, simulated. Start at physics/install.hpp.
//
// Nothing here may be called from parallel code.
#pragma once

#include <troupe/physics/contacts.hpp>
#include <troupe/physics/install.hpp>
#include <troupe/physics/motion.hpp>
#include <troupe/physics/queries.hpp>
#include <troupe/scene/physics_components.hpp>
#include <troupe/space/transform.hpp>
