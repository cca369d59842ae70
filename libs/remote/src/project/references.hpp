// What a copy in a scene file says of other entities.
#pragma once

#include <troupe/scene/scene_file.hpp>

#include <functional>
#include <map>

namespace troupe::remote {

/// The new ids of what has been copied, by the old ones.
struct Renaming {
    std::map<std::string, std::string, std::less<>> entities;
    std::map<std::string, std::string, std::less<>> placements;

    /// Nothing if that entity was not copied.
    [[nodiscard]] std::optional<std::string> copy_of(std::string_view id) const;
};

/// Gives the `property_schema` of the script with that URI, or null.
using SchemaFinder = std::function<Value(const std::string& module)>;

/// Where an entity's fields or its scripts' `entity` properties name what was copied, makes the
/// file name the copy. `world` has the file loaded. A schema is asked for only if it could matter.
void refer_to_copies(SceneFile& file, const World& world, Entity entity, const Renaming& renaming,
                     const SchemaFinder& schema_of);

} // namespace troupe::remote
