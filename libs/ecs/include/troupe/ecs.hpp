#pragma once

// The whole entity model. Start reading at world.hpp.

#include <troupe/ecs/executor.hpp>
#include <troupe/ecs/inspection.hpp>
#include <troupe/ecs/prefab.hpp>
#include <troupe/ecs/reflection.hpp>
#include <troupe/ecs/world.hpp>
