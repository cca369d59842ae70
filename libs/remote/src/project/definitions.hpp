// Definitions of entities, on their way into a scene file.
#pragma once

#include "project/references.hpp"

#include <troupe/scene/scene_file.hpp>

#include <unordered_set>

namespace troupe::remote {

/// Of the entities and placements that the file itself spells out. Valid until its next edit.
[[nodiscard]] std::unordered_set<std::string_view> ids_written_in(const SceneFile& file);

/// The definition, with an id that the scene lacks for it and for each child that has none. An id
/// is made from the name, or the prefab's.
[[nodiscard]] Value with_ids(const World& world, const SceneFile& file, Value definition);

/// What would make a copy of the entity and its descendants, under new ids. Of an entity that a
/// prefab gives, that is its whole placement. The ids are noted in `renaming`.
[[nodiscard]] Value definition_of_copy(const World& world, const SceneFile& file, Entity entity,
                                       Renaming& renaming);

/// The local position as its transform's fields, to a thousandth.
[[nodiscard]] Value position_fields(const World& world, Entity entity);

} // namespace troupe::remote
