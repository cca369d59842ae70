#pragma once

#include "saves/contents.hpp"

#include <span>
#include <unordered_map>

namespace troupe::detail {

/// From the handles in a document to a world's own.
using HandleMap = std::unordered_map<Entity, Entity>;

/// Applies a document to a world that has entities of its own, through the world's everyday calls.
/// An entry for an entity that `handles` has changes that entity, and any other spawns one.
/// The `dead`, by the world's handles, are destroyed before anything is spawned.
///
/// `checked` is the same document, already read with these options: that it could be read is what
/// lets this touch the world at all. It is read again now that the references in it can be
/// remapped.
void graft(World& world, DocumentReader& document, const Contents& checked, const std::string& name,
           ReadOptions options, HandleMap& handles, std::span<const Entity> dead = {});

} // namespace troupe::detail
