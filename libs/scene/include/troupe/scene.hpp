// Projects, scenes and prefabs, and what entities gain from them: stable ids, tags, groups,
// deadlines and input. Start at scene/loading.hpp.
#pragma once

#include <troupe/scene/audio.hpp>
#include <troupe/scene/audio_components.hpp>
#include <troupe/scene/checking.hpp>
#include <troupe/scene/component_data.hpp>
#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/drawing.hpp>
#include <troupe/scene/drawing_components.hpp>
#include <troupe/scene/entity_services.hpp>
#include <troupe/scene/files.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/input.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/scene/jumps.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>
#include <troupe/scene/physics_components.hpp>
#include <troupe/scene/project.hpp>
#include <troupe/scene/replay.hpp>
#include <troupe/scene/scene_file.hpp>
#include <troupe/scene/schema.hpp>
#include <troupe/scene/script_components.hpp>
#include <troupe/scene/tags.hpp>
